#include "server/game/arena/schema.h"

#include "proto/motion/angle.h"
#include "server/game/common/mode.h"
#include "server/game/common/script.h"

/* clang-format off */
#define POSITION {"x", "grid"}, {"y", "grid"}, {"z", "grid"}
#define BODY     {"body", "entity"}
#define WEAPON   {"weapon", "weapons"}
#define CONTACT  {"attacker", "entity"}, {"target", "entity"}, WEAPON, POSITION
/* clang-format on */

const char *const rp_ending_names[RP_ENDINGS + 1] = {"stopped", "empty", "forfeit", "score",
                                                     "time",    "goal",  "defeat"};
static const char *const state_names[] = {"free", "attacking", "stunned", "dodging", "dead", NULL};
static const char *const impact_names[] = {"expired", "wall", "body", NULL};

static const rp_field match_fields[] = {
    [RP_MATCH_STAGE] = {"stage", "enum", rp_stage_names},
    [RP_MATCH_DEADLINE] = {"deadline", "tick"},
    [RP_MATCH_WAVE] = {"wave", "int"},
    [RP_MATCH_LIVES] = {"lives", "int"},
    [RP_MATCH_WAVES] = {"waves", "int"},
};

static const rp_field team_fields[] = {
    [RP_TEAM_SCORE] = {"score", "int"},
    [RP_TEAM_SIDE] = {"side", "int"},
};

static const rp_field pickup_fields[] = {
    [RP_PICKUP_AVAILABLE] = {"available", "bool"},
    [RP_PICKUP_TYPE] = {"type", "pickups"},
    [RP_PICKUP_X] = POSITION,
};

static const rp_field body_fields[] = {
    [RP_BODY_X] = {"x", "grid"},
    [RP_BODY_Z] = {"z", "grid"},
    [RP_BODY_FACING] = {"facing", "angle"},
    [RP_BODY_STATE] = {"state", "enum", state_names},
    [RP_BODY_HEALTH] = {"health", "int"},
    [RP_BODY_Y] = {"y", "grid"},
    [RP_BODY_WEAPON] = {"weapon", "weapons"},
    [RP_BODY_LIFE] = {"life", "int"},
    [RP_BODY_SAFE] = {"safe", "bool"},
    [RP_BODY_SCORE] = {"score", "int"},
    [RP_BODY_KILLS] = {"kills", "int"},
    [RP_BODY_DEATHS] = {"deaths", "int"},
    [RP_BODY_TYPE] = {"type", "bodies"},
    [RP_BODY_SIDE] = {"side", "int"},
    [RP_BODY_SEAT] = {"seat", "int"},
    [RP_BODY_HEALTH_MAX] = {"health_max", "int"},
};

static const rp_field projectile_fields[] = {
    [RP_PROJECTILE_X] = POSITION,
    [RP_PROJECTILE_SPEED_X] = {"speed_x", "units"},
    [RP_PROJECTILE_SPEED_Y] = {"speed_y", "units"},
    [RP_PROJECTILE_SPEED_Z] = {"speed_z", "units"},
    [RP_PROJECTILE_LAUNCHED_AT] = {"launched_at", "tick"},
    [RP_PROJECTILE_WEAPON] = {"weapon", "weapons"},
    [RP_PROJECTILE_OWNER] = {"owner", "entity"},
};

static const rp_kind entities[] = {
    [RP_KIND_MATCH] = {"match", RP_SLICE_OF(match_fields)},
    [RP_KIND_TEAM] = {"team", RP_SLICE_OF(team_fields)},
    [RP_KIND_PICKUP] = {"pickup", RP_SLICE_OF(pickup_fields)},
    [RP_KIND_BODY] = {"body", RP_SLICE_OF(body_fields)},
    [RP_KIND_PROJECTILE] = {"projectile", RP_SLICE_OF(projectile_fields)},
    [RP_KIND_DOOR] = RP_KIND("door", {"open", "bool"}, {"box", "int"}),
    RP_SCRIPT_ENTITIES,
};

static const rp_field own_fields[] = {
    [RP_OWN_X_REST] = {"x_rest", "units"},
    [RP_OWN_Z_REST] = {"z_rest", "units"},
    [RP_OWN_ENERGY] = {"energy", "int"},
    [RP_OWN_ENERGY_REST] = {"energy_rest", "int"},
    [RP_OWN_ATTACK_READY_AT] = {"attack_ready_at", "tick"},
    [RP_OWN_ATTACK_PEAK_AT] = {"attack_peak_at", "tick"},
    [RP_OWN_COMBO_STEP] = {"combo_step", "int"},
    [RP_OWN_Y_REST] = {"y_rest", "units"},
    [RP_OWN_RISE] = {"rise", "units"},
    [RP_OWN_PUSH_X] = {"push_x", "units"},
    [RP_OWN_PUSH_Z] = {"push_z", "units"},
    [RP_OWN_PUSH_TICKS] = {"push_ticks", "int"},
    [RP_OWN_STUNNED_UNTIL] = {"stunned_until", "tick"},
    [RP_OWN_DODGE_HEADING] = {"dodge_heading", "angle"},
    [RP_OWN_DODGE_ENDS_AT] = {"dodge_ends_at", "tick"},
    [RP_OWN_DODGE_READY_AT] = {"dodge_ready_at", "tick"},
    [RP_OWN_RESPAWN_AT] = {"respawn_at", "tick"},
    [RP_OWN_BODY] = {"body", "entity"},
    [RP_OWN_SLOT] = {"slot", "int"},
    [RP_OWN_WANTED_SLOT] = {"wanted_slot", "int"},
    [RP_OWN_WEAPON_1] = {"weapon_1", "weapons"},
    {"weapon_2", "weapons"},
    {"weapon_3", "weapons"},
    {"weapon_4", "weapons"},
};

static const rp_kind events[] = {
    [RP_EVENT_SWING] = RP_KIND("swing", BODY, WEAPON, {"step", "int"}),
    [RP_EVENT_HIT] = RP_KIND("hit", CONTACT, {"damage", "int"}, {"damage_type", "damage_types"},
                             {"health", "int"}, {"projectile", "entity"}),
    [RP_EVENT_TOUCH] = RP_KIND("touch", CONTACT),
    [RP_EVENT_EVADE] = RP_KIND("evade", CONTACT),
    [RP_EVENT_STUN] = RP_KIND("stun", BODY, {"ticks", "int"}),
    [RP_EVENT_INTERRUPT] = RP_KIND("interrupt", BODY, WEAPON),
    [RP_EVENT_LAUNCH] = RP_KIND("launch", BODY, WEAPON, {"projectile", "entity"}),
    [RP_EVENT_IMPACT] =
        RP_KIND("impact", {"projectile", "entity"}, POSITION, {"cause", "enum", impact_names}),
    [RP_EVENT_DEATH] =
        RP_KIND("death", BODY, {"killer", "entity"}, WEAPON, POSITION, {"score", "int"}),
    [RP_EVENT_SPAWN] = RP_KIND("spawn", BODY, POSITION, {"type", "bodies"}),
    [RP_EVENT_JUMP] = RP_KIND("jump", BODY),
    [RP_EVENT_LAND] = RP_KIND("land", BODY),
    [RP_EVENT_DODGE] = RP_KIND("dodge", BODY, {"heading", "angle"}),
    [RP_EVENT_SWITCH] = RP_KIND("switch", BODY, WEAPON),
    [RP_EVENT_PICKUP] =
        RP_KIND("pickup", BODY, {"pickup", "entity"}, {"type", "pickups"}, {"healed", "int"}),
    [RP_EVENT_WAVE] = RP_KIND("wave", {"wave", "int"}),
    [RP_EVENT_START] = RP_KIND("start", {"players", "int"}),
    [RP_EVENT_END] = RP_KIND("end", {"ending", "enum", rp_ending_names}, {"winner", "int"}),
    RP_SCRIPT_EVENTS,
};

enum { AIM_MAX = 2000 * (RP_METRE / RP_GRID_STEP) };

static const rp_input_field input_fields[RP_IN_FIELDS] = {
    [RP_IN_HEADING] = {"heading", 0, RP_TURN - 1, RP_INPUT_KEEP},
    [RP_IN_PACE] = {"pace", 0, RP_FULL_PACE, RP_INPUT_HOLD},
    [RP_IN_FACING] = {"facing", 0, RP_TURN - 1, RP_INPUT_KEEP},
    [RP_IN_HELD] = {"held", 0, RP_BUTTON_ATTACK, RP_INPUT_HOLD},
    [RP_IN_PRESSED] = {"pressed", 0, RP_BUTTONS_ALL, RP_INPUT_PRESS},
    [RP_IN_AIMING] = {"aiming", 0, 1, RP_INPUT_KEEP},
    [RP_IN_AIM_X] = {"aim_x", -AIM_MAX, AIM_MAX, RP_INPUT_KEEP},
    [RP_IN_AIM_Y] = {"aim_y", -AIM_MAX, AIM_MAX, RP_INPUT_KEEP},
    [RP_IN_AIM_Z] = {"aim_z", -AIM_MAX, AIM_MAX, RP_INPUT_KEEP},
};

const rp_schema rp_arena_schema = {
    .entities = RP_SLICE_OF(entities),
    .events = RP_SLICE_OF(events),
    .own = {"own", RP_SLICE_OF(own_fields)},
    .input = RP_SLICE_OF(input_fields),
    .setup = {"setup"},
    .loadout = RP_KIND("loadout", {"weapon", "weapons"}),
};
