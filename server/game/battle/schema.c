#include "server/game/battle/schema.h"
#include "server/game/common/script.h"

/* clang-format off */
#define FIGHTER {"fighter", "entity"}
#define TARGET  {"target", "entity"}
#define STATUS  {"status", "statuses"}
#define ACTION  FIGHTER, {"action", "enum", rp_action_names}, {"skill", "skills"}, {"item", "items"}
#define BLOW    {"source", "entity"}, TARGET, {"returned", "bool"}
/* clang-format on */

const char *const rp_battle_ending_names[RP_BATTLE_ENDINGS + 1] = {
    "stopped", "empty", "forfeit", "knockout", "fled", "turn_limit", "trigger"};
const char *const rp_action_names[RP_ACTION_KINDS + 1] = {"attack", "skill", "item", "guard",
                                                          "flee"};
static const char *const outcome_names[] = {"damage", "heal", "revive", "restore_sp",
                                            "status", "miss", NULL};
static const char *const status_end_names[] = {"expired", "cured",  "cancelled",
                                               "woken",   "fallen", NULL};

static const rp_field match_fields[] = {
    [RP_BATTLE_MATCH_TURN] = {"turn", "int"},
    [RP_BATTLE_MATCH_ACTOR] = {"actor", "entity"},
    [RP_BATTLE_MATCH_STAGE] = {"stage", "enum", rp_stage_names},
};

static const rp_field fighter_fields[] = {
    [RP_BATTLE_FIGHTER_HP] = {"hp", "int"},
    [RP_BATTLE_FIGHTER_SP] = {"sp", "int"},
    [RP_BATTLE_FIGHTER_GUARDING] = {"guarding", "bool"},
    [RP_BATTLE_FIGHTER_TYPE] = {"type", "fighters"},
    [RP_BATTLE_FIGHTER_SIDE] = {"side", "int"},
    [RP_BATTLE_FIGHTER_HP_MAX] = {"hp_max", "int"},
    [RP_BATTLE_FIGHTER_SP_MAX] = {"sp_max", "int"},
};

static const rp_field side_fields[] = {
    [RP_BATTLE_SIDE_SCORE] = {"score", "int"},     [RP_BATTLE_SIDE_ABSENCES] = {"absences", "int"},
    [RP_BATTLE_SIDE_SIDE] = {"side", "int"},       [RP_BATTLE_SIDE_SEAT] = {"seat", "int"},
    [RP_BATTLE_SIDE_PARTY] = {"party", "parties"},
};

static const rp_field turn_fields[] = {
    [RP_BATTLE_TURN_FIGHTER] = FIGHTER,
    [RP_BATTLE_TURN_PLACE] = {"place", "int"},
};

static const rp_field status_fields[] = {
    [RP_BATTLE_STATUS_TURNS] = {"turns", "int"},
    [RP_BATTLE_STATUS_FIGHTER] = FIGHTER,
    [RP_BATTLE_STATUS_STATUS] = STATUS,
};

static const rp_field skill_fields[] = {
    [RP_BATTLE_SKILL_AFFORDABLE] = {"affordable", "int"},
    [RP_BATTLE_SKILL_FIGHTER] = FIGHTER,
    [RP_BATTLE_SKILL_SKILL] = {"skill", "skills"},
    [RP_BATTLE_SKILL_LOCKED] = {"locked", "bool"},
};

static const rp_field item_fields[] = {
    [RP_BATTLE_ITEM_COUNT] = {"count", "int"},
    [RP_BATTLE_ITEM_SIDE] = {"side", "int"},
    [RP_BATTLE_ITEM_ITEM] = {"item", "items"},
};

static const rp_kind entities[] = {
    [RP_BATTLE_KIND_MATCH] = {"match", RP_SLICE_OF(match_fields)},
    [RP_BATTLE_KIND_FIGHTER] = {"fighter", RP_SLICE_OF(fighter_fields)},
    [RP_BATTLE_KIND_SIDE] = {"side", RP_SLICE_OF(side_fields)},
    [RP_BATTLE_KIND_TURN] = {"turn", RP_SLICE_OF(turn_fields)},
    [RP_BATTLE_KIND_STATUS] = {"status", RP_SLICE_OF(status_fields)},
    [RP_BATTLE_KIND_SKILL] = {"skill", RP_SLICE_OF(skill_fields)},
    [RP_BATTLE_KIND_ITEM] = {"item", RP_SLICE_OF(item_fields)},
    RP_SCRIPT_ENTITIES,
};

static const rp_field own_fields[] = {
    [RP_BATTLE_OWN_CHOOSING] = {"choosing", "bool"},
    [RP_BATTLE_OWN_UNDOABLE] = {"undoable", "int"},
    [RP_BATTLE_OWN_SIDE] = {"side", "int"},
};

static const rp_kind events[] = {
    [RP_BATTLE_EVENT_TURN] = RP_KIND("turn", FIGHTER, {"turn", "int"}),
    [RP_BATTLE_EVENT_ACTION] = RP_KIND("action", ACTION),
    [RP_BATTLE_EVENT_INHIBITED] = RP_KIND("inhibited", FIGHTER, STATUS),
    [RP_BATTLE_EVENT_CAST] = RP_KIND("cast", ACTION),
    [RP_BATTLE_EVENT_REFLECT] = RP_KIND("reflect", FIGHTER),
    [RP_BATTLE_EVENT_STRIKE] = RP_KIND("strike", BLOW, {"lands", "bool"}),
    [RP_BATTLE_EVENT_RESULT] =
        RP_KIND("result", BLOW, {"outcome", "enum", outcome_names}, {"amount", "int"},
                {"critical", "bool"}, {"hp", "int"}, {"damage_type", "damage_types"},
                {"skill", "skills"}, {"item", "items"}, {"guarded", "bool"}),
    [RP_BATTLE_EVENT_STATUS_ON] = RP_KIND("status_on", FIGHTER, STATUS, {"turns", "int"}),
    [RP_BATTLE_EVENT_STATUS_OFF] =
        RP_KIND("status_off", FIGHTER, STATUS, {"cause", "enum", status_end_names}),
    [RP_BATTLE_EVENT_IMMUNE] = RP_KIND("immune", FIGHTER, STATUS),
    [RP_BATTLE_EVENT_KNOCKOUT] =
        RP_KIND("knockout", FIGHTER, {"source", "entity"}, {"score", "int"}),
    [RP_BATTLE_EVENT_GUARD] = RP_KIND("guard", FIGHTER),
    [RP_BATTLE_EVENT_FLEE] = RP_KIND("flee", FIGHTER, {"escaped", "bool"}),
    [RP_BATTLE_EVENT_POISON] =
        RP_KIND("poison", FIGHTER, STATUS, {"amount", "int"}, {"hp", "int"}, {"source", "entity"}),
    [RP_BATTLE_EVENT_REGENERATE] =
        RP_KIND("regenerate", FIGHTER, STATUS, {"amount", "int"}, {"hp", "int"}),
    [RP_BATTLE_EVENT_TURN_END] = RP_KIND("turn_end", FIGHTER),
    [RP_BATTLE_EVENT_TIMEOUT] = RP_KIND("timeout", {"side", "int"}, {"absences", "int"}),
    [RP_BATTLE_EVENT_UNDO] = RP_KIND("undo", {"turn", "int"}),
    [RP_BATTLE_EVENT_START] = RP_KIND("start", {"players", "int"}),
    [RP_BATTLE_EVENT_END] =
        RP_KIND("end", {"ending", "enum", rp_battle_ending_names}, {"winner", "int"}),
    [RP_BATTLE_EVENT_ARRIVE] = RP_KIND("arrive", FIGHTER, {"type", "fighters"}, {"hp", "int"}),
    RP_SCRIPT_EVENTS,
};

static const rp_kind choices[] = {
    [RP_ACTION_ATTACK] = RP_KIND("attack", TARGET),
    [RP_ACTION_SKILL] = RP_KIND("skill", TARGET, {"skill", "skills"}),
    [RP_ACTION_ITEM] = RP_KIND("item", TARGET, {"item", "items"}),
    [RP_ACTION_GUARD] = {"guard"},
    [RP_ACTION_FLEE] = {"flee"},
    [RP_BATTLE_CHOICE_UNDO] = {"undo"},
    [RP_BATTLE_CHOICE_GIVE_UP] = {"give_up"},
};

const rp_schema rp_battle_schema = {
    .entities = RP_SLICE_OF(entities),
    .events = RP_SLICE_OF(events),
    .own = {"own", RP_SLICE_OF(own_fields)},
    .choices = RP_SLICE_OF(choices),
    .setup = RP_KIND("setup", {"enemies", "parties"}),
    .loadout = RP_KIND("loadout", {"party", "parties"}),
};
