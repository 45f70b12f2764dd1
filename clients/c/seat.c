/* Getting a seat in two steps, playing from it, and giving it up. */
#include "clients/c/client.h"

#include "base/clock.h"

/* A match can end between the ticket and the seat. If any room will do, that is no failure. */
enum { JOIN_ATTEMPTS_MAX = 3 };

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
    rp_buffer_free(&seat->ticket);
    rp_buffer_free(&seat->join);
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
    rp_request_send(client, rp_seat_link(client), &request);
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
    seat->link = rp_link_connect(&address, client->lobby->websocket != NULL);
    return NULL;
}

static const rp_notice *sit_down(rp_client *client, const rp_object *reply)
{
    rp_client_seat *seat = &client->seat;
    seat->mirror = rp_mirror_new(rp_object_get(reply, "schema"));
    if (!seat->mirror) {
        RP_FAILURE_SET(&client->failure, "protocol", "the room's schema is malformed");
        client->is_closing = true;
        return fail_join(client);
    }
    seat->stage = RP_SEATED;
    rp_pack_hash_read(&seat->pack, rp_object_get(reply, "pack"));
    return rp_notify(client, RP_NOTICE_SEATED, seat->request, reply);
}

const rp_notice *rp_seat_on_answer(rp_client *client, const rp_object *message, bool is_error)
{
    if (client->seat.stage == RP_SEATED) return NULL;
    if (is_error) return fail_join(client);
    return client->seat.stage == RP_ASKING_LOBBY ? follow_ticket(client, message)
                                                 : sit_down(client, message);
}

const rp_notice *rp_seat_on_link_news(rp_client *client, rp_link_news news)
{
    rp_client_seat *seat = &client->seat;
    rp_link *link = seat->link;
    if (news == RP_LINK_OPENED) {
        if (link->websocket ||
            memcmp(link->native.server_key.bytes, seat->key.bytes, RP_KEY_BYTES) == 0) {
            show_ticket(client);
            return NULL;
        }
        RP_FAILURE_SET(&link->failure, "key_changed",
                       "%s does not have the key that the lobby vouched for", link->address.text);
    }
    client->failure = link->failure;
    if (seat->stage != RP_SEATED) return fail_join(client);
    rp_seat_end(client);
    return rp_notify_failure(client, RP_NOTICE_LEFT, 0);
}

/* Playing */

int64_t rp_client_leave(rp_client *client)
{
    if (client->seat.stage != RP_SEATED) return 0;
    rp_map request = rp_request_begin(client, RP_REQUEST_LEAVE);
    client->leave_request = rp_request_send(client, rp_seat_link(client), &request);
    return client->leave_request;
}

const rp_mirror *rp_client_mirror(const rp_client *client)
{
    return client->seat.mirror ? client->seat.mirror : client->remains.mirror;
}

void rp_client_input(rp_client *client, const int32_t *fields, size_t count)
{
    rp_client_seat *seat = &client->seat;
    if (seat->stage == RP_SEATED && seat->mirror->schema.input.count > 0 &&
        rp_pacer_give(&seat->pacer, &seat->mirror->schema, fields, count, rp_clock_ns(),
                      &client->outgoing))
        rp_link_send(rp_seat_link(client), rp_buffer_bytes(&client->outgoing));
}

static int64_t send_choice(rp_client *client, const char *type, const char *choice,
                           const rp_pair *with)
{
    if (client->seat.stage != RP_SEATED) return 0;
    return rp_client_request(client, type,
                             (rp_pair[]){{"sequence", .number = client->seat.mirror->tick},
                                         {"choice", .text = choice},
                                         {with ? "with" : NULL, .map = with},
                                         {0}});
}

int64_t rp_client_choose(rp_client *client, const char *choice, const rp_pair *with)
{
    client->seat.choice_request = send_choice(client, "choose", choice, with);
    return client->seat.choice_request;
}

int64_t rp_client_preview(rp_client *client, const char *choice, const rp_pair *with)
{
    return send_choice(client, "preview", choice, with);
}

void rp_seat_on_choice_accepted(rp_client *client, const rp_object *reply)
{
    client->counters[RP_COUNTER_INPUTS_ACKNOWLEDGED]++;
    rp_object_to_int32(rp_object_get(reply, "sequence"), &client->seat.acknowledged_sequence);
}

static const rp_notice *ask_for_snapshot(rp_client *client)
{
    client->seat.mirror->has_baseline = false;
    rp_map request =
        rp_message_begin(&client->outgoing, rp_request_rules[RP_REQUEST_RESYNC].name, 0);
    rp_request_send(client, rp_seat_link(client), &request);
    return rp_notify(client, RP_NOTICE_DESYNC, 0, NULL);
}

const rp_notice *rp_seat_on_update(rp_client *client, const rp_object *message)
{
    rp_client_seat *seat = &client->seat;
    if (seat->stage != RP_SEATED) return NULL;
    if (!rp_update_read(message, &seat->update)) return ask_for_snapshot(client);

    rp_acknowledgement news = rp_pacer_note_update(&seat->pacer, &seat->update.head, rp_clock_ns());
    news.lost += seat->update.head.tick < seat->acknowledged_sequence;
    seat->acknowledged_sequence = 0;
    client->counters[RP_COUNTER_INPUTS_ACKNOWLEDGED] += (uint64_t)news.acknowledged;
    client->counters[RP_COUNTER_INPUTS_LOST] += (uint64_t)news.lost;

    /* Events carry their own outcomes, so they are good even while the mirror is not. */
    seat->next_event = 0;
    seat->event_count = rp_object_count(seat->update.events);
    rp_mirror_status status = rp_mirror_apply(seat->mirror, &seat->update);
    client->counters[RP_COUNTER_CHECKSUMS] += status == RP_MIRROR_VERIFIED;
    if (status == RP_MIRROR_WRONG) return ask_for_snapshot(client);
    return status == RP_MIRROR_WAITING ? rp_seat_next_event(client)
                                       : rp_notify(client, RP_NOTICE_UPDATE, 0, NULL);
}

const rp_notice *rp_seat_next_event(rp_client *client)
{
    rp_client_seat *seat = &client->seat;
    while (seat->next_event < seat->event_count) {
        const rp_schema *schema = &seat->mirror->schema;
        if (!rp_update_read_event(&seat->update, seat->next_event++, schema, &seat->event))
            continue;
        rp_notify(client, RP_NOTICE_EVENT, 0, NULL);
        client->notice.event.kind = seat->event.kind;
        client->notice.event.name = schema->events.items[seat->event.kind].name;
        client->notice.event.tick = seat->event.tick;
        client->notice.event.fields = seat->event.fields;
        return &client->notice;
    }
    return NULL;
}
