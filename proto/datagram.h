/* The datagrams of a fast lane:
 *
 *     lane, sequence, sealed(kind, the kind's numbers, message), tag
 *
 * The kind is a byte, and every other number is 32 bits, big-endian. The sequence is the nonce.
 * Each direction of each lane has a random key of its own, so no nonce is ever used twice. */
#pragma once

#include "proto/noise.h"

enum {
    RP_DATAGRAM_BYTES_MAX = 1200,
    RP_LANE_UPDATE_BYTES_MAX = RP_DATAGRAM_BYTES_MAX - 29,
    RP_LANE_INPUT_BYTES_MAX = RP_DATAGRAM_BYTES_MAX - 37,
    RP_LANE_UNCONFIRMED_MAX = 32, /* updates that may be sent against one baseline */
};

/* Names an update. Each one on the stream begins an epoch, in which the lane's follow it. */
typedef struct {
    uint32_t epoch; /* how many updates the seat has had on the stream */
    int32_t tick;
} rp_receipt;

typedef enum {
    RP_DATAGRAM_PLAY,      /* from a client: `heard`, `receipt`, and perhaps inputs */
    RP_DATAGRAM_UPDATE,    /* from a server: `receipt.epoch`, and an update */
    RP_DATAGRAM_CHALLENGE, /* from a server: `token` */
    RP_DATAGRAM_PROOF,     /* from a client: the same */
    RP_DATAGRAM_KINDS
} rp_datagram_kind;

typedef struct {
    rp_datagram_kind kind;
    uint32_t heard; /* the highest sequence received */
    rp_receipt receipt;
    uint32_t token[2];
    rp_bytes message;
    bool is_overtaken; /* set on opening: one with a higher sequence came first */
} rp_datagram;

typedef struct {
    size_t size;
    uint8_t bytes[RP_DATAGRAM_BYTES_MAX];
} rp_packet;

typedef struct {
    uint32_t id;
    rp_key to_server, to_client;
} rp_lane_keys;

/* One end of a lane. Sequences begin at 1. */
typedef struct {
    uint32_t id;
    rp_key sending, receiving;
    uint32_t last_sent, newest_received;
    uint64_t window; /* bit i: newest_received - i has come */
} rp_channel;

rp_channel rp_channel_of_client(const rp_lane_keys *keys);
rp_channel rp_channel_of_server(const rp_lane_keys *keys);

/* The message must fit. Once the sequences have run out, after years, the packet is left empty. */
void rp_channel_seal(rp_channel *channel, const rp_datagram *datagram, rp_packet *packet);

/* Decrypts in place, so the message lasts as long as the packet. Fails for whatever is forged,
 * repeated or too old to tell, and such a packet leaves no trace. */
bool rp_channel_open(rp_channel *channel, rp_packet *packet, rp_datagram *datagram);

/* The lane that a packet claims to be of; 0, which is none's, if it is too short. */
uint32_t rp_packet_lane(const rp_packet *packet);
