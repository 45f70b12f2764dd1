/* A pack in the making: a tree of random values, any of which can be drawn again. */
#pragma once

#include "server/content/format.h"
#include "tests/unit/generated/odd_packs.h"

typedef struct part part;
struct part {
    const char *key; /* NULL in a list */
    const rp_property *property;
    const char *yaml; /* NULL if it has parts */
    part *parent, *parts, *prev, *next;
    int attempts;
};

typedef struct {
    const rp_mode_format *format;
    rp_random random;
    int32_t oddness; /* the percent of numbers that are at or towards an edge */
    part root;
    rp_pool pool;
} draft;

/* draft.c */

void draft_begin(draft *d, const char *mode, unsigned seed);
part *draft_add(draft *d, part *parent, const char *key, const rp_property *property);
void draft_draw(draft *d, part *value);
/* NULL if `map` is NULL or lacks the key. */
part *part_get(const part *map, const char *key);

static inline int32_t draft_between(draft *d, int32_t low, int32_t high)
{
    return rp_random_between(&d->random, low, high);
}

static inline bool draft_chance(draft *d, int32_t percent)
{
    return rp_random_chance(&d->random, percent);
}

/* One of some words that have a space between them. */
const char *draft_word(draft *d, const char *words);

/* levels.c */

/* A piece's id is its behaviour, perhaps with a digit. */
extern const char *const piece_ids[];

void write_legend(draft *d, rp_buffer *out);
void write_drawing(draft *d, rp_buffer *out);
