#include "clients/c/mirror.h"

#include "proto/delta.h"
#include "proto/schema.h"

rp_mirror *rp_mirror_new(const rp_object *schema)
{
    rp_mirror *mirror = rp_alloc(sizeof *mirror);
    if (rp_schema_read(schema, &mirror->tables, &mirror->schema)) return mirror;
    rp_mirror_free(mirror);
    return NULL;
}

void rp_mirror_free(rp_mirror *mirror)
{
    if (!mirror) return;
    rp_view_free(&mirror->view);
    RP_EACH (rp_past_state, state, &mirror->past) rp_view_free(&state->view);
    RP_EACH (rp_view, spare, &mirror->spares) rp_view_free(spare);
    free(mirror->past.items);
    free(mirror->spares.items);
    rp_pool_free(&mirror->tables);
    free(mirror);
}

bool rp_mirror_awaits(const rp_mirror *mirror, uint32_t epoch, const rp_update *update)
{
    return mirror->has_baseline && epoch == mirror->epoch && update->head.tick > mirror->tick;
}

static void count_events(rp_mirror *mirror, const rp_update *update)
{
    int64_t count = (int64_t)rp_object_count(update->events);
    int64_t before =
        update->head.may_repeat_events ? update->head.events_before : mirror->events_heard;
    mirror->first_new_event = (size_t)RP_CLAMP(mirror->events_heard - before, 0, count);
    mirror->events_heard = before + count;
}

static void forget_past(rp_mirror *mirror, size_t count)
{
    if (count == 0) return;
    rp_past_state *oldest = mirror->past.items;
    for (size_t i = 0; i < count; i++) *RP_LIST_ADD(&mirror->spares) = oldest[i].view;
    mirror->past.count -= count;
    memmove(oldest, oldest + count, mirror->past.count * sizeof *oldest);
}

/* NULL if it has no such state. The server never goes back to an earlier one, so those go. */
static const rp_past_state *find_baseline(rp_mirror *mirror, const rp_past_state *present,
                                          int32_t tick)
{
    size_t older = 0;
    while (older < mirror->past.count && (mirror->past.items[older].tick < tick ||
                                          mirror->past.count - older > RP_LANE_UNCONFIRMED_MAX))
        older++;
    forget_past(mirror, older);
    const rp_past_state *found = mirror->past.count ? mirror->past.items : present;
    return found->tick == tick ? found : NULL;
}

static bool build(const rp_schema *schema, const rp_past_state *baseline, const rp_update *update,
                  rp_view *view, rp_own *own)
{
    *own = baseline->own;
    return rp_own_delta_apply(update->own, schema, own) &&
           rp_delta_apply(update->body, schema, &baseline->view, view) &&
           (!update->head.has_checksum ||
            update->head.checksum == rp_own_checksum(rp_view_checksum(view), schema, own));
}

rp_mirror_status rp_mirror_apply(rp_mirror *mirror, const rp_update *update)
{
    static const rp_past_state nothing;
    const rp_update_head *head = &update->head;
    mirror->epoch += !update->came_by_lane;
    count_events(mirror, update);
    bool is_full = head->baseline_tick == RP_NO_BASELINE;
    if (!is_full && !mirror->has_baseline) return RP_MIRROR_WAITING;

    const rp_past_state present = {mirror->tick, mirror->view, mirror->own};
    const rp_past_state *baseline =
        is_full ? &nothing : find_baseline(mirror, &present, head->baseline_tick);
    if (mirror->spares.count == 0) *RP_LIST_ADD(&mirror->spares) = (rp_view){0};
    rp_view *view = &mirror->spares.items[mirror->spares.count - 1];
    rp_own own;
    mirror->has_baseline = baseline && build(&mirror->schema, baseline, update, view, &own);
    if (!mirror->has_baseline) return RP_MIRROR_WRONG;

    mirror->view = *view;
    mirror->spares.count--;
    mirror->own = own;
    mirror->tick = head->tick;
    *RP_LIST_ADD(&mirror->past) = present;
    if (!update->came_by_lane || is_full) forget_past(mirror, mirror->past.count);
    return head->has_checksum ? RP_MIRROR_VERIFIED : RP_MIRROR_UPDATED;
}

/* Kinds, fields and input fields all begin with their name. */
static int find_name(const void *items, size_t count, size_t item_size, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(*(const char *const *)(const void *)((const char *)items + i * item_size),
                   name) == 0)
            return (int)i;
    return -1;
}

#define FIND_NAME(slice, name) find_name((slice).items, (slice).count, sizeof *(slice).items, name)

int rp_mirror_entity_kind(const rp_mirror *mirror, const char *name)
{
    return FIND_NAME(mirror->schema.entities, name);
}

int rp_mirror_entity_field(const rp_mirror *mirror, int kind, const char *name)
{
    return (size_t)kind < mirror->schema.entities.count
               ? FIND_NAME(mirror->schema.entities.items[kind].fields, name)
               : -1;
}

int rp_mirror_event_kind(const rp_mirror *mirror, const char *name)
{
    return FIND_NAME(mirror->schema.events, name);
}

int rp_mirror_event_field(const rp_mirror *mirror, int kind, const char *name)
{
    int field = (size_t)kind < mirror->schema.events.count
                    ? FIND_NAME(mirror->schema.events.items[kind].fields, name)
                    : -1;
    return field < RP_EVENT_FIELDS_MAX ? field : -1;
}

int rp_mirror_own_field(const rp_mirror *mirror, const char *name)
{
    return FIND_NAME(mirror->schema.own.fields, name);
}

int rp_mirror_input_field(const rp_mirror *mirror, const char *name)
{
    return FIND_NAME(mirror->schema.input, name);
}

int32_t rp_mirror_tick(const rp_mirror *mirror)
{
    return mirror->tick;
}

size_t rp_mirror_count(const rp_mirror *mirror)
{
    return mirror->view.entities.count;
}

static rp_mirrored show(const rp_mirror *mirror, const rp_entity *entity)
{
    return entity ? (rp_mirrored){entity->id, entity->kind, rp_view_fields(&mirror->view, entity)}
                  : (rp_mirrored){.kind = -1};
}

rp_mirrored rp_mirror_at(const rp_mirror *mirror, size_t index)
{
    return show(mirror,
                index < rp_mirror_count(mirror) ? &mirror->view.entities.items[index] : NULL);
}

rp_mirrored rp_mirror_find(const rp_mirror *mirror, int32_t id)
{
    return show(mirror, rp_view_find(&mirror->view, id));
}

const int32_t *rp_mirror_own(const rp_mirror *mirror)
{
    return mirror->own.fields;
}
