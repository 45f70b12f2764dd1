/* What a hunter can do with a turn. */
#pragma once

#include "server/game/puzzle/state.h"

/* A step or a lighting is its first value plus a direction. */
typedef enum {
    RP_PUZZLE_MOVE_STEP = 0,
    RP_PUZZLE_MOVE_LIGHT = RP_PUZZLE_DIRECTIONS,
    RP_PUZZLE_MOVE_WAIT = 2 * RP_PUZZLE_DIRECTIONS,
    RP_PUZZLE_MOVES,
    RP_PUZZLE_NO_MOVE = RP_PUZZLE_MOVES,
} rp_puzzle_move;

/* Each of those as a letter. */
#define RP_PUZZLE_MOVE_LETTERS RP_PUZZLE_STEP_LETTERS "urdl.-"

/* A prime, and small enough that the difference of two trails fits an update. */
enum { RP_PUZZLE_TRAILS = 1000000007 };

/* By its trail a client can tell whether a match is following a solution, without the rules. */
static inline int32_t rp_puzzle_trail_after(int32_t trail, rp_puzzle_move move)
{
    return (int32_t)(((uint64_t)trail * 48271 + move + 1) % RP_PUZZLE_TRAILS);
}

rp_puzzle_move rp_puzzle_move_of_letter(char letter);
rp_choice rp_puzzle_choice_of_move(rp_puzzle_move move);

/* Why the hunter, who is on the board, cannot make this move; or NULL. */
const char *rp_puzzle_move_objection(const rp_puzzle *puzzle, const rp_puzzle_piece *hunter,
                                     rp_puzzle_move move);
void rp_puzzle_move_make(rp_puzzle *puzzle, rp_puzzle_piece *hunter, rp_puzzle_move move);
