/* Triggers as a pack declares them: when something happens, if a condition holds, do this. */
#pragma once

#include "server/game/common/character.h"

enum {
    RP_TRIGGERS_MAX = 256, /* in a rule set, and in a level */
    RP_VARIABLES_MAX = 256,
    RP_VARIABLE_MAX = 1000000000, /* either way from 0 */
};

typedef struct {
    rp_entry entry;
    int32_t start;
    bool is_shown;
} rp_variable;

typedef enum {
    RP_WHEN_START,
    RP_WHEN_ENTER,
    RP_WHEN_DEATH,
    RP_WHEN_HEALTH,
    RP_WHEN_CLEARED,
    RP_WHEN_PRESS,
    RP_WHEN_RELEASE,
    RP_WHEN_PICKUP,
    RP_WHEN_TIMER,
    RP_WHEN_CHANGE,
    RP_WHEN_WIN,
    RP_OCCASIONS
} rp_occasion;

typedef enum { RP_WHO_ANYONE, RP_WHO_PLAYERS, RP_WHO_OTHERS } rp_who;

typedef enum {
    /* The mode carries these out... */
    RP_DO_SPAWN,
    RP_DO_OPEN,
    RP_DO_CLOSE,
    RP_DO_DAMAGE,
    RP_DO_HEAL,
    RP_DO_WIN,
    RP_DO_LOSE,
    /* ...and the script these. Only the first two can change how the match goes. */
    RP_DO_SET,
    RP_DO_ADD,
    RP_DO_GIVE,
    RP_DO_ROLL,
    RP_DO_EMIT,
    RP_VERBS
} rp_verb;

typedef enum { RP_TO_WHOEVER, RP_TO_SUBJECT, RP_TO_KILLER, RP_TO_PLAYERS, RP_TO_ENEMIES } rp_to;

/* What a mode makes of the name of a zone, a door, a switch or a pickup is its own affair. */
enum { RP_ANYTHING = -1 };

typedef struct {
    rp_verb verb;
    const rp_entry *entry; /* the kind to spawn, the drop table, or the signal */
    int32_t thing;         /* where to spawn, or the door */
    int32_t amount;        /* how many to spawn, or how much damage or healing */
    rp_amounts amounts;    /* of variables or goods */
    rp_to to;
} rp_effect;

typedef struct {
    const rp_variable *variable;
    int32_t least, most;
} rp_comparison;

typedef struct {
    rp_occasion occasion;
    rp_who who;
    const rp_entry *kind; /* of the subject; NULL for any */
    /* The zone, switch, pickup, variable or wave; the percent of health; or a timer's length. */
    int32_t thing;
    bool is_once;
    RP_SLICE(rp_comparison) comparisons;
    /* Of one player's character. */
    const rp_requirement *has; /* or NULL */
    rp_amounts lacks, costs;
    RP_SLICE(rp_effect) effects;
} rp_trigger;

typedef RP_SLICE(rp_trigger) rp_triggers;

static inline bool rp_trigger_asks_character(const rp_trigger *trigger)
{
    return trigger->has || trigger->lacks.count > 0 || trigger->costs.count > 0;
}

/* Whether it does more than hand out goods and tell clients. */
static inline bool rp_trigger_shapes_play(const rp_trigger *trigger)
{
    RP_EACH (const rp_effect, effect, &trigger->effects)
        if (effect->verb < RP_DO_GIVE) return true;
    return false;
}

bool rp_triggers_do(const rp_triggers *triggers, rp_verb verb);

/* A body, a fighter or a piece. */
typedef struct {
    int32_t id;   /* of its entity; 0 if this stands for all that a seat has, or for nobody */
    int32_t seat; /* of its player, or RP_NO_SEAT */
    const rp_entry *kind;
} rp_actor;

/* Those whom an effect is for. */
typedef struct {
    enum { RP_REACH_ONE, RP_REACH_PLAYERS, RP_REACH_ENEMIES } extent;
    rp_actor one;
} rp_reach;
