/* Keepalives, which every client answers at once. So they also time the round trip, through any
 * proxy and up to the client's own loop, as the kernel's figure would not. */
#include "server/net/connection.h"

#include "server/metrics/metrics.h"

enum { TIMING_INTERVAL_MS = 2000 };

/* {"type": "keepalive"}, in the shortest form, which is the one that libraries write. */
static const uint8_t keepalive_bytes[] = "\x81\xa4type\xa9keepalive";
static const rp_bytes keepalive = {keepalive_bytes, sizeof keepalive_bytes - 1};

static rp_bytes ask(rp_keepalives *keepalives, int64_t now_ms)
{
    if (!keepalives->timed_at_ms) keepalives->timed_at_ms = now_ms;
    keepalives->sent_at_ms = now_ms;
    return keepalive;
}

int64_t rp_keepalive_rest_ms(const rp_connection *connection)
{
    const rp_net *net = connection->net;
    bool is_resting = connection->session && net->handler->is_resting(connection->session);
    return is_resting ? RP_MIN(net->config->timeout_ms, (int64_t)RP_REST_MS) : 0;
}

/* The server asks, because a browser stops a hidden tab's timers but not its messages. */
void rp_keepalive_send_if_quiet(rp_connection *connection)
{
    int64_t now_ms = rp_connection_now_ms(connection);
    int64_t interval_ms = RP_MIN(connection->net->config->timeout_ms / 4, (int64_t)RP_KEEPALIVE_MS);
    int64_t quiet_since_ms = RP_MIN(connection->received_at_ms, connection->sent_at_ms);
    int64_t quiet_ms = now_ms - RP_MAX(quiet_since_ms, connection->keepalives.sent_at_ms);
    if (connection->is_open && quiet_ms >= interval_ms &&
        quiet_ms >= rp_keepalive_rest_ms(connection))
        rp_connection_send(connection, ask(&connection->keepalives, now_ms));
}

rp_bytes rp_keepalive_for_timing(rp_connection *connection)
{
    rp_keepalives *keepalives = &connection->keepalives;
    int64_t now_ms = rp_connection_now_ms(connection);
    bool is_due = keepalives->is_timing_wanted && !keepalives->timed_at_ms &&
                  now_ms - keepalives->sent_at_ms >= TIMING_INTERVAL_MS;
    keepalives->is_timing_wanted = false;
    return is_due ? ask(keepalives, now_ms) : (rp_bytes){0};
}

void rp_keepalive_note_answer(rp_connection *connection, rp_bytes message)
{
    rp_keepalives *keepalives = &connection->keepalives;
    if (!keepalives->timed_at_ms || !rp_bytes_equal(message, keepalive)) return;
    keepalives->round_trip_ms =
        (int32_t)RP_MAX(rp_connection_now_ms(connection) - keepalives->timed_at_ms, 1);
    keepalives->timed_at_ms = 0;
}

static int32_t take_round_trip_ms(rp_connection *connection)
{
    rp_lane *lane = rp_connection_working_lane(connection);
    if (lane) return rp_lane_take_round_trip_ms(lane);
    rp_keepalives *keepalives = &connection->keepalives;
    int32_t measured_ms = keepalives->round_trip_ms;
    keepalives->round_trip_ms = 0;
    keepalives->is_timing_wanted = true;
    return measured_ms;
}

int32_t rp_connection_take_round_trip_ms(rp_connection *connection)
{
    int32_t measured_ms = take_round_trip_ms(connection);
    if (measured_ms) rp_metric_observe(RP_METRIC_ROUND_TRIP, 0, measured_ms * RP_NS_PER_MS);
    return measured_ms;
}
