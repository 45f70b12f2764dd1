#include "proto/update.h"

#include "proto/delta.h"
#include "proto/protocol.h"
#include "proto/write.h"

enum { TYPE, TICK, AGE, LEAD, OWN, EVENTS, BODY, CHECKSUM, EVENTS_BEFORE };
enum { EVENT_KIND, EVENT_AGE, EVENT_FIRST_FIELD };

static void write_event(rp_buffer *out, const rp_schema *schema, int32_t tick,
                        const rp_event *event)
{
    size_t count = schema->events.items[event->kind].fields.count;
    while (count > 0 && event->fields[count - 1] == 0) count--;
    rp_write_array(out, EVENT_FIRST_FIELD + count);
    rp_write_int(out, event->kind);
    rp_write_int(out, tick - event->tick);
    for (size_t i = 0; i < count; i++) rp_write_int(out, event->fields[i]);
}

void rp_update_write_shared(rp_buffer *out, const rp_schema *schema, int32_t tick,
                            const rp_event *events, size_t event_count, const rp_view *baseline,
                            const rp_view *view)
{
    rp_write_array(out, event_count);
    for (size_t i = 0; i < event_count; i++) write_event(out, schema, tick, &events[i]);
    rp_delta_write(out, baseline, view);
}

void rp_update_write(rp_buffer *out, const rp_schema *schema, const rp_update_head *head,
                     const rp_own *own_baseline, const rp_own *own, rp_bytes shared)
{
    size_t last_item = head->may_repeat_events ? EVENTS_BEFORE : BODY + head->has_checksum;
    rp_write_array(out, last_item + 1);
    rp_write_int(out, RP_ARRAY_UPDATE);
    rp_write_int(out, head->tick);
    if (head->baseline_tick == RP_NO_BASELINE)
        rp_write_nil(out);
    else
        rp_write_int(out, head->tick - head->baseline_tick);
    rp_write_int(out, head->lead);
    rp_own_delta_write(out, schema, own_baseline, own);
    rp_buffer_append(out, shared);
    if (head->has_checksum) rp_write_int(out, head->checksum);
    if (!head->may_repeat_events) return;
    if (!head->has_checksum) rp_write_nil(out);
    rp_write_int(out, head->events_before);
}

bool rp_update_read(const rp_object *message, rp_update *update)
{
    int64_t tick;
    int64_t age = 0;
    int64_t lead;
    int64_t checksum = 0;
    bool is_full = rp_object_is_absent(rp_object_at(message, AGE));
    bool has_checksum = !rp_object_is_absent(rp_object_at(message, CHECKSUM));
    if (rp_object_count(message) <= BODY ||
        !rp_object_to_int(rp_object_at(message, TICK), 0, RP_TICK_MAX, &tick) ||
        (!is_full && !rp_object_to_int(rp_object_at(message, AGE), 0, tick, &age)) ||
        !rp_object_to_int(rp_object_at(message, LEAD), INT16_MIN, INT16_MAX, &lead) ||
        (has_checksum &&
         !rp_object_to_int(rp_object_at(message, CHECKSUM), 0, UINT32_MAX, &checksum)))
        return false;

    int64_t events_before = 0;
    bool may_repeat_events =
        rp_object_to_int(rp_object_at(message, EVENTS_BEFORE), 0, RP_ID_MAX, &events_before);
    *update = (rp_update){
        .head = {(int32_t)tick, is_full ? RP_NO_BASELINE : (int32_t)(tick - age), (int32_t)lead,
                 has_checksum, (uint32_t)checksum, may_repeat_events, events_before},
        .own = rp_object_at(message, OWN),
        .events = rp_object_at(message, EVENTS),
        .body = rp_object_at(message, BODY),
    };
    return true;
}

bool rp_update_read_event(const rp_update *update, size_t index, const rp_schema *schema,
                          rp_event *event)
{
    const rp_object *items = rp_object_at(update->events, index);
    int64_t kind;
    int64_t age;
    if (!rp_object_to_int(rp_object_at(items, EVENT_KIND), 0, (int64_t)schema->events.count - 1,
                          &kind) ||
        !rp_object_to_int(rp_object_at(items, EVENT_AGE), 0, update->head.tick, &age))
        return false;

    *event = (rp_event){.kind = (int32_t)kind, .tick = update->head.tick - (int32_t)age};
    for (size_t i = 0; i < RP_EVENT_FIELDS_MAX; i++)
        rp_object_to_int32(rp_object_at(items, EVENT_FIRST_FIELD + i), &event->fields[i]);
    return true;
}
