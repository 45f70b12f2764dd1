#include "server/net/lane.h"

#include "base/memory.h"

#include <sodium.h>

enum {
    SILENCE_MS = 250, /* seven answers in a row */
    CHALLENGE_INTERVAL_MS = 100,
    /* A path may pass small datagrams and lose large ones. Each try then freezes the player for a
     * moment, so the tries must grow rare. */
    PENALTY_MS_MIN = 125,
    PENALTY_MS_MAX = 32000,
    FORGIVEN_AFTER_MS = 5000,
    ROUND_TRIP_MS_MAX = 1000,
};

static bool is_same_route(const rp_udp_route *a, const rp_udp_route *b)
{
    return rp_bytes_equal((rp_bytes){(const uint8_t *)a, sizeof *a},
                          (rp_bytes){(const uint8_t *)b, sizeof *b});
}

static void note_round_trip(rp_lane *lane, int64_t ms)
{
    lane->round_trip_ms = (int32_t)RP_CLAMP(ms, 1, ROUND_TRIP_MS_MAX);
    lane->is_round_trip_new = true;
}

int32_t rp_lane_take_round_trip_ms(rp_lane *lane)
{
    bool is_new = lane->is_round_trip_new;
    lane->is_round_trip_new = false;
    return is_new ? lane->round_trip_ms : 0;
}

/* Proving an address. A genuine datagram shows who wrote it, but anyone can have posted it, under
 * any sender. So all that an unproved address gets is a challenge, smaller than what came from it.
 */

static void challenge(rp_lane *lane, const rp_udp_route *route, int64_t now_ms, rp_packet *answer)
{
    if (now_ms < lane->next_challenge_at_ms) return;
    lane->next_challenge_at_ms = now_ms + CHALLENGE_INTERVAL_MS;
    if (!lane->is_challenging || !is_same_route(route, &lane->claimed_route)) {
        randombytes_buf(lane->token, sizeof lane->token);
        lane->claimed_route = *route;
        lane->challenged_at_ms = now_ms;
        lane->is_challenging = true;
    }
    rp_datagram datagram = {RP_DATAGRAM_CHALLENGE, .token = {lane->token[0], lane->token[1]}};
    rp_channel_seal(&lane->channel, &datagram, answer);
}

static void take_proof(rp_lane *lane, const rp_datagram *proof, const rp_udp_route *route,
                       int64_t now_ms)
{
    if (!lane->is_challenging || !is_same_route(route, &lane->claimed_route) ||
        sodium_memcmp(proof->token, lane->token, sizeof lane->token) != 0)
        return;
    lane->route = *route;
    lane->is_proved = true;
    lane->is_challenging = false;
    lane->proved_at_ms = now_ms;
    lane->answer_due_ms = 0;
    lane->timed = 0;
    /* It may answer a later challenge than the first, so it serves only for the first wait. */
    lane->round_trip_ms = (int32_t)RP_MIN(now_ms - lane->challenged_at_ms, ROUND_TRIP_MS_MAX);
    lane->is_round_trip_new = false;
}

/* Play */

static void note_heard(rp_lane *lane, uint32_t heard, int64_t now_ms)
{
    if (heard <= lane->heard || heard > lane->channel.last_sent) return;
    lane->heard = heard;
    lane->answer_due_ms =
        heard == lane->channel.last_sent ? 0 : RP_MAX(lane->answer_due_ms, now_ms + SILENCE_MS);
    if (!lane->timed || heard < lane->timed) return;
    note_round_trip(lane, now_ms - lane->timed_at_ms);
    lane->timed = 0;
}

bool rp_lane_receive(rp_lane *lane, rp_packet *packet, const rp_udp_route *route, int64_t now_ms,
                     rp_bytes *input, rp_packet *answer)
{
    rp_datagram datagram;
    *input = (rp_bytes){0};
    answer->size = 0;
    if (!rp_channel_open(&lane->channel, packet, &datagram)) return false;
    if (datagram.kind == RP_DATAGRAM_PROOF) take_proof(lane, &datagram, route, now_ms);
    if (datagram.kind != RP_DATAGRAM_PLAY) return true;
    *input = datagram.message;
    if (datagram.is_overtaken) return true;

    lane->receipt = datagram.receipt;
    note_heard(lane, datagram.heard, now_ms);
    if (!lane->is_proved || !is_same_route(route, &lane->route))
        challenge(lane, route, now_ms, answer);
    return true;
}

bool rp_lane_is_open(rp_lane *lane, int64_t now_ms)
{
    if (!lane->is_proved || !lane->answer_due_ms || now_ms < lane->answer_due_ms)
        return lane->is_proved;
    bool has_served = now_ms - lane->proved_at_ms >= FORGIVEN_AFTER_MS;
    lane->penalty_ms =
        has_served ? 0 : RP_CLAMP(2 * lane->penalty_ms, PENALTY_MS_MIN, PENALTY_MS_MAX);
    lane->next_challenge_at_ms = now_ms + lane->penalty_ms;
    lane->is_proved = false;
    return false;
}

void rp_lane_post(rp_lane *lane, uint32_t epoch, rp_bytes update, int64_t now_ms, rp_packet *packet)
{
    rp_datagram datagram = {RP_DATAGRAM_UPDATE, .receipt.epoch = epoch, .message = update};
    rp_channel_seal(&lane->channel, &datagram, packet);
    if (!lane->answer_due_ms) lane->answer_due_ms = now_ms + lane->round_trip_ms + SILENCE_MS;
    if (lane->timed) return;
    lane->timed = lane->channel.last_sent;
    lane->timed_at_ms = now_ms;
}
