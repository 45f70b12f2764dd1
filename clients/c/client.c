/* A client's life, and the loop that turns messages into notices. */
#include "clients/c/client.h"

#include "base/files.h"
#include "clients/c/known_keys.h"

#include <sodium.h>

#define WEBSOCKET_SCHEME "ws://"

static void replace_text(char **kept, const char *text)
{
    char *copy = text ? rp_strdup(text) : NULL;
    free(*kept);
    *kept = copy;
}

rp_client *rp_client_new(void)
{
    if (sodium_init() < 0) abort();
    rp_client *client = rp_alloc(sizeof *client);
    rp_client_remember_keys_in(client,
                               rp_path_join(rp_path_client_state().text, "known_servers").text);
    return client;
}

void rp_client_drop_link(rp_client *client, rp_link **link)
{
    if (*link) client->earlier_sockets += (*link)->sockets_tried;
    rp_link_free(*link);
    *link = NULL;
}

static void disconnect(rp_client *client)
{
    rp_seat_end(client);
    rp_client_drop_link(client, &client->lobby);
    client->is_ready = client->is_closing = false;
    client->pack_request = 0;
    client->key_text.text[0] = '\0';
}

void rp_client_free(rp_client *client)
{
    if (!client) return;
    disconnect(client);
    rp_seat_clear_remains(client);
    free(client->known_keys);
    free(client->token);
    rp_buffer_free(&client->outgoing);
    free(client);
}

bool rp_client_expect_key(rp_client *client, const char *key)
{
    rp_key parsed;
    if (!rp_key_parse(key, &parsed)) return false;
    client->key = parsed;
    client->key_source = RP_KEY_GIVEN;
    return true;
}

void rp_client_remember_keys_in(rp_client *client, const char *path)
{
    replace_text(&client->known_keys, path);
}

const char *rp_client_server_key(const rp_client *client)
{
    return client->key_text.text;
}

void rp_client_connect(rp_client *client, const char *address, const char *token)
{
    disconnect(client);
    replace_text(&client->token, token);
    bool with_websocket = strncmp(address, WEBSOCKET_SCHEME, strlen(WEBSOCKET_SCHEME)) == 0;
    char *authority = rp_strdup(with_websocket ? address + strlen(WEBSOCKET_SCHEME) : address);
    char *path = with_websocket ? strchr(authority, '/') : NULL;
    if (path && strcmp(path, RP_WEBSOCKET_PATH) == 0) *path = '\0';

    rp_address parsed;
    rp_error error;
    client->is_closing = true;
    if (!rp_address_parse(authority, RP_DEFAULT_PORT, &parsed, &error)) {
        RP_FAILURE_SET(&client->failure, "unreachable", "%s", error.text);
    } else if (with_websocket && client->key_source == RP_KEY_GIVEN) {
        RP_FAILURE_SET(&client->failure, "key_unchecked",
                       "WebSocket cannot prove the server's key; use the native stream");
    } else {
        client->is_closing = false;
        client->lobby = rp_link_connect(&parsed, with_websocket);
    }
    free(authority);
}

rp_socket rp_client_socket(const rp_client *client, int index)
{
    const rp_link *links[RP_CLIENT_SOCKETS] = {client->lobby, client->seat.link};
    const rp_link *link = index >= 0 && index < RP_CLIENT_SOCKETS ? links[index] : NULL;
    if (!link) return (rp_socket){.fd = -1};
    return (rp_socket){link->socket, rp_link_wants_write(link),
                       client->earlier_sockets + link->sockets_tried};
}

uint64_t rp_client_counter(const rp_client *client, rp_counter counter)
{
    return (size_t)counter < RP_COUNT(client->counters) ? client->counters[counter] : 0;
}

const rp_notice *rp_notify(rp_client *client, rp_notice_kind kind, int64_t request,
                           const rp_object *value)
{
    client->notice = (rp_notice){.kind = kind,
                                 .request = request,
                                 .value = (const rp_value *)value,
                                 .code = "",
                                 .message = ""};
    return &client->notice;
}

const rp_notice *rp_notify_failure(rp_client *client, rp_notice_kind kind, int64_t request)
{
    client->notice = (rp_notice){.kind = kind,
                                 .request = request,
                                 .code = client->failure.code,
                                 .message = client->failure.why.text};
    return &client->notice;
}

static const rp_notice *close_with_failure(rp_client *client)
{
    disconnect(client);
    return rp_notify_failure(client, RP_NOTICE_CLOSED, 0);
}

void rp_pack_hash_read(rp_pack_hash *hash, const rp_object *binary)
{
    rp_bytes bytes = rp_object_bytes(binary);
    if (bytes.size != sizeof hash->bytes) return;
    memcpy(hash->bytes, bytes.data, bytes.size);
    sodium_bin2hex(hash->text, sizeof hash->text, bytes.data, bytes.size);
}

static bool is_key_trusted(rp_client *client)
{
    const rp_key *key = &client->lobby->native.server_key;
    const char *address = client->lobby->address.text;
    if (client->known_keys && client->key_source != RP_KEY_GIVEN) {
        rp_key_verdict verdict =
            rp_known_keys_check(client->known_keys, address, key, &client->failure.why);
        strcpy(client->failure.code, verdict == RP_KEY_CHANGED ? "key_changed" : "key_unchecked");
        return verdict == RP_KEY_TRUSTED;
    }
    if (client->key_source == RP_KEY_GIVEN ||
        (client->key_source == RP_KEY_SEEN && strcmp(client->key_address.text, address) == 0)) {
        RP_FAILURE_SET(&client->failure, "key_changed", "%s has the key %s, not the one expected",
                       address, rp_key_format(key).text);
        return memcmp(key->bytes, client->key.bytes, sizeof key->bytes) == 0;
    }
    client->key_source = RP_KEY_SEEN;
    client->key = *key;
    client->key_address = client->lobby->address;
    return true;
}

static const rp_notice *log_in(rp_client *client)
{
    if (!client->lobby->websocket) {
        if (!is_key_trusted(client)) return close_with_failure(client);
        client->key_text = rp_key_format(&client->lobby->native.server_key);
    }
    rp_map request = rp_request_begin(client, RP_REQUEST_LOGIN);
    if (client->token) rp_map_text(&request, "token", client->token);
    client->login_request = rp_request_send(client, client->lobby, &request);
    return NULL;
}

static const rp_notice *take_pack(rp_client *client, int64_t request, const rp_object *reply)
{
    rp_bytes pack = rp_object_bytes(rp_object_get(reply, "pack"));
    uint8_t hash[RP_HASH_BYTES];
    crypto_hash_sha256(hash, pack.data, pack.size);
    if (memcmp(hash, client->wanted_pack.bytes, sizeof hash) != 0) {
        RP_FAILURE_SET(&client->failure, "protocol", "the pack does not match its hash");
        return rp_notify_failure(client, RP_NOTICE_ERROR, request);
    }
    rp_notify(client, RP_NOTICE_PACK, request, NULL);
    client->notice.data = pack.data;
    client->notice.size = pack.size;
    return &client->notice;
}

static const rp_notice *take_answer(rp_client *client, const rp_object *message, bool is_error)
{
    int64_t request = rp_object_int_or(rp_object_get(message, "id"), 0);
    if (is_error) rp_failure_read(&client->failure, message);
    if (request && request == client->login_request) {
        client->is_ready = !is_error;
        return is_error ? close_with_failure(client)
                        : rp_notify(client, RP_NOTICE_READY, 0, message);
    }
    if (request && request == client->seat.request)
        return rp_seat_on_answer(client, message, is_error);
    if (request && request == client->leave_request) {
        /* If the match ended first, its result has said so already. */
        if (client->seat.stage != RP_SEATED || client->seat.request > request) return NULL;
        if (!is_error) {
            rp_seat_end(client);
            return rp_notify(client, RP_NOTICE_LEFT, request, NULL);
        }
    }
    if (request && request == client->seat.choice_request && !is_error)
        rp_seat_on_choice_accepted(client, message);
    bool is_pack = request && request == client->pack_request;
    if (is_pack) client->pack_request = 0;
    if (is_error) return rp_notify_failure(client, RP_NOTICE_ERROR, request);
    return is_pack ? take_pack(client, request, message)
                   : rp_notify(client, RP_NOTICE_REPLY, request, message);
}

/* The server says why before it hangs up; that is told once, as the reason for closing. */
static bool is_farewell(const rp_object *error)
{
    const rp_object *code = rp_object_get(error, "code");
    return !rp_object_get(error, "id") &&
           (rp_object_is_text(code, "shutting_down") || rp_object_is_text(code, "timed_out") ||
            rp_object_is_text(code, "server_full"));
}

static const rp_notice *take_message(rp_client *client, const rp_link *link,
                                     const rp_object *message)
{
    client->counters[RP_COUNTER_PAYLOAD_BYTES] += link->message_size;
    if (rp_object_int_or(rp_object_at(message, 0), 0) == RP_ARRAY_UPDATE)
        return rp_seat_on_update(client, message);

    const rp_object *type = rp_object_get(message, "type");
    if (rp_object_is_text(type, "reply")) return take_answer(client, message, false);
    if (rp_object_is_text(type, "error"))
        return is_farewell(message) ? NULL : take_answer(client, message, true);
    if (rp_object_is_text(type, "hello")) {
        if (link == client->lobby) rp_pack_hash_read(&client->pack, rp_object_get(message, "pack"));
        return NULL;
    }
    if (rp_object_is_text(type, "reloaded")) {
        if (link != client->lobby) return NULL;
        rp_pack_hash_read(&client->pack, rp_object_get(message, "pack"));
        return client->is_ready ? rp_notify(client, RP_NOTICE_RELOADED, 0, message) : NULL;
    }
    if (rp_object_is_text(type, "roster")) return rp_notify(client, RP_NOTICE_ROSTER, 0, message);
    if (rp_object_is_text(type, "missed")) return rp_notify(client, RP_NOTICE_MISSED, 0, message);
    if (!rp_object_is_text(type, "result"))
        return type ? rp_notify(client, RP_NOTICE_MESSAGE, 0, message) : NULL;
    if (client->seat.stage != RP_SEATED) return NULL;
    rp_seat_end(client);
    return rp_notify(client, RP_NOTICE_RESULT, 0, message);
}

static const rp_notice *on_lobby_news(rp_client *client, rp_link_news news)
{
    if (news == RP_LINK_OPENED) return log_in(client);
    client->failure = client->lobby->failure;
    return close_with_failure(client);
}

static const rp_notice *poll_link(rp_client *client, rp_link *const *link)
{
    const rp_notice *notice = NULL;
    while (!notice && *link) {
        const rp_object *message;
        rp_link_news news = rp_link_poll(*link, &message);
        if (news == RP_LINK_NOTHING) break;
        bool is_lobby = link == &client->lobby;
        /* A match that is elsewhere goes on without the lobby. */
        if (news == RP_LINK_FAILED && is_lobby && client->seat.link) break;
        if (news == RP_LINK_MESSAGE)
            notice = take_message(client, *link, message);
        else
            notice = is_lobby ? on_lobby_news(client, news) : rp_seat_on_link_news(client, news);
    }
    return notice;
}

const rp_notice *rp_client_poll(rp_client *client)
{
    if (client->is_closing) return close_with_failure(client);
    rp_seat_clear_remains(client);
    const rp_notice *notice = rp_seat_next_event(client);
    if (!notice) notice = poll_link(client, &client->lobby);
    return notice ? notice : poll_link(client, &client->seat.link);
}
