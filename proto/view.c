#include "proto/view.h"

#include <assert.h>
#include <string.h>

const rp_picks rp_no_picks = {
    {RP_UNPICKED, RP_UNPICKED, RP_UNPICKED, RP_UNPICKED, RP_UNPICKED, RP_UNPICKED}};

static int32_t *add(rp_view *view, rp_entity entity)
{
    assert(view->entities.count == 0 ||
           view->entities.items[view->entities.count - 1].id < entity.id);
    entity.first_value = (uint32_t)view->values.count;
    *RP_LIST_ADD(&view->entities) = entity;
    RP_LIST_RESERVE(&view->values, view->values.count + RP_FIELDS_MAX);
    view->values.count += entity.field_count;
    return view->values.items + entity.first_value;
}

int32_t *rp_view_add(rp_view *view, const rp_schema *schema, int32_t id, int kind)
{
    size_t count = schema->entities.items[kind].fields.count;
    return memset(add(view, (rp_entity){id, (uint16_t)kind, (uint16_t)count}), 0,
                  count * sizeof(int32_t));
}

int32_t *rp_view_add_copy(rp_view *view, const rp_view *from, const rp_entity *entity)
{
    return memcpy(add(view, *entity), rp_view_fields(from, entity),
                  entity->field_count * sizeof(int32_t));
}

static int compare_id(const void *id, const void *entity)
{
    return RP_COMPARE(*(const int32_t *)id, ((const rp_entity *)entity)->id);
}

const rp_entity *rp_view_find(const rp_view *view, int32_t id)
{
    if (view->entities.count == 0) return NULL;
    return bsearch(&id, view->entities.items, view->entities.count, sizeof(rp_entity), compare_id);
}

void rp_view_clear(rp_view *view)
{
    view->entities.count = 0;
    view->values.count = 0;
}

void rp_view_free(rp_view *view)
{
    free(view->entities.items);
    free(view->values.items);
    *view = (rp_view){0};
}

/* FNV-1a, a word at a time. Each step is reversible, so one wrong word always shows. */
static uint32_t mix(uint32_t sum, const int32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++) sum = (sum ^ (uint32_t)words[i]) * UINT32_C(16777619);
    return sum;
}

uint32_t rp_view_checksum(const rp_view *view)
{
    uint32_t sum = UINT32_C(2166136261);
    RP_EACH (const rp_entity, entity, &view->entities) {
        sum = mix(sum, (const int32_t[]){entity->id, entity->kind}, 2);
        sum = mix(sum, rp_view_fields(view, entity), entity->field_count);
    }
    return sum;
}

uint32_t rp_own_checksum(uint32_t view_checksum, const rp_schema *schema, const rp_own *own)
{
    return mix(view_checksum, own->fields, schema->own.fields.count);
}
