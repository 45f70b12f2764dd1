/* `list` and `unfinished`: the rooms of every site, as one list. */
#include "server/lobby/session.h"

typedef struct {
    int64_t rank;
    size_t start, size; /* in `descriptions` */
} listed_room;

typedef struct {
    rp_errand *errand;
    bool is_paged;
    RP_LIST(listed_room) rooms;
    rp_buffer descriptions;
    bool is_refused;
    rp_refusal refusal;
} listing;

/* By id; or for unfinished matches, the live ones and then the most lately suspended. */
static int64_t rank_of(const listing *list, const rp_object *room)
{
    return list->is_paged ? rp_object_int_or(rp_object_get(room, "room"), 0)
                          : -rp_object_int_or(rp_object_get(room, "suspended_at"), RP_ID_MAX);
}

static void add_rooms(void *context, rp_site *site, const rp_object *answer,
                      const rp_refusal *refusal)
{
    (void)site;
    listing *list = context;
    if (refusal) list->refusal = *refusal;
    list->is_refused |= refusal != NULL;
    const rp_object *rooms = rp_object_get(answer, "rooms");
    for (size_t i = 0; i < rp_object_count(rooms); i++) {
        size_t start = list->descriptions.size;
        rp_object_write(&list->descriptions, rp_object_at(rooms, i));
        *RP_LIST_ADD(&list->rooms) = (listed_room){rank_of(list, rp_object_at(rooms, i)), start,
                                                   list->descriptions.size - start};
    }
}

static int compare_rooms(const void *a, const void *b)
{
    const listed_room *first = a;
    const listed_room *second = b;
    return first->rank != second->rank ? RP_COMPARE(first->rank, second->rank)
                                       : RP_COMPARE(first->start, second->start);
}

static void send_list(listing *list)
{
    RP_LIST_SORT(&list->rooms, compare_rooms);
    size_t count =
        list->is_paged ? RP_MIN(list->rooms.count, (size_t)RP_ROOMS_PER_PAGE) : list->rooms.count;
    rp_map reply = rp_reply_begin(list->errand->session, list->errand->request_id);
    rp_buffer *out = rp_map_key(&reply, "rooms");
    rp_write_array(out, count);
    for (size_t i = 0; i < count; i++)
        rp_buffer_append(out, (rp_bytes){list->descriptions.data + list->rooms.items[i].start,
                                         list->rooms.items[i].size});
    if (list->is_paged) rp_map_bool(&reply, "more", count < list->rooms.count);
    rp_reply_send(list->errand->session, &reply);
}

/* What one site could not say is no reason to keep back what the others did. */
static void end_listing(void *context)
{
    listing *list = context;
    if (list->is_refused && list->rooms.count == 0)
        rp_reply_refusal(list->errand->session, list->errand->request_id, &list->refusal);
    else
        send_list(list);
    rp_errand_end(list->errand);
    free(list->rooms.items);
    rp_buffer_free(&list->descriptions);
    free(list);
}

static bool list_rooms(rp_session *session, const rp_request *request)
{
    listing *list = rp_alloc(sizeof *list);
    *list = (listing){rp_errand_begin(session, request), request->type == RP_REQUEST_LIST};
    rp_buffer out = {0};
    rp_map order = rp_message_begin(&out, rp_request_rules[request->type].name, 0);
    rp_map_int(&order, "account", session->account.id);
    rp_object_write(rp_map_key(&order, "request"), request->body);
    rp_sites_ask_all(session->lobby->sites, rp_message_end(&order), add_rooms, end_listing, list);
    rp_buffer_free(&out);
    return true;
}

bool rp_handle_list(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    (void)refusal;
    return list_rooms(session, request);
}

bool rp_handle_unfinished(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    (void)refusal;
    return list_rooms(session, request);
}
