#include "clients/c/link.h"

#include "base/clock.h"
#include "base/files.h"
#include "base/memory.h"
#include "proto/write.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#define WEBSOCKET_SCHEME "ws://"

enum { VALUES_EXPECTED = 256, OUTPUT_BYTES_MAX = 1024 * 1024, HTTP_SWITCHING_PROTOCOLS = 101 };

static const rp_link_path usual_path = {RP_WEBSOCKET_PATH};

#define FAIL(link, ...) (RP_FAILURE_SET(&(link)->failure, __VA_ARGS__), rp_link_take_down(link))

void rp_failure_read(rp_failure *failure, const rp_object *error_message)
{
    rp_bytes why = rp_object_bytes(rp_object_get(error_message, "message"));
    rp_object_copy_text(rp_object_get(error_message, "code"), failure->code, sizeof failure->code);
    rp_error_set(&failure->why, "%.*s", (int)why.size, why.size ? (const char *)why.data : "");
}

static void close_socket(rp_link *link)
{
    if (link->socket >= 0) close(link->socket);
    link->socket = -1;
}

void rp_link_take_down(rp_link *link)
{
    close_socket(link);
    link->stage = RP_LINK_DOWN;
}

/* Connecting */

int rp_socket_open(int family, int type)
{
    int descriptor = socket(family, type, 0);
    if (descriptor < 0 || (fcntl(descriptor, F_SETFD, FD_CLOEXEC) == 0 &&
                           fcntl(descriptor, F_SETFL, O_NONBLOCK) == 0))
        return descriptor;
    close(descriptor);
    return -1;
}

static bool open_socket(rp_link *link, int family)
{
    close_socket(link);
    link->sockets_tried++;
    link->socket = rp_socket_open(family, SOCK_STREAM);
    return link->socket >= 0;
}

static void try_next_candidate(rp_link *link, int last_cause)
{
    for (const struct addrinfo *candidate; (candidate = link->next_candidate); last_cause = errno) {
        link->next_candidate = candidate->ai_next;
        if (!open_socket(link, candidate->ai_family)) continue;
        setsockopt(link->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
        if (connect(link->socket, candidate->ai_addr, candidate->ai_addrlen) == 0 ||
            errno == EINPROGRESS)
            return;
    }
    FAIL(link, "unreachable", "cannot connect to %s: %s", link->address.text, strerror(last_cause));
}

static rp_link *new_link(void)
{
    rp_link *link = rp_alloc(sizeof *link);
    link->socket = -1;
    link->heard_at_ms = rp_clock_ms();
    rp_decoder_init(&link->decoder, VALUES_EXPECTED);
    return link;
}

static void ask_for_upgrade(rp_link *link)
{
    link->websocket = rp_websocket_new(false);
    link->upgrade = rp_http_head_new(false);
    link->upgrade_key = rp_websocket_new_key();
    rp_buffer_printf(&link->output,
                     "GET %s HTTP/1.1\r\nHost: %s\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                     "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: "
                     "%s\r\nSec-WebSocket-Protocol: " RP_WEBSOCKET_PROTOCOL "\r\n\r\n",
                     link->path.text, link->address.text, link->upgrade_key.text);
}

static rp_link *new_greeting_link(rp_address_text address, const rp_link_path *path)
{
    rp_link *link = new_link();
    link->address = address;
    link->path = *path;
    if (path->text[0])
        ask_for_upgrade(link);
    else
        rp_stream_connect(&link->native, &link->output);
    return link;
}

static rp_link *connect_with_path(const rp_address *address, const rp_link_path *path)
{
    rp_link *link = new_greeting_link(rp_address_format(address), path);
    rp_error error;
    link->next_candidate = link->candidates = rp_address_resolve(address, &error);
    if (link->candidates)
        try_next_candidate(link, 0);
    else
        FAIL(link, "unreachable", "%s", error.text);
    return link;
}

rp_link *rp_link_connect(const rp_address *address, bool with_websocket)
{
    return connect_with_path(address, with_websocket ? &usual_path : &(rp_link_path){0});
}

bool rp_link_is_websocket_url(const char *place)
{
    return strncmp(place, WEBSOCKET_SCHEME, strlen(WEBSOCKET_SCHEME)) == 0;
}

/* Cuts the path off `rest`, which is what follows a URL's scheme. */
static bool take_path(char *rest, rp_link_path *path, rp_error *error)
{
    char *start = rest + strcspn(rest, "/");
    size_t size = strlen(start);
    if (size >= sizeof path->text || strpbrk(start, " \t\r\n"))
        return RP_FAIL(error, "the path of the URL is too long, or has spaces");
    *path = usual_path;
    if (size > strlen("/")) memcpy(path->text, start, size + 1);
    *start = '\0';
    return true;
}

static bool parse_place(const char *place, uint16_t default_port, rp_address *address,
                        rp_link_path *path, rp_error *error)
{
    if (!rp_link_is_websocket_url(place))
        return strstr(place, "://")
                   ? RP_FAIL(error, "give HOST:PORT or ws://HOST:PORT, not '%s'", place)
                   : rp_address_parse(place, default_port, address, error);
    char *rest = rp_strdup(place + strlen(WEBSOCKET_SCHEME));
    bool is_valid =
        take_path(rest, path, error) && rp_address_parse(rest, default_port, address, error);
    free(rest);
    return is_valid;
}

rp_link *rp_link_connect_to(const char *place, uint16_t default_port)
{
    rp_address address;
    rp_link_path path = {0};
    rp_error error;
    if (parse_place(place, default_port, &address, &path, &error))
        return connect_with_path(&address, &path);
    rp_link *link = new_link();
    FAIL(link, "unreachable", "%s", error.text);
    return link;
}

rp_link *rp_link_connect_again(rp_link *old)
{
    rp_link *link = new_greeting_link(old->address, &old->path);
    link->next_candidate = link->candidates = old->candidates;
    old->candidates = NULL;
    try_next_candidate(link, 0);
    return link;
}

static int connect_to(int descriptor, const struct sockaddr_un *address)
{
    return connect(descriptor, (const struct sockaddr *)address, sizeof *address);
}

rp_link *rp_link_connect_admin(const char *data_folder)
{
    rp_link *link = new_link();
    link->is_local = true;
    snprintf(link->address.text, sizeof link->address.text, "the server");
    rp_stream_connect(&link->native, &link->output);
    if (open_socket(link, AF_UNIX) &&
        rp_socket_in_folder(link->socket, data_folder, RP_ADMIN_SOCKET, connect_to))
        return link;
    if (errno == ENOENT || errno == ECONNREFUSED)
        FAIL(link, "unreachable", "no server is running on the data folder %s", data_folder);
    else
        FAIL(link, "unreachable", "cannot reach the server of the data folder %s: %s", data_folder,
             strerror(errno));
    return link;
}

void rp_link_free(rp_link *link)
{
    if (!link) return;
    close_socket(link);
    if (link->candidates) freeaddrinfo(link->candidates);
    rp_stream_free(&link->native);
    rp_websocket_free(link->websocket);
    rp_http_head_free(link->upgrade);
    rp_buffer_free(&link->output);
    rp_detour_free(link->detour);
    rp_buffer_free(&link->released);
    rp_decoder_free(&link->decoder);
    free(link);
}

static void check_connected(rp_link *link)
{
    if (poll(&(struct pollfd){.fd = link->socket, .events = POLLOUT}, 1, 0) != 1) return;
    int cause = 0;
    getsockopt(link->socket, SOL_SOCKET, SO_ERROR, &cause, &(socklen_t){sizeof cause});
    if (cause == 0)
        link->stage = RP_LINK_GREETING;
    else
        try_next_candidate(link, cause);
}

/* Writing */

static rp_buffer *pass_through_detour(rp_link *link)
{
    rp_delay_line *up = &link->detour->up;
    int64_t now_ns = rp_clock_ns();
    if (link->output.size > 0 && !rp_delay_line_is_full(up)) {
        rp_delay_line_send(up, rp_buffer_bytes(&link->output), now_ns);
        link->output.size = 0;
    }
    for (rp_bytes due; rp_delay_line_receive(up, now_ns, &due);)
        rp_buffer_append(&link->released, due);
    return &link->released;
}

/* A failed write is left for the next read to report, after whatever the server said last. */
static void flush(rp_link *link)
{
    rp_buffer *ready = link->detour ? pass_through_detour(link) : &link->output;
    if (ready->size > 0) {
        ssize_t written = send(link->socket, ready->data, ready->size, MSG_NOSIGNAL);
        if (written >= 0)
            rp_buffer_drop_front(ready, (size_t)written);
        else if (errno != EAGAIN && errno != EINTR)
            ready->size = 0;
    }
    if (link->output.size + link->released.size > OUTPUT_BYTES_MAX)
        FAIL(link, "disconnected", "%s has stopped reading", link->address.text);
}

void rp_link_send(rp_link *link, rp_bytes message)
{
    if (link->stage != RP_LINK_OPEN) return;
    if (link->websocket)
        rp_websocket_write(link->websocket, message, &link->output);
    else
        rp_stream_write(&link->native, message, &link->output);
    flush(link);
}

bool rp_link_wants_write(const rp_link *link)
{
    return link->stage != RP_LINK_DOWN && (link->output.size > 0 || link->released.size > 0);
}

int64_t rp_link_due_ns(const rp_link *link)
{
    return link->stage == RP_LINK_DOWN ? INT64_MAX : rp_detour_due_ns(link->detour);
}

/* Reading */

static void note_hang_up(rp_link *link)
{
    FAIL(link, "disconnected", "%s closed the connection", link->address.text);
    if (link->farewell.code[0]) link->failure = link->farewell;
}

/* Returns whether there is news. No bytes mean that the server has hung up. */
static bool read_socket(rp_link *link, rp_bytes *bytes)
{
    ssize_t size = recv(link->socket, link->input, sizeof link->input, 0);
    *bytes = (rp_bytes){link->input, (size_t)RP_MAX(size, 0)};
    return size >= 0 || (errno != EAGAIN && errno != EINTR);
}

/* A socket that has been hung up on would wake its watcher for ever, so it is closed at once. */
static bool read_detour(rp_link *link, rp_bytes *bytes)
{
    rp_delay_line *down = &link->detour->down;
    while (link->socket >= 0 && !rp_delay_line_is_full(down) && read_socket(link, bytes)) {
        rp_delay_line_send(down, *bytes, rp_clock_ns());
        if (bytes->size == 0) close_socket(link);
    }
    return rp_delay_line_receive(down, rp_clock_ns(), bytes);
}

/* After a read that did not fill the buffer, one poll skips the call that would only say so. */
static bool receive(rp_link *link)
{
    if (link->is_drained) {
        link->is_drained = false;
        return false;
    }
    rp_bytes bytes;
    if (!(link->detour ? read_detour : read_socket)(link, &bytes)) return false;
    if (bytes.size == 0) {
        note_hang_up(link);
        return false;
    }
    link->unread = bytes;
    link->is_drained = !link->detour && bytes.size < sizeof link->input;
    link->heard_at_ms = rp_clock_ms();
    return true;
}

static rp_read_status read_upgrade(rp_link *link, rp_read *read)
{
    rp_http_status status = rp_http_head_read(link->upgrade, &read->input);
    if (status == RP_HTTP_MORE) return RP_READ_MORE;
    if (status != RP_HTTP_COMPLETE)
        return RP_READ_FAIL(read, RP_MALFORMED, "the answer is not HTTP");
    unsigned code = rp_http_status_code(link->upgrade);
    const char *accept = rp_http_header(link->upgrade, "Sec-WebSocket-Accept");
    if (code == HTTP_SWITCHING_PROTOCOLS && accept &&
        strcmp(accept, rp_websocket_accept_key(link->upgrade_key.text).text) == 0)
        return RP_READ_OPENED;
    const char *body = (const char *)read->input.data;
    const char *line_end = memchr(body, '\n', read->input.size);
    return RP_READ_FAIL(read, RP_MALFORMED, "WebSocket was refused with status %u: %.*s", code,
                        line_end ? (int)(line_end - body) : 0, body);
}

static rp_read_status read_transport(rp_link *link, rp_read *read)
{
    if (!link->websocket) return rp_stream_read(&link->native, read);
    return link->stage == RP_LINK_OPEN ? rp_websocket_read(link->websocket, read)
                                       : read_upgrade(link, read);
}

/* Returns whether the message is for the caller. */
static bool take_message(rp_link *link, const rp_object *message)
{
    const rp_object *type = rp_object_get(message, "type");
    link->farewell.code[0] = '\0';
    if (rp_object_is_text(type, "error") && !rp_object_get(message, "id"))
        rp_failure_read(&link->farewell, message);
    if (!rp_object_is_text(type, "keepalive")) return true;
    rp_buffer answer = {0};
    rp_map map = rp_message_begin(&answer, "keepalive", 0);
    rp_link_send(link, rp_message_end(&map));
    rp_buffer_free(&answer);
    return false;
}

static rp_link_news read_news(rp_link *link, const rp_object **message)
{
    while (link->stage != RP_LINK_DOWN) {
        rp_refusal fault;
        rp_read read = {.input = link->unread, .output = &link->output, .fault = &fault};
        rp_read_status status = read_transport(link, &read);
        link->unread = read.input;
        if (status == RP_READ_MESSAGE &&
            !(*message = rp_decode(&link->decoder, read.message, read.message.size, &fault)))
            status = RP_READ_FAILED;

        if (status == RP_READ_MORE && !receive(link)) break;
        if (status == RP_READ_CLOSED) note_hang_up(link);
        if (status == RP_READ_FAILED)
            FAIL(link, "protocol", "%s: %s", link->address.text, fault.why.text);
        if (status == RP_READ_OPENED) {
            link->stage = RP_LINK_OPEN;
            return RP_LINK_OPENED;
        }
        link->message_size = read.message.size;
        if (status == RP_READ_MESSAGE && take_message(link, *message)) return RP_LINK_MESSAGE;
    }
    return RP_LINK_NOTHING;
}

rp_link_news rp_link_poll(rp_link *link, const rp_object **message)
{
    bool will_read = !link->is_drained;
    if (link->stage == RP_LINK_CONNECTING) check_connected(link);
    if (link->stage == RP_LINK_GREETING || link->stage == RP_LINK_OPEN) {
        flush(link);
        rp_link_news news = read_news(link, message);
        if (news != RP_LINK_NOTHING) return news;
    }
    int silent_ms_max =
        RP_SILENCE_MS_MAX + (link->stage == RP_LINK_OPEN && !link->has_seat ? RP_REST_MS : 0);
    /* Only after a real look at the socket: it may be the caller who has been away. */
    if (will_read && link->stage != RP_LINK_DOWN && !link->is_local &&
        rp_clock_ms() - link->heard_at_ms > silent_ms_max)
        FAIL(link, "timed_out", "nothing has come from %s for %d s", link->address.text,
             silent_ms_max / 1000);
    return link->stage == RP_LINK_DOWN ? RP_LINK_FAILED : RP_LINK_NOTHING;
}
