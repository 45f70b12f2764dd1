/* Both ends of a fast lane. Between their own exchanges they get forged packets, and authentic ones
 * with anything inside. */
#include "base/clock.h"
#include "clients/c/lane.h"
#include "proto/input.h"
#include "server/net/lane.h"
#include "server/room/inbox.h"
#include "tests/fuzz/support/examples.h"
#include "tests/fuzz/support/play.h"
#include "tests/fuzz/support/system.h"

#include <sodium.h>

/* The rest of a piece's first byte is the client's port, or a time. */
enum {
    FORGE_TO_SERVER,
    FORGE_TO_CLIENT,
    SEAL_TO_SERVER, /* the piece is a whole packet, before it is encrypted */
    SEAL_TO_CLIENT,
    CARRY,
    POST,
    WAIT,
    ACTIONS
};
enum { HEADER_BYTES = 8, WAIT_STEP_MS = 20, PORTS = 2 };

static const rp_lane_keys keys = {7, {{1}}, {{2}}};

typedef struct {
    rp_lane server;
    rp_client_lane client;
    rp_udp_route route;
    rp_inbox inbox;
    rp_decoder decoder;
    int32_t tick;
    bool has_carried;
} lane;

static const rp_schema *schema(void)
{
    return rp_pack_rules(fuzz_example_named("busy")->pack, rp_bytes_of_text("arena"))->mode->schema;
}

static void take_inputs(lane *l, rp_bytes message)
{
    rp_refusal refusal;
    rp_inputs inputs;
    const rp_object *array = rp_decode(&l->decoder, message, message.size, &refusal);
    if (!array || !rp_inputs_read(array, schema(), &inputs, &refusal)) return;
    l->has_carried = true;
    rp_inbox_note_lag(&l->inbox, rp_lane_take_round_trip_ms(&l->server), 200);
    for (size_t i = 0; i < inputs.count; i++)
        rp_inbox_put(&l->inbox, schema(), &inputs.items[i], l->tick);
}

static void tick(lane *l)
{
    rp_input input;
    if (!rp_inbox_take(&l->inbox, schema(), ++l->tick, &input)) return;
    for (size_t i = 0; i < schema()->input.count; i++) {
        const rp_input_field *field = &schema()->input.items[i];
        FUZZ_REQUIRE(input.fields[i] >= field->min && input.fields[i] <= field->max);
    }
}

static void deliver_to_client(lane *l, rp_packet packet);

/* A packet counts once, and an address that is not proved is sent less than came from it. */
static bool deliver_to_server(lane *l, rp_packet packet)
{
    rp_packet repeat = packet;
    rp_packet answer;
    rp_bytes message;
    if (!rp_lane_receive(&l->server, &packet, &l->route, rp_clock_ms(), &message, &answer))
        return false;
    FUZZ_REQUIRE(answer.size < packet.size);
    take_inputs(l, message);
    FUZZ_REQUIRE(
        !rp_lane_receive(&l->server, &repeat, &l->route, rp_clock_ms(), &message, &(rp_packet){0}));
    if (answer.size > 0) deliver_to_client(l, answer);
    return true;
}

static void deliver_to_client(lane *l, rp_packet packet)
{
    rp_datagram update;
    rp_packet answer;
    if (rp_client_lane_receive(&l->client, &packet, rp_clock_ms(), &update, &answer))
        rp_decode(&l->decoder, update.message, update.message.size, &(rp_refusal){0});
    if (answer.size > 0) deliver_to_server(l, answer);
}

static rp_packet packet_of(rp_bytes bytes)
{
    rp_packet packet = {RP_MIN(bytes.size, sizeof packet.bytes)};
    memcpy(packet.bytes, bytes.data, packet.size);
    return packet;
}

static rp_packet seal(rp_bytes plain, const rp_key *key)
{
    rp_packet packet = packet_of(rp_bytes_take(&plain, RP_DATAGRAM_BYTES_MAX - RP_NOISE_TAG_BYTES));
    if (packet.size < HEADER_BYTES) return packet;
    uint8_t nonce[crypto_aead_chacha20poly1305_ietf_NPUBBYTES] = {0};
    memcpy(nonce + sizeof nonce - HEADER_BYTES, packet.bytes, HEADER_BYTES);
    uint8_t *content = packet.bytes + HEADER_BYTES;
    crypto_aead_chacha20poly1305_ietf_encrypt(content, NULL, content, packet.size - HEADER_BYTES,
                                              NULL, 0, NULL, nonce, key->bytes);
    packet.size += RP_NOISE_TAG_BYTES;
    return packet;
}

static void forge(lane *l, bool is_for_server, rp_bytes bytes)
{
    const rp_channel *channel = is_for_server ? &l->server.channel : &l->client.channel;
    rp_channel before = *channel;
    if (is_for_server)
        FUZZ_REQUIRE(!deliver_to_server(l, packet_of(bytes)));
    else
        deliver_to_client(l, packet_of(bytes));
    FUZZ_REQUIRE(channel->newest_received == before.newest_received);
    FUZZ_REQUIRE(channel->window == before.window);
}

static void act(lane *l, const fuzz_piece *piece)
{
    int64_t now_ms = rp_clock_ms();
    rp_receipt receipt = {1, l->tick};
    rp_packet packet;
    l->route.remote.v4.sin_port = piece->action / ACTIONS % PORTS;
    switch (piece->action % ACTIONS) {
    case FORGE_TO_SERVER: forge(l, true, piece->bytes); break;
    case FORGE_TO_CLIENT: forge(l, false, piece->bytes); break;
    case SEAL_TO_SERVER: deliver_to_server(l, seal(piece->bytes, &keys.to_server)); break;
    case SEAL_TO_CLIENT: deliver_to_client(l, seal(piece->bytes, &keys.to_client)); break;
    case CARRY:
        if (rp_client_lane_carry(&l->client, receipt, piece->bytes, now_ms, &packet) ||
            rp_client_lane_tend(&l->client, receipt, now_ms, &packet))
            deliver_to_server(l, packet);
        break;
    case POST:
        if (rp_lane_is_open(&l->server, now_ms) && piece->bytes.size <= RP_LANE_UPDATE_BYTES_MAX) {
            rp_lane_post(&l->server, receipt.epoch, piece->bytes, now_ms, &packet);
            deliver_to_client(l, packet);
        } else {
            rp_client_lane_note_streamed_update(&l->client);
        }
        break;
    default: fuzz_time_pass(piece->action / ACTIONS * WAIT_STEP_MS);
    }
    tick(l);
}

static bool run(const fuzz_input *input)
{
    lane l = {.server.channel = rp_channel_of_server(&keys),
              .client.channel = rp_channel_of_client(&keys)};
    rp_decoder_init(&l.decoder, 16);
    rp_bytes body = input->body;
    for (fuzz_piece piece = {0}; fuzz_piece_take(&body, &piece);) act(&l, &piece);
    rp_decoder_free(&l.decoder);
    return l.has_carried;
}

/* Opening decrypts in place, which leaves the packet as a piece has it. */
static void write_unsealed(rp_buffer *body, int action, const rp_datagram *datagram)
{
    rp_channel sender = rp_channel_of_client(&keys);
    rp_channel receiver = rp_channel_of_server(&keys);
    rp_packet packet;
    sender.last_sent = 8 + datagram->kind;
    rp_channel_seal(&sender, datagram, &packet);
    FUZZ_REQUIRE(rp_channel_open(&receiver, &packet, &(rp_datagram){0}));
    fuzz_piece_write(body, action, (rp_bytes){packet.bytes, packet.size - RP_NOISE_TAG_BYTES});
}

static void sow(fuzz_seeds *seeds)
{
    rp_input input = fuzz_any_input(schema());
    input.tick = 4;
    rp_buffer inputs = {0};
    rp_inputs_write(&inputs, (rp_input[]){input, input}, 2);
    rp_bytes message = rp_buffer_bytes(&inputs);

    rp_buffer body = {0};
    for (int action = FORGE_TO_SERVER; action <= SEAL_TO_CLIENT; action++) {
        fuzz_piece_write(&body, CARRY, message);
        fuzz_piece_write(&body, POST, message);
        fuzz_piece_write(&body, CARRY, message);
        fuzz_piece_write(&body, WAIT + ACTIONS, (rp_bytes){0});
        for (rp_datagram_kind kind = 0; kind < RP_DATAGRAM_KINDS; kind++)
            write_unsealed(&body, action, &(rp_datagram){kind, 2, {1, 3}, .message = message});
        fuzz_seed(seeds, &body, "lane");
    }
    /* Here nothing is carried unless the harness seals as the project does. */
    write_unsealed(&body, SEAL_TO_SERVER, &(rp_datagram){RP_DATAGRAM_PLAY, .message = message});
    fuzz_seed(seeds, &body, "sealed");
    rp_buffer_free(&inputs);
}

static const fuzz_form forms[] = {
    {"lane", FUZZ_MESSAGEPACK, run},
    {"sealed", FUZZ_BYTES, run},
};

const fuzz_target fuzz_datagrams = {"datagrams", RP_SLICE_OF(forms), sow};
