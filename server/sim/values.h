/* The integers of a mode's schema as people write and read them: ids and names for indexes, labels
 * for entities, metres and degrees for places and angles. */
#pragma once

#include "server/content/format.h"
#include "server/sim/labels.h"

/* A word, a number or a range. In a map, the key of its node names the field. */
typedef struct {
    rp_node *node; /* NULL if it was left out */
    bool is_number;
    double min, max;
} rp_wanted;

typedef RP_SLICE(rp_wanted) rp_values;

extern const rp_form rp_form_wanted, rp_form_values;
#define RP_WANTED .form = &rp_form_wanted
#define RP_VALUES .form = &rp_form_values

static inline const char *rp_wanted_key(const rp_wanted *wanted)
{
    return wanted->node->key->text;
}

/* -1 if the kind has no such field. */
int rp_field_index(const rp_kind *kind, const char *name);

/* Reports each value that fits no field of its name in any of these kinds. */
void rp_values_check(rp_loader *loader, const rp_values *values, const char *subject,
                     const rp_kind *kinds, size_t kind_count);
/* The same for a set-up, a loadout or a choice, which takes no ranges. */
void rp_picks_check(rp_loader *loader, const rp_values *values, const rp_kind *kind);
/* Of values that have passed that check. An unknown label leaves its field unpicked. */
rp_picks rp_picks_of(const rp_values *values, const rp_kind *kind, const rp_catalog *catalog,
                     const rp_labels *labels);

typedef struct {
    enum { RP_SHOWN_NONE, RP_SHOWN_TRUTH, RP_SHOWN_WORD, RP_SHOWN_WHOLE, RP_SHOWN_MEASURE } sort;
    const char *word; /* NULL for a number */
    double number;
} rp_shown;

rp_shown rp_show(const rp_labels *labels, const rp_field *field, int32_t value);
bool rp_wanted_accepts(const rp_wanted *wanted, rp_shown shown);
bool rp_wanted_spans(const rp_wanted *wanted, double number);

void rp_shown_print(rp_buffer *out, rp_shown shown);
void rp_wanted_print(rp_buffer *out, const rp_wanted *wanted);
/* Its kind, and "name=value" for each field that has one. */
void rp_event_print(rp_buffer *out, const rp_labels *labels, const rp_event *event);

static inline bool rp_field_is(const rp_field *field, const char *type)
{
    return strcmp(field->type, type) == 0;
}
