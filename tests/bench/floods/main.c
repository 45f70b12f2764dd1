/* floods PORT KIND SECONDS. Misbehaves towards a server on loopback, and prints how many messages
 * it wrote and how many connections it opened, as JSON. */
#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "clients/c/link.h"
#include "proto/requests.h"
#include "proto/write.h"

#include <stdio.h>
#include <unistd.h>

/* As many as one address may have. */
enum { CONNECTIONS = 64, UNSENT_BYTES_MAX = 16 * 1024, ROUND_US = 1000 };

typedef struct {
    const char *name;
    const char *request, *key, *value; /* what it sends, over and over */
    enum { NOBODY, NEW_GUEST, SAME_GUEST } login;
    bool takes_seat, never_reads, dribbles;
    bool is_local;              /* on the native stream, and not as a stranger behind a proxy */
    int answers_per_connection; /* after which it starts again; 0 if it stays */
} flood;

static const flood floods[] = {
    {"silent"},
    {"dribble", "ping", .dribbles = true},
    {"unread", "ping", .login = NEW_GUEST, .never_reads = true},
    {"pings", "ping"},
    {"local-pings", "ping", .is_local = true},
    {"logins", .login = SAME_GUEST, .answers_per_connection = 1},
    {"guests", .login = NEW_GUEST, .answers_per_connection = 1},
    {"rooms", "create", "rules", "skirmish", SAME_GUEST, .answers_per_connection = 11},
    {"chat", "chat", "text", "buy gold", NEW_GUEST, .takes_seat = true},
};

typedef struct {
    rp_link *link;
    int answers;
    bool is_flooding;
    rp_buffer dribble;
} flooder;

static const flood *kind;
static rp_address address;
static char token[RP_TOKEN_BYTES_MAX + 1];
static rp_buffer message;
static size_t messages, connections;

static void connect_anew(flooder *f)
{
    if (f->link) rp_link_free(f->link);
    rp_buffer_free(&f->dribble);
    *f = (flooder){rp_link_connect(&address, !kind->is_local)};
    connections++;
    if (kind->is_local) return;
    f->link->output.size -= strlen("\r\n");
    rp_buffer_printf(&f->link->output, "X-Forwarded-For: 203.0.113.5\r\n\r\n");
}

/* The next poll sends it. */
static void queue(flooder *f, rp_map *request, rp_buffer *out)
{
    messages++;
    if (f->link->websocket)
        rp_websocket_write(f->link->websocket, rp_message_end(request), out);
    else
        rp_stream_write(&f->link->native, rp_message_end(request), out);
}

static void queue_request(flooder *f, const char *type, const char *key, const char *value)
{
    rp_map request = rp_message_begin(&message, type, 1);
    if (key) rp_map_text(&request, key, value);
    queue(f, &request, kind->dribbles ? &f->dribble : &f->link->output);
}

/* Goes on to the login, the seat or the flood, whichever is next. */
static void hear(flooder *f, const rp_object *heard)
{
    bool is_hello = rp_object_is_text(rp_object_get(heard, "type"), "hello");
    bool is_logged_in = rp_object_get(heard, "token");
    f->answers += rp_object_get(heard, "id") != NULL;
    if (is_logged_in) rp_object_copy_text(rp_object_get(heard, "token"), token, sizeof token);
    if (is_hello && kind->login != NOBODY) {
        queue_request(f, "login", kind->login == SAME_GUEST && token[0] ? "token" : NULL, token);
    } else if (is_logged_in && kind->takes_seat) {
        queue_request(f, "join", "rules", "skirmish");
    } else if (rp_object_get(heard, "ticket") && kind->takes_seat) {
        rp_map request = rp_message_begin(&message, "seat", 1);
        rp_object_write(rp_map_key(&request, "ticket"), rp_object_get(heard, "ticket"));
        queue(f, &request, &f->link->output);
    } else if (is_hello || is_logged_in || rp_object_get(heard, "schema")) {
        f->is_flooding = kind->request != NULL;
    }
}

static void pour(flooder *f)
{
    rp_buffer *unsent = kind->dribbles ? &f->dribble : &f->link->output;
    while (unsent->size < UNSENT_BYTES_MAX) queue_request(f, kind->request, kind->key, kind->value);
    ssize_t sent =
        send(f->link->socket, unsent->data, kind->dribbles ? 1 : unsent->size, MSG_NOSIGNAL);
    if (sent > 0) rp_buffer_drop_front(unsent, (size_t)sent);
}

static void attend(flooder *f)
{
    if (f->is_flooding) pour(f);
    if (f->is_flooding && kind->never_reads) return;
    const rp_object *heard;
    rp_link_news news;
    while ((news = rp_link_poll(f->link, &heard)) != RP_LINK_NOTHING && news != RP_LINK_FAILED)
        if (news == RP_LINK_MESSAGE) hear(f, heard);
    if (news == RP_LINK_FAILED ||
        (kind->answers_per_connection && f->answers >= kind->answers_per_connection))
        connect_anew(f);
}

int main(int argc, char **argv)
{
    int64_t port;
    int64_t seconds;
    for (size_t i = 0; argc == 4 && i < RP_COUNT(floods); i++)
        if (strcmp(argv[2], floods[i].name) == 0) kind = &floods[i];
    if (!kind || !rp_text_to_integer(argv[1], 1, UINT16_MAX, &port) ||
        !rp_text_to_integer(argv[3], 1, 60, &seconds) ||
        !rp_address_parse("127.0.0.1", (uint16_t)port, &address, &(rp_error){0})) {
        fputs("Usage: floods PORT KIND SECONDS\n", stderr);
        return 2;
    }
    static flooder flooders[CONNECTIONS];
    for (size_t i = 0; i < CONNECTIONS; i++) connect_anew(&flooders[i]);
    for (int64_t ends_at_ms = rp_clock_ms() + seconds * 1000; rp_clock_ms() < ends_at_ms;
         usleep(ROUND_US))
        for (size_t i = 0; i < CONNECTIONS; i++) attend(&flooders[i]);
    printf("{\"messages\": %zu, \"connections\": %zu}\n", messages, connections);
    return EXIT_SUCCESS;
}
