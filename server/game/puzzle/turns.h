/* The turn manager. A round is a move by each hunter and then one tick of the world, and is what
 * undo takes back. It tells pieces to tick, react and undo, and knows nothing of their kinds. */
#pragma once

#include "server/game/puzzle/moves.h"

/* Sets up the level's first position. */
void rp_puzzle_turns_init(rp_puzzle *puzzle);
void rp_puzzle_turns_free(rp_puzzle *puzzle);

/* Lets fixtures answer whatever has stirred, until all is still. */
void rp_puzzle_react(rp_match *match);

/* RP_NO_SEAT once the level is solved, or while it is lost. */
int rp_puzzle_seat_to_move(const rp_puzzle *puzzle);

/* Makes a legal move for the seat whose turn it is. */
void rp_puzzle_play(rp_puzzle *puzzle, int seat, rp_puzzle_move move);
/* Ends the round if only hunters who have departed are left to move in it. */
void rp_puzzle_pass_over_departed(rp_puzzle *puzzle);

/* The seats that moved in the latest round, which must exist. */
int32_t rp_puzzle_movers(const rp_puzzle *puzzle);
/* Takes that round back. */
void rp_puzzle_undo(rp_puzzle *puzzle);

int32_t rp_puzzle_redos_left(const rp_puzzle *puzzle);
void rp_puzzle_redo(rp_puzzle *puzzle);
void rp_puzzle_forget_redos(rp_puzzle *puzzle);

/* The moves that led to this position, as letters. */
rp_bytes rp_puzzle_moves_played(const rp_puzzle *puzzle);
