/* What a body does with its intent in one tick: turning, changing weapon, dodging, attacking and
 * walking. The arena runs this for every body, and a client for its own. */
#pragma once

#include "proto/motion/mover.h"

enum { RP_SLOTS_MAX = 4, RP_FULL_PACE = 100 };

/* An intent is an array of these. */
enum {
    RP_IN_HEADING,
    RP_IN_PACE,
    RP_IN_FACING,
    RP_IN_HELD,
    RP_IN_PRESSED,
    RP_IN_AIMING,
    RP_IN_AIM_X,
    RP_IN_AIM_Y,
    RP_IN_AIM_Z,
    RP_IN_FIELDS
};

/* Bits of RP_IN_PRESSED. Only the attack can also be held. */
enum {
    RP_BUTTON_ATTACK = 1 << 0,
    RP_BUTTON_JUMP = 1 << 1,
    RP_BUTTON_DODGE = 1 << 2,
    RP_BUTTON_SLOT_1 = 1 << 3, /* and the next three for the other slots */
    RP_BUTTONS_ALL = (1 << 7) - 1,
};

typedef enum {
    RP_STATE_FREE,
    RP_STATE_ATTACKING,
    RP_STATE_STUNNED,
    RP_STATE_DODGING,
    RP_STATE_DEAD,
} rp_body_state;

typedef struct {
    int32_t distance, ticks;
    int32_t safe_ticks;     /* from its start */
    int32_t cooldown_ticks; /* from its end */
    int32_t energy_cost;
} rp_dodge;

/* What a weapon asks of its wielder. Zeroed, it is an empty slot. */
typedef struct {
    int32_t attack_ticks, combo_length;
    int32_t energy_cost, health_cost;
} rp_handling;

/* All that acting needs to know of the pack. */
typedef struct {
    int32_t energy, energy_per_second;
    int32_t speed, jump_height;
    const rp_dodge *dodge; /* or NULL */
    rp_handling weapons[RP_SLOTS_MAX];
    bool pays;  /* an NPC does not */
    bool plane; /* as the world's */
} rp_kit;

typedef struct {
    int32_t peak_at;    /* 0 between attacks */
    int32_t ends_at;    /* holds even when the attack is cut short */
    int32_t combo_step; /* of the latest attack; 0 once the combo is broken */
} rp_attack;

/* A body from one spawn to its death. Times are the tick at which something happens. */
typedef struct {
    rp_mover mover;
    int32_t facing;
    int32_t health;
    int32_t energy_sixtieths; /* so that a second's regeneration divides into ticks */
    int32_t slot, wanted_slot;
    rp_attack attack;
    int32_t stunned_until, stun_immune_until, safe_until;
    int32_t dodge_heading, dodge_ends_at, dodge_ready_at;
} rp_life;

/* What began in this tick, and how the body means to move in it. */
typedef struct {
    bool switches, dodges, swings;
    rp_stride stride;
} rp_action;

static inline rp_body_state rp_life_state(const rp_life *life, int32_t now)
{
    if (now < life->stunned_until) return RP_STATE_STUNNED;
    if (life->attack.peak_at) return RP_STATE_ATTACKING;
    return now < life->dodge_ends_at ? RP_STATE_DODGING : RP_STATE_FREE;
}

/* Nobody can pay with the last of their health. */
static inline bool rp_life_can_pay(const rp_life *life, int32_t energy, int32_t health)
{
    return life->energy_sixtieths >= energy * RP_TICK_HZ && life->health > health;
}

/* On a plane, a body faces left or right; asked for neither, it stays as it is. */
void rp_life_face(rp_life *life, int32_t facing, bool plane);

rp_action rp_life_act(rp_life *life, const rp_kit *kit, const int32_t intent[RP_IN_FIELDS],
                      int32_t now);
