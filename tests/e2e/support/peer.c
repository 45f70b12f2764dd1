#include "tests/e2e/support/peer.h"

#include "proto/protocol.h"

#include <poll.h>

enum { POLL_MS = 100 };

static void release(void *thing)
{
    peer *client = thing;
    rp_link_free(client->link);
    rp_mirror_free(client->mirror);
    free(client);
}

static void await_socket(const peer *client, int64_t began_ms, const char *awaited)
{
    REQUIRE(rp_clock_ms() - began_ms < PATIENCE_MS, "gave up waiting for %s", awaited);
    short events = rp_link_wants_write(client->link) ? POLLIN | POLLOUT : POLLIN;
    poll(&(struct pollfd){.fd = client->link->socket, .events = events}, 1, POLL_MS);
}

static void follow_match(peer *client, const rp_object *message)
{
    const rp_object *schema = rp_object_get(message, "schema");
    if (schema) {
        rp_mirror_free(client->mirror);
        client->mirror = rp_mirror_new(schema);
    }
    if (rp_object_int_or(rp_object_at(message, 0), 0) != RP_ARRAY_UPDATE) return;
    rp_update update;
    REQUIRE(client->mirror && rp_update_read(message, &update), "a stray or malformed update");
    rp_mirror_status status = rp_mirror_apply(client->mirror, &update);
    REQUIRE(status == RP_MIRROR_UPDATED || status == RP_MIRROR_VERIFIED, "a desync at tick %d",
            update.head.tick);
    client->checksums_verified += status == RP_MIRROR_VERIFIED;
}

static json_t *read_if_any(peer *client)
{
    const rp_object *message;
    if (rp_link_poll(client->link, &message) != RP_LINK_MESSAGE) return NULL;
    follow_match(client, message);
    return value_from_msgpack(message);
}

static json_t *read_next(peer *client, int64_t began_ms, const char *awaited)
{
    REQUIRE(rp_clock_ms() - began_ms < PATIENCE_MS, "gave up waiting for %s", awaited);
    for (;;) {
        /* After a short read the link skips one look at the socket, hence twice. */
        json_t *message = read_if_any(client);
        if (!message) message = read_if_any(client);
        if (message || client->link->stage == RP_LINK_DOWN) return message;
        await_socket(client, began_ms, awaited);
    }
}

static json_t *receive(peer *client, int64_t began_ms, const char *awaited)
{
    json_t *oldest = json_array_get(client->unread, 0);
    if (!oldest) return read_next(client, began_ms, awaited);
    json_array_remove(client->unread, 0);
    return oldest;
}

static peer *open_over(rp_link *link)
{
    peer *client = keep(rp_alloc(sizeof *client), release);
    *client = (peer){.link = link, .unread = value_kept(json_array())};
    for (int64_t began_ms = rp_clock_ms();; await_socket(client, began_ms, "the handshake")) {
        rp_link_news news = rp_link_poll(link, &(const rp_object *){NULL});
        REQUIRE(news != RP_LINK_FAILED, "%s", link->failure.why.text);
        if (news == RP_LINK_OPENED) return client;
    }
}

peer *peer_open(const server *host, transport over, const char *header)
{
    rp_link *link = rp_link_connect(&host->address, over == WS);
    if (header) {
        link->output.size -= strlen("\r\n");
        rp_buffer_printf(&link->output, "%s\r\n\r\n", header);
    }
    return open_over(link);
}

peer *peer_console(const server *host)
{
    return open_over(rp_link_connect_admin(host->data));
}

peer *peer_connect(const server *host, transport over)
{
    peer *client = peer_open(host, over, NULL);
    client->hello = peer_receive(client);
    ASSERT_MATCHES(client->hello, "{'type': 'hello'}");
    return client;
}

peer *peer_guest(const server *host, transport over)
{
    peer *client = peer_connect(host, over);
    client->login = ASK(client, "{'type': 'login'}");
    ASSERT_MATCHES(client->login, "{'type': 'reply'}");
    return client;
}

peer *peer_player(const server *host, transport over, const char *rules)
{
    peer *client = peer_guest(host, over);
    ASSERT_MATCHES(peer_sit(client, ASK(client, "{'type': 'join', 'rules': '%s'}", rules)),
                   "{'type': 'reply'}");
    return client;
}

void peer_hang_up(peer *client)
{
    rp_link_take_down(client->link);
}

void peer_send_bytes(peer *client, rp_bytes message)
{
    rp_link_send(client->link, message);
}

void peer_send(peer *client, json_t *message)
{
    rp_buffer bytes = {0};
    value_to_msgpack(&bytes, message);
    peer_send_bytes(client, rp_buffer_bytes(&bytes));
    rp_buffer_free(&bytes);
}

json_t *peer_ask(peer *client, json_t *request)
{
    json_object_set_new(request, "id", json_integer(++client->last_request));
    peer_send(client, request);
    for (int64_t began_ms = rp_clock_ms();;) {
        json_t *message = read_next(client, began_ms, "an answer");
        REQUIRE(message, "no answer to %s: %s", value_dump(request),
                client->link->failure.why.text);
        if (json_integer_value(json_object_get(message, "id")) == client->last_request)
            return message;
        json_array_append(client->unread, message);
    }
}

json_t *peer_sit(peer *client, const json_t *answer)
{
    return ASK(client, "{'type': 'seat', 'ticket': %s}", dump_at(answer, "ticket"));
}

json_t *peer_receive(peer *client)
{
    return receive(client, rp_clock_ms(), "a message");
}

json_t *peer_await(peer *client, const char *type)
{
    for (int64_t began_ms = rp_clock_ms();;) {
        json_t *message = receive(client, began_ms, type);
        REQUIRE(message, "no '%s' came: %s", type, client->link->failure.why.text);
        if (strcmp(json_is_array(message) ? "update" : text_at(message, "type"), type) == 0)
            return message;
    }
}

void peer_await_tick(peer *client, int32_t tick)
{
    while (client->mirror->tick < tick) peer_await(client, "update");
}

json_t *peer_last_words(peer *client)
{
    json_t *last = NULL;
    int64_t began_ms = rp_clock_ms();
    for (json_t *message; (message = receive(client, began_ms, "the server to hang up"));)
        last = message;
    REQUIRE(strcmp(client->link->failure.code, "protocol") != 0, "%s",
            client->link->failure.why.text);
    return last;
}

bool peer_poll(peer *client)
{
    for (json_t *message; (message = read_if_any(client));)
        json_array_append(client->unread, message);
    return client->link->stage != RP_LINK_DOWN;
}
