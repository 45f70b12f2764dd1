/* A rat remembers nothing: it takes a step along a shortest path to the nearest hunter. */
#include "server/game/puzzle/board.h"

static void act(rp_puzzle *puzzle, rp_puzzle_piece *rat)
{
    const rp_puzzle_cells *nearer = rp_puzzle_scent_nearer(puzzle, rat->state.cell);
    for (rp_puzzle_direction way = 0; nearer && way < RP_PUZZLE_DIRECTIONS; way++)
        if (rp_puzzle_cells_have(nearer, rp_puzzle_beside(puzzle, rat, way)) &&
            rp_puzzle_monster_advance(puzzle, rat, way))
            return;
}

const rp_puzzle_behaviour rp_puzzle_rat = {
    RP_PUZZLE_MONSTER,
    .is_underfoot = true,
    .can_be_summoned = true,
    .act = act,
};
