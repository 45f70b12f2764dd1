#include "tests/unit/client/venue.h"

#include "base/clock.h"
#include "proto/schema.h"
#include "server/room/rewind.h"
#include "tests/support/decode.h"

enum { GUESTS_MAX = 4, TRACKED_BODIES_MAX = 4 };

typedef struct {
    int32_t ids[TRACKED_BODIES_MAX];
    rp_point feet[TRACKED_BODIES_MAX];
} truth;

static struct venue {
    rp_replicator replicator;
    rp_value *pack;
    guest *guests[GUESTS_MAX];
    int count;
    int32_t last_rewinds[GUESTS_MAX];
    rp_random dice;
    int64_t now_ns, ticks_timed, stalled_ns;
    RP_LIST(truth) truths; /* after each tick, from the first */
    rp_buffer message;
} venue;

int32_t rewind_cap_ms;

void venue_close(void)
{
    for (int seat = 0; seat < venue.count; seat++) {
        guest *client = venue.guests[seat];
        rp_viewer_release(&client->viewer);
        rp_delay_line_free(&client->up);
        rp_delay_line_free(&client->down);
        rp_mirror_free(client->mirror);
        rp_prediction_free(client->prediction);
        free(client);
    }
    end();
    rp_replicator_free(&venue.replicator);
    rp_value_free(venue.pack);
    free(venue.truths.items);
    rp_buffer_free(&venue.message);
    venue = (struct venue){0};
}

void venue_open(const char *changes, uint64_t seed)
{
    venue_close();
    begin_seeded(changes, seed);
    arena->match.events = &venue.replicator.events;
    venue.replicator.schema = &rp_arena_schema;
    venue.pack = rp_value_decode(public_pack().data, public_pack().size);
    venue.dice.seed = rp_seed_from_number(~seed);
    rewind_cap_ms = RP_REWIND_CAP_MS_DEFAULT;
}

rp_line_quality steady_link(int32_t round_trip_ms)
{
    return (rp_line_quality){round_trip_ms / 2, .is_stream = true};
}

rp_line_quality bad_link(int32_t round_trip_ms, int32_t jitter_ms, int32_t loss_percent)
{
    return (rp_line_quality){round_trip_ms / 2, jitter_ms, loss_percent, .duplicate_percent = 5};
}

static uint64_t draw_seed(void)
{
    return (uint64_t)rp_random_between(&venue.dice, 0, INT32_MAX - 1);
}

guest *venue_admit(int32_t body, rp_line_quality quality)
{
    guest *client = venue.guests[venue.count++] = rp_alloc(sizeof *client);
    client->frames_per_second = RP_TICK_HZ;
    client->clock_rate = 1;
    client->body = body;
    client->intent[RP_IN_FACING] = seen_field(body, RP_BODY_FACING);
    client->whims.seed = rp_seed_from_number(draw_seed());
    client->up = rp_delay_line_new(quality, draw_seed());
    client->down = rp_delay_line_new(quality, draw_seed());
    client->next_frame_ns = venue.now_ns + rp_random_between(&venue.dice, 0, 40 * RP_NS_PER_MS);
    client->viewer = rp_viewer_new(&venue.replicator);
    client->pacer.expected_round_trip_ns = 2 * quality.latency_ms * RP_NS_PER_MS;
    client->pacer.repeats = !quality.is_stream;

    venue.message.size = 0;
    rp_schema_write(&venue.message, &rp_arena_schema);
    client->mirror = rp_mirror_new(decode(rp_buffer_bytes(&venue.message)));
    client->prediction = rp_prediction_new(venue.pack, "test", client->mirror);
    cr_assert_not_null(client->prediction);
    return client;
}

void venue_set_link(guest *client, rp_line_quality quality)
{
    client->up.quality = client->down.quality = quality;
}

/* The server */

static void take_input(int seat)
{
    guest *client = venue.guests[seat];
    int32_t now = arena->match.tick;
    for (rp_bytes message; rp_delay_line_receive(&client->up, venue.now_ns, &message);) {
        rp_inputs inputs;
        rp_refusal refusal;
        if (!rp_inputs_read(decode(message), &rp_arena_schema, &inputs, &refusal))
            cr_assert_fail("%s", refusal.why.text);
        RP_EACH (const rp_input, input, &inputs)
            client->counts.refused += !rp_inbox_put(&client->inbox, &rp_arena_schema, input, now);
    }

    rp_input input;
    if (!rp_inbox_take(&client->inbox, &rp_arena_schema, now + 1, &input)) return;
    ++*(input.tick == now + 1 ? &client->counts.ticks_served : &client->counts.ticks_missed);
    client->counts.presses_applied += input.fields[RP_IN_PRESSED] != 0;
    int32_t claim = input.tick - input.seen_tick;
    client->counts.rewind_changes += claim != venue.last_rewinds[seat];
    client->counts.rewind_sum += venue.last_rewinds[seat] = claim;

    /* As after many pings on this link. */
    const rp_line_quality *quality = &client->up.quality;
    rp_round_trip trip = {true, 2000 * quality->latency_ms, 2000 * quality->jitter_ms / 3};
    rp_rewind_bound(&input, rp_rewind_allowance(rewind_cap_ms, &trip));
    rp_arena_mode.input(&arena->match, seat, &input);
}

static void send_update(int seat)
{
    guest *client = venue.guests[seat];
    rp_own own = {0};
    rp_arena_mode.own(&arena->match, seat, &own);
    if (!client->down.quality.is_stream) rp_viewer_release(&client->viewer);
    client->viewer.needs_stream = true;
    rp_viewer_update(&venue.replicator, &client->viewer, &own, client->inbox.newest_tick,
                     &venue.message);
    rp_delay_line_send(&client->down, rp_buffer_bytes(&venue.message), venue.now_ns);
}

static void run_tick(void)
{
    for (int seat = 0; seat < venue.count; seat++) take_input(seat);
    rp_match_step(&arena->match);
    truth *now = memset(RP_LIST_ADD(&venue.truths), 0, sizeof *now);
    for (size_t i = 0; i < RP_MIN(arena->bodies.count, TRACKED_BODIES_MAX); i++) {
        now->ids[i] = arena->bodies.items[i].who.id;
        now->feet[i] = rp_body_feet(&arena->bodies.items[i]);
    }
    if (arena->match.tick % 2) return;
    rp_replicator_capture(&venue.replicator, &arena->match, RP_NO_SEAT);
    for (int seat = 0; seat < venue.count; seat++) send_update(seat);
}

static rp_vec position_after(int32_t body, double tick)
{
    if (tick < 1 || tick > (double)venue.truths.count) cr_assert_fail("tick %g has not run", tick);
    const truth *then = &venue.truths.items[(size_t)tick - 1];
    for (size_t i = 0; i < TRACKED_BODIES_MAX; i++)
        if (then->ids[i] == body) return rp_vec_of(then->feet[i]);
    cr_assert_fail("body %d was not tracked at tick %g", body, tick);
    abort();
}

rp_vec true_position(int32_t body, double tick)
{
    rp_vec from = position_after(body, floor(tick));
    return rp_vec_along(from, rp_vec_sub(position_after(body, ceil(tick)), from),
                        tick - floor(tick));
}

double figure_distance(const rp_figure *figure, rp_vec place)
{
    return rp_vec_length(rp_vec_sub((rp_vec){figure->x, figure->y, figure->z}, place));
}

/* A client */

static void take_update(guest *client, rp_bytes message, int64_t now_ns)
{
    rp_update update;
    if (!rp_update_read(decode(message), &update)) cr_assert_fail("an update is malformed");
    if (update.head.tick <= client->mirror->tick) return; /* overtaken, or a duplicate */
    rp_acknowledgement news = rp_pacer_note_update(&client->pacer, &update.head, now_ns);
    client->counts.acknowledged += news.acknowledged;
    client->counts.lost += news.lost;
    if (rp_mirror_apply(client->mirror, &update) > RP_MIRROR_VERIFIED)
        cr_assert_fail("the update of tick %d does not fit", update.head.tick);
    client->counts.corrections +=
        rp_prediction_update(client->prediction, client->mirror, &client->pacer);
}

static void run_frame(guest *client)
{
    int64_t now_ns = (int64_t)((double)venue.now_ns * client->clock_rate) + client->clock_error_ns;
    client->frames++;
    if (client->play && client->scene) client->play(client);
    for (rp_bytes message; rp_delay_line_receive(&client->down, venue.now_ns, &message);)
        take_update(client, message, now_ns);

    client->counts.presses_given += client->intent[RP_IN_PRESSED] != 0;
    if (rp_pacer_give(&client->pacer, &client->mirror->schema, client->intent, RP_IN_FIELDS, now_ns,
                      &venue.message)) {
        rp_delay_line_send(&client->up, rp_buffer_bytes(&venue.message), venue.now_ns);
        client->counts.messages++;
    }
    client->intent[RP_IN_PRESSED] = 0;
    client->scene = rp_prediction_scene(client->prediction, &client->pacer);
    if (client->watch && client->scene) client->watch(client, client->scene);
}

void venue_run(double seconds)
{
    int64_t end_ns = venue.now_ns + (int64_t)(seconds * RP_NS_PER_S);
    for (;;) {
        int64_t next_ns = venue.stalled_ns + (venue.ticks_timed + 1) * RP_NS_PER_S / RP_TICK_HZ;
        guest *next = NULL;
        for (int seat = 0; seat < venue.count; seat++) {
            if (venue.guests[seat]->next_frame_ns >= next_ns) continue;
            next = venue.guests[seat];
            next_ns = next->next_frame_ns;
        }
        venue.now_ns = RP_MIN(next_ns, end_ns);
        if (next_ns > end_ns) return;
        if (next) {
            next->next_frame_ns += RP_NS_PER_S / next->frames_per_second;
            if (!next->is_paused) run_frame(next);
        } else {
            venue.ticks_timed++;
            run_tick();
        }
    }
}

void venue_stall(double seconds)
{
    venue.stalled_ns += (int64_t)(seconds * RP_NS_PER_S);
    venue_run(seconds);
}
