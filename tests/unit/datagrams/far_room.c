#include "tests/unit/datagrams/far_room.h"

#include "base/clock.h"
#include "proto/motion/angle.h"
#include "proto/schema.h"
#include "tests/support/decode.h"
#include "tests/support/packs.h"

enum { FRAMES_PER_TURN = 45, FRAMES_PER_PRESS = 60 };

static const char pack_text[] =
    "pack: {format: 1, id: far}\n"
    "damage_types: {blunt: {}}\n"
    "weapons:\n"
    "  club: {attack_time: 0.1, damage: 10, damage_type: blunt, reach: 2,\n"
    "         projectile: {damage: 10, speed: 20, lifetime: 0.5, chance: 50}}\n"
    "  sting: {attack_time: 0.6, damage: 5, damage_type: blunt, reach: 1}\n"
    "bodies:\n"
    "  hero: {health: 1000000, speed: 5, weapons: [club]}\n"
    "  wasp: {health: 10, speed: 4, weapons: [sting]}\n"
    "maps: {field: {width: 20, spawns: [{at: [0, 0, 0], spread: 9}]}}\n"
    "rules:\n"
    "  test: {mode: arena, sides: free_for_all, map: field, body: hero, max_players: 8,\n"
    "         bodies_block: false, safe_spawns: false, npc_respawn: 0.3,\n"
    "         npcs: [{body: wasp, count: 4}]}\n";

static struct far_room {
    uv_loop_t loop;
    rp_rooms host;
    RP_LIST(remote *) clients;
    RP_LIST(rp_view) truths; /* by tick */
    int64_t now_ns, ticks;
    uint64_t next_seed;
    bool is_finishing;
    rp_buffer message;
} far;

rp_room *room;
rp_events all_events;

static int64_t now_ms(void)
{
    return far.now_ns / RP_NS_PER_MS;
}

/* A datagram travels with the port of the client's end in front of it. */

static void send_datagram(rp_delay_line *line, uint16_t port, const rp_packet *packet)
{
    if (packet->size == 0) return;
    uint8_t bytes[sizeof port + sizeof packet->bytes];
    memcpy(bytes, &port, sizeof port);
    memcpy(bytes + sizeof port, packet->bytes, packet->size);
    rp_delay_line_send(line, (rp_bytes){bytes, sizeof port + packet->size}, far.now_ns);
}

static bool receive_datagram(rp_delay_line *line, uint16_t *port, rp_packet *packet)
{
    rp_bytes bytes;
    if (!rp_delay_line_receive(line, far.now_ns, &bytes)) return false;
    memcpy(port, rp_bytes_take(&bytes, sizeof *port).data, sizeof *port);
    packet->size = bytes.size;
    memcpy(packet->bytes, bytes.data, bytes.size);
    return true;
}

/* The server's end */

static bool is_congested(void *client)
{
    return ((remote *)client)->is_congested;
}

static void send_to(void *context, rp_bytes message)
{
    remote *client = context;
    client->counts.bytes += (int64_t)message.size;
    rp_delay_line_send(&client->stream.down, message, far.now_ns);
}

static void dismiss(void *client)
{
    ((remote *)client)->seat = NULL;
}

static void take_request(remote *client, rp_bytes message)
{
    rp_refusal refusal;
    if (message.size == 0 || !client->seat) return;
    if (rp_bytes_equal(message, rp_bytes_of_text("resync")))
        rp_seat_resync(client->seat);
    else if (!rp_seat_input(client->seat, decode(message), &refusal))
        cr_assert_eq(refusal.code, RP_BAD_FIELD, "%s", refusal.why.text);
}

static void collect(void *context)
{
    remote *client = context;
    rp_udp_route route = {0};
    rp_packet packet, answer;
    while (receive_datagram(&client->udp.up, &route.remote.v4.sin_port, &packet)) {
        rp_bytes input;
        if (!rp_lane_receive(&client->lane, &packet, &route, now_ms(), &input, &answer)) continue;
        send_datagram(&client->udp.down, route.remote.v4.sin_port, &answer);
        take_request(client, input);
    }
}

static bool can_post(void *context, rp_receipt *receipt)
{
    remote *client = context;
    *receipt = client->lane.receipt;
    return rp_lane_is_open(&client->lane, now_ms());
}

static void post(void *context, uint32_t epoch, rp_bytes update)
{
    remote *client = context;
    rp_packet packet;
    rp_lane_post(&client->lane, epoch, update, now_ms(), &packet);
    client->counts.bytes += (int64_t)packet.size;
    send_datagram(&client->udp.down, client->lane.route.remote.v4.sin_port, &packet);
}

static const rp_outlet outlet = {is_congested, send_to, dismiss, collect, can_post, post};

/* An observer keeps the room from dropping events, and never takes them. */

static bool is_always_congested(void *nobody)
{
    (void)nobody;
    return true;
}

static void send_nowhere(void *nobody, rp_bytes message)
{
    (void)nobody, (void)message;
}

static void let_go(void *nobody)
{
    (void)nobody;
}

static void note_truth(void)
{
    const rp_replicator *replicator = &room->replicator;
    for (size_t i = all_events.count - (size_t)replicator->first_event;
         i < replicator->events.count; i++)
        *RP_LIST_ADD(&all_events) = replicator->events.items[i];
    if (far.truths.count > (size_t)room->match->tick) return;
    rp_view *view = memset(RP_LIST_ADD(&far.truths), 0, sizeof *view);
    room->rules->mode->view(room->match, RP_NO_SEAT, view);
}

static void run_tick(void)
{
    RP_EACH (remote *, client, &far.clients)
        for (rp_bytes message; rp_delay_line_receive(&(*client)->stream.up, far.now_ns, &message);)
            take_request(*client, message);
    if (room->is_closed) return;
    if (!rp_room_is_paused(room) && !room->facts.is_gathering) rp_room_step(room);
    note_truth();
    if (far.ticks % 2 == 0) rp_room_broadcast(room);
}

/* A client's end */

static void take_update(remote *client, const rp_update *update)
{
    rp_pacer_note_update(&client->pacer, &update->head, far.now_ns);
    rp_mirror_status status = rp_mirror_apply(client->mirror, update);
    for (size_t i = client->mirror->first_new_event; i < rp_object_count(update->events); i++)
        rp_update_read_event(update, i, &rp_arena_schema, RP_LIST_ADD(&client->heard));

    struct remote_counts *counts = &client->counts;
    ++*(update->came_by_lane ? &counts->by_lane : &counts->by_stream);
    counts->checksums += status == RP_MIRROR_VERIFIED;
    counts->desyncs += status == RP_MIRROR_WRONG;
    if (status == RP_MIRROR_WRONG)
        rp_delay_line_send(&client->stream.up, rp_bytes_of_text("resync"), far.now_ns);
    if (status > RP_MIRROR_VERIFIED) return;
    if (client->updated_at_ms)
        counts->longest_wait_ms = RP_MAX(counts->longest_wait_ms, now_ms() - client->updated_at_ms);
    client->updated_at_ms = now_ms();
    if (client->watch) client->watch(client);
}

static void read_stream(remote *client)
{
    for (rp_bytes bytes; rp_delay_line_receive(&client->stream.down, far.now_ns, &bytes);) {
        const rp_object *message = decode(bytes);
        rp_update update;
        if (rp_update_read(message, &update)) {
            rp_client_lane_note_streamed_update(&client->own_lane);
            take_update(client, &update);
        } else if (rp_object_get(message, "leader")) {
            rp_value_free(client->roster);
            client->roster = rp_value_decode(bytes.data, bytes.size);
            client->counts.roster_bytes += (int64_t)bytes.size;
        } else {
            client->counts.missed += rp_object_int_or(rp_object_get(message, "events"), 0);
            client->has_result |= rp_object_get(message, "ending") != NULL;
        }
    }
}

static void read_lane(remote *client)
{
    rp_packet packet, answer;
    for (uint16_t port; receive_datagram(&client->udp.down, &port, &packet);) {
        rp_datagram datagram;
        rp_update update;
        if (port != client->port) continue;
        bool is_update =
            rp_client_lane_receive(&client->own_lane, &packet, now_ms(), &datagram, &answer);
        send_datagram(&client->udp.up, port, &answer);
        if (!is_update || !rp_update_read(decode(datagram.message), &update)) continue;
        update.came_by_lane = true;
        if (rp_mirror_awaits(client->mirror, datagram.receipt.epoch, &update))
            take_update(client, &update);
    }
}

static void play(remote *client)
{
    int32_t *intent = client->intent;
    if (client->frames++ % FRAMES_PER_TURN == 0)
        intent[RP_IN_HEADING] = intent[RP_IN_FACING] =
            rp_random_between(&client->whims, 0, RP_TURN - 1);
    bool presses = client->frames % FRAMES_PER_PRESS == 0 && !far.is_finishing;
    intent[RP_IN_PACE] = client->stands_still ? 0 : RP_FULL_PACE;
    intent[RP_IN_PRESSED] = presses ? RP_BUTTON_ATTACK : 0;
    client->counts.presses += presses;

    client->pacer.repeats = rp_client_lane_needs_repeats(&client->own_lane, now_ms());
    if (!rp_pacer_give(&client->pacer, &rp_arena_schema, intent, RP_IN_FIELDS, far.now_ns,
                       &far.message))
        return;
    rp_packet packet;
    rp_bytes inputs = rp_buffer_bytes(&far.message);
    if (rp_client_lane_carry(&client->own_lane, rp_mirror_receipt(client->mirror), inputs, now_ms(),
                             &packet)) {
        send_datagram(&client->udp.up, client->port, &packet);
        client->counts.inputs_by_lane++;
    } else {
        rp_delay_line_send(&client->stream.up, inputs, far.now_ns);
        client->counts.inputs_by_stream++;
    }
}

static void run_frame(remote *client)
{
    read_stream(client);
    read_lane(client);
    if (!client->seat) return;
    if (client->seat->role == RP_ROLE_PLAYER && client->pacer.is_running) play(client);
    rp_packet packet;
    if (rp_client_lane_tend(&client->own_lane, rp_mirror_receipt(client->mirror), now_ms(),
                            &packet))
        send_datagram(&client->udp.up, client->port, &packet);
}

/* The whole */

void far_room_close(void)
{
    if (!room) return;
    rp_room_free(room);
    room = NULL;
    RP_EACH (remote *, each, &far.clients) {
        remote *client = *each;
        rp_delay_line *lines[] = {&client->stream.up, &client->stream.down, &client->udp.up,
                                  &client->udp.down};
        for (size_t i = 0; i < RP_COUNT(lines); i++) rp_delay_line_free(lines[i]);
        rp_mirror_free(client->mirror);
        rp_value_free(client->roster);
        free(client->heard.items);
        free(client);
    }
    RP_EACH (rp_view, view, &far.truths) rp_view_free(view);
    free(far.clients.items);
    free(far.truths.items);
    rp_buffer_free(&far.message);
    RP_LIST_FREE(&all_events);
}

void far_room_open(const char *changes, unsigned seed)
{
    static const rp_outlet deaf = {is_always_congested, send_nowhere, let_go};
    far_room_close();
    far = (struct far_room){.host.loop = &far.loop, .now_ns = RP_NS_PER_S};
    far.next_seed = (uint64_t)seed << 32;
    rp_pack *pack = compile_text(merge_yaml(pack_text, changes));
    room = rp_room_new(&far.host, 1, pack, rp_pack_rules(pack, rp_bytes_of_text("test")));
    rp_pack_release(pack);
    rp_seed match_seed = rp_seed_from_number(seed);
    rp_journal_begin(&room->journal, &rp_no_picks, &match_seed);
    room->match = room->journal.match;
    rp_room_watch(room, NULL, &deaf, NULL);
    note_truth();
}

rp_line_quality link_of(int32_t round_trip_ms, int32_t jitter_ms, int32_t loss_percent)
{
    return (rp_line_quality){round_trip_ms / 2, jitter_ms, loss_percent, loss_percent};
}

static rp_detour new_detour(rp_line_quality quality, bool is_stream)
{
    quality.is_stream = is_stream;
    rp_delay_line up = rp_delay_line_new(quality, far.next_seed++);
    return (rp_detour){up, rp_delay_line_new(quality, far.next_seed++)};
}

static remote *new_remote(rp_line_quality quality)
{
    remote *client = *RP_LIST_ADD(&far.clients) = rp_alloc(sizeof *client);
    rp_lane_keys keys = {(uint32_t)far.clients.count, {{1}}, {{2}}};
    client->port = 1;
    client->stream = new_detour(quality, true);
    client->udp = new_detour(quality, false);
    client->lane.channel = rp_channel_of_server(&keys);
    client->own_lane.channel = rp_channel_of_client(&keys);
    client->whims.seed = rp_seed_from_number(far.next_seed++);
    client->pacer.expected_round_trip_ns = 2 * quality.latency_ms * RP_NS_PER_MS;
    far.message.size = 0;
    rp_schema_write(&far.message, &rp_arena_schema);
    client->mirror = rp_mirror_new(decode(rp_buffer_bytes(&far.message)));
    return client;
}

remote *far_room_admit(rp_line_quality quality)
{
    remote *client = new_remote(quality);
    int number = 0;
    while (room->seats[number]) number++;
    client->seat = rp_room_add_seat(room, number, &(rp_account){(int64_t)far.clients.count, "P"});
    rp_seat_attach(client->seat, &outlet, client);
    rp_seat_enter_match(client->seat);
    return client;
}

remote *far_room_admit_spectator(rp_line_quality quality)
{
    remote *client = new_remote(quality);
    client->seat = rp_room_watch(room, &(rp_account){(int64_t)far.clients.count}, &outlet, client);
    return client;
}

void far_room_run(double seconds)
{
    for (int64_t end = far.ticks + lround(seconds * RP_TICK_HZ); far.ticks < end;) {
        far.ticks++;
        far.now_ns += RP_NS_PER_S / RP_TICK_HZ / 2;
        run_tick();
        far.now_ns += RP_NS_PER_S / RP_TICK_HZ / 2;
        RP_EACH (remote *, client, &far.clients) run_frame(*client);
    }
}

void far_room_finish(void)
{
    far.is_finishing = true;
    far_room_run(1.5);
    room->is_closed = true;
    rp_room_announce_result(room, &(rp_result){.ending = "time"});
    far_room_run(1);
}

const rp_view *true_view(int32_t tick)
{
    return &far.truths.items[tick];
}

int32_t body_of(const remote *client)
{
    return client->mirror->own.fields[RP_OWN_BODY];
}

bool is_same_entity(const rp_view *view, const rp_entity *entity, const rp_view *other_view)
{
    const rp_entity *other = rp_view_find(other_view, entity->id);
    return other && other->kind == entity->kind &&
           memcmp(rp_view_fields(view, entity), rp_view_fields(other_view, other),
                  entity->field_count * sizeof(int32_t)) == 0;
}

bool are_same_events(const rp_events *a, const rp_events *b)
{
    return a->count == b->count &&
           (a->count == 0 || memcmp(a->items, b->items, a->count * sizeof(rp_event)) == 0);
}
