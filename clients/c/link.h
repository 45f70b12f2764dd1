/* One non-blocking connection to a server, carrying decoded messages. */
#pragma once

#include "base/address.h"
#include "clients/c/delay_line.h"
#include "proto/http.h"
#include "proto/read.h"
#include "proto/stream.h"
#include "proto/websocket.h"

/* Why something failed: the server's code and sentence, or ours. */
typedef struct {
    char code[32];
    rp_error why;
} rp_failure;

#define RP_FAILURE_SET(failure, name, ...)                                                         \
    (strcpy((failure)->code, "" name), rp_error_set(&(failure)->why, __VA_ARGS__))
void rp_failure_read(rp_failure *failure, const rp_object *error_message);

typedef struct {
    char text[256];
} rp_link_path;

typedef enum { RP_LINK_CONNECTING, RP_LINK_GREETING, RP_LINK_OPEN, RP_LINK_DOWN } rp_link_stage;

typedef struct {
    rp_link_stage stage;
    int socket;
    uint32_t sockets_tried;
    rp_address_text address;
    rp_link_path path; /* of the WebSocket; empty on the native stream */
    bool is_local;     /* the admin socket, on which the server may rightly be silent */
    bool has_seat;     /* its owner's to set; without one, the server may be silent for longer */
    struct addrinfo *candidates, *next_candidate;

    rp_stream native;
    rp_websocket *websocket; /* NULL on the native stream */
    rp_http_head *upgrade;
    rp_websocket_token upgrade_key;

    rp_buffer output;
    rp_detour *detour;  /* NULL unless the link is impaired */
    rp_buffer released; /* from the detour, for the socket */
    rp_bytes unread;
    bool is_drained;
    int64_t heard_at_ms;
    rp_decoder decoder;
    size_t message_size;
    rp_failure failure;  /* once down */
    rp_failure farewell; /* the last message, if that was an error */
    uint8_t input[8 * 1024];
} rp_link;

typedef enum {
    RP_LINK_NOTHING,
    RP_LINK_OPENED, /* check native.server_key before sending or polling again */
    RP_LINK_MESSAGE,
    RP_LINK_FAILED,
} rp_link_news;

/* A failure to connect shows at the first poll. */
rp_link *rp_link_connect(const rp_address *address, bool with_websocket);
/* The same for HOST:PORT, or ws://HOST:PORT with or without a path. */
rp_link *rp_link_connect_to(const char *place, uint16_t default_port);
bool rp_link_is_websocket_url(const char *place);
rp_link *rp_link_connect_admin(const char *data_folder);
/* A new link to where this one led, with no look-up. Free the old one next. */
rp_link *rp_link_connect_again(rp_link *old);
void rp_link_free(rp_link *link);

/* Answers keepalives itself. `message` lasts until the next poll. */
rp_link_news rp_link_poll(rp_link *link, const rp_object **message);

/* Does nothing unless the link is open. */
void rp_link_send(rp_link *link, rp_bytes message);
bool rp_link_wants_write(const rp_link *link);
/* When it will have something to do that its socket will not announce, or INT64_MAX. */
int64_t rp_link_due_ns(const rp_link *link);

/* Closes the socket. The caller has set `failure`. */
void rp_link_take_down(rp_link *link);

/* A socket that does not block, or -1. */
int rp_socket_open(int family, int type);
