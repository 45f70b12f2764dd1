#include "server/game/puzzle/schema.h"

#include "server/game/common/mode.h"
#include "server/game/common/script.h"

/* clang-format off */
#define PIECE     {"piece", "entity"}
#define HUNTER    {"hunter", "entity"}
#define PLACE     {"x", "int"}, {"y", "int"}
#define SEAT      {"seat", "int"}
#define ROUND     {"round", "int"}
#define DIRECTION {"direction", "enum", direction_names}
#define PROPOSAL  {"proposal", "enum", proposal_names}
/* clang-format on */

const char *const rp_puzzle_difficulty_names[] = {"normal", "hard", NULL};
const char *const rp_puzzle_ending_names[RP_PUZZLE_ENDINGS + 1] = {"stopped", "solved",  "gave_up",
                                                                   "empty",   "forfeit", "limit"};
static const char *const direction_names[] = {"up", "right", "down", "left", NULL};
static const char *const heading_names[] = {"up", "right", "down", "left", "none", NULL};
static const char *const tile_names[] = {"void", "wall", "floor", NULL};
static const char *const status_names[] = {"plain", "lit", "pressed", "open", "held", "dead", NULL};
static const char *const proposal_names[] = {"none", "undo", "redo", "restart", NULL};
static const char *const presence_names[] = {"vacant", "present",   "gave_up",
                                             "left",   "forfeited", NULL};

static const rp_field match_fields[] = {
    [RP_PUZZLE_MATCH_MOVES] = {"moves", "int"},
    [RP_PUZZLE_MATCH_TRAIL] = {"trail", "int"},
    [RP_PUZZLE_MATCH_ROUND] = ROUND,
    [RP_PUZZLE_MATCH_TURN] = {"turn", "int"},
    [RP_PUZZLE_MATCH_UNDOS] = {"undos", "int"},
    [RP_PUZZLE_MATCH_REDOS_LEFT] = {"redos_left", "int"},
    [RP_PUZZLE_MATCH_FALLEN] = {"fallen", "bool"},
    [RP_PUZZLE_MATCH_STAGE] = {"stage", "enum", rp_stage_names},
    [RP_PUZZLE_MATCH_PROPOSAL] = PROPOSAL,
    [RP_PUZZLE_MATCH_PROPOSER] = {"proposer", "int"},
    [RP_PUZZLE_MATCH_LEVEL] = {"level", "levels"},
    [RP_PUZZLE_MATCH_DIFFICULTY] = {"difficulty", "enum", rp_puzzle_difficulty_names},
    [RP_PUZZLE_MATCH_HUNTERS] = {"hunters", "int"},
    [RP_PUZZLE_MATCH_WIDTH] = {"width", "int"},
    [RP_PUZZLE_MATCH_HEIGHT] = {"height", "int"},
};

static const rp_field seat_fields[] = {
    [RP_PUZZLE_SEAT_MOVED] = {"moved", "bool"},
    [RP_PUZZLE_SEAT_AWAITED] = {"awaited", "bool"},
    [RP_PUZZLE_SEAT_KILLS] = {"kills", "int"},
    [RP_PUZZLE_SEAT_ABSENCES] = {"absences", "int"},
    [RP_PUZZLE_SEAT_PRESENCE] = {"presence", "enum", presence_names},
    [RP_PUZZLE_SEAT_NUMBER] = SEAT,
    [RP_PUZZLE_SEAT_HUNTER] = HUNTER,
};

static const rp_field terrain_fields[] = {
    [RP_PUZZLE_TERRAIN_X] = PLACE,
    [RP_PUZZLE_TERRAIN_LENGTH] = {"length", "int"},
    [RP_PUZZLE_TERRAIN_TILE] = {"tile", "enum", tile_names},
};

static const rp_field piece_fields[] = {
    [RP_PUZZLE_PIECE_COUNTDOWN] = {"countdown", "int"},
    [RP_PUZZLE_PIECE_X] = PLACE,
    [RP_PUZZLE_PIECE_HEALTH] = {"health", "int"},
    [RP_PUZZLE_PIECE_STATUS] = {"status", "enum", status_names},
    [RP_PUZZLE_PIECE_HEADING] = {"heading", "enum", heading_names},
    [RP_PUZZLE_PIECE_PHASE] = {"phase", "int"},
    [RP_PUZZLE_PIECE_SOLID] = {"solid", "bool"},
    [RP_PUZZLE_PIECE_TYPE] = {"type", "pieces"},
    [RP_PUZZLE_PIECE_SIZE] = {"size", "int"},
    [RP_PUZZLE_PIECE_HEALTH_MAX] = {"health_max", "int"},
    [RP_PUZZLE_PIECE_SEAT] = SEAT,
};

static const rp_kind entities[] = {
    [RP_PUZZLE_ENTITY_MATCH] = {"match", RP_SLICE_OF(match_fields)},
    [RP_PUZZLE_ENTITY_SEAT] = {"seat", RP_SLICE_OF(seat_fields)},
    [RP_PUZZLE_ENTITY_TERRAIN] = {"terrain", RP_SLICE_OF(terrain_fields)},
    [RP_PUZZLE_ENTITY_PIECE] = {"piece", RP_SLICE_OF(piece_fields)},
    RP_SCRIPT_ENTITIES,
};

static const rp_field own_fields[] = {
    [RP_PUZZLE_OWN_STEPS] = {"steps", "int"},
    [RP_PUZZLE_OWN_LIGHTS] = {"lights", "int"},
    [RP_PUZZLE_OWN_CAN_WAIT] = {"can_wait", "bool"},
    [RP_PUZZLE_OWN_CAN_UNDO] = {"can_undo", "bool"},
    [RP_PUZZLE_OWN_CAN_REDO] = {"can_redo", "bool"},
    [RP_PUZZLE_OWN_MUST_VOTE] = {"must_vote", "bool"},
    [RP_PUZZLE_OWN_HUNTER] = HUNTER,
};

static const rp_kind events[] = {
    [RP_PUZZLE_EVENT_STEP] = RP_KIND("step", PIECE, PLACE, DIRECTION),
    [RP_PUZZLE_EVENT_WAIT] = RP_KIND("wait", PIECE),
    [RP_PUZZLE_EVENT_PUSH] = RP_KIND("push", PIECE, HUNTER, DIRECTION),
    [RP_PUZZLE_EVENT_TURN_ROUND] = RP_KIND("turn_round", PIECE),
    [RP_PUZZLE_EVENT_HIT] =
        RP_KIND("hit", {"attacker", "entity"}, {"target", "entity"}, PLACE, {"damage", "int"},
                {"damage_type", "damage_types"}, {"health", "int"}),
    [RP_PUZZLE_EVENT_DEATH] = RP_KIND("death", PIECE, PLACE, {"killer", "entity"}, SEAT),
    [RP_PUZZLE_EVENT_LIGHT] = RP_KIND("light", PIECE, HUNTER, {"countdown", "int"}),
    [RP_PUZZLE_EVENT_BLAST] = RP_KIND("blast", PIECE, PLACE, {"radius", "int"}),
    [RP_PUZZLE_EVENT_CRUMBLE] = RP_KIND("crumble", PIECE, PLACE),
    [RP_PUZZLE_EVENT_SUMMON] =
        RP_KIND("summon", PIECE, PLACE, {"type", "pieces"}, {"summoner", "entity"}),
    [RP_PUZZLE_EVENT_PHASE] = RP_KIND("phase", PIECE, {"phase", "int"}),
    [RP_PUZZLE_EVENT_TAKE] = RP_KIND("take", PIECE, HUNTER),
    [RP_PUZZLE_EVENT_UNLOCK] = RP_KIND("unlock", PIECE, HUNTER, {"key", "entity"}),
    [RP_PUZZLE_EVENT_OPEN] = RP_KIND("open", PIECE),
    [RP_PUZZLE_EVENT_CLOSE] = RP_KIND("close", PIECE),
    [RP_PUZZLE_EVENT_PRESS] = RP_KIND("press", PIECE),
    [RP_PUZZLE_EVENT_RELEASE] = RP_KIND("release", PIECE),
    [RP_PUZZLE_EVENT_ESCAPE] = RP_KIND("escape", PIECE, HUNTER),
    [RP_PUZZLE_EVENT_RETIRE] = RP_KIND("retire", PIECE),
    [RP_PUZZLE_EVENT_TICK] = RP_KIND("tick", ROUND),
    [RP_PUZZLE_EVENT_UNDO] = RP_KIND("undo", ROUND),
    [RP_PUZZLE_EVENT_REDO] = RP_KIND("redo", ROUND),
    [RP_PUZZLE_EVENT_RESTART] = RP_KIND("restart", {"rounds", "int"}),
    [RP_PUZZLE_EVENT_PROPOSE] = RP_KIND("propose", SEAT, PROPOSAL),
    [RP_PUZZLE_EVENT_CONSENT] = RP_KIND("consent", SEAT, PROPOSAL),
    [RP_PUZZLE_EVENT_REFUSE] = RP_KIND("refuse", SEAT, PROPOSAL),
    [RP_PUZZLE_EVENT_LAPSE] = RP_KIND("lapse", SEAT, PROPOSAL),
    [RP_PUZZLE_EVENT_TIMEOUT] = RP_KIND("timeout", SEAT),
    [RP_PUZZLE_EVENT_DEPART] = RP_KIND("depart", SEAT, {"presence", "enum", presence_names}),
    [RP_PUZZLE_EVENT_START] = RP_KIND("start", {"hunters", "int"}),
    [RP_PUZZLE_EVENT_END] = RP_KIND("end", {"ending", "enum", rp_puzzle_ending_names},
                                    {"moves", "int"}, {"undos", "int"}),
    RP_SCRIPT_EVENTS,
};

static const rp_kind choices[] = {
    [RP_PUZZLE_CHOICE_MOVE] = RP_KIND("move", DIRECTION),
    [RP_PUZZLE_CHOICE_WAIT] = {"wait"},
    [RP_PUZZLE_CHOICE_LIGHT] = RP_KIND("light", DIRECTION),
    [RP_PUZZLE_CHOICE_UNDO] = {"undo"},
    [RP_PUZZLE_CHOICE_REDO] = {"redo"},
    [RP_PUZZLE_CHOICE_RESTART] = {"restart"},
    [RP_PUZZLE_CHOICE_GIVE_UP] = {"give_up"},
    [RP_PUZZLE_CHOICE_CONSENT] = {"consent"},
    [RP_PUZZLE_CHOICE_REFUSE] = {"refuse"},
};

static const rp_field setup_fields[] = {
    [RP_PUZZLE_SETUP_LEVEL] = {"level", "levels"},
    [RP_PUZZLE_SETUP_DIFFICULTY] = {"difficulty", "enum", rp_puzzle_difficulty_names},
    [RP_PUZZLE_SETUP_HUNTERS] = {"hunters", "int"},
};

const rp_schema rp_puzzle_schema = {
    .entities = RP_SLICE_OF(entities),
    .events = RP_SLICE_OF(events),
    .own = {"own", RP_SLICE_OF(own_fields)},
    .choices = RP_SLICE_OF(choices),
    .setup = {"setup", RP_SLICE_OF(setup_fields)},
    .loadout = {"loadout"},
};
