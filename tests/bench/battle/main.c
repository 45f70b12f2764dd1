/* Times whole duels between the starter's parties of four, both played by the AI, and prints the
 * actions a second. Making and freeing each battle counts; a turn that is lost is no action. */
#include "server/content/folder.h"
#include "server/game/battle/schema.h"
#include "tests/bench/busy_clock.h"

#include <sodium.h>
#include <stdio.h>

enum { BATTLES = 50000 };

/* Seating the AI on both sides plays the battle to its end. */
static int64_t count_actions_of_duel(const rp_rules *rules, uint64_t number, rp_events *events)
{
    rp_seed seed = rp_seed_from_number(number);
    events->count = 0;
    rp_match *match = rp_match_new(rules, NULL, &seed, events);
    for (int seat = 0; seat < match->seat_count; seat++)
        rp_match_seat(match, seat, -1 - seat, NULL);
    rp_match_free(match);

    int64_t actions = 0;
    RP_EACH (const rp_event, event, events) actions += event->kind == RP_BATTLE_EVENT_CAST;
    return actions;
}

int main(void)
{
    if (sodium_init() < 0) return EXIT_FAILURE;
    rp_faults faults = {0};
    rp_error error;
    rp_pack *pack = rp_pack_load(NULL, &faults, &error);
    if (!pack) return EXIT_FAILURE;
    const rp_rules *duel = rp_pack_rules(pack, rp_bytes_of_text("battle_duel"));

    rp_events events = {0};
    double actions = 0;
    double event_count = 0;
    int64_t began_ns = busy_ns();
    for (uint64_t number = 0; number < BATTLES; number++) {
        actions += (double)count_actions_of_duel(duel, number, &events);
        event_count += (double)events.count;
    }
    double seconds = (double)(busy_ns() - began_ns) / RP_NS_PER_S;

    printf("{\"actions_per_second\": %.0f, \"actions_per_battle\": %.1f, "
           "\"events_per_action\": %.1f}\n",
           actions / seconds, actions / BATTLES, event_count / actions);
    free(events.items);
    rp_pack_release(pack);
    return EXIT_SUCCESS;
}
