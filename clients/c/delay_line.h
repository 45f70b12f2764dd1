/* One direction of a bad network, simulated. It is seeded, and reads no clock. */
#pragma once

#include "base/buffer.h"
#include "base/list.h"

typedef struct {
    int32_t latency_ms;
    int32_t jitter_ms; /* each message takes up to this much more or less, so some overtake */
    int32_t loss_percent, duplicate_percent;
    /* A stream delivers everything once and in order. What is lost is sent again, and until then
     * holds up all that follows it. */
    bool is_stream;
} rp_line_quality;

typedef struct {
    int64_t due_ns;
    rp_buffer bytes;
} rp_delayed;

typedef struct {
    rp_line_quality quality; /* may be changed at any time */
    unsigned short dice[3];
    RP_LIST(rp_delayed) on_their_way; /* in order of arrival */
    rp_buffer received;
} rp_delay_line;

rp_delay_line rp_delay_line_new(rp_line_quality quality, uint64_t seed);
void rp_delay_line_free(rp_delay_line *line);

/* A full line drops datagrams. A stream's sender has to wait. */
bool rp_delay_line_is_full(const rp_delay_line *line);
void rp_delay_line_send(rp_delay_line *line, rp_bytes message, int64_t now_ns);
/* The next message that has arrived, which lasts until the next call. */
bool rp_delay_line_receive(rp_delay_line *line, int64_t now_ns, rp_bytes *message);
/* When that will be, or INT64_MAX. */
int64_t rp_delay_line_due_ns(const rp_delay_line *line);

/* Both directions of one socket. */
typedef struct {
    rp_delay_line up, down;
} rp_detour;

/* Makes the detour if there is none yet and the quality is not perfect. */
void rp_detour_set(rp_detour **detour, rp_line_quality quality);
/* These two take NULL. */
void rp_detour_free(rp_detour *detour);
int64_t rp_detour_due_ns(const rp_detour *detour);
