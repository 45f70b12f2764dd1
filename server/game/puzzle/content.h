/* The puzzle's tables: kinds of piece, levels and rule sets. */
#pragma once

#include "server/game/common/damage.h"
#include "server/game/common/mode.h"

enum {
    RP_PUZZLE_HUNTERS_MAX = 4,
    RP_PUZZLE_SIDE_MAX = 48,    /* cells across, and down */
    RP_PUZZLE_PIECES_MAX = 512, /* in a match, the summoned and the dead included */
    RP_PUZZLE_ROUNDS_MAX = 10000,
    RP_PUZZLE_ACTIONS_MAX = 100000,
    RP_PUZZLE_PERIOD_MAX = 999,
    RP_PUZZLE_SIZE_MAX = 8, /* of a piece */
};

extern const rp_mode rp_puzzle_mode;

typedef enum { RP_PUZZLE_NORMAL, RP_PUZZLE_HARD, RP_PUZZLE_DIFFICULTIES } rp_puzzle_difficulty;

/* In the order in which ties are broken. */
typedef enum {
    RP_PUZZLE_UP,
    RP_PUZZLE_RIGHT,
    RP_PUZZLE_DOWN,
    RP_PUZZLE_LEFT,
    RP_PUZZLE_DIRECTIONS
} rp_puzzle_direction;

/* How routes and moves are written. */
#define RP_PUZZLE_STEP_LETTERS "URDL"

static inline rp_puzzle_direction rp_puzzle_opposite(rp_puzzle_direction direction)
{
    return (direction + 2) % RP_PUZZLE_DIRECTIONS;
}

typedef enum {
    RP_PUZZLE_HUNTER,
    RP_PUZZLE_PATROLLER,
    RP_PUZZLE_RAT,
    RP_PUZZLE_BOSS,
    RP_PUZZLE_DYNAMITE,
    RP_PUZZLE_WEAK_WALL,
    RP_PUZZLE_BLOCK,
    RP_PUZZLE_KEY,
    RP_PUZZLE_DOOR,
    RP_PUZZLE_SWITCH,
    RP_PUZZLE_EXIT,
    RP_PUZZLE_MARKER,
    RP_PUZZLE_BEHAVIOURS
} rp_puzzle_behaviour_id;

typedef struct rp_puzzle_kind rp_puzzle_kind;

typedef struct {
    int32_t health, damage, period;
} rp_puzzle_stats;

typedef struct {
    int32_t health_percent; /* it begins at or below this */
    int32_t haste;          /* turns off the period */
    const rp_puzzle_kind *summons;
    int32_t brood_max;
    bool chases;
} rp_puzzle_phase;

typedef enum { RP_PUZZLE_BY_BLOCKS, RP_PUZZLE_BY_ANYTHING } rp_puzzle_presser;

struct rp_puzzle_kind {
    rp_entry entry;
    rp_puzzle_behaviour_id behaviour;
    const char *symbol;
    rp_puzzle_stats stats[RP_PUZZLE_DIFFICULTIES];
    const rp_damage_type *damage_type; /* NULL if it does no damage */
    int32_t penetration;
    rp_resistances resistances;
    int32_t size; /* it covers a square of cells */
    RP_SLICE(rp_puzzle_phase) phases;
    int32_t radius;
    bool is_pushable;
    const rp_puzzle_kind *opened_by; /* NULL for a door that only triggers work */
    rp_puzzle_presser pressed_by;
    const rp_drop_table *drops; /* or NULL */
};

static inline int32_t rp_puzzle_damage(const rp_puzzle_kind *source, const rp_puzzle_kind *target,
                                       rp_puzzle_difficulty difficulty)
{
    if (!source->damage_type) return 0;
    return rp_damage_dealt(source->stats[difficulty].damage, source->damage_type,
                           source->penetration, &target->resistances);
}

static inline bool rp_puzzle_presses(const rp_puzzle_kind *weight, const rp_puzzle_kind *plate)
{
    return plate->pressed_by == RP_PUZZLE_BY_ANYTHING || weight->behaviour == RP_PUZZLE_BLOCK;
}

typedef enum { RP_PUZZLE_VOID, RP_PUZZLE_WALL, RP_PUZZLE_FLOOR } rp_puzzle_tile;

/* Cells are numbered row by row, with a void row above and below and a void column to the right,
 * so that every floor cell has four neighbours. */
typedef struct {
    uint8_t x, y, tile;
    bool has_fixture;
} rp_puzzle_cell;

enum {
    RP_PUZZLE_NOWHERE = 0,
    RP_PUZZLE_CELLS_MAX = (RP_PUZZLE_SIDE_MAX + 1) * (RP_PUZZLE_SIDE_MAX + 2),
};

typedef enum { RP_PUZZLE_ALWAYS, RP_PUZZLE_ONLY_NORMAL, RP_PUZZLE_ONLY_HARD } rp_puzzle_only;

/* One piece of a level. */
typedef struct {
    const rp_puzzle_kind *kind;
    rp_puzzle_only only;
    int32_t countdown; /* the first; 0 leaves it to the behaviour */
    const char *route_text;

    int32_t cell;
    RP_SLICE(uint8_t) route; /* directions */
    bool route_is_loop;
} rp_puzzle_placement;

static inline bool rp_puzzle_is_placed(const rp_puzzle_placement *placement,
                                       rp_puzzle_difficulty difficulty)
{
    return placement->only !=
           (difficulty == RP_PUZZLE_HARD ? RP_PUZZLE_ONLY_NORMAL : RP_PUZZLE_ONLY_HARD);
}

typedef struct {
    const char *symbol;
    rp_puzzle_tile tile;
    RP_SLICE(rp_puzzle_placement) pieces;
} rp_puzzle_symbol;

typedef RP_SLICE(rp_puzzle_symbol) rp_puzzle_legend;

typedef enum {
    RP_PUZZLE_GOAL_EXIT,
    RP_PUZZLE_GOAL_MONSTERS,
    RP_PUZZLE_GOAL_BOTH,
    RP_PUZZLE_GOAL_SWITCHES,
    RP_PUZZLE_GOAL_TRIGGER
} rp_puzzle_goal;

/* What a goal is made of. */
enum {
    RP_PUZZLE_TASK_ESCAPE = 1,
    RP_PUZZLE_TASK_KILL = 2,
    RP_PUZZLE_TASK_PRESS = 4,
    RP_PUZZLE_TASK_TRIGGER = 8
};

typedef struct {
    rp_entry entry;
    rp_puzzle_goal goal;
    int32_t seed;
    int32_t hunters_min;
    const char *drawing;
    rp_puzzle_legend legend;
    rp_triggers triggers;

    /* Compiled from the above. */
    unsigned tasks;
    int32_t hunters_max;
    int32_t width, height, stride;
    int32_t steps[RP_PUZZLE_DIRECTIONS]; /* what each direction adds to a cell's number */
    RP_SLICE(rp_puzzle_cell) cells;
    RP_SLICE(rp_puzzle_placement) placements; /* in reading order */
    size_t pieces_max;
    char version[RP_FEAT_VERSION_SIZE];
} rp_puzzle_level;

static inline int32_t rp_puzzle_cell_at(const rp_puzzle_level *level, int32_t x, int32_t y)
{
    return (y + 1) * level->stride + x;
}

static inline bool rp_puzzle_seats_fit(const rp_puzzle_level *level, int32_t hunters)
{
    return hunters >= level->hunters_min && hunters <= level->hunters_max;
}

typedef struct {
    rp_rules base;
    RP_SLICE(const rp_puzzle_level *) levels;
    bool is_in_order; /* each level leads to the next */
    int32_t turn_ticks, absences_max;
} rp_puzzle_rules;
