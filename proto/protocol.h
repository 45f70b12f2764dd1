/* The numbers that both ends of a connection rely on. */
#pragma once

#define RP_WEBSOCKET_PATH "/ws"
#define RP_WEBSOCKET_PROTOCOL "riposte.1"
#define RP_ADMIN_SOCKET "admin.sock"
#define RP_DEFAULT_ADDRESS "127.0.0.1:7780"

/* JavaScript's numbers are exact up to here. */
#define RP_ID_MAX 9007199254740991LL

enum {
    RP_PROTOCOL_VERSION = 1,
    RP_DEFAULT_PORT = 7780,
    RP_KEY_BYTES = 32,
    RP_HASH_BYTES = 32,
    RP_CLIENT_MESSAGE_BYTES_MAX = 16 * 1024,
    RP_SERVER_MESSAGE_BYTES_MAX = 8 * 1024 * 1024,
    RP_KEEPALIVE_MS = 5000,
    RP_SILENCE_MS_MAX = 20000,
    /* A connection with no seat loses little if its end is noticed late, and keepalives are all
     * that it costs. So it may be quiet this long before it is asked, and before silence counts. */
    RP_REST_MS = 20000,
};

/* In a room with a view distance. */
enum {
    RP_CLOSE_PART_OF_REACH = 5, /* what is within a fifth of it is refreshed in every update */
    RP_STALE_TICKS_MAX = 24,    /* and all else within 400 ms, which leaves time to lose a few */
};

/* The first item of a message that is an array. */
enum { RP_ARRAY_INPUT = 1, RP_ARRAY_UPDATE = 2 };
