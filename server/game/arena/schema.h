/* The arena as clients see it. Clients find fields by name, so order is free to change; the
 * busiest come first, because the first seven cost the least. */
#pragma once

#include "proto/motion/life.h"
#include "proto/view.h"

extern const rp_schema rp_arena_schema;

enum {
    RP_KIND_MATCH,
    RP_KIND_TEAM,
    RP_KIND_PICKUP,
    RP_KIND_BODY,
    RP_KIND_PROJECTILE,
    RP_KIND_DOOR
};

enum {
    RP_MATCH_STAGE,
    RP_MATCH_DEADLINE,
    RP_MATCH_WAVE,
    RP_MATCH_LIVES,
    RP_MATCH_WAVES,
};
enum {
    RP_TEAM_SCORE,
    RP_TEAM_SIDE,
};
enum {
    RP_PICKUP_AVAILABLE,
    RP_PICKUP_TYPE,
    RP_PICKUP_X,
    RP_PICKUP_Y,
    RP_PICKUP_Z,
};
enum { RP_DOOR_OPEN, RP_DOOR_BOX };

enum {
    RP_BODY_X,
    RP_BODY_Z,
    RP_BODY_FACING,
    RP_BODY_STATE,
    RP_BODY_HEALTH,
    RP_BODY_Y,
    RP_BODY_WEAPON,
    RP_BODY_LIFE,
    RP_BODY_SAFE,
    RP_BODY_SCORE,
    RP_BODY_KILLS,
    RP_BODY_DEATHS,
    RP_BODY_TYPE,
    RP_BODY_SIDE,
    RP_BODY_SEAT,
    RP_BODY_HEALTH_MAX,
};
enum {
    RP_PROJECTILE_X,
    RP_PROJECTILE_Y,
    RP_PROJECTILE_Z,
    RP_PROJECTILE_SPEED_X,
    RP_PROJECTILE_SPEED_Y,
    RP_PROJECTILE_SPEED_Z,
    RP_PROJECTILE_LAUNCHED_AT,
    RP_PROJECTILE_WEAPON,
    RP_PROJECTILE_OWNER,
};
enum {
    RP_OWN_X_REST,
    RP_OWN_Z_REST,
    RP_OWN_ENERGY,
    RP_OWN_ENERGY_REST,
    RP_OWN_ATTACK_READY_AT,
    RP_OWN_ATTACK_PEAK_AT,
    RP_OWN_COMBO_STEP,
    RP_OWN_Y_REST,
    RP_OWN_RISE,
    RP_OWN_PUSH_X,
    RP_OWN_PUSH_Z,
    RP_OWN_PUSH_TICKS,
    RP_OWN_STUNNED_UNTIL,
    RP_OWN_DODGE_HEADING,
    RP_OWN_DODGE_ENDS_AT,
    RP_OWN_DODGE_READY_AT,
    RP_OWN_RESPAWN_AT,
    RP_OWN_BODY,
    RP_OWN_SLOT,
    RP_OWN_WANTED_SLOT,
    RP_OWN_WEAPON_1,
};

enum {
    RP_EVENT_SWING,
    RP_EVENT_HIT,
    RP_EVENT_TOUCH,
    RP_EVENT_EVADE,
    RP_EVENT_STUN,
    RP_EVENT_INTERRUPT,
    RP_EVENT_LAUNCH,
    RP_EVENT_IMPACT,
    RP_EVENT_DEATH,
    RP_EVENT_SPAWN,
    RP_EVENT_JUMP,
    RP_EVENT_LAND,
    RP_EVENT_DODGE,
    RP_EVENT_SWITCH,
    RP_EVENT_PICKUP,
    RP_EVENT_WAVE,
    RP_EVENT_START,
    RP_EVENT_END,
};

enum { RP_IMPACT_EXPIRED, RP_IMPACT_WALL, RP_IMPACT_BODY };

typedef enum {
    RP_ENDING_STOPPED, /* also the state of a match that has not ended */
    RP_ENDING_EMPTY,
    RP_ENDING_FORFEIT,
    RP_ENDING_SCORE,
    RP_ENDING_TIME,
    RP_ENDING_GOAL,
    RP_ENDING_DEFEAT,
    RP_ENDINGS
} rp_ending;

extern const char *const rp_ending_names[RP_ENDINGS + 1];
