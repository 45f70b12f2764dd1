/* An exit is open while leaving is all that is left to do, and then takes hunters off the board. */
#include "server/game/puzzle/board.h"

enum { IS_OPEN };

static void react(rp_puzzle *puzzle, rp_puzzle_piece *way_out)
{
    bool is_open = (rp_puzzle_tasks_left(puzzle) & ~(unsigned)RP_PUZZLE_TASK_ESCAPE) == 0;
    if (is_open != way_out->state.memory[IS_OPEN]) {
        rp_puzzle_change(puzzle, way_out)->memory[IS_OPEN] = is_open;
        RP_EMIT(&puzzle->match, is_open ? RP_PUZZLE_EVENT_OPEN : RP_PUZZLE_EVENT_CLOSE,
                way_out->id);
    }
    rp_puzzle_piece *hunter = rp_puzzle_hunter_on(puzzle, way_out->state.cell);
    if (!is_open || !hunter) return;
    rp_puzzle_remove(puzzle, hunter);
    RP_EMIT(&puzzle->match, RP_PUZZLE_EVENT_ESCAPE, way_out->id, hunter->id);
}

static void describe(const rp_puzzle_piece *way_out, rp_puzzle_look *look)
{
    if (way_out->state.memory[IS_OPEN]) look->status = RP_PUZZLE_STATUS_OPEN;
}

const rp_puzzle_behaviour rp_puzzle_exit = {
    .is_fixture = true,
    .begin = rp_puzzle_begin_flat,
    .react = react,
    .describe = describe,
    .limit_memory = rp_puzzle_limit_to_flag,
};
