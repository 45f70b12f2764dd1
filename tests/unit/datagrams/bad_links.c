/* A room that is sent whole, over lanes that lose, repeat, reorder, move and die. */
#include "tests/unit/datagrams/far_room.h"

FAR_ROOM_SUITE(bad_links);

static unsigned seed_in_play;

static void check_mirror(remote *client)
{
    unsigned seed = seed_in_play;
    const rp_view *truth = true_view(client->mirror->tick);
    HOLDS(client->mirror->view.entities.count == truth->entities.count);
    HOLDS(rp_view_checksum(&client->mirror->view) == rp_view_checksum(truth));
}

/* The first to come, so that it is owed every event. */
static remote *begin(const char *changes, rp_line_quality quality, unsigned seed)
{
    seed_in_play = seed;
    far_room_open(changes, seed);
    remote *client = far_room_admit(quality);
    client->watch = check_mirror;
    return client;
}

static int swings_of(const remote *client)
{
    int count = 0;
    RP_EACH (const rp_event, event, &all_events)
        count += event->kind == RP_EVENT_SWING && event->fields[0] == body_of(client);
    return count;
}

static void finish_with_every_event(remote *client)
{
    unsigned seed = seed_in_play;
    far_room_finish();
    HOLDS(client->has_result && client->mirror->tick == room->match->tick);
    HOLDS(all_events.count > 20 && are_same_events(&client->heard, &all_events));
}

/* Counts only the next so many seconds. */
static struct remote_counts counts_of_next(remote *client, double seconds)
{
    struct remote_counts before = client->counts;
    client->counts = (struct remote_counts){0};
    far_room_run(seconds);
    struct remote_counts found = client->counts;
    client->counts.presses += before.presses;
    client->counts.desyncs += before.desyncs;
    return found;
}

Test(bad_links, on_a_good_link_all_goes_by_the_lane_with_one_packet_each_way_for_an_update)
{
    remote *client = begin("", link_of(20, 0, 0), 1);
    far_room_run(1);
    struct remote_counts counts = counts_of_next(client, 2);
    EXPECT_EQ(counts.by_lane, 60);
    EXPECT_NEAR(counts.inputs_by_lane, 60, 1);
    EXPECT_EQ(counts.by_stream + counts.inputs_by_stream, 0);
    EXPECT_NEAR(client->lane.channel.newest_received, 90, 3);
    EXPECT_NEAR(client->lane.round_trip_ms, 20 + 30, 20);
}

Test(bad_links,
     up_to_a_quarter_lost_nothing_is_out_of_step_and_no_event_or_press_is_lost_or_doubled)
{
    static const int32_t losses[] = {25, 5, 25, 15};
    FOR_SEEDS (12) {
        rp_line_quality quality = link_of((int32_t)(seed % 3) * 100 + 50, 30, losses[seed % 4]);
        remote *client = begin("", quality, seed);
        far_room_admit(quality);
        far_room_run(10);
        finish_with_every_event(client);
        HOLDS(client->counts.desyncs == 0 && client->counts.checksums > 1);
        HOLDS(client->counts.by_lane > 3 * client->counts.by_stream);
        HOLDS(swings_of(client) == client->counts.presses);
    }
}

Test(bad_links, a_spectator_confirms_updates_though_it_has_no_inputs)
{
    begin("", link_of(100, 0, 0), 1);
    remote *spectator = far_room_admit_spectator(link_of(100, 20, 10));
    spectator->watch = check_mirror;
    far_room_run(2);
    EXPECT_EQ(counts_of_next(spectator, 4).by_stream, 0);
}

static void damage(rp_mirror *mirror)
{
    mirror->view.values.items[RP_MATCH_LIVES]++;
    RP_EACH (rp_past_state, state, &mirror->past) state->view.values.items[RP_MATCH_LIVES]++;
}

Test(bad_links, a_damaged_mirror_repairs_itself_and_keeps_its_events)
{
    FOR_SEEDS (4) {
        remote *client = begin("", link_of(150, 30, 25), seed);
        far_room_run(3);
        client->watch = NULL;
        damage(client->mirror);
        while (!client->counts.desyncs || !client->mirror->has_baseline) {
            HOLDS(room->match->tick < 15 * RP_TICK_HZ);
            far_room_run(0.1);
        }
        client->watch = check_mirror;
        HOLDS(counts_of_next(client, 3).by_lane > 0);
        finish_with_every_event(client);
        HOLDS(client->counts.desyncs == 1);
    }
}

static void set_udp_loss(remote *client, bool up, bool down, int32_t percent)
{
    if (up) client->udp.up.quality.loss_percent = percent;
    if (down) client->udp.down.quality.loss_percent = percent;
}

Test(bad_links, with_udp_blocked_from_the_start_all_goes_by_the_stream_until_it_opens)
{
    for (int way = 1; way <= 3; way++) {
        remote *client = begin("", link_of(100, 0, 0), 1);
        set_udp_loss(client, way & 1, way & 2, 100);
        struct remote_counts counts = counts_of_next(client, 6);
        EXPECT_EQ(counts.by_lane + counts.inputs_by_lane, 0);
        cr_assert_leq(counts.longest_wait_ms, 34);
        cr_assert_lt(client->own_lane.channel.last_sent, 10, "it knocks ever more seldom");

        set_udp_loss(client, true, true, 0);
        far_room_run(2.5);
        EXPECT_EQ(counts_of_next(client, 1).by_lane, 30);
        finish_with_every_event(client);
    }
}

Test(bad_links, when_udp_dies_play_goes_on_over_the_stream_and_the_lane_is_tried_again)
{
    FOR_SEEDS (6) {
        unsigned way = seed % 3 + 1;
        remote *client = begin("", link_of(150, 10, 0), seed);
        far_room_run(2 + seed / 6.0);
        set_udp_loss(client, way & 1, way & 2, 100);
        HOLDS(counts_of_next(client, 1).longest_wait_ms < 500);
        struct remote_counts counts = counts_of_next(client, 1);
        HOLDS(counts.by_stream >= 29 && counts.by_lane + counts.inputs_by_lane == 0);

        set_udp_loss(client, true, true, 0);
        far_room_run(3);
        counts = counts_of_next(client, 1);
        HOLDS(counts.by_lane >= 29 && counts.by_stream + counts.inputs_by_stream == 0);
        finish_with_every_event(client);
        HOLDS(client->counts.desyncs == 0 && swings_of(client) == client->counts.presses);
    }
}

Test(bad_links, a_client_whose_address_changes_is_followed_there)
{
    FOR_SEEDS (4) {
        remote *client = begin("", link_of(100, 20, 5), seed);
        for (uint16_t port = 2; port <= 3; port++) {
            far_room_run(2);
            client->port = port;
            HOLDS(counts_of_next(client, 2).longest_wait_ms < 600);
            HOLDS(client->lane.route.remote.v4.sin_port == port);
            HOLDS(counts_of_next(client, 1).by_stream == 0);
        }
        finish_with_every_event(client);
        HOLDS(swings_of(client) == client->counts.presses);
    }
}

static void check_that_all_are_named(remote *client)
{
    unsigned seed = seed_in_play;
    size_t players = 0;
    const rp_view *view = &client->mirror->view;
    RP_EACH (const rp_entity, entity, &view->entities)
        players += entity->kind == RP_KIND_BODY && rp_view_fields(view, entity)[RP_BODY_SEAT] >= 0;
    HOLDS(players == rp_value_count(rp_value_get(client->roster, "players")));
}

Test(bad_links, no_update_overtakes_a_roster_on_a_stream_that_is_slower_than_the_lane)
{
    FOR_SEEDS (3) {
        remote *client = begin("", link_of(40, 15, 10), seed);
        client->stream.down.quality.latency_ms = 150;
        client->watch = check_that_all_are_named;
        for (int players = 1; players < 8; players++) {
            far_room_run(0.85);
            far_room_admit(link_of(0, 0, 0));
        }
        finish_with_every_event(client);
        HOLDS(client->counts.desyncs == 0 && client->counts.by_lane > 50);
    }
}

Test(bad_links, updates_too_large_for_a_datagram_take_the_stream_in_their_turn)
{
    FOR_SEEDS (2) {
        remote *client = begin("", link_of(150, 30, 5), seed);
        far_room_run(1);
        client->counts.by_lane = client->counts.by_stream = 0;
        for (int burst = 0; burst < 6; burst++) {
            for (int i = 0; i < 400; i++) RP_EMIT(room->journal.match, RP_EVENT_WAVE, i);
            far_room_run(0.5);
        }
        HOLDS(client->counts.by_lane > 30 && client->counts.by_stream >= 6);
        finish_with_every_event(client);
        HOLDS(client->counts.desyncs == 0);
    }
}

Test(bad_links, updates_of_one_tick_are_not_taken_for_each_other)
{
    FOR_SEEDS (4) {
        remote *client = begin("", link_of(150, 30, 10), seed);
        client->watch = NULL;
        for (int round = 0; round < 4; round++) {
            far_room_run(1);
            room->facts.is_gathering = true; /* which stops the clock */
            for (int change = 0; change < 3; change++) {
                RP_EMIT(room->journal.match, RP_EVENT_WAVE, change);
                rp_room_note_change(room);
                far_room_run(2.0 / RP_TICK_HZ);
            }
            room->facts.is_gathering = false;
        }
        finish_with_every_event(client);
        HOLDS(client->counts.desyncs == 0);
    }
}

Test(bad_links, after_missing_events_a_client_gets_each_of_the_rest_once)
{
    FOR_SEEDS (3) {
        remote *client = begin("", link_of(150, 30, 25), seed);
        far_room_run(3);
        client->is_congested = true;
        for (int i = 0; i < RP_EVENTS_KEPT_MAX; i++) RP_EMIT(room->journal.match, RP_EVENT_WAVE, i);
        far_room_run(0.5);
        client->is_congested = false;
        size_t heard_before = client->heard.count;
        int64_t first_kept = room->replicator.first_event;
        far_room_run(3);
        far_room_finish();

        HOLDS((int64_t)heard_before + client->counts.missed >= first_kept);
        HOLDS(are_same_events(
            &(rp_events){client->heard.items + heard_before, client->heard.count - heard_before},
            &(rp_events){all_events.items + first_kept, all_events.count - (size_t)first_kept}));
    }
}

static size_t bytes_encoded_for(int pairs_of_spectators)
{
    begin("", link_of(20, 0, 0), 1);
    for (int i = 0; i < 2 * pairs_of_spectators; i++)
        far_room_admit_spectator(link_of(i % 2 ? 20 : 200, 0, 0));
    far_room_run(1);
    size_t bytes = 0;
    for (int round = 0; round < 30; round++) {
        far_room_run(2.0 / RP_TICK_HZ);
        bytes += room->replicator.shared.size;
    }
    return bytes;
}

Test(bad_links, clients_with_one_baseline_share_one_encoding_and_a_small_room_is_never_surveyed)
{
    size_t for_few = bytes_encoded_for(1);
    cr_assert_gt(for_few, 0);
    EXPECT_EQ(bytes_encoded_for(5), for_few);
    EXPECT_EQ(room->replicator.survey.edition, 0);
}
