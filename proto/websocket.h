/* WebSocket after the upgrade (RFC 6455): one binary message for each of ours. This uses wslay's
 * frame layer, since its event layer allocates for every message and queues pongs without bound. */
#pragma once

#include "proto/transport.h"

typedef struct rp_websocket rp_websocket;

enum { RP_WEBSOCKET_KEY_CHARS = 24 };

typedef enum {
    RP_WEBSOCKET_NORMAL = 1000,
    RP_WEBSOCKET_GOING_AWAY = 1001,
    RP_WEBSOCKET_PROTOCOL_ERROR = 1002,
    RP_WEBSOCKET_POLICY = 1008,
    RP_WEBSOCKET_TOO_BIG = 1009,
} rp_websocket_status;

typedef struct {
    char text[32];
} rp_websocket_token;

/* Values for Sec-WebSocket-Key and Sec-WebSocket-Accept. */
rp_websocket_token rp_websocket_new_key(void);
rp_websocket_token rp_websocket_accept_key(const char *key);

rp_websocket *rp_websocket_new(bool is_server);
void rp_websocket_free(rp_websocket *websocket);

rp_read_status rp_websocket_read(rp_websocket *websocket, rp_read *read);
void rp_websocket_write(rp_websocket *websocket, rp_bytes message, rp_buffer *output);
void rp_websocket_write_close(rp_websocket *websocket, rp_websocket_status status,
                              rp_buffer *output);
