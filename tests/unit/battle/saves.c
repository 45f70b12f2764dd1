#include "tests/support/busy_battle.h"
#include "tests/support/seeds.h"
#include "tests/unit/battle/stage.h"

static rp_pack *pack;
static rp_events events, copy_events;
static rp_buffer bytes, other_bytes;

static void set_up(void)
{
    pack = busy_pack_load();
}

static void tear_down(void)
{
    battle_end();
    rp_pack_release(pack);
    free(events.items);
    free(copy_events.items);
    rp_buffer_free(&bytes);
    rp_buffer_free(&other_bytes);
}

SUITE(battle_save, .init = set_up, .fini = tear_down);

static busy_match begin_either(unsigned seed)
{
    return busy_begin(pack, seed % 2 ? "battle" : "battle_duel", play_battle, seed, &events);
}

static rp_bytes save(rp_match *match, rp_buffer *into)
{
    into->size = 0;
    rp_match_save(match, into);
    return rp_buffer_bytes(into);
}

static rp_match *copy_of(rp_match *match)
{
    return rp_match_load(match->rules, save(match, &bytes), &copy_events);
}

static bool are_alike(rp_match *a, rp_match *b)
{
    uint32_t checksums[2];
    for (size_t i = 0; i < 2; i++) {
        rp_view view = {0};
        rp_battle_mode.view(i ? a : b, 0, &view);
        checksums[i] = rp_view_checksum(&view);
        rp_view_free(&view);
    }
    return checksums[0] == checksums[1] && rp_bytes_equal(save(a, &bytes), save(b, &other_bytes));
}

static void play_until_something_happens(busy_match *busy)
{
    for (int32_t tick = busy->match->tick; busy->match->tick == tick;) busy_step(busy);
}

Test(battle_save, a_battle_that_is_loaded_afresh_at_every_turn_plays_on_identically)
{
    FOR_SEEDS (10) {
        busy_match original = begin_either(seed);
        busy_match copy = original;
        copy.match = copy_of(original.match);
        while (original.match->stage != RP_STAGE_OVER) {
            events.count = copy_events.count = 0;
            play_until_something_happens(&original);
            play_until_something_happens(&copy);
            HOLDS(copy_events.count == events.count);
            HOLDS(memcmp(copy_events.items, events.items, events.count * sizeof(rp_event)) == 0);

            rp_match *loaded = copy_of(copy.match);
            HOLDS(loaded && are_alike(loaded, original.match));
            busy_end(&copy);
            copy.match = loaded;
        }
        busy_end(&original);
        busy_end(&copy);
    }
}

Test(battle_save, a_loaded_battle_can_be_undone_to_its_first_choice)
{
    battle_begin(PRACTICE MOVE("variance: 50, sp_cost: 1, gives: [{status: mark}]")
                     FIGHTERS("A: {speed: 30}"));
    uint64_t hashes[6];
    for (size_t i = 0; i < RP_COUNT(hashes); i++) {
        hashes[i] = rp_match_hash(battle);
        battle_do("skill move X");
    }
    rp_match *loaded = copy_of(battle);
    rp_match_free(battle);
    battle = loaded;
    for (size_t i = RP_COUNT(hashes); i-- > 0;) {
        battle_do("undo");
        EXPECT_EQ(rp_match_hash(battle), hashes[i]);
    }
    EXPECT_CONTAINS(battle_try(0, "undo"), "nothing to undo");
}

Test(battle_save, loading_gives_back_none_of_the_undos_that_were_used)
{
    battle_begin(PRACTICE);
    battle_do("guard");
    battle_do("undo");
    rp_match *loaded = copy_of(battle);
    EXPECT_EQ(((const rp_battle *)loaded)->undos, 1);
    rp_match_free(loaded);
}

Test(battle_save, a_duel_that_waits_for_its_second_player_can_be_saved)
{
    battle_create("", 1);
    battle_seat(0, 1);
    rp_match *loaded = copy_of(battle);
    battle_seat(1, -1);
    rp_match_seat(loaded, 1, -1, &(rp_picks){{1}});
    cr_assert(are_alike(battle, loaded));
    rp_match_free(loaded);
}

static busy_match play_and_save(unsigned seed)
{
    busy_match busy = begin_either(seed);
    for (int i = 0; i < 3; i++) play_until_something_happens(&busy);
    save(busy.match, &other_bytes);
    return busy;
}

Test(battle_save, one_that_is_cut_short_is_refused)
{
    busy_match original = play_and_save(1);
    for (size_t size = 0; size < other_bytes.size; size++)
        if (rp_match_load(original.match->rules, (rp_bytes){other_bytes.data, size}, &copy_events))
            cr_assert_fail("%zu of %zu bytes were accepted", size, other_bytes.size);
    busy_end(&original);
}

/* A changed byte can spell another state that is just as possible, so not all can be refused. */
Test(battle_save, one_with_a_damaged_byte_is_refused_or_can_be_played_and_saved)
{
    FOR_SEEDS (6) {
        busy_match original = play_and_save(seed);
        size_t refused = 0;
        for (size_t i = 0; i < other_bytes.size; i++) {
            uint8_t flipped = (uint8_t)(1 << rp_random_between(&original.whims, 0, 7));
            busy_match damaged = original;
            other_bytes.data[i] ^= flipped;
            damaged.match =
                rp_match_load(original.match->rules, rp_buffer_bytes(&other_bytes), &copy_events);
            other_bytes.data[i] ^= flipped;
            refused += !damaged.match;
            if (!damaged.match) continue;

            for (int step = 0; step < 30; step++) busy_step(&damaged);
            rp_match *again = copy_of(damaged.match);
            HOLDS(again != NULL);
            rp_match_free(again);
            busy_end(&damaged);
            copy_events.count = 0;
        }
        HOLDS(refused > other_bytes.size / 4);
        busy_end(&original);
    }
}
