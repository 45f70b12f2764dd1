#include "server/game/puzzle/board.h"

const rp_puzzle_behaviour *const rp_puzzle_behaviours[RP_PUZZLE_BEHAVIOURS] = {
    [RP_PUZZLE_HUNTER] = &rp_puzzle_hunter,     [RP_PUZZLE_PATROLLER] = &rp_puzzle_patroller,
    [RP_PUZZLE_RAT] = &rp_puzzle_rat,           [RP_PUZZLE_BOSS] = &rp_puzzle_boss,
    [RP_PUZZLE_DYNAMITE] = &rp_puzzle_dynamite, [RP_PUZZLE_WEAK_WALL] = &rp_puzzle_weak_wall,
    [RP_PUZZLE_BLOCK] = &rp_puzzle_block,       [RP_PUZZLE_KEY] = &rp_puzzle_key,
    [RP_PUZZLE_DOOR] = &rp_puzzle_door,         [RP_PUZZLE_SWITCH] = &rp_puzzle_switch,
    [RP_PUZZLE_EXIT] = &rp_puzzle_exit,         [RP_PUZZLE_MARKER] = &rp_puzzle_marker,
};

const char *const rp_puzzle_behaviour_names[RP_PUZZLE_BEHAVIOURS + 1] = {
    [RP_PUZZLE_HUNTER] = "hunter",     [RP_PUZZLE_PATROLLER] = "patroller",
    [RP_PUZZLE_RAT] = "rat",           [RP_PUZZLE_BOSS] = "boss",
    [RP_PUZZLE_DYNAMITE] = "dynamite", [RP_PUZZLE_WEAK_WALL] = "weak_wall",
    [RP_PUZZLE_BLOCK] = "block",       [RP_PUZZLE_KEY] = "key",
    [RP_PUZZLE_DOOR] = "door",         [RP_PUZZLE_SWITCH] = "switch",
    [RP_PUZZLE_EXIT] = "exit",         [RP_PUZZLE_MARKER] = "marker",
};

bool rp_puzzle_monster_advance(rp_puzzle *puzzle, rp_puzzle_piece *monster,
                               rp_puzzle_direction direction)
{
    int32_t cell = rp_puzzle_beside(puzzle, monster, direction);
    if (rp_puzzle_is_free(puzzle, cell)) {
        rp_puzzle_step(puzzle, monster, direction);
        return true;
    }
    rp_puzzle_piece *hunter = rp_puzzle_hunter_on(puzzle, cell);
    if (hunter) rp_puzzle_hurt(puzzle, hunter, monster, RP_NO_SEAT);
    return hunter != NULL;
}

void rp_puzzle_monster_meet(rp_puzzle *puzzle, rp_puzzle_piece *monster, rp_puzzle_piece *hunter,
                            rp_puzzle_direction direction)
{
    (void)direction;
    rp_puzzle_hurt(puzzle, monster, hunter, hunter->seat);
}

unsigned rp_puzzle_monster_holds_up(const rp_puzzle *puzzle, const rp_puzzle_piece *monster)
{
    (void)puzzle, (void)monster;
    return RP_PUZZLE_TASK_KILL;
}

const char *rp_puzzle_resist_push(const rp_puzzle *puzzle, const rp_puzzle_piece *piece,
                                  rp_puzzle_direction direction)
{
    if (rp_puzzle_is_free(puzzle, rp_puzzle_beside(puzzle, piece, direction))) return NULL;
    return "there is no room to push that";
}

void rp_puzzle_be_pushed(rp_puzzle *puzzle, rp_puzzle_piece *piece, rp_puzzle_piece *hunter,
                         rp_puzzle_direction direction)
{
    RP_EMIT(&puzzle->match, RP_PUZZLE_EVENT_PUSH, piece->id, hunter->id, (int32_t)direction);
    rp_puzzle_step(puzzle, piece, direction);
    rp_puzzle_step(puzzle, hunter, direction);
}

void rp_puzzle_begin_flat(rp_puzzle_piece *piece)
{
    piece->state.is_flat = true;
}

void rp_puzzle_limit_to_flag(const rp_puzzle_piece *piece, int32_t limits[RP_PUZZLE_MEMORY_SLOTS])
{
    (void)piece;
    limits[0] = 1;
}
