/* From the replicator, through the wire's bytes, to the client library's mirror. */
#include "clients/c/mirror.h"
#include "proto/schema.h"
#include "server/game/arena/schema.h"
#include "tests/support/audience.h"
#include "tests/support/decode.h"
#include "tests/support/expect.h"
#include "tests/support/seeds.h"

typedef struct {
    rp_mirror *mirror;
    int64_t heard, missed;
} listener;

static audience room;
static listener listeners[AUDIENCE_SIZE];
static rp_events history;
static unsigned seed_in_play;

static void end(void)
{
    if (room.pack) audience_end(&room);
    for (int seat = 0; seat < AUDIENCE_SIZE; seat++) rp_mirror_free(listeners[seat].mirror);
    free(history.items);
    history = (rp_events){0};
}

static void begin(unsigned seed)
{
    end();
    seed_in_play = seed;
    audience_begin(&room, seed);
    rp_schema_write(&room.message, &rp_arena_schema);
    for (int seat = 0; seat < AUDIENCE_SIZE; seat++)
        listeners[seat] = (listener){rp_mirror_new(decode(rp_buffer_bytes(&room.message)))};
}

SUITE(replication, .fini = end);

static void advance(int ticks)
{
    audience_advance(&room, ticks);
    const rp_events *kept = &room.replicator.events;
    for (size_t i = history.count - (size_t)room.replicator.first_event; i < kept->count; i++)
        *RP_LIST_ADD(&history) = kept->items[i];
}

static rp_update next_update(int seat)
{
    rp_update update;
    rp_bytes message = audience_update(&room, seat, &listeners[seat].missed);
    if (!rp_update_read(decode(message), &update)) cr_assert_fail("the update cannot be read");
    return update;
}

static bool shows_the_match(const rp_mirror *mirror, int seat)
{
    rp_view truth = {0};
    rp_own own = {0};
    const rp_match *match = room.busy.match;
    match->rules->mode->view(match, RP_NO_SEAT, &truth);
    match->rules->mode->own(match, seat, &own);
    bool is_same = rp_mirror_tick(mirror) == match->tick &&
                   rp_mirror_count(mirror) == truth.entities.count &&
                   memcmp(rp_mirror_own(mirror), own.fields, sizeof own.fields) == 0;
    RP_EACH (const rp_entity, entity, &truth.entities) {
        rp_mirrored copy = rp_mirror_find(mirror, entity->id);
        is_same = is_same && copy.kind == entity->kind &&
                  memcmp(copy.fields, rp_view_fields(&truth, entity),
                         entity->field_count * sizeof(int32_t)) == 0;
    }
    rp_view_free(&truth);
    return is_same;
}

/* Sends one update, and checks that it brings the mirror and the events up to date. */
static rp_mirror_status catch_up(int seat)
{
    unsigned seed = seed_in_play;
    listener *to = &listeners[seat];
    rp_update update = next_update(seat);
    rp_mirror_status status = rp_mirror_apply(to->mirror, &update);
    HOLDS(shows_the_match(to->mirror, seat));
    HOLDS((size_t)(to->heard + to->missed) + rp_object_count(update.events) == history.count);
    for (size_t i = 0; i < rp_object_count(update.events); i++, to->heard++) {
        rp_event event;
        HOLDS(rp_update_read_event(&update, i, &to->mirror->schema, &event));
        HOLDS(memcmp(&event, &history.items[to->heard + to->missed], sizeof event) == 0);
    }
    return status;
}

Test(replication, however_clients_are_skipped_each_gets_the_view_and_every_event_once_in_order)
{
    static const int32_t chances[AUDIENCE_SIZE] = {100, 60, 5};
    FOR_SEEDS (8) {
        begin(seed);
        rp_random random = {.seed = rp_seed_from_number(seed)};
        for (int round = 0; round < 250; round++) {
            advance(rp_random_between(&random, 1, 3));
            for (int seat = 0; seat < AUDIENCE_SIZE; seat++) {
                if (rp_random_chance(&random, 2)) rp_viewer_release(&room.viewers[seat]);
                if (rp_random_chance(&random, chances[seat])) catch_up(seat);
            }
        }
        for (int seat = 0; seat < AUDIENCE_SIZE; seat++) HOLDS(listeners[seat].missed == 0);
        HOLDS(history.count > 100);
    }
}

Test(replication, a_client_too_far_behind_is_told_how_many_events_it_missed)
{
    begin(1);
    while (history.count < RP_EVENTS_KEPT_MAX + 500) {
        for (int i = 0; i < 100; i++) RP_EMIT(room.busy.match, RP_EVENT_WAVE, i);
        advance(2);
        catch_up(0);
    }
    advance(0);
    catch_up(1);
    EXPECT_EQ(listeners[0].missed, 0);
    EXPECT_EQ(listeners[1].heard, RP_EVENTS_KEPT_MAX);
    EXPECT_EQ(listeners[1].missed, history.count - RP_EVENTS_KEPT_MAX);
}

Test(replication, the_first_update_and_then_one_a_second_are_verified)
{
    begin(1);
    for (int sent = 0; sent <= 60; sent++) {
        advance(2);
        EXPECT_EQ(catch_up(0), sent % 30 == 0 ? RP_MIRROR_VERIFIED : RP_MIRROR_UPDATED);
    }
}

static rp_mirror_status apply_next(void)
{
    advance(2);
    rp_update update = next_update(0);
    return rp_mirror_apply(listeners[0].mirror, &update);
}

Test(replication, after_a_lost_update_a_mirror_waits_for_a_full_snapshot)
{
    begin(1);
    apply_next();
    advance(2);
    next_update(0);
    EXPECT_EQ(apply_next(), RP_MIRROR_WRONG);
    EXPECT_EQ(apply_next(), RP_MIRROR_WAITING);
    EXPECT_EQ(rp_mirror_tick(listeners[0].mirror), 2);

    rp_viewer_release(&room.viewers[0]);
    EXPECT_EQ(apply_next(), RP_MIRROR_VERIFIED);
    cr_assert(shows_the_match(listeners[0].mirror, 0));
}

Test(replication, a_mirror_that_has_drifted_fails_the_next_checksum)
{
    for (int is_own = 0; is_own <= 1; is_own++) {
        begin(1);
        apply_next();
        rp_mirror *mirror = listeners[0].mirror;
        ++*(is_own ? mirror->own.fields : mirror->view.values.items);
        for (int sent = 1; sent < RP_UPDATES_PER_CHECKSUM; sent++) apply_next();
        EXPECT_EQ(apply_next(), RP_MIRROR_WRONG);
    }
}

Test(replication, a_mirror_finds_kinds_and_fields_by_name)
{
    begin(1);
    const rp_mirror *mirror = listeners[0].mirror;
    EXPECT_EQ(rp_mirror_entity_kind(mirror, "body"), RP_KIND_BODY);
    EXPECT_EQ(rp_mirror_entity_field(mirror, RP_KIND_BODY, "health"), RP_BODY_HEALTH);
    EXPECT_EQ(rp_mirror_event_kind(mirror, "hit"), RP_EVENT_HIT);
    EXPECT_EQ(rp_mirror_own_field(mirror, "energy"), RP_OWN_ENERGY);
    EXPECT_EQ(rp_mirror_input_field(mirror, "pressed"), RP_IN_PRESSED);
    EXPECT_EQ(rp_mirror_entity_field(mirror, rp_mirror_entity_kind(mirror, "ghost"), "x"), -1);
}
