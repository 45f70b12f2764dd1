#include "server/game/puzzle/moves.h"

#include "server/game/puzzle/board.h"

static rp_puzzle_direction direction_of(rp_puzzle_move move)
{
    return (rp_puzzle_direction)(move % RP_PUZZLE_DIRECTIONS);
}

rp_puzzle_move rp_puzzle_move_of_letter(char letter)
{
    rp_puzzle_move move = 0;
    while (move < RP_PUZZLE_MOVES && RP_PUZZLE_MOVE_LETTERS[move] != letter) move++;
    return move;
}

rp_choice rp_puzzle_choice_of_move(rp_puzzle_move move)
{
    rp_choice choice = {RP_PUZZLE_CHOICE_WAIT, rp_no_picks};
    if (move == RP_PUZZLE_MOVE_WAIT) return choice;
    choice.kind = move < RP_PUZZLE_MOVE_LIGHT ? RP_PUZZLE_CHOICE_MOVE : RP_PUZZLE_CHOICE_LIGHT;
    choice.picks.fields[0] = (int32_t)direction_of(move);
    return choice;
}

const char *rp_puzzle_move_objection(const rp_puzzle *puzzle, const rp_puzzle_piece *hunter,
                                     rp_puzzle_move move)
{
    if (move == RP_PUZZLE_MOVE_WAIT) return NULL;
    int32_t cell = rp_puzzle_beside(puzzle, hunter, direction_of(move));
    const rp_puzzle_piece *other = puzzle->standing[cell];
    if (move >= RP_PUZZLE_MOVE_LIGHT) {
        if (!other || !other->behaviour->light) return "there is no dynamite there to light";
        return other->state.countdown > 0 ? "that dynamite is lit already" : NULL;
    }
    if (!other) return rp_puzzle_is_floor(puzzle, cell) ? NULL : "a wall is in the way";
    return other->behaviour->resist ? other->behaviour->resist(puzzle, other, direction_of(move))
                                    : NULL;
}

void rp_puzzle_move_make(rp_puzzle *puzzle, rp_puzzle_piece *hunter, rp_puzzle_move move)
{
    rp_puzzle_direction direction = direction_of(move);
    rp_puzzle_piece *other = puzzle->standing[rp_puzzle_beside(puzzle, hunter, direction)];
    if (move == RP_PUZZLE_MOVE_WAIT)
        RP_EMIT(&puzzle->match, RP_PUZZLE_EVENT_WAIT, hunter->id);
    else if (!other)
        rp_puzzle_step(puzzle, hunter, direction);
    else if (move >= RP_PUZZLE_MOVE_LIGHT)
        other->behaviour->light(puzzle, other, hunter);
    else
        other->behaviour->meet(puzzle, other, hunter, direction);
}
