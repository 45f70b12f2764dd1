/* Shortest paths to the hunters. One breadth-first flood, 64 cells to an instruction, serves every
 * chaser in a turn, and spreads only as far as the furthest of them. */
#pragma once

#include "server/game/puzzle/state.h"

void rp_puzzle_scent_init(rp_puzzle_scent *scent, const rp_puzzle_level *level);

static inline size_t rp_puzzle_word_of(int32_t cell)
{
    return (size_t)cell / RP_PUZZLE_WORD_BITS + 1;
}

static inline uint64_t rp_puzzle_bit_of(int32_t cell)
{
    return UINT64_C(1) << (size_t)cell % RP_PUZZLE_WORD_BITS;
}

static inline bool rp_puzzle_cells_have(const rp_puzzle_cells *cells, int32_t cell)
{
    return cells->words[rp_puzzle_word_of(cell)] & rp_puzzle_bit_of(cell);
}

static inline void rp_puzzle_scent_set_open(rp_puzzle_scent *scent, int32_t cell, bool is_open)
{
    if (rp_puzzle_cells_have(&scent->open, cell) == is_open) return;
    scent->open.words[rp_puzzle_word_of(cell)] ^= rp_puzzle_bit_of(cell);
    scent->is_fresh = false;
}

/* The cells among which to look for a neighbour of `cell` that is a step nearer to a hunter; NULL
 * if no path leads to one. */
const rp_puzzle_cells *rp_puzzle_scent_nearer(rp_puzzle *puzzle, int32_t cell);
