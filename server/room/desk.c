#include "server/room/desk.h"

#include "server/room/listing.h"
#include "server/room/placing.h"

enum { VALUES_EXPECTED = 32 };

static void note_finished(void *desk, const rp_room *room)
{
    rp_rematches_note(&((rp_desk *)desk)->rematches, room);
}

void rp_desk_open(rp_desk *desk)
{
    desk->rooms->on_finished = note_finished;
    desk->rooms->finished_context = desk;
    rp_desk_offer(desk, "place", rp_clerk_place, NULL);
    rp_desk_offer(desk, "ranked", rp_clerk_ranked, NULL);
    rp_desk_offer(desk, "list", rp_clerk_list, NULL);
    rp_desk_offer(desk, "unfinished", rp_clerk_unfinished, NULL);
}

void rp_desk_free(rp_desk *desk)
{
    rp_rematches_free(&desk->rematches);
    free(desk->services.items);
}

void rp_desk_offer(rp_desk *desk, const char *type, rp_clerk *clerk, void *context)
{
    *RP_LIST_ADD(&desk->services) = (rp_desk_service){type, clerk, context};
}

static const rp_desk_service *find_service(const rp_order *order)
{
    RP_EACH (const rp_desk_service, service, &order->desk->services)
        if (rp_object_is_text(rp_object_get(order->body, "type"), service->type)) return service;
    return NULL;
}

void rp_desk_take(rp_desk *desk, rp_bytes message, rp_order_done *done, void *context)
{
    rp_order *order = rp_alloc(sizeof *order);
    *order = (rp_order){desk, .done = done, .context = context};
    rp_buffer_append(&order->message, message);
    rp_decoder_init(&order->decoder, VALUES_EXPECTED);
    order->body = rp_decode(&order->decoder, rp_buffer_bytes(&order->message), message.size,
                            &(rp_refusal){0});
    const rp_desk_service *service = find_service(order);
    if (!desk->rooms->saves)
        RP_ORDER_REFUSE(order, RP_UNAVAILABLE, "the server that has those rooms is stopping");
    else if (!service)
        RP_ORDER_REFUSE(order, RP_UNKNOWN_TYPE, "the node %s does not know that order", desk->name);
    else
        service->clerk(service->context, order);
}

static void finish(rp_order *order)
{
    order->done(order->context, rp_buffer_bytes(&order->answer));
    rp_decoder_free(&order->decoder);
    rp_buffer_free(&order->message);
    rp_buffer_free(&order->answer);
    free(order);
}

rp_map rp_answer_begin(rp_order *order)
{
    return rp_message_begin(&order->answer, "reply", 0);
}

rp_map rp_answer_begin_for_ticket(rp_order *order, int64_t room)
{
    rp_object_copy_binary(rp_object_get(order->body, "ticket_key"), order->desk->ticket_key.bytes,
                          RP_KEY_BYTES);
    rp_map answer = rp_answer_begin(order);
    rp_map_int(&answer, "room", room);
    return answer;
}

void rp_answer_send(rp_order *order, rp_map *answer)
{
    rp_map_end(answer);
    finish(order);
}

void rp_answer_empty(rp_order *order)
{
    rp_map answer = rp_answer_begin(order);
    rp_answer_send(order, &answer);
}

void rp_order_refuse(rp_order *order, const rp_refusal *refusal)
{
    rp_refusal_write(&order->answer, 0, refusal);
    finish(order);
}

static void write_vacancies(const rp_rooms *rooms, rp_buffer *out)
{
    const rp_pack *pack = *rooms->pack;
    bool *is_listed =
        rp_alloc(rp_catalog_section(&pack->catalog, "rules")->entries.count * sizeof(bool));
    rp_array vacancies = rp_array_begin(out);
    RP_EACH (rp_room *const, room, &rooms->all) {
        int32_t rules = (*room)->rules->entry.index;
        if ((*room)->pack != pack || is_listed[rules] || !rp_room_wants_stranger(*room, RP_ID_MAX))
            continue;
        is_listed[rules] = true;
        rp_write_int(rp_array_item(&vacancies), rules);
    }
    rp_array_end(&vacancies);
    free(is_listed);
}

void rp_desk_report(const rp_desk *desk, rp_buffer *out)
{
    const rp_rooms *rooms = desk->rooms;
    int64_t load = 0;
    RP_EACH (rp_room *const, room, &rooms->all)
        load += (*room)->seated + (*room)->spectators + (int64_t)(*room)->reservations.count;

    rp_map report = rp_message_begin(out, "report", 0);
    rp_map_text(&report, "name", desk->name);
    if (desk->address) rp_map_text(&report, "address", desk->address);
    if (desk->url) rp_map_text(&report, "url", desk->url);
    rp_map_binary(&report, "key", (rp_bytes){desk->key.bytes, sizeof desk->key.bytes});
    rp_map_binary(&report, "pack", (rp_bytes){(*rooms->pack)->hash, RP_HASH_BYTES});
    rp_map_int(&report, "load", load);
    rp_map_bool(&report, "takes_rooms",
                !desk->is_draining && !rp_rooms_trouble(rooms) && rooms->all.count < RP_ROOMS_MAX);
    write_vacancies(rooms, rp_map_key(&report, "vacancies"));
    rp_map_end(&report);
}
