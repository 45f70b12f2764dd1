#include "server/game/puzzle/turns.h"

#include "server/game/puzzle/board.h"
#include "server/game/puzzle/triggers.h"

static const char no_move = RP_PUZZLE_MOVE_LETTERS[RP_PUZZLE_NO_MOVE];

static size_t letters_in(const rp_puzzle *puzzle, int32_t rounds)
{
    return (size_t)rounds * (size_t)puzzle->match.seat_count;
}

static char *latest_letters(const rp_puzzle *puzzle)
{
    return puzzle->letters.items + letters_in(puzzle, puzzle->round - 1);
}

void rp_puzzle_react(rp_match *match)
{
    rp_puzzle *puzzle = (rp_puzzle *)match;
    while (puzzle->is_stirred) {
        puzzle->is_stirred = false;
        RP_EACH (rp_puzzle_piece, piece, &puzzle->pieces)
            if (piece->behaviour->react && piece->state.cell != RP_PUZZLE_NOWHERE)
                piece->behaviour->react(puzzle, piece);
    }
    if (match->script) rp_puzzle_note_clearing(puzzle);
}

static void let_pieces_react(rp_puzzle *puzzle)
{
    rp_script *script = puzzle->match.script;
    if (!puzzle->is_stirred && !(script && script->notes.count > 0)) return;
    rp_puzzle_react(&puzzle->match);
    if (script) rp_script_run(script);
    rp_puzzle_world *world = &puzzle->world;
    world->is_solved = !world->has_fallen && (world->is_solved || !rp_puzzle_tasks_left(puzzle));
}

void rp_puzzle_turns_init(rp_puzzle *puzzle)
{
    size_t events_before = puzzle->match.events->count;
    rp_puzzle_board_init(puzzle);
    let_pieces_react(puzzle);
    /* A switch that starts under a block has not been pressed by anyone. */
    puzzle->match.events->count = events_before;
}

void rp_puzzle_turns_free(rp_puzzle *puzzle)
{
    rp_puzzle_board_free(puzzle);
    rp_past_free(&puzzle->world_past);
    free(puzzle->letters.items);
}

static bool is_halted(const rp_puzzle *puzzle)
{
    return puzzle->world.is_solved || puzzle->world.has_fallen;
}

int rp_puzzle_seat_to_move(const rp_puzzle *puzzle)
{
    for (int seat = 0; seat < puzzle->match.seat_count && !is_halted(puzzle); seat++)
        if (!(puzzle->world.moved & rp_puzzle_seat_bit(seat)) &&
            rp_puzzle_is_present(puzzle, seat) && rp_puzzle_is_solid(&puzzle->hunters[seat]->state))
            return seat;
    return RP_NO_SEAT;
}

/* Every round changes the world, so it keeps its past here, once and for all. */
static void begin_round(rp_puzzle *puzzle)
{
    puzzle->round++;
    rp_past_keep(&puzzle->world_past, puzzle->round, &puzzle->world, sizeof puzzle->world);
}

static void begin_new_round(rp_puzzle *puzzle)
{
    rp_puzzle_forget_redos(puzzle);
    for (int seat = 0; seat < puzzle->match.seat_count; seat++)
        *RP_LIST_ADD(&puzzle->letters) = no_move;
    begin_round(puzzle);
}

static inline void tick(rp_puzzle *puzzle, rp_puzzle_piece *piece)
{
    int32_t countdown = piece->state.countdown;
    if (countdown == 0) return;
    int32_t next = countdown > 1 ? countdown - 1 : piece->stats.period;
    if (next != countdown) rp_puzzle_change(puzzle, piece)->countdown = (int16_t)next;
    if (countdown == 1) piece->behaviour->act(puzzle, piece);
}

static void retire_departed(rp_puzzle *puzzle)
{
    for (int seat = 0; seat < puzzle->match.seat_count; seat++) {
        rp_puzzle_piece *hunter = puzzle->hunters[seat];
        if (rp_puzzle_is_present(puzzle, seat) || hunter->state.cell == RP_PUZZLE_NOWHERE) continue;
        rp_puzzle_remove(puzzle, hunter);
        RP_EMIT(&puzzle->match, RP_PUZZLE_EVENT_RETIRE, hunter->id);
    }
    let_pieces_react(puzzle);
}

static void end_round(rp_puzzle *puzzle)
{
    puzzle->world.moved = 0;
    retire_departed(puzzle);
    if (is_halted(puzzle)) return;

    RP_EMIT(&puzzle->match, RP_PUZZLE_EVENT_TICK, puzzle->round);
    /* Those summoned in this round, before the tick or in it, lie beyond `end`. */
    const rp_puzzle_piece *end = puzzle->pieces.items + puzzle->pieces.count;
    while (rp_puzzle_is_newcomer(puzzle, end - 1)) end--;
    for (rp_puzzle_piece *piece = puzzle->pieces.items; piece < end; piece++) tick(puzzle, piece);
    if (puzzle->match.script) rp_script_pass_time(puzzle->match.script);
    let_pieces_react(puzzle);
}

static bool is_nobody_left_to_move(const rp_puzzle *puzzle)
{
    return !is_halted(puzzle) && rp_puzzle_seat_to_move(puzzle) == RP_NO_SEAT;
}

static void make_move(rp_puzzle *puzzle, int seat, rp_puzzle_move move)
{
    puzzle->world.moves++;
    puzzle->world.trail = rp_puzzle_trail_after(puzzle->world.trail, move);
    puzzle->world.moved |= rp_puzzle_seat_bit(seat);
    rp_puzzle_move_make(puzzle, puzzle->hunters[seat], move);
    let_pieces_react(puzzle);
    if (is_nobody_left_to_move(puzzle)) end_round(puzzle);
}

void rp_puzzle_play(rp_puzzle *puzzle, int seat, rp_puzzle_move move)
{
    if (!puzzle->world.moved) begin_new_round(puzzle);
    latest_letters(puzzle)[seat] = RP_PUZZLE_MOVE_LETTERS[move];
    make_move(puzzle, seat, move);
}

void rp_puzzle_pass_over_departed(rp_puzzle *puzzle)
{
    if (!is_nobody_left_to_move(puzzle)) return;
    if (!puzzle->world.moved) begin_new_round(puzzle);
    end_round(puzzle);
}

int32_t rp_puzzle_movers(const rp_puzzle *puzzle)
{
    int32_t movers = 0;
    for (int seat = 0; seat < puzzle->match.seat_count; seat++)
        if (latest_letters(puzzle)[seat] != no_move) movers |= rp_puzzle_seat_bit(seat);
    return movers;
}

void rp_puzzle_undo(rp_puzzle *puzzle)
{
    rp_puzzle_pieces_undo(puzzle);
    if (puzzle->match.script) rp_script_undo(puzzle->match.script);
    rp_past_undo(&puzzle->world_past, puzzle->round, &puzzle->world, sizeof puzzle->world);
    puzzle->round--;
}

int32_t rp_puzzle_redos_left(const rp_puzzle *puzzle)
{
    return (int32_t)puzzle->letters.count / puzzle->match.seat_count - puzzle->round;
}

/* The rules are deterministic, so redoing a round is playing it again. Its moves may have come from
 * a saved match, so they are checked like any others. */
void rp_puzzle_redo(rp_puzzle *puzzle)
{
    begin_round(puzzle);
    for (int seat = 0; seat < puzzle->match.seat_count; seat++) {
        rp_puzzle_move move = rp_puzzle_move_of_letter(latest_letters(puzzle)[seat]);
        if (move != RP_PUZZLE_NO_MOVE && seat == rp_puzzle_seat_to_move(puzzle) &&
            !rp_puzzle_move_objection(puzzle, puzzle->hunters[seat], move))
            make_move(puzzle, seat, move);
    }
}

void rp_puzzle_forget_redos(rp_puzzle *puzzle)
{
    puzzle->letters.count = letters_in(puzzle, puzzle->round);
}

rp_bytes rp_puzzle_moves_played(const rp_puzzle *puzzle)
{
    return (rp_bytes){(const uint8_t *)puzzle->letters.items, letters_in(puzzle, puzzle->round)};
}
