/* Getting a seat in two steps, getting it back, and giving it up. */
#include "clients/c/client.h"

#include "base/clock.h"

/* A match can end between the ticket and the seat. If any room will do, that is no failure. */
enum { JOIN_ATTEMPTS_MAX = 3 };
enum { HTTP_PORT = 80 };

rp_link *rp_seat_link(const rp_client *client)
{
    return client->seat.link ? client->seat.link : client->lobby;
}

void rp_seat_clear_remains(rp_client *client)
{
    rp_client_drop_link(client, &client->remains.link);
    rp_mirror_free(client->remains.mirror);
    client->remains.mirror = NULL;
}

void rp_seat_end(rp_client *client)
{
    rp_client_seat *seat = &client->seat;
    if (seat->link) client->pack_request = 0;
    rp_seat_clear_remains(client);
    client->remains.link = seat->link;
    client->remains.mirror = seat->mirror;
    rp_prediction_free(seat->prediction);
    rp_datagrams_close(client);
    rp_value_free(seat->roster);
    rp_buffer_free(&seat->ticket);
    rp_buffer_free(&seat->join);
    rp_buffer_free(&seat->leave);
    if (client->is_ready) client->lobby_retry = (rp_retry){0};
    *seat = (rp_client_seat){0};
}

/* Finding a room */

static bool will_any_room_do(const rp_pair *pairs)
{
    for (const rp_pair *pair = pairs; pair && pair->key; pair++)
        if (strcmp(pair->key, "rules") == 0) return true;
    return false;
}

static int64_t ask_lobby(rp_client *client, rp_request_type type, const rp_pair *pairs)
{
    if (!client->is_ready || client->seat.stage != RP_UNSEATED) return 0;
    rp_map request = rp_request_begin(client, type);
    rp_request_add(&request, pairs);
    client->seat.request = rp_request_send(client, client->lobby, &request);
    if (!client->seat.request) return 0;
    client->seat.stage = RP_ASKING_LOBBY;
    if (type == RP_REQUEST_JOIN && will_any_room_do(pairs))
        rp_buffer_append(&client->seat.join, rp_buffer_bytes(&client->outgoing));
    return client->seat.request;
}

int64_t rp_client_create_with(rp_client *client, const rp_pair *pairs)
{
    return ask_lobby(client, RP_REQUEST_CREATE, pairs);
}

int64_t rp_client_join_with(rp_client *client, const rp_pair *pairs)
{
    return ask_lobby(client, RP_REQUEST_JOIN, pairs);
}

int64_t rp_client_create(rp_client *client, const char *rules)
{
    return rp_client_create_with(client, (rp_pair[]){{"rules", .text = rules}, {0}});
}

int64_t rp_client_join(rp_client *client, const char *rules)
{
    return rp_client_join_with(client, (rp_pair[]){{"rules", .text = rules}, {0}});
}

int64_t rp_client_join_room(rp_client *client, int64_t room)
{
    return rp_client_join_with(client, (rp_pair[]){{"room", .number = room}, {0}});
}

static const rp_notice *fail_join(rp_client *client)
{
    rp_client_seat *seat = &client->seat;
    if (seat->join.size > 0 && strcmp(client->failure.code, rp_refusal_name(RP_ROOM_CLOSED)) == 0 &&
        ++seat->attempts < JOIN_ATTEMPTS_MAX && client->lobby->stage == RP_LINK_OPEN) {
        rp_client_drop_link(client, &seat->link);
        seat->stage = RP_ASKING_LOBBY;
        rp_link_send(client->lobby, rp_buffer_bytes(&seat->join));
        return NULL;
    }
    int64_t request = seat->request;
    rp_seat_end(client);
    return rp_notify_failure(client, RP_NOTICE_ERROR, request);
}

static void show_ticket(rp_client *client)
{
    /* Every step of a join goes under the id that the user was given. */
    rp_map request = rp_message_begin(&client->outgoing, rp_request_rules[RP_REQUEST_SEAT].name,
                                      client->seat.request);
    rp_map_binary(&request, "ticket", rp_buffer_bytes(&client->seat.ticket));
    client->seat.asked_at_ns = rp_clock_ns();
    rp_request_send(client, rp_seat_link(client), &request);
}

/* With `url`, the room's WebSocket is not at `address`. If it needs TLS, which the library lacks,
 * the native stream is the encrypted way in. */
static rp_link *connect_to_room(const rp_client *client, const rp_address *address,
                                const rp_object *url)
{
    if (!client->lobby->websocket) return rp_link_connect(address, false);
    if (rp_object_is_absent(url)) return rp_link_connect(address, true);
    char text[sizeof(rp_address_text) + sizeof(rp_link_path)];
    rp_object_copy_text(url, text, sizeof text);
    return rp_link_is_websocket_url(text) ? rp_link_connect_to(text, HTTP_PORT)
                                          : rp_link_connect(address, false);
}

static const rp_notice *follow_ticket(rp_client *client, const rp_object *reply)
{
    rp_client_seat *seat = &client->seat;
    seat->stage = RP_TAKING_SEAT;
    seat->ticket.size = 0;
    rp_buffer_append(&seat->ticket, rp_object_bytes(rp_object_get(reply, "ticket")));
    if (rp_object_is_absent(rp_object_get(reply, "address"))) {
        show_ticket(client);
        return NULL;
    }

    rp_address_text text;
    rp_address address;
    rp_key_text key;
    rp_object_copy_text(rp_object_get(reply, "address"), text.text, sizeof text.text);
    rp_object_copy_text(rp_object_get(reply, "key"), key.text, sizeof key.text);
    if (!rp_address_parse(text.text, RP_DEFAULT_PORT, &address, &client->failure.why) ||
        !rp_key_parse(key.text, &seat->key)) {
        RP_FAILURE_SET(&client->failure, "protocol", "the ticket's address or key is malformed");
        return fail_join(client);
    }
    seat->link = rp_client_adopt_link(
        client, connect_to_room(client, &address, rp_object_get(reply, "url")));
    return NULL;
}

/* A ticket from the ranked queue. One who is already on the way to another seat lets it lapse. */
const rp_notice *rp_seat_on_matched(rp_client *client, const rp_object *message)
{
    if (client->seat.stage != RP_UNSEATED) return rp_notify(client, RP_NOTICE_MESSAGE, 0, message);
    int64_t request = client->seat.request = ++client->last_request;
    const rp_notice *failure = follow_ticket(client, message);
    return failure ? failure : rp_notify(client, RP_NOTICE_MESSAGE, request, message);
}

static bool sit_down(rp_client *client, const rp_object *reply)
{
    rp_client_seat *seat = &client->seat;
    rp_mirror *mirror = rp_mirror_new(rp_object_get(reply, "schema"));
    rp_bytes secret = rp_object_bytes(rp_object_get(reply, "secret"));
    if (!mirror || secret.size != sizeof seat->secret) {
        rp_mirror_free(mirror);
        RP_FAILURE_SET(&client->failure, "protocol", "the room's schema or secret is malformed");
        client->is_closing = true;
        return false;
    }
    rp_mirror_free(seat->mirror);
    seat->mirror = mirror;
    seat->pacer = (rp_pacer){.expected_round_trip_ns = rp_clock_ns() - seat->asked_at_ns};
    seat->stage = RP_SEATED;
    seat->room = rp_object_int_or(rp_object_get(reply, "room"), 0);
    memcpy(seat->secret, secret.data, secret.size);
    rp_pack_hash_read(&seat->pack, rp_object_get(reply, "pack"));
    rp_object_copy_text(rp_object_get(reply, "rules"), seat->rules, sizeof seat->rules);
    rp_scene_on_new_mirror(client);
    rp_datagrams_ask(client);
    rp_roster_ask_for_changes(client, reply);
    return true;
}

const rp_notice *rp_seat_on_answer(rp_client *client, const rp_object *message, bool is_error)
{
    if (client->seat.stage >= RP_SEATED) return NULL;
    if (is_error) return fail_join(client);
    if (client->seat.stage == RP_ASKING_LOBBY) return follow_ticket(client, message);
    return sit_down(client, message)
               ? rp_notify(client, RP_NOTICE_SEATED, client->seat.request, message)
               : fail_join(client);
}

/* Losing a seat, and getting it back */

const rp_notice *rp_seat_lose(rp_client *client)
{
    if (client->seat.stage < RP_SEATED) return fail_join(client);
    bool was_asked_for = client->seat.leave.size > 0;
    rp_seat_end(client);
    return was_asked_for ? rp_notify(client, RP_NOTICE_LEFT, client->leave_request, NULL)
                         : rp_notify_failure(client, RP_NOTICE_LEFT, 0);
}

void rp_seat_ask_to_resume(rp_client *client)
{
    rp_client_seat *seat = &client->seat;
    rp_map request = rp_request_begin(client, RP_REQUEST_RESUME);
    rp_map_int(&request, "room", seat->room);
    rp_map_binary(&request, "secret", (rp_bytes){seat->secret, sizeof seat->secret});
    seat->asked_at_ns = rp_clock_ns();
    seat->resume_request = rp_request_send(client, rp_seat_link(client), &request);
}

const rp_notice *rp_seat_on_resumed(rp_client *client, const rp_object *message, bool is_error)
{
    rp_client_seat *seat = &client->seat;
    rp_link *link = rp_seat_link(client);
    rp_retry *retry = seat->link ? &seat->retry : &client->lobby_retry;
    if (is_error && rp_recovery_plan(client, link, retry)) {
        client->is_ready &= link != client->lobby;
        return NULL;
    }
    *retry = (rp_retry){0};
    if (is_error || !sit_down(client, message)) {
        if (seat->leave.size == 0)
            client->counters[RP_COUNTER_INPUTS_LOST] += (uint64_t)seat->choices_acknowledged;
        return rp_seat_lose(client);
    }
    if (seat->leave.size > 0) rp_link_send(link, rp_buffer_bytes(&seat->leave));
    return rp_recovery_news(client, message);
}

const rp_notice *rp_seat_on_link_news(rp_client *client, rp_link_news news)
{
    rp_client_seat *seat = &client->seat;
    rp_link *link = seat->link;
    if (news == RP_LINK_OPENED) {
        if (link->websocket ||
            memcmp(link->native.server_key.bytes, seat->key.bytes, RP_KEY_BYTES) == 0) {
            if (seat->stage == RP_RESUMING)
                rp_seat_ask_to_resume(client);
            else
                show_ticket(client);
            return NULL;
        }
        RP_FAILURE_SET(&link->failure, "key_changed",
                       "%s does not have the key that the lobby vouched for", link->address.text);
    }
    client->failure = link->failure;
    return seat->stage >= RP_SEATED && rp_recovery_plan(client, link, &seat->retry)
               ? NULL
               : rp_seat_lose(client);
}

const rp_notice *rp_seat_on_result(rp_client *client, const rp_object *message)
{
    rp_client_seat *seat = &client->seat;
    if (seat->stage < RP_SEATED) return NULL;
    if (rp_object_is_text(rp_object_get(message, "ending"), "void"))
        client->counters[RP_COUNTER_INPUTS_LOST] += (uint64_t)seat->choices_acknowledged;
    /* If it ended while we were away, the refusal that follows is no news. */
    if (seat->stage == RP_RESUMING) client->unwanted_answer = seat->resume_request;
    rp_seat_end(client);
    return rp_notify(client, RP_NOTICE_RESULT, 0, message);
}

static int64_t leave(rp_client *client, bool abandons)
{
    rp_client_seat *seat = &client->seat;
    if (seat->stage < RP_SEATED) return 0;
    if (seat->leave.size > 0) return client->leave_request;
    client->leave_request = ++client->last_request;
    rp_map request = rp_message_begin(&seat->leave, rp_request_rules[RP_REQUEST_LEAVE].name,
                                      client->leave_request);
    if (abandons) rp_map_bool(&request, "abandon", true);
    rp_bytes message = rp_message_end(&request);
    if (seat->stage == RP_SEATED) rp_link_send(rp_seat_link(client), message);
    return client->leave_request;
}

int64_t rp_client_leave(rp_client *client)
{
    return leave(client, false);
}

int64_t rp_client_abandon(rp_client *client)
{
    return leave(client, true);
}
