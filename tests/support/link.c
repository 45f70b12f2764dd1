#include "tests/support/link.h"

#include "base/clock.h"

enum { US_PER_MS = 1000, NS_PER_US = 1000 };

simulated_link link_new(link_quality quality, uint64_t seed)
{
    return (simulated_link){quality, {.seed = rp_seed_from_number(seed)}};
}

void link_free(simulated_link *link)
{
    RP_EACH (link_message, message, &link->on_their_way) rp_buffer_free(&message->bytes);
    RP_LIST_FREE(&link->on_their_way);
    rp_buffer_free(&link->received);
}

static int64_t draw_delay_ns(simulated_link *link)
{
    int32_t jitter_us = link->quality.jitter_ms * US_PER_MS;
    int64_t us = link->quality.latency_ms * US_PER_MS +
                 rp_random_between(&link->dice, -jitter_us, jitter_us);
    return RP_MAX(us, 0) * NS_PER_US;
}

static void deliver_at(simulated_link *link, rp_bytes message, int64_t due_ns)
{
    link_message *place = RP_LIST_ADD(&link->on_their_way);
    while (!link->quality.is_stream && place > link->on_their_way.items &&
           place[-1].due_ns > due_ns) {
        place[0] = place[-1];
        place--;
    }
    *place = (link_message){due_ns};
    rp_buffer_append(&place->bytes, message);
}

void link_send(simulated_link *link, rp_bytes message, int64_t now_ns)
{
    const link_quality *quality = &link->quality;
    bool is_lost = rp_random_chance(&link->dice, quality->loss_percent);
    if (quality->is_stream) {
        int64_t stall_ns = is_lost ? 2 * quality->latency_ms * RP_NS_PER_MS : 0;
        deliver_at(link, message, now_ns + stall_ns + draw_delay_ns(link));
    } else if (!is_lost) {
        deliver_at(link, message, now_ns + draw_delay_ns(link));
        if (rp_random_chance(&link->dice, quality->duplicate_percent))
            deliver_at(link, message, now_ns + draw_delay_ns(link));
    }
}

bool link_receive(simulated_link *link, int64_t now_ns, rp_bytes *message)
{
    link_message *first = link->on_their_way.items;
    if (link->on_their_way.count == 0 || first->due_ns > now_ns) return false;
    rp_buffer_free(&link->received);
    link->received = first->bytes;
    memmove(first, first + 1, --link->on_their_way.count * sizeof *first);
    *message = rp_buffer_bytes(&link->received);
    return true;
}
