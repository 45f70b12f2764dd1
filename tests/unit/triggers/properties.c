/* The examples, played at random with characters. */
#include "server/content/folder.h"
#include "tests/support/busy_battle.h"
#include "tests/support/busy_puzzle.h"
#include "tests/support/seeds.h"
#include "tests/unit/triggers/goods.h"

SUITE(trigger_properties);

static rp_pack *load_example(const char *name)
{
    rp_faults faults = {0};
    rp_error error;
    rp_pack *pack =
        rp_pack_load(format_text(TEST_DATA "/../../server/packs/%s", name), &faults, &error);
    cr_assert_not_null(pack, "%s", error.text);
    return pack;
}

static busy_match begin(const rp_rules *rules, const char *possessions, busy_player *player,
                        unsigned seed, rp_events *events)
{
    rp_seed match_seed = rp_seed_from_number(seed);
    rp_match *match = rp_match_new(rules, NULL, &match_seed, events);
    for (int seat = 0; seat < RP_MIN(match->seat_count, 2); seat++) {
        bring(match, seat + 1, possessions);
        rp_match_seat(match, seat, seat + 1, NULL);
    }
    /* Someone has to get somewhere. */
    if (match->seat_count > 2) rp_match_seat(match, 2, -1, NULL);
    return (busy_match){match, {.seed = rp_seed_from_number(~seed)}, player};
}

static void step(busy_match *busy)
{
    for (int seat = 0; seat < RP_MIN(busy->match->seat_count, 2); seat++)
        busy->player(busy->match, seat, &busy->whims);
    if (!rp_mode_has_turns(busy->match->rules->mode)) rp_match_step(busy->match);
}

static bool save_and_load(busy_match *busy)
{
    rp_buffer saved = {0};
    rp_match_save(busy->match, &saved);
    rp_match *loaded =
        rp_match_load(busy->match->rules, rp_buffer_bytes(&saved), busy->match->events);
    rp_buffer_free(&saved);
    rp_match_free(busy->match);
    busy->match = loaded;
    return loaded != NULL;
}

static size_t gains;

static void compare_with_a_twin(const char *example, const char *rules_id, const char *possessions,
                                busy_player *player, int steps, unsigned seeds)
{
    rp_pack *pack = load_example(example);
    const rp_rules *rules = rp_pack_rules(pack, rp_bytes_of_text(rules_id));
    FOR_SEEDS (seeds) {
        rp_events events[2] = {0};
        busy_match steady = begin(rules, possessions, player, seed, &events[0]);
        busy_match crashing = begin(rules, possessions, player, seed, &events[1]);
        for (int i = 0; i < steps && steady.match->stage != RP_STAGE_OVER; i++) {
            if (i % (steps / 100) == 0) HOLDS(save_and_load(&crashing));
            step(&steady);
            step(&crashing);
        }
        HOLDS(rp_match_hash(steady.match) == rp_match_hash(crashing.match));
        HOLDS(events[0].count == events[1].count &&
              memcmp(events[0].items, events[1].items, events[0].count * sizeof(rp_event)) == 0);
        HOLDS(strcmp(dealings_of(steady.match, 1), dealings_of(crashing.match, 1)) == 0);
        gains += count_events(steady.match, "gain");
        busy_end(&steady);
        busy_end(&crashing);
        free(events[0].items);
        free(events[1].items);
    }
    rp_pack_release(pack);
    cr_assert_gt(gains, 0);
}

#define ADVENTURER "xp=80 potion=3 mail=1! brand=1!"

Test(trigger_properties, an_arena_that_is_saved_and_loaded_all_the_time_goes_as_one_that_is_not)
{
    compare_with_a_twin("dungeon", "gatehouse", ADVENTURER, play_arena, 1500, 2);
    compare_with_a_twin("dungeon", "crypt", ADVENTURER, play_arena, 1500, 2);
    compare_with_a_twin("dungeon", "throne", ADVENTURER, play_arena, 1500, 2);
}

Test(trigger_properties, and_so_does_a_battle)
{
    compare_with_a_twin("dungeon", "warden", ADVENTURER, play_battle, 200, 10);
}

Test(trigger_properties, and_so_does_a_puzzle)
{
    compare_with_a_twin("blocks", "blocks", "gem=1", play_puzzle, 300, 40);
}
