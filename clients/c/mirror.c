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
    rp_view_free(&mirror->spare);
    rp_pool_free(&mirror->tables);
    free(mirror);
}

rp_mirror_status rp_mirror_apply(rp_mirror *mirror, const rp_update *update)
{
    static const rp_view nothing;
    const rp_update_head *head = &update->head;
    const rp_schema *schema = &mirror->schema;
    bool is_full = head->baseline_tick == RP_NO_BASELINE;
    if (!is_full && !mirror->has_baseline) return RP_MIRROR_WAITING;

    rp_own own = is_full ? (rp_own){0} : mirror->own;
    mirror->has_baseline =
        (is_full || head->baseline_tick == mirror->tick) &&
        rp_own_delta_apply(update->own, schema, &own) &&
        rp_delta_apply(update->body, schema, is_full ? &nothing : &mirror->view, &mirror->spare) &&
        (!head->has_checksum ||
         head->checksum == rp_own_checksum(rp_view_checksum(&mirror->spare), schema, &own));
    if (!mirror->has_baseline) return RP_MIRROR_WRONG;

    rp_view previous = mirror->view;
    mirror->view = mirror->spare;
    mirror->spare = previous;
    mirror->own = own;
    mirror->tick = head->tick;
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
