/* A scenario: a match set up by a designer, what its seats do, and what should come of it. */
#pragma once

#include "proto/motion/vector.h"
#include "server/content/folder.h"
#include "server/sim/values.h"

enum { RP_SCENARIO_FORMAT = 1, RP_RUNS_MAX = 1000000 };

/* Wherever there is a `node`, it is the place to which a failure points. */

typedef struct {
    rp_node *node;
    const char *event;
    int32_t kind;
    rp_values with;
    rp_wanted count; /* only in `counts` */
} rp_pattern;

typedef RP_SLICE(rp_pattern) rp_patterns;

typedef struct {
    rp_node *node; /* its key is the entity's label */
    rp_values fields;
} rp_sighting;

typedef struct {
    rp_node *node;
    rp_patterns in_order, exactly, counts;
    RP_SLICE(rp_sighting) view;
    int32_t seen_by;
    const char *ending;
    rp_values outcomes;
} rp_expectation;

/* An arena player's intent. */
typedef struct {
    rp_node *node;
    int32_t walk, pace, face;
    bool hold;
    RP_SLICE(unsigned) press; /* the numbers of the buttons' bits */
    rp_point aim;
} rp_intent;

typedef struct {
    rp_node *node;
    int32_t seat;
    const rp_intent *input; /* or NULL */
    const char *choose;     /* "" if it makes no choice */
    int32_t choice_kind;
    rp_values with;
    const char *refused; /* the code that is expected, or "" */
    bool leaves;
    int32_t wait_ticks;
    const rp_expectation *expect; /* or NULL */
    int32_t times;
} rp_script_step;

typedef struct {
    rp_node *node;
    const char *name;
    bool is_ai;
    rp_values loadout;
    rp_picks picks;
    rp_amounts goods;
    RP_SLICE(const rp_goods *) worn;
} rp_scenario_seat;

typedef struct {
    const char *name;
    int32_t seat;     /* RP_NO_SEAT for an NPC */
    const void *body; /* NULL for the rule set's own */
    rp_point at;
    int32_t facing;
    int32_t health; /* 0: full */
} rp_placement;

typedef struct {
    const char *file;
    int32_t format;
    const char *about;
    const rp_rules *rules;
    rp_values setup;
    rp_picks picks;
    RP_SLICE(rp_scenario_seat) seats;
    RP_SLICE(rp_placement) bodies;
    RP_SLICE(rp_script_step) script;
    int32_t seed, runs, time_limit_ticks;
    const rp_expectation *expect; /* or NULL */
    rp_values win_rates;

    rp_pack *pack;
    rp_pool pool;
} rp_scenario;

/* Reads it against the pack in `pack_folder`, or the starter if that is NULL. On failure `error`
 * has one sentence, and `faults` has the details if the trouble is within the files. */
rp_scenario *rp_scenario_load(const rp_file *file, const char *pack_folder, rp_faults *faults,
                              rp_error *error);
void rp_scenario_free(rp_scenario *scenario);

/* RP_NO_SEAT if none has that name. */
int32_t rp_scenario_seat_named(const rp_scenario *scenario, const char *name);

json_t *rp_scenario_json_schema(void);
