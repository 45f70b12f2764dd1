/* A client's life, and the loop that turns messages into notices. */
#include "clients/c/client.h"

#include "base/clock.h"
#include "base/files.h"
#include "clients/c/known_keys.h"

#include <sodium.h>

enum { DEFAULT_PATIENCE_MS = 5 * 60 * 1000, SLEEP_MS_MAX = 1000, IMPAIRMENT_MS_MAX = 10000 };
enum { UDP_SOCKET = RP_CLIENT_SOCKETS - 1 };

rp_client *rp_client_new(void)
{
    if (sodium_init() < 0) abort();
    rp_client *client = rp_alloc(sizeof *client);
    client->patience_ms = DEFAULT_PATIENCE_MS;
    rp_client_remember_keys_in(client,
                               rp_path_join(rp_path_client_state().text, "known_servers").text);
    return client;
}

rp_link *rp_client_adopt_link(const rp_client *client, rp_link *link)
{
    rp_line_quality quality = client->impairment;
    quality.is_stream = true;
    if (link) rp_detour_set(&link->detour, quality);
    return link;
}

void rp_client_impair(rp_client *client, int latency_ms, int jitter_ms, int loss_percent)
{
    client->impairment = (rp_line_quality){(RP_CLAMP(latency_ms, 0, IMPAIRMENT_MS_MAX) + 1) / 2,
                                           RP_CLAMP(jitter_ms, 0, IMPAIRMENT_MS_MAX),
                                           RP_CLAMP(loss_percent, 0, 100)};
    rp_client_adopt_link(client, client->lobby);
    rp_client_adopt_link(client, client->seat.link);
    rp_datagrams_impair(client);
}

void rp_client_drop_link(rp_client *client, rp_link **link)
{
    if (*link) client->earlier_sockets += (*link)->sockets_tried;
    rp_link_free(*link);
    *link = NULL;
}

/* It may hold a password. */
static void forget_login(rp_client *client)
{
    if (client->login.data) sodium_memzero(client->login.data, client->login.capacity);
}

static void prepare_login(rp_client *client, const rp_pair *pairs)
{
    forget_login(client);
    client->login_request = ++client->last_request;
    rp_map request = rp_message_begin(&client->login, rp_request_rules[RP_REQUEST_LOGIN].name,
                                      client->login_request);
    rp_request_add(&request, pairs);
    rp_map_end(&request);
}

/* Whichever reply brings a token, that is the way back in from then on. */
static void note_token(rp_client *client, const rp_object *reply)
{
    char token[RP_TOKEN_BYTES_MAX + 1];
    if (rp_object_copy_text(rp_object_get(reply, "token"), token, sizeof token))
        prepare_login(client, (rp_pair[]){{"token", .text = token}, {0}});
}

static void disconnect(rp_client *client)
{
    rp_seat_end(client);
    rp_client_drop_link(client, &client->lobby);
    client->is_ready = client->has_been_ready = client->is_closing = false;
    client->is_known_interrupted = false;
    client->lobby_retry = (rp_retry){0};
    client->pack_request = 0;
    client->key_text.text[0] = '\0';
}

void rp_client_free(rp_client *client)
{
    if (!client) return;
    disconnect(client);
    rp_seat_clear_remains(client);
    rp_value_free(client->kept_pack.value);
    free(client->known_keys);
    forget_login(client);
    rp_buffer_free(&client->login);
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
    char *copy = path ? rp_strdup(path) : NULL;
    free(client->known_keys);
    client->known_keys = copy;
}

const char *rp_client_server_key(const rp_client *client)
{
    return client->key_text.text;
}

void rp_client_connect(rp_client *client, const char *address, const char *token)
{
    rp_client_connect_with(client, address,
                           (rp_pair[]){{token ? "token" : NULL, .text = token}, {0}});
}

void rp_client_connect_with(rp_client *client, const char *address, const rp_pair *login)
{
    disconnect(client);
    prepare_login(client, login);
    client->is_closing = rp_link_is_websocket_url(address) && client->key_source == RP_KEY_GIVEN;
    if (client->is_closing)
        RP_FAILURE_SET(&client->failure, "key_unchecked",
                       "WebSocket cannot prove the server's key; use the native stream");
    else
        client->lobby = rp_client_adopt_link(client, rp_link_connect_to(address, RP_DEFAULT_PORT));
}

const rp_notice *rp_client_poll_socket(rp_client *client, int index)
{
    if (index != UDP_SOCKET || !client->seat.udp || client->is_closing)
        return rp_client_poll(client);
    const rp_notice *notice = rp_seat_next_event(client);
    return notice ? notice : rp_datagrams_poll(client);
}

rp_socket rp_client_socket(const rp_client *client, int index)
{
    const rp_link *links[] = {client->lobby, client->seat.link};
    if (index == UDP_SOCKET) return rp_datagrams_socket(client);
    const rp_link *link = (size_t)index < RP_COUNT(links) ? links[index] : NULL;
    if (!link) return (rp_socket){.fd = -1};
    return (rp_socket){link->socket, rp_link_wants_write(link),
                       client->earlier_sockets + link->sockets_tried};
}

static int64_t link_due_ns(const rp_link *link, const rp_retry *retry)
{
    if (retry->due_at_ms) return retry->due_at_ms * RP_NS_PER_MS;
    return link ? rp_link_due_ns(link) : INT64_MAX;
}

int rp_client_timeout_ms(const rp_client *client)
{
    int64_t lobby_ns = link_due_ns(client->lobby, &client->lobby_retry);
    int64_t room_ns = link_due_ns(client->seat.link, &client->seat.retry);
    int64_t lane_ns = rp_datagrams_due_ns(client);
    int64_t wait_ns = RP_MIN(RP_MIN(lobby_ns, room_ns), lane_ns) - rp_clock_ns();
    return wait_ns > 0 ? (int)RP_MIN(wait_ns / RP_NS_PER_MS + 1, SLEEP_MS_MAX) : 0;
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
    rp_link_send(client->lobby, rp_buffer_bytes(&client->login));
    return NULL;
}

/* For the reason in client->failure. A first connection is not tried again: it may be a mistake. */
static const rp_notice *lose_lobby(rp_client *client)
{
    rp_client_seat *seat = &client->seat;
    client->is_ready = false;
    if (client->has_been_ready && rp_recovery_plan(client, client->lobby, &client->lobby_retry))
        return !seat->link && (seat->stage == RP_ASKING_LOBBY || seat->stage == RP_TAKING_SEAT)
                   ? rp_seat_lose(client)
                   : NULL;
    if (!seat->link) return close_with_failure(client);
    /* A match that is elsewhere goes on without the lobby. */
    client->lobby->failure = client->failure;
    client->has_been_ready = false;
    client->lobby_retry = (rp_retry){0};
    rp_link_take_down(client->lobby);
    return NULL;
}

static const rp_notice *accept_login(rp_client *client, const rp_object *reply)
{
    bool is_first = !client->has_been_ready;
    client->is_ready = client->has_been_ready = true;
    if (client->seat.stage == RP_RESUMING && !client->seat.link)
        rp_seat_ask_to_resume(client);
    else
        client->lobby_retry = (rp_retry){0};
    return is_first ? rp_notify(client, RP_NOTICE_READY, 0, reply) : NULL;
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
    if (!rp_scene_on_pack(client, pack)) {
        RP_FAILURE_SET(&client->failure, "protocol", "the pack lacks what prediction needs");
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
    if (request && request == client->lane_request) rp_datagrams_on_reply(client, message);
    if (request && (request == client->unwanted_answer || request == client->lane_request ||
                    request == client->roster_request))
        return NULL;
    bool is_login = request && request == client->login_request;
    if (!is_error) note_token(client, message);
    if (is_login) return is_error ? lose_lobby(client) : accept_login(client, message);
    if (request && request == client->seat.resume_request)
        return rp_seat_on_resumed(client, message, is_error);
    if (request && request == client->seat.request)
        return rp_seat_on_answer(client, message, is_error);
    if (request && request == client->leave_request) {
        /* If the match ended first, its result has said so already. */
        if (client->seat.stage != RP_SEATED || client->seat.request > request) return NULL;
        if (!is_error) {
            rp_seat_end(client);
            return rp_notify(client, RP_NOTICE_LEFT, request, message);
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
    static const char *const farewells[] = {
        "logged_out", "banned", "kicked", "shutting_down", "timed_out", "server_full",
    };
    if (rp_object_get(error, "id")) return false;
    for (size_t i = 0; i < RP_COUNT(farewells); i++)
        if (rp_object_is_text(rp_object_get(error, "code"), farewells[i])) return true;
    return false;
}

/* After a stall at either end, inputs can reach the server long after the seat has gone, or too far
 * ahead of the match. The user did nothing wrong. */
static bool refuses_untimely_input(const rp_client *client, const rp_object *error)
{
    if (rp_object_get(error, "id")) return false;
    const rp_object *code = rp_object_get(error, "code");
    return rp_object_is_text(code, rp_refusal_name(RP_OUT_OF_PHASE)) ||
           (rp_object_is_text(code, rp_refusal_name(RP_BAD_FIELD)) &&
            rp_pacer_may_be_refused(&client->seat.pacer));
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
        return is_farewell(message) || refuses_untimely_input(client, message)
                   ? NULL
                   : take_answer(client, message, true);
    if (rp_object_is_text(type, "hello")) {
        if (link == client->lobby) rp_pack_hash_read(&client->pack, rp_object_get(message, "pack"));
        return NULL;
    }
    if (rp_object_is_text(type, "reloaded")) {
        if (link != client->lobby) return NULL;
        rp_pack_hash_read(&client->pack, rp_object_get(message, "pack"));
        return client->is_ready ? rp_notify(client, RP_NOTICE_RELOADED, 0, message) : NULL;
    }
    if (rp_object_is_text(type, "roster")) return rp_roster_take(client, message, false);
    if (rp_object_is_text(type, "roster_change")) return rp_roster_take(client, message, true);
    if (rp_object_is_text(type, "matched")) return rp_seat_on_matched(client, message);
    if (rp_object_is_text(type, "missed")) return rp_notify(client, RP_NOTICE_MISSED, 0, message);
    if (rp_object_is_text(type, "result")) return rp_seat_on_result(client, message);
    if (rp_object_is_text(type, "unseated") && client->seat.stage == RP_SEATED) {
        rp_failure_read(&client->failure, message);
        return rp_seat_lose(client);
    }
    return type ? rp_notify(client, RP_NOTICE_MESSAGE, 0, message) : NULL;
}

static const rp_notice *on_lobby_news(rp_client *client, rp_link_news news)
{
    if (news == RP_LINK_OPENED) return log_in(client);
    client->failure = client->lobby->failure;
    return lose_lobby(client);
}

static const rp_notice *poll_link(rp_client *client, rp_link **link, rp_retry *retry)
{
    bool is_lobby = link == &client->lobby;
    const rp_notice *notice = rp_recovery_news(client, NULL);
    while (!notice && *link && !rp_recovery_is_waiting(client, link, retry)) {
        const rp_object *message;
        (*link)->has_seat = client->seat.stage == RP_SEATED && *link == rp_seat_link(client);
        rp_link_news news = rp_link_poll(*link, &message);
        bool is_lobby_given_up = is_lobby && !client->has_been_ready && client->seat.link;
        if (news == RP_LINK_NOTHING || (news == RP_LINK_FAILED && is_lobby_given_up)) break;
        if (news == RP_LINK_MESSAGE)
            notice = take_message(client, *link, message);
        else
            notice = is_lobby ? on_lobby_news(client, news) : rp_seat_on_link_news(client, news);
        if (!notice) notice = rp_recovery_news(client, NULL);
    }
    return notice;
}

const rp_notice *rp_client_poll(rp_client *client)
{
    if (client->is_closing) return close_with_failure(client);
    rp_seat_clear_remains(client);
    const rp_notice *notice = rp_seat_next_event(client);
    if (!notice) notice = poll_link(client, &client->lobby, &client->lobby_retry);
    if (!notice) notice = poll_link(client, &client->seat.link, &client->seat.retry);
    return notice ? notice : rp_datagrams_poll(client);
}
