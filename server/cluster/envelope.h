/* What a node says is signed, so that the hub knows which node said it. */
#pragma once

#include "proto/noise.h"

#define RP_TOPIC_REPORTS "hub.reports"
#define RP_TOPIC_RESULTS "hub.results"

typedef struct {
    rp_key identity;
    uint8_t secret[64];
} rp_signer;

rp_signer rp_signer_derive(const rp_key *server_secret);

/* Appends the signer's identity and signature to the message in `out`. */
void rp_envelope_seal(rp_buffer *out, const rp_signer *signer);
/* Leaves the message, or returns false if the signature is wrong. */
bool rp_envelope_open(rp_bytes *envelope, rp_key *identity);

/* Where a node takes its orders. */
typedef struct {
    char text[80];
} rp_node_topic;

rp_node_topic rp_node_topic_of(const rp_key *identity);
