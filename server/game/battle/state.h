/* The state of one battle. What undo takes back lies in the fighters' conditions and in the world,
 * each of which keeps its own past. */
#pragma once

#include "server/game/battle/schema.h"
#include "server/game/common/undo.h"

enum {
    RP_BATTLE_SIDES = 2, /* side n belongs to seat n - 1 */
    RP_FIGHTERS_MAX = RP_BATTLE_SIDES * RP_PARTY_FIGHTERS_MAX,
    RP_BATTLE_MATCH_ID = 1,
    RP_FIRST_FIGHTER_ID = 2,
    RP_NO_ACTOR = -1,
    RP_NO_SIDE = 0,
};

/* One bit for each fighter, by index. */
typedef uint32_t rp_fighter_set;

/* What follows from a fighter's type and statuses. */
typedef struct {
    rp_attributes attributes;
    uint32_t effects; /* one bit for each rp_status_effect */
    int32_t delay;
} rp_traits;

typedef struct {
    int32_t hp, sp;
    int64_t counter;
    int32_t turns_taken;
    bool is_guarding;
    bool is_absent;        /* in reserve, with no HP */
    uint32_t shown_skills; /* those that opponents have seen, by slot */
    rp_status_set statuses;
    uint8_t status_turns[RP_STATUSES_MAX];  /* left; 0 if it does not run out */
    uint8_t status_givers[RP_STATUSES_MAX]; /* who is credited with a poisoning */
    rp_traits traits;
} rp_condition;

typedef struct {
    int32_t index, side;
    int32_t lot; /* its place in the order that breaks ties */
    const rp_fighter_type *type;
    rp_condition now; /* change it only through rp_fighter_change */
    rp_past past;
} rp_fighter;

typedef struct {
    rp_random random;
    int32_t turn;
    int32_t actor; /* an index, or RP_NO_ACTOR */
    int32_t stock[RP_BATTLE_SIDES][RP_PARTY_ITEMS_MAX];
    rp_tally tallies[RP_BATTLE_SIDES];
} rp_battle_world;

typedef struct {
    const rp_party *party; /* NULL while its seat is free */
    int64_t account;       /* 0 for the enemies of a rule set */
    bool has_left;
    int32_t absences;           /* in a row */
    struct rp_retinue *retinue; /* which `party` is then a part of; or NULL */
} rp_battle_side;

typedef struct {
    rp_match match;
    const rp_battle_rules *rules;
    const rp_section *statuses; /* the pack's */
    rp_battle_side sides[RP_BATTLE_SIDES];
    rp_fighter fighters[RP_FIGHTERS_MAX];
    int32_t fighter_count;
    rp_battle_world world;
    rp_past world_past;
    /* The player's choices that can be undone. Outside practice it stays 0, and no past is kept. */
    int32_t moves;
    int32_t undos;
    rp_battle_ending ending;
    int32_t winner;

    /* These follow from the rest. */
    rp_status_set pace_statuses;
    rp_fighter_set members[RP_BATTLE_SIDES];
    uint8_t order[RP_FORECAST_MAX]; /* the actor first */

    rp_status_set fresh_statuses; /* given to the actor in this very turn */
    size_t unattended_work;       /* since it last had to wait for a player */
    bool has_enemy_fallen;        /* since its script last heard */
} rp_battle;

/* What a fighter has chosen to do. */
typedef struct {
    rp_action_kind kind;
    const rp_skill *skill; /* NULL for guarding and fleeing */
    int32_t slot;          /* among the fighter's skills or the party's items */
    rp_fighter_set targets;
} rp_action;
