#include "tests/support/busy.h"

#include "server/content/folder.h"

#include <stdio.h>

rp_pack *busy_pack_load(void)
{
    rp_faults faults = {0};
    rp_error error;
    rp_pack *pack = rp_pack_load(TEST_DATA "/busy", &faults, &error);
    if (pack) return pack;
    rp_buffer report = {0};
    rp_buffer_printf(&report, "%s\n", error.text);
    rp_faults_format(&faults, &report);
    fwrite(report.data, 1, report.size, stderr);
    exit(EXIT_FAILURE);
}

busy_match busy_begin(const rp_pack *pack, const char *rules, busy_player *player, uint64_t seed,
                      rp_events *events)
{
    const rp_rules *chosen = rp_pack_rules(pack, rp_bytes_of_text(rules));
    rp_seed match_seed = rp_seed_from_number(seed);
    rp_match *match = rp_match_new(chosen, NULL, &match_seed, events);
    for (int seat = 0; seat < match->seat_count; seat++) rp_match_seat(match, seat, seat + 1, NULL);
    return (busy_match){match, {.seed = rp_seed_from_number(~seed)}, player};
}

void busy_step(busy_match *busy)
{
    for (int seat = 0; seat < busy->match->seat_count; seat++)
        busy->player(busy->match, seat, &busy->whims);
    if (!rp_mode_has_turns(busy->match->rules->mode)) rp_match_step(busy->match);
}

void busy_end(busy_match *busy)
{
    rp_match_free(busy->match);
}
