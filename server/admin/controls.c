/* The commands that steer the sites, each beside the clerk that carries it out. */
#include "base/clock.h"
#include "server/admin/call.h"
#include "server/progress/orphans.h"

/* Answers with a site's own answer, as a record. */
static void pass_on(void *context, rp_site *site, const rp_object *answer,
                    const rp_refusal *refusal)
{
    rp_call *call = context;
    if (refusal) {
        rp_call_refuse(call, refusal);
        return;
    }
    rp_write_text(rp_table_field(&call->table, "node"), site->name);
    for (uint32_t i = 0; rp_object_is(answer, MSGPACK_OBJECT_MAP) && i < answer->via.map.size;
         i++) {
        const msgpack_object_kv *pair = &answer->via.map.ptr[i];
        char key[RP_NAME_BYTES_MAX];
        if (rp_object_copy_text(&pair->key, key, sizeof key) && strcmp(key, "type") != 0)
            rp_object_write(rp_table_field(&call->table, key), &pair->val);
    }
    rp_call_finish(call);
}

/* Announcing. In a cluster a player may be told by both the hub and a
 * node, with the same time. */

static int64_t tell_everyone(const rp_admin *admin, const char *text, int64_t at_ms)
{
    rp_buffer out = {0};
    rp_map message = rp_message_begin(&out, "announcement", 0);
    rp_map_text(&message, "text", text);
    rp_map_int(&message, "at_ms", at_ms);
    rp_map_end(&message);
    int64_t told = 0;
    for (rp_visitor *visitor = admin->visitors.all; visitor; visitor = visitor->next) {
        if (!rp_visitor_account(visitor)) continue;
        rp_connection_send(visitor->connection, rp_buffer_bytes(&out));
        told++;
    }
    rp_buffer_free(&out);
    return told;
}

void rp_clerk_announce(void *context, rp_order *order)
{
    char text[RP_CHAT_BYTES_MAX + 1];
    rp_object_copy_text(rp_object_get(order->body, "text"), text, sizeof text);
    rp_map answer = rp_answer_begin(order);
    rp_map_int(&answer, "told", tell_everyone(context, text, rp_order_int(order, "at_ms")));
    rp_answer_send(order, &answer);
}

static void count_told(void *context, rp_site *site, const rp_object *answer,
                       const rp_refusal *refusal)
{
    rp_call *call = context;
    if (rp_call_has_answer(call, site, refusal))
        *(int64_t *)call->state += rp_object_int_or(rp_object_get(answer, "told"), 0);
}

static void end_announcement(void *context)
{
    rp_call *call = context;
    rp_write_int(rp_table_field(&call->table, "connections_told"), *(int64_t *)call->state);
    rp_call_finish(call);
}

void rp_run_announce(rp_call *call)
{
    const char *text = call->arguments[0];
    if (!rp_call_check_line(call, text, RP_CHAT_BYTES_MAX)) {
        rp_call_refuse(call, &call->refusal);
        return;
    }
    int64_t at_ms = rp_wall_clock_ms();
    int64_t *told = call->state = rp_pool_alloc(&call->pool, sizeof *told);
    if (!call->admin->desk) *told = tell_everyone(call->admin, text, at_ms);

    rp_buffer out = {0};
    rp_map order = rp_message_begin(&out, "announce", 0);
    rp_map_text(&order, "text", text);
    rp_map_int(&order, "at_ms", at_ms);
    rp_call_ask_all(call, &order, count_told, end_announcement);
}

/* Closing a room */

void rp_clerk_close(void *context, rp_order *order)
{
    (void)context;
    rp_room *room = rp_order_room(order);
    if (!room) return;
    rp_map answer = rp_answer_begin(order);
    rp_map_int(&answer, "closed", room->id);
    rp_map_text(&answer, "rules", room->rules->entry.id);
    rp_map_int(&answer, "players", room->seated);
    rp_rooms_finish(room);
    rp_answer_send(order, &answer);
}

void rp_run_close(rp_call *call)
{
    int64_t room;
    rp_site *site = rp_call_site_of_room(call, call->arguments[0], &room);
    if (!site) return;
    rp_buffer out = {0};
    rp_map order = rp_message_begin(&out, "close", 0);
    rp_map_int(&order, "room", room);
    rp_call_ask(call, site, &order, pass_on);
}

/* Draining */

void rp_clerk_drain(void *context, rp_order *order)
{
    (void)context;
    rp_desk *desk = order->desk;
    desk->is_draining = rp_object_is_true(rp_object_get(order->body, "drains"));
    rp_map answer = rp_answer_begin(order);
    rp_map_text(&answer, "state", desk->is_draining ? "draining" : "up");
    rp_map_int(&answer, "rooms", (int64_t)desk->rooms->all.count);
    rp_answer_send(order, &answer);
}

static void order_draining(rp_call *call, bool drains)
{
    rp_site *site = rp_call_site_named(call, call->arguments[0]);
    if (!site) return;
    site->takes_rooms = !drains; /* until its next report */
    rp_buffer out = {0};
    rp_map order = rp_message_begin(&out, "drain", 0);
    rp_map_bool(&order, "drains", drains);
    rp_call_ask(call, site, &order, pass_on);
}

void rp_run_drain(rp_call *call)
{
    order_draining(call, true);
}

void rp_run_undrain(rp_call *call)
{
    order_draining(call, false);
}

/* Reloading. A hub goes first, and if its pack is sound, has each node read its own folder. */

static int64_t count_older_rooms(const rp_admin *admin)
{
    int64_t count = 0;
    RP_EACH (rp_room *const, room, &admin->rooms->all)
        count += (*room)->pack != admin->reloader->pack;
    return count;
}

typedef struct {
    const rp_admin *admin;
    rp_order *order;
} reloading;

static void on_node_reloaded(void *context, const rp_reload *reload)
{
    reloading r = *(reloading *)context;
    free(context);
    if (reload->outcome == RP_RELOAD_FAILED) {
        RP_ORDER_REFUSE(r.order, RP_UNAVAILABLE, "%s", reload->error.text);
        return;
    }
    rp_map answer = rp_answer_begin(r.order);
    rp_map_binary(&answer, "hash", (rp_bytes){r.admin->reloader->pack->hash, RP_HASH_BYTES});
    rp_map_int(&answer, "older_rooms", count_older_rooms(r.admin));
    rp_answer_send(r.order, &answer);
}

void rp_clerk_reload(void *context, rp_order *order)
{
    reloading *r = rp_alloc(sizeof *r);
    *r = (reloading){context, order};
    rp_reloader_request(r->admin->reloader, on_node_reloaded, r);
}

static void count_reloaded(void *context, rp_site *site, const rp_object *answer,
                           const rp_refusal *refusal)
{
    rp_call *call = context;
    if (!rp_call_has_answer(call, site, refusal)) return;
    *(int64_t *)call->state += rp_object_int_or(rp_object_get(answer, "older_rooms"), 0);
    rp_object_copy_binary(rp_object_get(answer, "hash"), site->pack, sizeof site->pack);
    if (memcmp(site->pack, call->admin->reloader->pack->hash, sizeof site->pack) != 0)
        RP_CALL_NOTE_FAILURE(call, "%s has another pack in its folder, and gets no rooms",
                             site->name);
}

static void on_orphans_found(void *context, const char *orphans)
{
    rp_call *call = context;
    if (orphans[0]) rp_write_text(rp_table_field(&call->table, "gone_but_in_use"), orphans);
    rp_call_finish(call);
}

static void end_reload(void *context)
{
    rp_call *call = context;
    const rp_admin *admin = call->admin;
    rp_write_int(rp_table_field(&call->table, "rooms_on_older_packs"), *(int64_t *)call->state);
    if (admin->sites && !admin->is_stopping)
        rp_store_find_orphans(admin->sites->store, admin->reloader->pack, on_orphans_found, call);
    else
        rp_call_finish(call);
}

static void answer_with_faults(rp_call *call, const rp_reload *reload)
{
    if (reload->faults.size == 0) {
        RP_CALL_REFUSE(call, RP_UNAVAILABLE, "nothing was reloaded: %s", reload->error.text);
        return;
    }
    RP_CALL_NOTE_FAILURE(call, "nothing was reloaded: %s", reload->error.text);
    rp_table_column(&call->table, "fault");
    for (rp_bytes rest = rp_buffer_bytes(&reload->faults); rest.size > 0;)
        rp_write_string(rp_table_cell(&call->table), rp_bytes_take_line(&rest));
    rp_call_finish(call);
}

static void on_reloaded(void *context, const rp_reload *reload)
{
    rp_call *call = context;
    if (reload->outcome == RP_RELOAD_FAILED) {
        answer_with_faults(call, reload);
        return;
    }
    const rp_pack *pack = call->admin->reloader->pack;
    rp_table *table = &call->table;
    rp_write_text(rp_table_field(table, "pack"), pack->entry.id);
    rp_write_text(rp_table_field(table, "outcome"),
                  reload->outcome == RP_RELOAD_CHANGED ? "reloaded" : "unchanged");
    rp_write_binary(rp_table_field(table, "hash"), (rp_bytes){pack->hash, RP_HASH_BYTES});
    int64_t *older_rooms = call->state = rp_pool_alloc(&call->pool, sizeof *older_rooms);
    *older_rooms = count_older_rooms(call->admin);
    if (call->admin->desk) {
        end_reload(call);
        return;
    }
    rp_buffer out = {0};
    rp_map order = rp_message_begin(&out, "reload", 0);
    rp_call_ask_all(call, &order, count_reloaded, end_reload);
}

void rp_run_reload(rp_call *call)
{
    rp_reloader_request(call->admin->reloader, on_reloaded, call);
}
