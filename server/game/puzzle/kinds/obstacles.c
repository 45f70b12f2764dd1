/* Blocks, which hunters push, and weak walls, which blasts break. */
#include "server/game/puzzle/board.h"

const rp_puzzle_behaviour rp_puzzle_block = {
    .can_be_summoned = true,
    .resist = rp_puzzle_resist_push,
    .meet = rp_puzzle_be_pushed,
};

static const char *resist(const rp_puzzle *puzzle, const rp_puzzle_piece *wall,
                          rp_puzzle_direction direction)
{
    (void)puzzle, (void)wall, (void)direction;
    return "a weak wall is in the way, and only a blast breaks it";
}

static void crumble(rp_puzzle *puzzle, rp_puzzle_piece *wall, const rp_puzzle_piece *source,
                    int seat)
{
    (void)source, (void)seat;
    rp_puzzle_crumble(puzzle, wall);
}

const rp_puzzle_behaviour rp_puzzle_weak_wall = {.resist = resist, .blasted = crumble};
