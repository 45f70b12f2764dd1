/* Playing from a seat: inputs and choices out, updates and events in. */
#include "clients/c/client.h"

#include "base/clock.h"

const rp_mirror *rp_client_mirror(const rp_client *client)
{
    return client->seat.mirror ? client->seat.mirror : client->remains.mirror;
}

void rp_client_input(rp_client *client, const int32_t *fields, size_t count)
{
    rp_client_seat *seat = &client->seat;
    if (seat->stage != RP_SEATED || seat->mirror->schema.input.count == 0) return;
    int64_t now_ns = rp_clock_ns();
    seat->pacer.repeats = rp_datagrams_need_repeats(client, now_ns / RP_NS_PER_MS);
    if (!rp_pacer_give(&seat->pacer, &seat->mirror->schema, fields, count, now_ns,
                       &client->outgoing))
        return;
    rp_bytes inputs = rp_buffer_bytes(&client->outgoing);
    if (!rp_datagrams_carry(client, inputs, now_ns / RP_NS_PER_MS))
        rp_link_send(rp_seat_link(client), inputs);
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
    client->seat.choices_acknowledged++;
    rp_object_to_int32(rp_object_get(reply, "sequence"), &client->seat.acknowledged_tick);
}

static const rp_notice *ask_for_snapshot(rp_client *client)
{
    client->seat.mirror->has_baseline = false;
    rp_map request =
        rp_message_begin(&client->outgoing, rp_request_rules[RP_REQUEST_RESYNC].name, 0);
    rp_request_send(client, rp_seat_link(client), &request);
    return rp_notify(client, RP_NOTICE_DESYNC, 0, NULL);
}

static const rp_notice *take_update(rp_client *client)
{
    rp_client_seat *seat = &client->seat;
    rp_acknowledgement news = rp_pacer_note_update(&seat->pacer, &seat->update.head, rp_clock_ns());
    bool is_snapshot = seat->update.head.baseline_tick == RP_NO_BASELINE;
    if (is_snapshot) news.lost += RP_MAX(seat->acknowledged_tick - seat->update.head.tick, 0);
    if (is_snapshot || seat->update.head.tick > seat->acknowledged_tick)
        seat->acknowledged_tick = seat->update.head.tick;
    client->counters[RP_COUNTER_INPUTS_ACKNOWLEDGED] += (uint64_t)news.acknowledged;
    client->counters[RP_COUNTER_INPUTS_LOST] += (uint64_t)news.lost;

    /* Events carry their own outcomes, so they are good even while the mirror is not. */
    rp_mirror_status status = rp_mirror_apply(seat->mirror, &seat->update);
    seat->next_event = seat->mirror->first_new_event;
    seat->event_count = rp_object_count(seat->update.events);
    client->counters[RP_COUNTER_CHECKSUMS] += status == RP_MIRROR_VERIFIED;
    if (status == RP_MIRROR_WRONG) return ask_for_snapshot(client);
    if (status == RP_MIRROR_WAITING) return rp_seat_next_event(client);
    rp_scene_on_update(client);
    return rp_notify(client, RP_NOTICE_UPDATE, 0, NULL);
}

const rp_notice *rp_seat_on_update(rp_client *client, const rp_object *message)
{
    rp_client_seat *seat = &client->seat;
    if (seat->stage != RP_SEATED) return NULL;
    rp_datagrams_note_streamed_update(client);
    if (rp_update_read(message, &seat->update)) return take_update(client);
    seat->mirror->epoch++;
    return ask_for_snapshot(client);
}

const rp_notice *rp_seat_on_posted_update(rp_client *client, uint32_t epoch,
                                          const rp_object *message)
{
    rp_client_seat *seat = &client->seat;
    if (!rp_update_read(message, &seat->update) ||
        !rp_mirror_awaits(seat->mirror, epoch, &seat->update))
        return NULL;
    seat->update.came_by_lane = true;
    client->counters[RP_COUNTER_UDP_UPDATES]++;
    return take_update(client);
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
