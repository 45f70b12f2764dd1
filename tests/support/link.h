/* One direction of a seeded, simulated network, on a made-up clock. */
#pragma once

#include "base/buffer.h"
#include "base/list.h"
#include "server/game/common/random.h"

typedef struct {
    int32_t latency_ms;
    int32_t jitter_ms; /* each message takes up to this much more or less, so some overtake */
    int32_t loss_percent, duplicate_percent;
    /* A stream delivers everything once and in order. What is lost is sent again a round trip
     * later, and holds up all that follows it. */
    bool is_stream;
} link_quality;

typedef struct {
    int64_t due_ns;
    rp_buffer bytes;
} link_message;

typedef struct {
    link_quality quality; /* may be changed at any time */
    rp_random dice;
    RP_LIST(link_message) on_their_way; /* in order of arrival */
    rp_buffer received;
} simulated_link;

simulated_link link_new(link_quality quality, uint64_t seed);
void link_free(simulated_link *link);

void link_send(simulated_link *link, rp_bytes message, int64_t now_ns);
/* The next message that has arrived, which lasts until the next call. */
bool link_receive(simulated_link *link, int64_t now_ns, rp_bytes *message);
