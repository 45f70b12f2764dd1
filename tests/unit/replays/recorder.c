/* From a room, through the store, to a viewer. */
#include "server/room/recorder.h"
#include "server/replays/verifier.h"
#include "server/room/saving.h"
#include "tests/support/seeds.h"
#include "tests/unit/replays/studio.h"
#include "tests/unit/replays/viewer.h"

STUDIO_SUITE(recorder);

enum { TICKS = 240 };

static uint32_t state_of(const rp_room *room)
{
    rp_view view = {0};
    room->rules->mode->view(room->match, RP_NO_SEAT, &view);
    uint32_t checksum = rp_view_checksum(&view);
    rp_view_free(&view);
    return checksum;
}

static int64_t finish(rp_room *room)
{
    int64_t id = room->id;
    rp_rooms_finish(room);
    studio_settle();
    return id;
}

static rp_verification verify(int64_t match)
{
    rp_verifier verifier;
    rp_verification verification;
    cr_assert(rp_verifier_open(&verifier, studio.folder, &(rp_error){0}) &&
              rp_verify(&verifier, match, &verification));
    rp_verifier_close(&verifier);
    return verification;
}

typedef struct {
    int64_t match;
    uint32_t states[TICKS + 1];
    rp_events events;
} truth;

/* It is saved at any tick, whether or not that was sent, and now and then the server restarts. */
static truth play_brawl(unsigned seed)
{
    rp_random whims = {.seed = rp_seed_from_number(~seed)};
    rp_room *room = studio_begin("brawl", seed);
    truth was = {room->id};
    for (size_t known = 0; room->match->tick < TICKS; known = room->replicator.events.count) {
        studio_step(room, &whims, 20);
        was.states[room->match->tick] = state_of(room);
        while (known < room->replicator.events.count)
            *RP_LIST_ADD(&was.events) = room->replicator.events.items[known++];
        if (room->match->tick % 2 == 0) rp_room_broadcast(room);
        if (rp_random_chance(&whims, 4)) rp_room_save(room, RP_SAVE_CHECKPOINT);
        if (rp_random_chance(&whims, 1)) studio_restart();
        room = rp_rooms_find(&studio.rooms, was.match);
    }
    finish(room);
    return was;
}

Test(recorder, an_arena_comes_back_with_every_state_and_each_event_once)
{
    FOR_SEEDS (4) {
        truth was = play_brawl(seed);
        viewer v;
        viewer_open(&v, was.match);
        for (; !v.has_ended; viewer_step(&v))
            HOLDS(rp_view_checksum(&v.mirror->view) == was.states[v.mirror->tick]);
        HOLDS(v.mirror->tick == TICKS && v.updates >= TICKS / 2 && v.snapshots == 1);
        HOLDS(was.events.count > TICKS / 4 && v.events.count == was.events.count);
        HOLDS(memcmp(v.events.items, was.events.items, v.events.count * sizeof(rp_event)) == 0);

        rp_random whims = {.seed = rp_seed_from_number(seed)};
        for (int seeks = 0; seeks < 20; seeks++) {
            int32_t tick = rp_random_between(&whims, 2, TICKS);
            viewer_seek(&v, tick);
            HOLDS(v.mirror->tick == tick || (tick % 2 && v.mirror->tick == tick - 1));
            HOLDS(rp_view_checksum(&v.mirror->view) == was.states[v.mirror->tick]);
        }
        HOLDS(verify(was.match).finding == RP_VERIFIED);
        viewer_close(&v);
        free(was.events.items);
    }
}

Test(recorder, a_replay_waits_for_a_congested_viewer_and_skips_nothing)
{
    truth was = play_brawl(1);
    viewer slow;
    viewer other;
    viewer_open(&slow, was.match);
    viewer_open(&other, was.match);
    slow.is_congested = true;
    viewer_unpause(&slow);
    viewer_unpause(&other);
    while (!other.has_ended) uv_run(&studio.loop, UV_RUN_ONCE);
    EXPECT_EQ(slow.updates, 1);

    slow.is_congested = false;
    while (!slow.has_ended) uv_run(&studio.loop, UV_RUN_ONCE);
    EXPECT_EQ(slow.events.count, was.events.count);
    viewer_close(&slow);
    viewer_close(&other);
    free(was.events.items);
}

Test(recorder, an_arena_that_cannot_be_saved_stays_small_and_loses_only_its_past)
{
    enum { BYTES_MAX = 512 * 1024 };
    rp_random whims = {.seed = rp_seed_from_number(1)};
    rp_room *room = studio_begin("brawl", 1);
    studio_step(room, &whims, 100);
    rp_room_save(room, RP_SAVE_CHECKPOINT);
    int32_t stored_tick = room->match->tick;
    for (bool has_lost_frames = false; !has_lost_frames || !room->has_dropped_page;) {
        for (int tick = 0; tick < 60; tick++) {
            studio_step(room, &whims, 100);
            rp_room_broadcast(room);
        }
        size_t frames = rp_recorder_chapter_bytes(room->recorder), page = room->journal.page.size;
        rp_room_limit_unsaved(room);
        has_lost_frames |= frames > BYTES_MAX;
        EXPECT_EQ(rp_recorder_chapter_bytes(room->recorder), frames > BYTES_MAX ? 0 : frames);
        EXPECT_EQ(room->journal.page.size<page, page> BYTES_MAX);
    }
    studio_step(room, &whims, 100);
    int64_t id = room->id;
    uint64_t hash = rp_match_hash(room->journal.match);
    studio_restart();
    room = rp_rooms_find(&studio.rooms, id);
    cr_assert(room && rp_match_hash(room->journal.match) == hash);

    viewer v;
    viewer_open(&v, finish(room));
    EXPECT_EQ(v.mirror->tick, stored_tick);
    viewer_step(&v);
    cr_assert_gt(v.mirror->tick, stored_tick + 60);
    EXPECT_EQ(v.snapshots, 2);
    viewer_close(&v);
    EXPECT_CONTAINS(verify(id).why.text, "trimmed");
}

static void choose(rp_room *room, const char *name)
{
    const rp_schema *schema = room->rules->mode->schema;
    rp_choice choice = {.picks = rp_no_picks};
    while (strcmp(schema->choices.items[choice.kind].name, name) != 0) choice.kind++;
    const char *objection =
        rp_journal_choose(&room->journal, 0, room->match->tick, &choice).objection;
    if (objection) cr_assert_fail("%s", objection);
    rp_room_note_change(room);
    rp_room_wake(room);
    uv_run(&studio.loop, UV_RUN_NOWAIT);
}

static void sweep(void)
{
    for (int64_t after = 0; (after = rp_loose_frames_sweep(&studio.database, after));) continue;
    cr_assert(rp_database_commit(&studio.database));
}

Test(recorder, a_long_turn_match_is_compressed_and_has_a_checkpoint_as_it_goes)
{
    enum { TURNS = 1500 };
    rp_room *room = studio_begin("maze", 1);
    rp_store_cork(studio.rooms.saves, true);
    for (int turn = 0; turn < TURNS; turn++) choose(room, turn % 2 ? "undo" : "wait");
    rp_store_cork(studio.rooms.saves, false);
    studio_settle();
    cr_assert_geq(studio_number("SELECT page FROM checkpoints"), 1000);
    sweep();
    EXPECT_EQ(studio_number("SELECT count(*) FROM loose_frames"),
              room->last_page - studio_number("SELECT page FROM checkpoints"));
    cr_assert_geq(studio_number("SELECT count(*) FROM chapters"), 2);
    cr_assert_lt(studio_number("SELECT sum(length(frames)) FROM chapters"), TURNS * 8);
    EXPECT_EQ(verify(room->id).tick, TURNS);

    viewer v;
    viewer_open(&v, finish(room));
    for (int32_t tick = TURNS; tick > 1; tick -= 99) {
        viewer_seek(&v, tick);
        EXPECT_EQ(v.mirror->tick, tick);
    }
    viewer_close(&v);
    sweep();
    EXPECT_EQ(studio_number("SELECT count(*) FROM loose_frames"), 0);
}

/* The address sanitiser's; without it, this is null. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
int __sanitizer_install_malloc_and_free_hooks(void (*on_malloc)(const volatile void *, size_t),
                                              void (*on_free)(const volatile void *))
    __attribute__((weak));

static _Thread_local size_t allocations;

static void count_allocation(const volatile void *memory, size_t size)
{
    (void)memory, (void)size;
    allocations++;
}

static void ignore_release(const volatile void *memory)
{
    (void)memory;
}

static size_t allocations_of_chapter(rp_room *room, rp_random *whims, int ticks)
{
    allocations = 0;
    while (ticks-- > 0) {
        studio_step(room, whims, 10);
        if (ticks % 2) rp_room_broadcast(room);
    }
    size_t count = allocations;
    rp_room_save(room, RP_SAVE_CHECKPOINT);
    return count;
}

Test(recorder, allocates_nothing_in_a_steady_tick)
{
    if (!__sanitizer_install_malloc_and_free_hooks) {
        cr_skip_test("this needs the address sanitiser");
        return;
    }
    __sanitizer_install_malloc_and_free_hooks(count_allocation, ignore_release);
    rp_random whims = {.seed = rp_seed_from_number(1)};
    rp_room *room = studio_begin("stroll", 1);
    cr_assert_gt(allocations_of_chapter(room, &whims, 5 * TICKS), 0);
    EXPECT_EQ(allocations_of_chapter(room, &whims, TICKS), 0);
    EXPECT_EQ(allocations_of_chapter(room, &whims, TICKS), 0);
}
