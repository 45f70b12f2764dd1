/* What holds in any match, tried on seeded ones between players who try everything. */
#include "server/game/puzzle/board.h"
#include "tests/support/busy_puzzle.h"
#include "tests/support/seeds.h"
#include "tests/unit/puzzle/stage.h"

enum { STEPS = 400, POSITIONS_MAX = STEPS * RP_PUZZLE_HUNTERS_MAX + 1 };

static rp_pack *pack;
static rp_events events;

static void set_up(void)
{
    pack = busy_pack_load();
}

static void tear_down(void)
{
    rp_pack_release(pack);
    free(events.items);
}

SUITE(puzzle_property, .init = set_up, .fini = tear_down);

/* Odd seeds play alone. */
static busy_match begin_busy(unsigned seed)
{
    events.count = 0;
    return busy_begin(pack, seed % 2 ? "puzzle_alone" : "puzzle", play_puzzle, seed, &events);
}

static void choose_once(busy_match *busy, int step)
{
    busy->player(busy->match, step % busy->match->seat_count, &busy->whims);
}

static bool saw_since(size_t first, int32_t kind)
{
    for (size_t i = first; i < events.count; i++)
        if (events.items[i].kind == kind) return true;
    return false;
}

static bool are_saved_alike(rp_match *a, rp_match *b)
{
    rp_buffer saved[2] = {0};
    rp_match_save(a, &saved[0]);
    rp_match_save(b, &saved[1]);
    bool are_alike = rp_bytes_equal(rp_buffer_bytes(&saved[0]), rp_buffer_bytes(&saved[1]));
    rp_buffer_free(&saved[0]);
    rp_buffer_free(&saved[1]);
    return are_alike;
}

static rp_match *copy_of(rp_match *match, rp_events *its_events)
{
    rp_buffer saved = {0};
    rp_match_save(match, &saved);
    rp_match *copy = rp_match_load(match->rules, rp_buffer_bytes(&saved), its_events);
    rp_buffer_free(&saved);
    return copy;
}

Test(puzzle_property, any_series_of_moves_undos_and_redos_returns_to_the_recorded_hashes)
{
    int returns = 0;
    FOR_SEEDS (150) {
        busy_match busy = begin_busy(seed);
        const rp_puzzle *puzzle = (const rp_puzzle *)busy.match;
        uint64_t hashes[POSITIONS_MAX] = {rp_match_hash(busy.match)};
        for (int step = 0; step < STEPS * busy.match->seat_count; step++) {
            size_t first = events.count;
            choose_once(&busy, step);
            if (busy.match->stage == RP_STAGE_OVER || saw_since(first, RP_PUZZLE_EVENT_DEPART))
                break;
            if (events.count == first) continue;
            bool has_returned = saw_since(first, RP_PUZZLE_EVENT_UNDO) ||
                                saw_since(first, RP_PUZZLE_EVENT_REDO) ||
                                saw_since(first, RP_PUZZLE_EVENT_RESTART);
            uint64_t hash = rp_match_hash(busy.match);
            HOLDS(!has_returned || hash == hashes[puzzle->world.moves]);
            hashes[puzzle->world.moves] = hash;
            returns += has_returned;
        }
        busy_end(&busy);
    }
    cr_assert(returns > 0 || getenv("RIPOSTE_SEED"));
}

/* The grid and the open cells are kept up piece by piece, and are outside the hash. */
Test(puzzle_property, what_follows_from_the_pieces_is_always_as_if_worked_out_afresh)
{
    FOR_SEEDS (20) {
        busy_match busy = begin_busy(seed);
        rp_puzzle *puzzle = (rp_puzzle *)busy.match;
        size_t size = puzzle->level->cells.count * sizeof(void *);
        void *standing = rp_alloc(size);
        for (int step = 0; step < STEPS; step++) {
            busy_step(&busy);
            rp_puzzle_scent scent = puzzle->scent;
            memcpy(standing, puzzle->standing, size);
            HOLDS(rp_puzzle_board_rebuild(puzzle));
            HOLDS(memcmp(standing, puzzle->standing, size) == 0);
            HOLDS(memcmp(&scent.open, &puzzle->scent.open, sizeof scent.open) == 0);
            puzzle->scent = scent;
        }
        free(standing);
        busy_end(&busy);
    }
}

Test(puzzle_property, a_match_that_is_saved_and_loaded_all_the_time_plays_like_one_that_never_is)
{
    FOR_SEEDS (6) {
        busy_match steady = begin_busy(seed);
        rp_events other_events = {0};
        busy_match jumpy = steady;
        jumpy.match = copy_of(steady.match, &other_events);
        events.count = 0;
        for (int step = 0; steady.match->stage != RP_STAGE_OVER; step++) {
            busy_step(&steady);
            busy_step(&jumpy);
            if (step % 23 != 0 && steady.match->stage != RP_STAGE_OVER) continue;
            rp_match *copy = copy_of(jumpy.match, &other_events);
            HOLDS(copy && are_saved_alike(copy, steady.match));
            busy_end(&jumpy);
            jumpy.match = copy;
        }
        HOLDS(other_events.count == events.count);
        HOLDS(memcmp(other_events.items, events.items, events.count * sizeof(rp_event)) == 0);
        busy_end(&steady);
        busy_end(&jumpy);
        free(other_events.items);
    }
}

Test(puzzle_property, a_choice_that_is_refused_changes_nothing)
{
    FOR_SEEDS (6) {
        busy_match busy = begin_busy(seed);
        for (int step = 0; step < STEPS / 2; step++) {
            rp_match *before = copy_of(busy.match, &events);
            size_t first = events.count;
            choose_once(&busy, step);
            HOLDS(busy.match->tick > before->tick ||
                  (events.count == first && are_saved_alike(busy.match, before)));
            rp_match_free(before);
        }
        busy_end(&busy);
    }
}

Test(puzzle_property, a_damaged_save_is_refused_or_can_be_played_on)
{
    FOR_SEEDS (6) {
        busy_match busy = begin_busy(seed);
        for (int step = 0; step < 25; step++) busy_step(&busy);
        rp_buffer saved = {0};
        rp_match_save(busy.match, &saved);
        const rp_rules *rules = busy.match->rules;
        HOLDS(!rp_match_load(rules, (rp_bytes){saved.data, saved.size - 1}, &events));

        for (int attempt = 0; attempt < 400; attempt++) {
            uint8_t *byte = &saved.data[rp_random_between(&busy.whims, 0, (int32_t)saved.size - 1)];
            uint8_t sound = *byte;
            *byte = (uint8_t)(sound + 2 * rp_random_between(&busy.whims, -3, 3));
            busy_match damaged = busy;
            damaged.match = rp_match_load(rules, rp_buffer_bytes(&saved), &events);
            *byte = sound;
            if (!damaged.match) continue;
            for (int step = 0; step < 30; step++) busy_step(&damaged);
            for (int seat = 0; seat < damaged.match->seat_count; seat++)
                rp_match_choose(damaged.match, seat, damaged.match->tick,
                                &(rp_choice){RP_PUZZLE_CHOICE_RESTART});
            busy_end(&damaged);
        }
        rp_buffer_free(&saved);
        busy_end(&busy);
    }
}

PUZZLE_SUITE(save);

Test(puzzle_save, keeps_what_can_be_undone_and_what_can_be_redone)
{
    puzzle_begin("@kDs..r", PIECES("rat: {period: 2}"));
    uint64_t first = rp_match_hash(staged);
    puzzle_play("RRRR");
    uint64_t last = rp_match_hash(staged);
    puzzle_play("<<");
    puzzle_save_and_load();
    EXPECT_EQ(staged->tick, 6);
    EXPECT_EQ(MATCH("undos"), 2);
    puzzle_play(">>");
    EXPECT_EQ(rp_match_hash(staged), last);
    puzzle_play("<<<<");
    EXPECT_EQ(rp_match_hash(staged), first);
}

Test(puzzle_save, keeps_a_vote_and_the_wait_that_is_under_way)
{
    puzzle_begin("@../@../@..", "");
    puzzle_play("RRR 1< 2y");
    rp_deadline deadline = staged->deadline;
    puzzle_save_and_load();
    EXPECT_EQ(staged->deadline.serial, deadline.serial);
    puzzle_play("3y");
    EXPECT_BOARD("@../@../@..");
}
