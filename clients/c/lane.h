/* A client's end of a fast lane. It touches no socket and reads no clock.
 *
 * The server decides which way updates go, and inputs follow them. While they come by the stream,
 * the client goes on knocking at the lane. */
#pragma once

#include "proto/datagram.h"

/* Set `channel`, and zero the rest. */
typedef struct {
    rp_channel channel;
    int64_t up_until_ms; /* unless another update comes by it */
    int streamed_in_a_row;
    bool has_carried_last_inputs;
    uint32_t reported; /* the newest datagram that the server has been told of */
    int64_t sent_at_ms;
    int32_t knock_interval_ms;
} rp_client_lane;

/* Returns whether the packet holds an update. `answer`, unless it is empty, is to be sent. */
bool rp_client_lane_receive(rp_client_lane *lane, rp_packet *packet, int64_t now_ms,
                            rp_datagram *update, rp_packet *answer);
void rp_client_lane_note_streamed_update(rp_client_lane *lane);

/* Whether the next inputs must include all that are unacknowledged. */
bool rp_client_lane_needs_repeats(const rp_client_lane *lane, int64_t now_ms);
/* Returns false if they have to go on the stream. */
bool rp_client_lane_carry(rp_client_lane *lane, rp_receipt receipt, rp_bytes inputs, int64_t now_ms,
                          rp_packet *packet);

/* When it next has something to send even without inputs: a receipt, or a knock. */
int64_t rp_client_lane_due_ms(const rp_client_lane *lane, int64_t now_ms);
/* Returns whether that time has come, and there is a packet. */
bool rp_client_lane_tend(rp_client_lane *lane, rp_receipt receipt, int64_t now_ms,
                         rp_packet *packet);
