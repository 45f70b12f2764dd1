/* Doors, and the keys and switches that open them. */
#include "server/game/puzzle/triggers.h"

enum { IS_HELD };    /* a key's memory */
enum { IS_PRESSED }; /* a switch's */
enum { IS_PROPPED }; /* a door's: a trigger holds it open */

static void key_react(rp_puzzle *puzzle, rp_puzzle_piece *key)
{
    const rp_puzzle_piece *hunter = rp_puzzle_hunter_on(puzzle, key->state.cell);
    if (!hunter) return;
    rp_puzzle_remove(puzzle, key);
    rp_puzzle_change(puzzle, key)->memory[IS_HELD] = true;
    RP_EMIT(&puzzle->match, RP_PUZZLE_EVENT_TAKE, key->id, hunter->id);
    rp_script_note_pickup(&puzzle->match, rp_puzzle_actor(hunter), &key->kind->entry,
                          key->kind->drops);
}

static void key_describe(const rp_puzzle_piece *key, rp_puzzle_look *look)
{
    if (key->state.memory[IS_HELD]) look->status = RP_PUZZLE_STATUS_HELD;
}

const rp_puzzle_behaviour rp_puzzle_key = {
    .is_fixture = true,
    .begin = rp_puzzle_begin_flat,
    .react = key_react,
    .describe = key_describe,
    .limit_memory = rp_puzzle_limit_to_flag,
};

/* Asks the board and not the switch's memory, so that the order of reactions plays no part. */
static bool is_weighed_down(const rp_puzzle *puzzle, const rp_puzzle_piece *plate)
{
    const rp_puzzle_piece *weight = puzzle->standing[plate->state.cell];
    return weight && rp_puzzle_presses(weight->kind, plate->kind);
}

static void switch_react(rp_puzzle *puzzle, rp_puzzle_piece *plate)
{
    bool is_pressed = is_weighed_down(puzzle, plate);
    if (is_pressed == plate->state.memory[IS_PRESSED]) return;
    rp_puzzle_change(puzzle, plate)->memory[IS_PRESSED] = is_pressed;
    RP_EMIT(&puzzle->match, is_pressed ? RP_PUZZLE_EVENT_PRESS : RP_PUZZLE_EVENT_RELEASE,
            plate->id);
    rp_script_note(&puzzle->match, is_pressed ? RP_WHEN_PRESS : RP_WHEN_RELEASE,
                   rp_puzzle_actor(is_pressed ? puzzle->standing[plate->state.cell] : NULL),
                   plate->kind->entry.index);
}

static unsigned switch_holds_up(const rp_puzzle *puzzle, const rp_puzzle_piece *plate)
{
    return is_weighed_down(puzzle, plate) ? 0 : RP_PUZZLE_TASK_PRESS;
}

static void switch_describe(const rp_puzzle_piece *plate, rp_puzzle_look *look)
{
    if (plate->state.memory[IS_PRESSED]) look->status = RP_PUZZLE_STATUS_PRESSED;
}

const rp_puzzle_behaviour rp_puzzle_switch = {
    .is_fixture = true,
    .begin = rp_puzzle_begin_flat,
    .react = switch_react,
    .holds_up = switch_holds_up,
    .describe = switch_describe,
    .limit_memory = rp_puzzle_limit_to_flag,
};

static bool has_keyhole(const rp_puzzle_piece *door)
{
    return door->kind->opened_by && door->kind->opened_by->behaviour == RP_PUZZLE_KEY;
}

/* The hunters share their keys. */
static rp_puzzle_piece *held_key_to(const rp_puzzle *puzzle, const rp_puzzle_piece *door)
{
    RP_EACH (rp_puzzle_piece, piece, &puzzle->pieces)
        if (piece->kind == door->kind->opened_by && piece->state.memory[IS_HELD]) return piece;
    return NULL;
}

static const char *door_resist(const rp_puzzle *puzzle, const rp_puzzle_piece *door,
                               rp_puzzle_direction direction)
{
    (void)direction;
    if (!door->kind->opened_by) return "that door is shut";
    if (!has_keyhole(door)) return "that door is shut until its switches are pressed";
    return held_key_to(puzzle, door) ? NULL : "that door is locked, and you have no key to it";
}

static void door_meet(rp_puzzle *puzzle, rp_puzzle_piece *door, rp_puzzle_piece *hunter,
                      rp_puzzle_direction direction)
{
    rp_puzzle_piece *key = held_key_to(puzzle, door);
    rp_puzzle_remove(puzzle, key);
    rp_puzzle_set_flat(puzzle, door, true);
    RP_EMIT(&puzzle->match, RP_PUZZLE_EVENT_UNLOCK, door->id, hunter->id, key->id);
    rp_puzzle_step(puzzle, hunter, direction);
}

static bool are_switches_pressed(const rp_puzzle *puzzle, const rp_puzzle_piece *door)
{
    if (!door->kind->opened_by) return false;
    RP_EACH (const rp_puzzle_piece, piece, &puzzle->pieces)
        if (piece->kind == door->kind->opened_by && !is_weighed_down(puzzle, piece)) return false;
    return true;
}

static void door_react(rp_puzzle *puzzle, rp_puzzle_piece *door)
{
    if (has_keyhole(door)) return;
    const rp_puzzle_piece *in_doorway = puzzle->standing[door->state.cell];
    bool is_open = door->state.memory[IS_PROPPED] || (in_doorway && in_doorway != door) ||
                   are_switches_pressed(puzzle, door);
    if (is_open == door->state.is_flat) return;
    rp_puzzle_set_flat(puzzle, door, is_open);
    RP_EMIT(&puzzle->match, is_open ? RP_PUZZLE_EVENT_OPEN : RP_PUZZLE_EVENT_CLOSE, door->id);
}

static void door_worked(rp_puzzle *puzzle, rp_puzzle_piece *door, bool opens)
{
    rp_puzzle_change(puzzle, door)->memory[IS_PROPPED] = opens;
}

static void door_describe(const rp_puzzle_piece *door, rp_puzzle_look *look)
{
    if (door->state.is_flat) look->status = RP_PUZZLE_STATUS_OPEN;
}

const rp_puzzle_behaviour rp_puzzle_door = {
    .is_fixture = true,
    .react = door_react,
    .resist = door_resist,
    .meet = door_meet,
    .worked = door_worked,
    .describe = door_describe,
    .limit_memory = rp_puzzle_limit_to_flag,
};
