#include "server/replays/projector.h"

#include "proto/delta.h"
#include "proto/motion/vector.h"
#include "proto/schema.h"
#include "proto/update.h"
#include "server/store/recordings.h"

enum { VALUES_EXPECTED = 512 };

static const rp_view nothing;
static const rp_own no_own; /* a spectator's */

void rp_projector_init(rp_projector *projector)
{
    *projector = (rp_projector){0};
    rp_decoder_init(&projector->decoder, VALUES_EXPECTED);
}

void rp_projector_free(rp_projector *projector)
{
    rp_pool_free(&projector->tables);
    rp_decoder_free(&projector->decoder);
    for (size_t i = 0; i < RP_COUNT(projector->views); i++) rp_view_free(&projector->views[i]);
    free(projector->events.items);
    rp_buffer_free(&projector->roster);
    rp_buffer_free(&projector->body);
    rp_buffer_free(&projector->message);
}

static const rp_object *decode(rp_projector *projector, rp_bytes bytes)
{
    return rp_decode(&projector->decoder, bytes, bytes.size, &(rp_refusal){0});
}

bool rp_projector_set_schema(rp_projector *projector, rp_bytes schema)
{
    rp_projector_forget_shown(projector);
    projector->now = NULL;
    projector->events.count = 0;
    rp_pool_free(&projector->tables);
    const rp_object *tables = decode(projector, schema);
    return tables && rp_schema_read(tables, &projector->tables, &projector->schema);
}

static uint32_t checksum_of(const rp_projector *projector, const rp_view *view)
{
    return rp_own_checksum(rp_view_checksum(view), &projector->schema, &no_own);
}

static bool apply_update(rp_projector *projector, const rp_update *update)
{
    const rp_update_head *head = &update->head;
    const rp_view *baseline = head->baseline_tick == RP_NO_BASELINE ? &nothing : projector->now;
    rp_view *next = projector->views;
    while (next == projector->now || next == projector->shown) next++;
    if (!baseline || !rp_delta_apply(update->body, &projector->schema, baseline, next) ||
        (head->has_checksum && head->checksum != checksum_of(projector, next)))
        return false;

    /* A client must not glide across a stretch that the recording lacks. */
    if (!rp_projector_has_turns(projector) && head->tick - projector->tick > RP_TICK_HZ)
        projector->shown = NULL;
    projector->now = next;
    projector->tick = head->tick;
    for (size_t i = 0; i < rp_object_count(update->events); i++)
        if (!rp_update_read_event(update, i, &projector->schema, RP_LIST_ADD(&projector->events)))
            return false;
    return true;
}

bool rp_projector_feed(rp_projector *projector, rp_bytes message)
{
    rp_update update;
    if (rp_message_is_update(message))
        return rp_update_read(decode(projector, message), &update) &&
               apply_update(projector, &update);
    if (rp_bytes_equal(message, rp_buffer_bytes(&projector->roster))) return true;
    projector->roster.size = 0;
    rp_buffer_append(&projector->roster, message);
    projector->is_roster_shown = false;
    return true;
}

void rp_projector_forget_shown(rp_projector *projector)
{
    projector->shown = NULL;
    projector->is_roster_shown = false;
}

static rp_bytes write_update(rp_projector *projector)
{
    rp_update_head head = {
        .tick = projector->tick,
        .baseline_tick = projector->shown ? projector->shown_tick : RP_NO_BASELINE,
        .lead = RP_LEAD_MIN,
        .has_checksum = true,
        .checksum = checksum_of(projector, projector->now),
    };
    projector->body.size = projector->message.size = 0;
    rp_update_write_shared(&projector->body, &projector->schema, head.tick, projector->events.items,
                           projector->events.count, projector->shown ? projector->shown : &nothing,
                           projector->now);
    rp_update_write(&projector->message, &projector->schema, &head, &no_own, &no_own,
                    rp_buffer_bytes(&projector->body));
    return rp_buffer_bytes(&projector->message);
}

void rp_projector_show(rp_projector *projector, const rp_outlet *outlet, void *viewer)
{
    if (projector->now == projector->shown) return;
    if (!projector->is_roster_shown && projector->roster.size > 0)
        outlet->send(viewer, rp_buffer_bytes(&projector->roster));
    outlet->send(viewer, write_update(projector));
    projector->is_roster_shown = true;
    projector->shown = projector->now;
    projector->shown_tick = projector->tick;
    projector->events.count = 0;
}
