#include "server/sim/labels.h"

#include <stdio.h>
#include <uthash.h>

struct rp_label {
    const char *name;
    int32_t id;
    int namesakes; /* later entities that wanted this name */
    UT_hash_handle in_ids, in_names;
};

static rp_label *named(const rp_labels *labels, const char *name)
{
    rp_label *found;
    HASH_FIND(in_names, labels->by_name, name, strlen(name), found);
    return found;
}

void rp_labels_assign(rp_labels *labels, const char *name, int32_t id)
{
    if (id <= 0 || named(labels, name) || rp_labels_get(labels, id)) return;
    rp_label *label = rp_pool_alloc(&labels->pool, sizeof *label);
    *label = (rp_label){rp_pool_copy(&labels->pool, name, strlen(name)), id};
    HASH_ADD_KEYPTR(in_names, labels->by_name, label->name, strlen(name), label);
    HASH_ADD(in_ids, labels->by_id, id, sizeof label->id, label);
}

static const char *type_of(const rp_labels *labels, const rp_view *view, const rp_entity *entity)
{
    const rp_kind *kind = &labels->rules->mode->schema->entities.items[entity->kind];
    for (size_t i = 0; i < kind->fields.count; i++) {
        const rp_field *field = &kind->fields.items[i];
        if (strcmp(field->name, "type") != 0 && strcmp(field->name, kind->name) != 0) continue;
        const char *word =
            rp_catalog_word(labels->rules->catalog, field, rp_view_fields(view, entity)[i]);
        if (word) return word;
    }
    return kind->name;
}

void rp_labels_learn(rp_labels *labels, const rp_view *view)
{
    RP_EACH (const rp_entity, entity, &view->entities) {
        if (rp_labels_get(labels, entity->id)) continue;
        const char *type = type_of(labels, view, entity);
        rp_label *first = named(labels, type);
        char name[128];
        snprintf(name, sizeof name, "%s", type);
        while (first && named(labels, name))
            snprintf(name, sizeof name, "%s#%d", type, ++first->namesakes + 1);
        rp_labels_assign(labels, name, entity->id);
    }
}

const char *rp_labels_get(const rp_labels *labels, int32_t id)
{
    rp_label *found;
    HASH_FIND(in_ids, labels->by_id, &id, sizeof id, found);
    return found ? found->name : NULL;
}

int32_t rp_labels_find(const rp_labels *labels, const char *name)
{
    const rp_label *found = named(labels, name);
    return found ? found->id : 0;
}

void rp_labels_suggest(const rp_labels *labels, rp_spelling *spelling)
{
    for (const rp_label *label = labels->by_id; label; label = label->in_ids.next)
        rp_spelling_consider(spelling, label->name);
}

void rp_labels_free(rp_labels *labels)
{
    HASH_CLEAR(in_ids, labels->by_id);
    HASH_CLEAR(in_names, labels->by_name);
    rp_pool_free(&labels->pool);
}
