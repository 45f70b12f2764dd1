/* What the files that declare the scenario format share. */
#pragma once

#include "server/content/loader.h"
#include "server/sim/scenario.h"

typedef struct {
    rp_loader loader;
    rp_scenario *scenario;
} rp_scenario_loader;

/* Keys are read in the order of their table, so the rule set and the seats are known to all that
 * follows them. */
static inline const rp_scenario *rp_scenario_being_read(const rp_loader *loader)
{
    return ((const rp_scenario_loader *)loader)->scenario;
}

/* NULL if the rule set is faulty. */
static inline const rp_mode *rp_mode_being_read(const rp_loader *loader)
{
    const rp_rules *rules = rp_scenario_being_read(loader)->rules;
    return rules ? rules->mode : NULL;
}

enum { RP_LABEL_BYTES_MAX = 64, RP_ITEMS_MAX = 10000 };

/* scenario.c. A seat's number, written as its name; by default the first. */
extern const rp_form rp_form_seat;
#define RP_SEAT .form = &rp_form_seat
/* Reports an unknown name. */
int32_t rp_seat_resolve(rp_loader *loader, rp_node *name);

/* script.c. The kinds of one mode's events, or of its choices. */
typedef RP_SLICE(rp_kind) rp_kinds;
typedef rp_kinds rp_kinds_of(const rp_schema *schema);
/* The number of the kind that a node names, or -1 after a fault. */
int32_t rp_kind_resolve(rp_loader *loader, rp_node *name, rp_kinds_of *kinds_of);
/* The names that any mode has. */
json_t *rp_kinds_describe(rp_kinds_of *kinds_of);

extern const rp_record rp_step_record;                        /* script.c */
extern const rp_record rp_expectation_record;                 /* expectation.c */
extern const rp_record rp_placement_record, rp_intent_record; /* arena.c */
