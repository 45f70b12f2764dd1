/* A patroller walks its route: round and round if it is a loop, and otherwise there and back. */
#include "server/game/puzzle/board.h"

/* STEPS counts from the start of the route to where it stands. */
enum { STEPS, IS_RETURNING };

static rp_puzzle_direction heading(const rp_puzzle_piece *patroller)
{
    const int16_t *memory = patroller->state.memory;
    const uint8_t *route = patroller->placement->route.items;
    size_t length = patroller->placement->route.count;
    size_t steps = (size_t)memory[STEPS];
    if (memory[IS_RETURNING]) return rp_puzzle_opposite(route[(steps ? steps : length) - 1]);
    return route[steps == length ? 0 : steps];
}

static void count_step(int16_t *memory, const rp_puzzle_placement *placement)
{
    int length = (int)placement->route.count;
    int steps = memory[STEPS] + (memory[IS_RETURNING] ? -1 : 1);
    if (steps < 0) steps = length - 1;
    if (steps >= length) steps = placement->route_is_loop ? 0 : length;
    memory[STEPS] = (int16_t)steps;
    if (!placement->route_is_loop && (steps == 0 || steps == length))
        memory[IS_RETURNING] = (int16_t)(steps == length);
}

static bool is_at_an_end(const rp_puzzle_piece *patroller)
{
    size_t steps = (size_t)patroller->state.memory[STEPS];
    return !patroller->placement->route_is_loop &&
           (steps == 0 || steps == patroller->placement->route.count);
}

static void act(rp_puzzle *puzzle, rp_puzzle_piece *patroller)
{
    int32_t from = patroller->state.cell;
    if (rp_puzzle_monster_advance(puzzle, patroller, heading(patroller))) {
        if (patroller->state.cell != from)
            count_step(rp_puzzle_change(puzzle, patroller)->memory, patroller->placement);
    } else if (!is_at_an_end(patroller)) {
        rp_puzzle_change(puzzle, patroller)->memory[IS_RETURNING] ^= 1;
        RP_EMIT(&puzzle->match, RP_PUZZLE_EVENT_TURN_ROUND, patroller->id);
    }
}

static void describe(const rp_puzzle_piece *patroller, rp_puzzle_look *look)
{
    look->heading = heading(patroller);
}

static void limit_memory(const rp_puzzle_piece *patroller, int32_t limits[RP_PUZZLE_MEMORY_SLOTS])
{
    limits[STEPS] = (int32_t)patroller->placement->route.count;
    limits[IS_RETURNING] = 1;
}

const rp_puzzle_behaviour rp_puzzle_patroller = {
    RP_PUZZLE_MONSTER,    .is_underfoot = true,         .act = act,
    .describe = describe, .limit_memory = limit_memory,
};
