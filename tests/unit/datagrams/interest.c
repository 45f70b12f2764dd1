/* What clients of a room with a view distance are sent, against the whole truth. */
#include "server/game/arena/view.h"
#include "tests/unit/datagrams/far_room.h"

FAR_ROOM_SUITE(interest);

enum { VIEW_METRES = 12, HALF_SECOND = RP_TICK_HZ / 2, GRID_METRE = RP_METRE / RP_GRID_STEP };

static unsigned seed_in_play;
static struct tally {
    int updates, stale, in_view;
} tally;

static void open_crowd(int width, int npcs, unsigned seed)
{
    seed_in_play = seed;
    tally = (struct tally){0};
    far_room_open(format_text("maps: {field: {width: %d, spawns: [{at: [0, 0, 0], spread: %d}]}}\n"
                              "bodies: {wasp: {speed: 2.5, ai: {sight: 100}}}\n"
                              "rules: {test: {view_distance: %d, npcs: [{body: wasp, count: %d}]}}",
                              width, width / 2 - 1, VIEW_METRES, npcs),
                  seed);
}

static rp_location locate(int32_t tick, const rp_entity *entity)
{
    return rp_arena_locate(&(rp_match){.tick = tick}, entity->kind,
                           rp_view_fields(true_view(tick), entity));
}

/* 0 for what is everywhere, and INFINITY for what is not there. */
static double metres_from(const remote *client, int32_t id, int32_t tick)
{
    const rp_entity *entity = rp_view_find(true_view(tick), id);
    const rp_entity *self = rp_view_find(true_view(tick), body_of(client));
    if (!entity || !self) return INFINITY;
    rp_location at = locate(tick, entity), centre = locate(tick, self);
    return at.weight ? hypot(at.x - centre.x, at.z - centre.z) / GRID_METRE : 0;
}

/* Either what the client has was true a moment ago, or the entity was out of view then. */
static bool is_lately_right(const remote *client, int32_t id)
{
    const rp_mirror *mirror = client->mirror;
    const rp_entity *copy = rp_view_find(&mirror->view, id);
    for (int32_t tick = mirror->tick; tick > mirror->tick - HALF_SECOND; tick--)
        if (copy ? is_same_entity(&mirror->view, copy, true_view(tick))
                 : metres_from(client, id, tick) > VIEW_METRES)
            return true;
    return false;
}

static void check_view(remote *client)
{
    unsigned seed = seed_in_play;
    const rp_mirror *mirror = client->mirror;
    const rp_view *truth = true_view(mirror->tick);
    RP_EACH (const rp_entity, copy, &mirror->view.entities)
        HOLDS(metres_from(client, copy->id, mirror->tick) <= VIEW_METRES * 1.051);
    RP_EACH (const rp_entity, entity, &truth->entities) {
        double metres = metres_from(client, entity->id, mirror->tick);
        bool is_right = is_same_entity(truth, entity, &mirror->view);
        HOLDS(is_right || metres > VIEW_METRES / 5.0 - 0.01);
        HOLDS(is_right || is_lately_right(client, entity->id));
        tally.in_view += metres <= VIEW_METRES;
        tally.stale += metres <= VIEW_METRES && !is_right;
    }
    tally.updates++;
}

Test(interest, the_near_are_exact_the_far_are_absent_and_none_is_half_a_second_out_of_date)
{
    FOR_SEEDS (3) {
        open_crowd(50, 700, seed);
        remote *client = far_room_admit(link_of(seed == 1 ? 20 : 150, 30, seed == 3 ? 25 : 5));
        far_room_admit(link_of(0, 0, 0));
        client->watch = check_view;
        far_room_run(1);
        client->counts.bytes = 0;
        far_room_run(3);
        HOLDS(client->counts.bytes < 3 * 32000);
        HOLDS(client->counts.desyncs == 0 && client->counts.checksums > 1);
        HOLDS(client->counts.by_lane > 10);
        /* Or it would show nothing. */
        HOLDS(tally.in_view > 50 * tally.updates && tally.in_view < 250 * tally.updates);
        HOLDS(seed == 1 || tally.stale > tally.updates);
    }
}

/* The nearest and the farthest that an event's subject is in the ticks around it. */
static void find_range(const remote *client, const rp_event *event, double *least, double *most)
{
    *least = INFINITY;
    *most = 0;
    for (int32_t tick = event->tick - 2; tick <= event->tick + 2; tick++) {
        double metres = metres_from(client, event->fields[0], tick);
        *least = RP_MIN(*least, metres);
        *most = RP_MAX(*most, metres);
    }
}

Test(interest, events_in_view_come_once_and_in_order_and_far_ones_never)
{
    FOR_SEEDS (3) {
        open_crowd(50, 100, seed);
        remote *client = far_room_admit(link_of(150, 30, 25));
        for (int i = 0; i < 5; i++) far_room_admit(link_of(0, 0, 0));
        far_room_run(5);
        far_room_finish();

        size_t next = 0, near = 0, far = 0;
        RP_EACH (const rp_event, event, &all_events) {
            bool is_heard = next < client->heard.count &&
                            memcmp(event, &client->heard.items[next], sizeof *event) == 0;
            next += is_heard;
            HOLDS(is_heard || event->kind != RP_EVENT_START);
            if (event->kind != RP_EVENT_SWING || event->tick < 3 ||
                event->tick > room->match->tick - 3)
                continue;
            double least, most;
            find_range(client, event, &least, &most);
            HOLDS(is_heard ? least <= VIEW_METRES * 1.051 : most > VIEW_METRES);
            ++*(is_heard ? &near : &far);
        }
        HOLDS(next == client->heard.count);
        HOLDS(near > 5 && far > 5);
    }
}

Test(interest, in_a_crush_the_view_narrows_to_keep_the_budget_and_then_widens_again)
{
    open_crowd(20, 1, 1);
    remote *client = far_room_admit(link_of(0, 0, 0));
    const rp_interest *interest = client->seat->viewer.interest;
    client->stands_still = true;
    far_room_run(0.1);
    const int32_t *body = rp_mirror_find(client->mirror, body_of(client)).fields;
    int32_t x = body[RP_BODY_X], z = body[RP_BODY_Z];
    for (int tick = 0; tick < 6 * RP_TICK_HZ; tick++) {
        if (tick == 2 * RP_TICK_HZ) client->counts.bytes = 0;
        for (int i = 0; i < 200; i++)
            RP_EMIT(room->journal.match, RP_EVENT_IMPACT, 0, x + i * VIEW_METRES * GRID_METRE / 200,
                    0, z);
        far_room_run(1.0 / RP_TICK_HZ);
    }
    cr_assert_lt(client->counts.bytes, 4 * 32000);
    cr_assert_lt(interest->reach, interest->distance / 2);
    far_room_run(16);
    EXPECT_NEAR(interest->reach, interest->distance, 0);
}

Test(interest, a_spectator_looks_from_the_seat_that_it_follows)
{
    open_crowd(200, 1, 1);
    remote *players[] = {far_room_admit(link_of(0, 0, 0)), far_room_admit(link_of(0, 0, 0))};
    remote *spectator = far_room_admit_spectator(link_of(0, 0, 0));
    for (int seat = 0; seat <= 1; seat++) {
        spectator->seat->viewer.followed_seat = seat;
        far_room_run(0.5);
        cr_assert_not_null(rp_mirror_find(spectator->mirror, body_of(players[seat])).fields);
        cr_assert_null(rp_mirror_find(spectator->mirror, body_of(players[!seat])).fields);
    }
    rp_seat_give_up(players[1]->seat);
    rp_seat_see_off(players[1]->seat);
    far_room_run(0.5);
    cr_assert_not_null(rp_mirror_find(spectator->mirror, body_of(players[0])).fields);
}
