#include "clients/c/delay_line.h"

#include "base/clock.h"

#include <sodium.h>

enum {
    MESSAGES_MAX = 1024,
    /* TCP sends again after a round trip, but not before three later packets have shown the gap. */
    STALL_MS_MIN = 100,
};

rp_delay_line rp_delay_line_new(rp_line_quality quality, uint64_t seed)
{
    rp_delay_line line = {quality};
    unsigned char wide_seed[randombytes_SEEDBYTES] = {0};
    for (size_t i = 0; i < sizeof seed; i++) wide_seed[i] = (unsigned char)(seed >> 8 * i);
    randombytes_buf_deterministic(line.dice, sizeof line.dice, wide_seed);
    return line;
}

void rp_delay_line_free(rp_delay_line *line)
{
    RP_EACH (rp_delayed, message, &line->on_their_way) rp_buffer_free(&message->bytes);
    RP_LIST_FREE(&line->on_their_way);
    rp_buffer_free(&line->received);
}

static bool happens(rp_delay_line *line, int32_t percent)
{
    return erand48(line->dice) * 100 < percent;
}

static int64_t draw_delay_ns(rp_delay_line *line)
{
    double ms = line->quality.latency_ms + line->quality.jitter_ms * (2 * erand48(line->dice) - 1);
    return (int64_t)(RP_MAX(ms, 0) * RP_NS_PER_MS);
}

static void deliver_at(rp_delay_line *line, rp_bytes message, int64_t due_ns)
{
    rp_delayed *place = RP_LIST_ADD(&line->on_their_way);
    while (!line->quality.is_stream && place > line->on_their_way.items &&
           place[-1].due_ns > due_ns) {
        place[0] = place[-1];
        place--;
    }
    *place = (rp_delayed){due_ns};
    rp_buffer_append(&place->bytes, message);
}

bool rp_delay_line_is_full(const rp_delay_line *line)
{
    return line->on_their_way.count >= MESSAGES_MAX;
}

void rp_delay_line_send(rp_delay_line *line, rp_bytes message, int64_t now_ns)
{
    const rp_line_quality *quality = &line->quality;
    bool is_lost = happens(line, quality->loss_percent);
    if (quality->is_stream) {
        int64_t stall_ms = is_lost ? RP_MAX(2 * quality->latency_ms, STALL_MS_MIN) : 0;
        deliver_at(line, message, now_ns + stall_ms * RP_NS_PER_MS + draw_delay_ns(line));
    } else if (!is_lost && !rp_delay_line_is_full(line)) {
        deliver_at(line, message, now_ns + draw_delay_ns(line));
        if (happens(line, quality->duplicate_percent))
            deliver_at(line, message, now_ns + draw_delay_ns(line));
    }
}

int64_t rp_delay_line_due_ns(const rp_delay_line *line)
{
    return line->on_their_way.count ? line->on_their_way.items[0].due_ns : INT64_MAX;
}

bool rp_delay_line_receive(rp_delay_line *line, int64_t now_ns, rp_bytes *message)
{
    if (line->on_their_way.count == 0 || rp_delay_line_due_ns(line) > now_ns) return false;
    rp_delayed *first = line->on_their_way.items;
    rp_buffer_free(&line->received);
    line->received = first->bytes;
    memmove(first, first + 1, --line->on_their_way.count * sizeof *first);
    *message = rp_buffer_bytes(&line->received);
    return true;
}

void rp_detour_set(rp_detour **detour, rp_line_quality quality)
{
    if (*detour) {
        (*detour)->up.quality = (*detour)->down.quality = quality;
    } else if (quality.latency_ms || quality.jitter_ms || quality.loss_percent) {
        *detour = rp_alloc(sizeof **detour);
        **detour = (rp_detour){rp_delay_line_new(quality, randombytes_random()),
                               rp_delay_line_new(quality, randombytes_random())};
    }
}

void rp_detour_free(rp_detour *detour)
{
    if (!detour) return;
    rp_delay_line_free(&detour->up);
    rp_delay_line_free(&detour->down);
    free(detour);
}

int64_t rp_detour_due_ns(const rp_detour *detour)
{
    return detour ? RP_MIN(rp_delay_line_due_ns(&detour->up), rp_delay_line_due_ns(&detour->down))
                  : INT64_MAX;
}
