/* What a kind of piece does, as a table of functions. Any of them may be NULL. */
#pragma once

#include "server/game/puzzle/state.h"

/* What a behaviour adds to the view of a piece. */
typedef struct {
    rp_puzzle_status status;
    rp_puzzle_direction heading; /* RP_PUZZLE_DIRECTIONS for none */
    int32_t phase;
} rp_puzzle_look;

struct rp_puzzle_behaviour {
    bool is_fixture; /* it never moves, and may share its cell with something that does */
    bool is_monster;
    bool is_underfoot; /* paths lead through it, since it will soon have moved on */
    bool can_be_summoned;

    /* Adjusts a new piece, which is solid, has full health, and counts down if it can act. */
    void (*begin)(rp_puzzle_piece *piece);
    /* Its countdown has run out, and started again. */
    void (*act)(rp_puzzle *puzzle, rp_puzzle_piece *piece);
    /* A move or a tick is over, in which a fixture's cell or the set of pieces changed. */
    void (*react)(rp_puzzle *puzzle, rp_puzzle_piece *piece);

    /* A hunter steps into it. `resist` gives the reason if that is no move; if it is, `meet`. */
    const char *(*resist)(const rp_puzzle *puzzle, const rp_puzzle_piece *piece,
                          rp_puzzle_direction direction);
    void (*meet)(rp_puzzle *puzzle, rp_puzzle_piece *piece, rp_puzzle_piece *hunter,
                 rp_puzzle_direction direction);
    /* Only called while no countdown is running. */
    void (*light)(rp_puzzle *puzzle, rp_puzzle_piece *piece, const rp_puzzle_piece *hunter);
    /* `seat` gets the credit, and may be RP_NO_SEAT. */
    void (*blasted)(rp_puzzle *puzzle, rp_puzzle_piece *piece, const rp_puzzle_piece *source,
                    int seat);
    /* It was hurt, and lives. */
    void (*wounded)(rp_puzzle *puzzle, rp_puzzle_piece *piece);

    /* A trigger opens it, or shuts it. */
    void (*worked)(rp_puzzle *puzzle, rp_puzzle_piece *piece, bool opens);

    /* The tasks that are not done because of this piece, which is on the board. */
    unsigned (*holds_up)(const rp_puzzle *puzzle, const rp_puzzle_piece *piece);
    void (*describe)(const rp_puzzle_piece *piece, rp_puzzle_look *look);
    /* The most that each slot of its memory may hold. */
    void (*limit_memory)(const rp_puzzle_piece *piece, int32_t limits[RP_PUZZLE_MEMORY_SLOTS]);
};

extern const rp_puzzle_behaviour rp_puzzle_hunter, rp_puzzle_patroller, rp_puzzle_rat,
    rp_puzzle_boss, rp_puzzle_dynamite, rp_puzzle_weak_wall, rp_puzzle_block, rp_puzzle_key,
    rp_puzzle_door, rp_puzzle_switch, rp_puzzle_exit, rp_puzzle_marker;

extern const rp_puzzle_behaviour *const rp_puzzle_behaviours[RP_PUZZLE_BEHAVIOURS];
extern const char *const rp_puzzle_behaviour_names[RP_PUZZLE_BEHAVIOURS + 1];

/* Parts that several behaviours share. */

/* Steps, or attacks a hunter who is in the way. Returns false if something else is. */
bool rp_puzzle_monster_advance(rp_puzzle *puzzle, rp_puzzle_piece *monster,
                               rp_puzzle_direction direction);
void rp_puzzle_monster_meet(rp_puzzle *puzzle, rp_puzzle_piece *monster, rp_puzzle_piece *hunter,
                            rp_puzzle_direction direction);
unsigned rp_puzzle_monster_holds_up(const rp_puzzle *puzzle, const rp_puzzle_piece *monster);

#define RP_PUZZLE_MONSTER                                                                          \
    .is_monster = true, .meet = rp_puzzle_monster_meet, .blasted = rp_puzzle_hurt,                 \
    .holds_up = rp_puzzle_monster_holds_up

const char *rp_puzzle_resist_push(const rp_puzzle *puzzle, const rp_puzzle_piece *piece,
                                  rp_puzzle_direction direction);
void rp_puzzle_be_pushed(rp_puzzle *puzzle, rp_puzzle_piece *piece, rp_puzzle_piece *hunter,
                         rp_puzzle_direction direction);

/* For fixtures that are never in the way, and for those whose first slot is 0 or 1. */
void rp_puzzle_begin_flat(rp_puzzle_piece *piece);
void rp_puzzle_limit_to_flag(const rp_puzzle_piece *piece, int32_t limits[RP_PUZZLE_MEMORY_SLOTS]);
