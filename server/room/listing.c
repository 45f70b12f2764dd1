#include "server/room/listing.h"

static void add_room(rp_array *rooms, const rp_room *room)
{
    rp_map description = rp_map_begin(rp_array_item(rooms));
    rp_room_describe(room, &description);
    rp_map_end(&description);
}

static bool is_wanted(const rp_room *room, const rp_object *request)
{
    const rp_object *mode = rp_object_get(request, "mode");
    const rp_object *rules = rp_object_get(request, "rules");
    return !room->facts.code.text[0] &&
           room->id > rp_object_int_or(rp_object_get(request, "after"), 0) &&
           (rp_object_is_absent(mode) || rp_object_is_text(mode, room->rules->mode->name)) &&
           (rp_object_is_absent(rules) || rp_object_is_text(rules, room->rules->entry.id));
}

void rp_clerk_list(void *context, rp_order *order)
{
    (void)context;
    const rp_object *request = rp_object_get(order->body, "request");
    rp_map answer = rp_answer_begin(order);
    rp_array rooms = rp_array_begin(rp_map_key(&answer, "rooms"));
    RP_EACH (rp_room *const, room, &order->desk->rooms->all) {
        if (rooms.count > RP_ROOMS_PER_PAGE) break;
        if (is_wanted(*room, request)) add_room(&rooms, *room);
    }
    rp_array_end(&rooms);
    rp_answer_send(order, &answer);
}

typedef struct {
    rp_job job;
    rp_order *order;
    int64_t account;
    rp_buffer summaries;
    size_t count;
} inquiry;

static void read_summaries(rp_job *job, rp_databases *databases)
{
    inquiry *q = (inquiry *)job;
    q->count = rp_saved_rooms_summarise(&databases->rooms, q->account, &q->summaries);
}

static void answer_with_unfinished(const inquiry *q)
{
    rp_map answer = rp_answer_begin(q->order);
    rp_array rooms = rp_array_begin(rp_map_key(&answer, "rooms"));
    RP_EACH (rp_room *const, room, &q->order->desk->rooms->all)
        if (rp_room_holds_seat_for(*room, q->account)) add_room(&rooms, *room);
    rp_buffer_append(rooms.out, rp_buffer_bytes(&q->summaries));
    rooms.count += q->count;
    rp_array_end(&rooms);
    rp_answer_send(q->order, &answer);
}

static void end_inquiry(rp_job *job, bool is_read)
{
    inquiry *q = (inquiry *)job;
    if (is_read)
        answer_with_unfinished(q);
    else
        RP_ORDER_REFUSE(q->order, RP_UNAVAILABLE, RP_WHY_NOT_STORED);
    rp_buffer_free(&q->summaries);
    free(q);
}

void rp_clerk_unfinished(void *context, rp_order *order)
{
    (void)context;
    inquiry *q = rp_alloc(sizeof *q);
    *q = (inquiry){
        {.run = read_summaries, .done = end_inquiry}, order, rp_order_int(order, "account")};
    if (!rp_store_submit(order->desk->rooms->saves, &q->job)) end_inquiry(&q->job, false);
}
