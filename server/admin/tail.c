/* A room's events, by polling: each answer has the cursor for the next. */
#include "base/text.h"
#include "server/admin/call.h"
#include "server/room/monitor.h"
#include "server/sim/values.h"

#include <inttypes.h>

enum { EVENTS_AT_FIRST = 32, EVENTS_AT_ONCE_MAX = 512 };

static void add_row(rp_array *rows, int64_t number, int32_t tick, const rp_buffer *words)
{
    rp_buffer *out = rp_array_item(rows);
    rp_write_array(out, 3);
    rp_write_int(out, number);
    rp_write_int(out, tick);
    rp_write_string(out, rp_buffer_bytes(words));
}

void rp_clerk_tail(void *context, rp_order *order)
{
    (void)context;
    rp_room *room = rp_order_room(order);
    if (!room) return;
    rp_monitor *monitor = rp_monitor_of(room);
    rp_event_span kept = rp_monitor_tail(monitor);
    int64_t cursor = rp_order_int(order, "cursor");
    /* One past the end is from before a restart. */
    if (cursor < 1 || cursor > kept.next) cursor = RP_MAX(kept.first, kept.next - EVENTS_AT_FIRST);

    rp_buffer words = {0};
    rp_map answer = rp_answer_begin(order);
    rp_array rows = rp_array_begin(rp_map_key(&answer, "rows"));
    if (cursor < kept.first) {
        rp_buffer_printf(&words, "missed events=%" PRId64, kept.first - cursor);
        add_row(&rows, cursor, rp_monitor_event(monitor, kept.first)->tick, &words);
        cursor = kept.first;
    }
    for (; cursor < kept.next && rows.count < EVENTS_AT_ONCE_MAX; cursor++) {
        const rp_event *event = rp_monitor_event(monitor, cursor);
        words.size = 0;
        rp_event_print(&words, &(rp_labels){room->rules}, event);
        add_row(&rows, cursor, event->tick, &words);
    }
    rp_array_end(&rows);
    rp_map_int(&answer, "next", cursor);
    rp_buffer_free(&words);
    rp_answer_send(order, &answer);
}

static void on_events(void *context, rp_site *site, const rp_object *answer,
                      const rp_refusal *refusal)
{
    (void)site;
    rp_call *call = context;
    if (refusal) {
        rp_call_refuse(call, refusal);
        return;
    }
    rp_table *table = &call->table;
    RP_TABLE_COLUMNS(table, "number", "tick", "event");
    const rp_object *rows = rp_object_get(answer, "rows");
    for (size_t i = 0; i < rp_object_count(rows); i++) {
        const rp_object *row = rp_object_at(rows, i);
        rp_write_int(rp_table_cell(table), rp_object_int_or(rp_object_at(row, 0), 0));
        rp_write_int(rp_table_cell(table), rp_object_int_or(rp_object_at(row, 1), 0));
        rp_bytes event = rp_object_bytes(rp_object_at(row, 2));
        rp_write_string(rp_table_cell(table), (rp_bytes){event.data, rp_text_valid_size(event)});
    }
    table->next = rp_object_int_or(rp_object_get(answer, "next"), 0);
    rp_call_finish(call);
}

void rp_run_tail(rp_call *call)
{
    int64_t room;
    int64_t cursor = 0;
    if (call->arguments[1][0] && !rp_text_to_integer(call->arguments[1], 1, RP_ID_MAX, &cursor)) {
        RP_CALL_REFUSE(call, RP_BAD_COMMAND, "a CURSOR is the number of the first event wanted");
        return;
    }
    rp_site *site = rp_call_site_of_room(call, call->arguments[0], &room);
    if (!site) return;
    rp_buffer out = {0};
    rp_map order = rp_message_begin(&out, "tail", 0);
    rp_map_int(&order, "room", room);
    rp_map_int(&order, "cursor", cursor);
    rp_call_ask(call, site, &order, on_events);
}
