/* A player's piece. Its moves are in moves.c. */
#include "server/game/puzzle/board.h"

static const char *resist(const rp_puzzle *puzzle, const rp_puzzle_piece *hunter,
                          rp_puzzle_direction direction)
{
    (void)puzzle, (void)hunter, (void)direction;
    return "another hunter is in the way";
}

static unsigned holds_up(const rp_puzzle *puzzle, const rp_puzzle_piece *hunter)
{
    (void)puzzle, (void)hunter;
    return RP_PUZZLE_TASK_ESCAPE;
}

static void describe(const rp_puzzle_piece *hunter, rp_puzzle_look *look)
{
    if (hunter->state.is_flat) look->status = RP_PUZZLE_STATUS_DEAD;
}

const rp_puzzle_behaviour rp_puzzle_hunter = {
    .resist = resist,
    .blasted = rp_puzzle_hurt,
    .holds_up = holds_up,
    .describe = describe,
};
