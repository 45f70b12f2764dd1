#include "server/game/arena/bodies.h"
#include "tests/support/busy.h"
#include "tests/support/expect.h"
#include "tests/support/seeds.h"

static rp_pack *pack;
static rp_events events, later_events;
static rp_buffer saved;

static void set_up(void)
{
    pack = busy_pack_load();
}

static void tear_down(void)
{
    rp_pack_release(pack);
    free(events.items);
    free(later_events.items);
    rp_buffer_free(&saved);
}

SUITE(save, .init = set_up, .fini = tear_down);

static busy_match play_and_save(unsigned seed, unsigned ticks)
{
    busy_match busy = busy_begin(pack, "arena", play_arena, seed, &events);
    while (ticks-- > 0) busy_step(&busy);
    saved.size = events.count = later_events.count = 0;
    rp_match_save(busy.match, &saved);
    return busy;
}

/* A copy with the same players, whose `match` is NULL if the bytes are refused. */
static busy_match load(const busy_match *original, rp_bytes bytes)
{
    busy_match copy = *original;
    copy.match = rp_match_load(original->match->rules, bytes, &later_events);
    return copy;
}

Test(save, a_loaded_match_plays_on_identically)
{
    FOR_SEEDS (20) {
        busy_match original = play_and_save(seed, seed % 40 * (seed % 40) * 2);
        busy_match copy = load(&original, rp_buffer_bytes(&saved));
        HOLDS(copy.match != NULL);
        HOLDS(rp_match_hash(copy.match) == rp_match_hash(original.match));
        for (int tick = 0; tick < 200; tick++) {
            busy_step(&original);
            busy_step(&copy);
        }
        HOLDS(rp_match_hash(copy.match) == rp_match_hash(original.match));
        HOLDS(events.count > 0 && later_events.count == events.count);
        HOLDS(memcmp(later_events.items, events.items, events.count * sizeof(rp_event)) == 0);
        busy_end(&original);
        busy_end(&copy);
    }
}

Test(save, another_seed_gives_another_hash)
{
    busy_match first = play_and_save(1, 0);
    busy_match second = play_and_save(2, 0);
    cr_assert_neq(rp_match_hash(first.match), rp_match_hash(second.match));
    busy_end(&first);
    busy_end(&second);
}

Test(save, one_that_is_cut_short_or_runs_on_is_refused)
{
    busy_match original = play_and_save(1, 300);
    for (size_t size = 0; size < saved.size; size++)
        if (load(&original, (rp_bytes){saved.data, size}).match)
            cr_assert_fail("%zu of %zu bytes were accepted", size, saved.size);
    *rp_buffer_extend(&saved, 1) = 0;
    cr_assert_null(load(&original, rp_buffer_bytes(&saved)).match);
    busy_end(&original);
}

Test(save, one_of_another_version_is_refused)
{
    busy_match original = play_and_save(1, 10);
    saved.data[0] += 2;
    cr_assert_null(load(&original, rp_buffer_bytes(&saved)).match);
    busy_end(&original);
}

Test(save, one_in_which_a_seated_player_has_no_body_is_refused)
{
    busy_match original = play_and_save(1, 10);
    rp_body_of_seat((rp_arena *)original.match, 0)->who.player = RP_NO_PLAYER;
    saved.size = 0;
    rp_match_save(original.match, &saved);
    cr_assert_null(load(&original, rp_buffer_bytes(&saved)).match);
    busy_end(&original);
}

/* A changed byte can spell another state that is just as possible, so not all can be refused. */
Test(save, one_with_a_damaged_byte_is_refused_or_is_a_state_that_can_be_played_and_saved)
{
    FOR_SEEDS (4) {
        busy_match original = play_and_save(seed, 100 + seed % 8 * 70);
        rp_random random = {.seed = rp_seed_from_number(seed)};
        size_t refused = 0;
        for (size_t i = 0; i < saved.size; i++) {
            uint8_t sound = saved.data[i];
            saved.data[i] ^= (uint8_t)rp_random_between(&random, 1, UINT8_MAX);
            busy_match copy = load(&original, rp_buffer_bytes(&saved));
            saved.data[i] = sound;
            refused += !copy.match;
            if (!copy.match) continue;
            for (int tick = 0; tick < 5 && copy.match->stage != RP_STAGE_OVER; tick++)
                busy_step(&copy);
            rp_buffer again = {0};
            rp_match_save(copy.match, &again);
            busy_match next = load(&original, rp_buffer_bytes(&again));
            HOLDS(next.match != NULL);
            rp_buffer_free(&again);
            busy_end(&next);
            busy_end(&copy);
        }
        HOLDS(refused > saved.size / 2);
        busy_end(&original);
    }
}
