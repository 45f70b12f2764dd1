#include "clients/c/lane.h"

#include "base/memory.h"

enum {
    SILENCE_MS = 250,
    RECEIPT_WAIT_MS = 50, /* for inputs to share a datagram with */
    KNOCK_INTERVAL_MS_MIN = 125,
    KNOCK_INTERVAL_MS_MAX = 2000,
};

/* One update on the stream is nothing unusual: each roster is followed by one. */
static bool is_up(const rp_client_lane *lane, int64_t now_ms)
{
    return now_ms < lane->up_until_ms && lane->streamed_in_a_row < 2;
}

void rp_client_lane_note_streamed_update(rp_client_lane *lane)
{
    lane->streamed_in_a_row = RP_MIN(lane->streamed_in_a_row + 1, 2);
}

bool rp_client_lane_receive(rp_client_lane *lane, rp_packet *packet, int64_t now_ms,
                            rp_datagram *update, rp_packet *answer)
{
    answer->size = 0;
    if (!rp_channel_open(&lane->channel, packet, update)) return false;
    lane->knock_interval_ms = KNOCK_INTERVAL_MS_MIN;
    if (update->kind == RP_DATAGRAM_CHALLENGE) {
        rp_datagram proof = {RP_DATAGRAM_PROOF, .token = {update->token[0], update->token[1]}};
        rp_channel_seal(&lane->channel, &proof, answer);
    }
    if (update->kind != RP_DATAGRAM_UPDATE) return false;
    lane->up_until_ms = now_ms + SILENCE_MS;
    lane->streamed_in_a_row = 0;
    return true;
}

static void write_play(rp_client_lane *lane, rp_receipt receipt, rp_bytes inputs, int64_t now_ms,
                       rp_packet *packet)
{
    lane->reported = lane->channel.newest_received;
    lane->sent_at_ms = now_ms;
    rp_datagram play = {RP_DATAGRAM_PLAY, lane->reported, receipt, .message = inputs};
    rp_channel_seal(&lane->channel, &play, packet);
}

bool rp_client_lane_needs_repeats(const rp_client_lane *lane, int64_t now_ms)
{
    return lane->has_carried_last_inputs || is_up(lane, now_ms);
}

bool rp_client_lane_carry(rp_client_lane *lane, rp_receipt receipt, rp_bytes inputs, int64_t now_ms,
                          rp_packet *packet)
{
    lane->has_carried_last_inputs = is_up(lane, now_ms) && inputs.size <= RP_LANE_INPUT_BYTES_MAX;
    if (lane->has_carried_last_inputs) write_play(lane, receipt, inputs, now_ms, packet);
    return lane->has_carried_last_inputs;
}

int64_t rp_client_lane_due_ms(const rp_client_lane *lane, int64_t now_ms)
{
    if (!is_up(lane, now_ms)) return lane->sent_at_ms + lane->knock_interval_ms;
    return lane->reported < lane->channel.newest_received ? lane->sent_at_ms + RECEIPT_WAIT_MS
                                                          : lane->up_until_ms;
}

bool rp_client_lane_tend(rp_client_lane *lane, rp_receipt receipt, int64_t now_ms,
                         rp_packet *packet)
{
    if (now_ms < rp_client_lane_due_ms(lane, now_ms)) return false;
    lane->knock_interval_ms =
        RP_CLAMP(2 * lane->knock_interval_ms, KNOCK_INTERVAL_MS_MIN, KNOCK_INTERVAL_MS_MAX);
    write_play(lane, receipt, (rp_bytes){0}, now_ms, packet);
    return true;
}
