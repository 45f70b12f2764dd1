/* The battle's tables. Chances and multipliers are percent. */
#pragma once

#include "server/game/common/damage.h"
#include "server/game/common/mode.h"

enum {
    RP_PARTY_FIGHTERS_MAX = 6,
    RP_PARTY_ITEMS_MAX = 16,
    RP_FIGHTER_SKILLS_MAX = 16,
    RP_FIGHTER_TACTICS_MAX = 32,
    RP_STATUSES_MAX = 64,
    RP_STATUS_TURNS_MAX = 200,
    RP_HITS_MAX = 16,
    RP_FORECAST_MAX = 16,
    RP_ATTRIBUTE_MAX = 99999,
    RP_TEMPO_MAX = 100000,
    RP_RANK_MAX = 100,
    RP_BATTLE_TURNS_MAX = 10000,
    RP_BATTLE_UNDOS_MAX = 10000, /* so that a match, and its journal, have a bound */
};

/* One bit for each status of the pack. */
typedef uint64_t rp_status_set;

typedef struct {
    int32_t attack, defence, magic, speed;
    int32_t accuracy, evasion, critical;
} rp_attributes;

typedef enum {
    RP_STATUS_PLAIN, /* it only changes attributes */
    RP_STATUS_STUN,
    RP_STATUS_SLEEP,
    RP_STATUS_SILENCE,
    RP_STATUS_POISON,
    RP_STATUS_REGENERATION,
    RP_STATUS_HASTE,
    RP_STATUS_SLOW,
    RP_STATUS_REFLECT,
} rp_status_effect;

typedef struct {
    rp_entry entry;
    rp_status_effect effect;
    int32_t turns;                     /* 0: until it is cured */
    int32_t hp_percent;                /* of poison and regeneration, each turn */
    const rp_damage_type *damage_type; /* of poison */
    rp_attributes changes;             /* percent of the first four, points of the rest */
} rp_status;

typedef RP_SLICE(const rp_status *) rp_statuses;

static inline rp_status_set rp_status_bit(const rp_status *status)
{
    return (rp_status_set)1 << status->entry.index;
}

/* Passes over NULL, which stands for a faulty status while a pack is being read. */
static inline rp_status_set rp_status_set_of(const rp_statuses *statuses)
{
    rp_status_set set = 0;
    RP_EACH (const rp_status *const, status, statuses)
        if (*status) set |= rp_status_bit(*status);
    return set;
}

typedef enum {
    RP_SKILL_DAMAGES,
    RP_SKILL_HEALS,
    RP_SKILL_REVIVES,
    RP_SKILL_RESTORES_SP,
    RP_SKILL_AFFECTS, /* only gives and cures statuses */
} rp_skill_effect;

typedef enum { RP_WITH_ATTACK, RP_WITH_MAGIC, RP_WITH_NOTHING } rp_skill_scaling;

typedef enum {
    RP_AT_OPPONENT,
    RP_AT_OPPONENTS,
    RP_AT_RANDOM_OPPONENT,
    RP_AT_USER,
    RP_AT_ALLY,
    RP_AT_ALLIES,
    RP_AT_FALLEN_ALLY,
} rp_skill_reach;

typedef struct {
    const rp_status *status;
    int32_t chance;
} rp_affliction;

/* An item is a skill that the party pays for with its stock. */
typedef struct {
    rp_entry entry;
    rp_skill_effect effect;
    rp_skill_reach reach;
    rp_skill_scaling scaling;
    int32_t power, variance;
    const rp_damage_type *damage_type;
    int32_t penetration, accuracy;
    int32_t hits_min, hits_max;
    int32_t sp_cost;
    int32_t rank; /* 0: the rule set's normal one */
    bool is_spell, is_reflectable, can_be_critical;
    RP_SLICE(rp_affliction) gives;
    rp_statuses cures;
    rp_status_set given, cured;
} rp_skill;

static inline bool rp_skill_is_hostile(const rp_skill *skill)
{
    return skill->reach <= RP_AT_RANDOM_OPPONENT;
}

static inline bool rp_skill_takes_target(const rp_skill *skill)
{
    return skill->reach == RP_AT_OPPONENT || skill->reach == RP_AT_ALLY ||
           skill->reach == RP_AT_FALLEN_ALLY;
}

typedef enum {
    RP_ACTION_ATTACK,
    RP_ACTION_SKILL,
    RP_ACTION_ITEM,
    RP_ACTION_GUARD,
    RP_ACTION_FLEE,
    RP_ACTION_KINDS
} rp_action_kind;

typedef enum { RP_PREY_ANY, RP_PREY_WEAKEST, RP_PREY_STRONGEST } rp_prey;

/* One thing that the AI may do. A condition of 0 always holds. */
typedef struct {
    rp_action_kind action;
    const rp_skill *skill, *item;
    int32_t weight;
    rp_prey prey;
    int32_t hp_below, hp_above, target_hp_below, every;
    rp_statuses unless, unless_target;
    rp_status_set barred_by, target_barred_by;
} rp_tactic;

typedef struct {
    rp_entry entry;
    int32_t hp, sp;
    rp_attributes attributes;
    rp_resistances resistances;
    rp_statuses immunities, statuses;
    rp_status_set immune_to;
    const rp_skill *basic_attack;
    RP_SLICE(const rp_skill *) skills;
    RP_SLICE(rp_tactic) tactics;
    int32_t bounty;
    const rp_drop_table *drops; /* or NULL */
} rp_fighter_type;

typedef struct {
    const rp_skill *item;
    int32_t count;
} rp_stock;

typedef struct {
    rp_entry entry;
    RP_SLICE(const rp_fighter_type *) fighters;
    RP_SLICE(rp_stock) items;
} rp_party;

typedef RP_SLICE(const rp_party *) rp_parties;

typedef struct {
    rp_rules base;
    rp_parties parties;
    rp_parties enemies;                         /* none: the opponent is another player */
    RP_SLICE(const rp_fighter_type *) reserves; /* one for each that its triggers may spawn */
    bool is_practice;
    int32_t turn_ticks, absences_max, turns_max;
    bool attacks_when_absent;
    int32_t tempo, normal_rank, guard_rank, forecast_length;
    int32_t critical_percent, guard_percent, heal_divisor;
    int32_t flee_chance; /* 0: there is no fleeing */
} rp_battle_rules;

extern const rp_mode rp_battle_mode;
