#include "proto/datagram.h"

#include <assert.h>
#include <sodium.h>

enum {
    NUMBER_BYTES = 4,
    HEADER_BYTES = 2 * NUMBER_BYTES,
    BARE_BYTES = HEADER_BYTES + 1 + RP_NOISE_TAG_BYTES,
    NUMBERS_MAX = 3,
    WINDOW = 64,
};

static_assert(RP_LANE_UPDATE_BYTES_MAX + BARE_BYTES + NUMBER_BYTES == RP_DATAGRAM_BYTES_MAX &&
                  RP_LANE_INPUT_BYTES_MAX + BARE_BYTES + 3 * NUMBER_BYTES == RP_DATAGRAM_BYTES_MAX,
              "a message may fill what its kind's numbers leave");

rp_channel rp_channel_of_client(const rp_lane_keys *keys)
{
    return (rp_channel){keys->id, keys->to_server, keys->to_client};
}

rp_channel rp_channel_of_server(const rp_lane_keys *keys)
{
    return (rp_channel){keys->id, keys->to_client, keys->to_server};
}

/* The layout */

static uint8_t *put_number(uint8_t *at, uint32_t number)
{
    for (int shift = 24; shift >= 0; shift -= 8) *at++ = (uint8_t)(number >> shift);
    return at;
}

static uint32_t number_at(const uint8_t *at)
{
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

typedef struct {
    uint32_t *items[NUMBERS_MAX + 1]; /* up to a NULL */
} numbers;

static numbers numbers_of(rp_datagram *datagram)
{
    rp_receipt *receipt = &datagram->receipt;
    switch (datagram->kind) {
    case RP_DATAGRAM_PLAY:
        return (numbers){{&datagram->heard, &receipt->epoch, (uint32_t *)&receipt->tick}};
    case RP_DATAGRAM_UPDATE: return (numbers){{&receipt->epoch}};
    default: return (numbers){{&datagram->token[0], &datagram->token[1]}};
    }
}

static bool parse(rp_bytes plain, rp_datagram *datagram)
{
    uint8_t kind = *rp_bytes_take(&plain, 1).data;
    if (kind >= RP_DATAGRAM_KINDS) return false;
    datagram->kind = (rp_datagram_kind)kind;
    numbers wanted = numbers_of(datagram);
    for (uint32_t **number = wanted.items; *number; number++) {
        if (plain.size < NUMBER_BYTES) return false;
        **number = number_at(rp_bytes_take(&plain, NUMBER_BYTES).data);
    }
    datagram->message = plain;
    return true;
}

uint32_t rp_packet_lane(const rp_packet *packet)
{
    return packet->size >= BARE_BYTES ? number_at(packet->bytes) : 0;
}

/* Sealing */

typedef struct {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} nonce;

static nonce nonce_of(const rp_packet *packet)
{
    nonce once = {0};
    memcpy(once.bytes + sizeof once.bytes - HEADER_BYTES, packet->bytes, HEADER_BYTES);
    return once;
}

/* The whole header is in the nonce, which authenticates it at no cost. */
void rp_channel_seal(rp_channel *channel, const rp_datagram *datagram, rp_packet *packet)
{
    packet->size = 0;
    if (channel->last_sent == UINT32_MAX) return;
    uint8_t *plain = put_number(put_number(packet->bytes, channel->id), ++channel->last_sent);
    uint8_t *end = plain;
    rp_datagram copy = *datagram;
    numbers given = numbers_of(&copy);
    *end++ = (uint8_t)datagram->kind;
    for (uint32_t **number = given.items; *number; number++) end = put_number(end, **number);

    rp_bytes message = datagram->message;
    packet->size = (size_t)(end - packet->bytes) + message.size + RP_NOISE_TAG_BYTES;
    assert(packet->size <= RP_DATAGRAM_BYTES_MAX);
    if (message.size > 0) memcpy(end, message.data, message.size);
    crypto_aead_chacha20poly1305_ietf_encrypt(plain, NULL, plain,
                                              (size_t)(end - plain) + message.size, NULL, 0, NULL,
                                              nonce_of(packet).bytes, channel->sending.bytes);
}

static bool is_new(const rp_channel *channel, uint32_t sequence)
{
    if (sequence > channel->newest_received) return true;
    uint32_t age = channel->newest_received - sequence;
    return sequence > 0 && age < WINDOW && !(channel->window >> age & 1);
}

static void note_received(rp_channel *channel, uint32_t sequence)
{
    if (sequence > channel->newest_received) {
        uint32_t advance = sequence - channel->newest_received;
        channel->window = advance < WINDOW ? channel->window << advance : 0;
        channel->newest_received = sequence;
    }
    channel->window |= UINT64_C(1) << (channel->newest_received - sequence);
}

bool rp_channel_open(rp_channel *channel, rp_packet *packet, rp_datagram *datagram)
{
    if (packet->size < BARE_BYTES || rp_packet_lane(packet) != channel->id) return false;
    uint32_t sequence = number_at(packet->bytes + NUMBER_BYTES);
    uint8_t *sealed = packet->bytes + HEADER_BYTES;
    size_t size = packet->size - HEADER_BYTES;
    if (!is_new(channel, sequence) || crypto_aead_chacha20poly1305_ietf_decrypt(
                                          sealed, NULL, NULL, sealed, size, NULL, 0,
                                          nonce_of(packet).bytes, channel->receiving.bytes) != 0)
        return false;
    /* Only now: a forged sequence would lock out the real ones. */
    note_received(channel, sequence);
    *datagram = (rp_datagram){.is_overtaken = sequence < channel->newest_received};
    return parse((rp_bytes){sealed, size - RP_NOISE_TAG_BYTES}, datagram);
}
