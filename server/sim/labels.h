/* What a match's entities are called: the name that a scenario gave, or else the id of their type,
 * with "#2" and so on for the later ones. A label outlasts its entity. */
#pragma once

#include "server/content/spelling.h"
#include "server/game/common/mode.h"

typedef struct rp_label rp_label;

/* Set `rules`, and zero the rest. */
typedef struct {
    const rp_rules *rules;
    rp_label *by_id, *by_name;
    rp_pool pool;
} rp_labels;

/* Does nothing if the name is taken, or the entity has one. */
void rp_labels_assign(rp_labels *labels, const char *name, int32_t id);
/* Labels the entities that are new. */
void rp_labels_learn(rp_labels *labels, const rp_view *view);

/* NULL if the entity has never been seen. */
const char *rp_labels_get(const rp_labels *labels, int32_t id);
/* 0 if no entity has that label. */
int32_t rp_labels_find(const rp_labels *labels, const char *name);
void rp_labels_suggest(const rp_labels *labels, rp_spelling *spelling);

void rp_labels_free(rp_labels *labels);
