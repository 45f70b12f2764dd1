#include "server/game/puzzle/view.h"

#include "server/game/common/script.h"
#include "server/game/puzzle/board.h"
#include "server/game/puzzle/turns.h"
#include "server/game/puzzle/votes.h"

#include <assert.h>

static_assert((int)RP_PUZZLE_PIECES_MAX < RP_PUZZLE_MATCH_ID, "pieces have the lowest ids");

static int seat_to_move(const rp_puzzle *puzzle)
{
    return puzzle->match.stage == RP_STAGE_PLAYING ? rp_puzzle_seat_to_move(puzzle) : RP_NO_SEAT;
}

static void show_piece(const rp_puzzle *puzzle, const rp_puzzle_piece *piece, rp_view *view)
{
    rp_puzzle_look look = {.heading = RP_PUZZLE_DIRECTIONS};
    if (piece->behaviour->describe) piece->behaviour->describe(piece, &look);
    bool is_on_board = piece->state.cell != RP_PUZZLE_NOWHERE;
    if (!is_on_board && look.status != RP_PUZZLE_STATUS_HELD) return;

    int32_t *fields = rp_view_add(view, &rp_puzzle_schema, piece->id, RP_PUZZLE_ENTITY_PIECE);
    fields[RP_PUZZLE_PIECE_COUNTDOWN] = piece->state.countdown;
    fields[RP_PUZZLE_PIECE_X] = is_on_board ? rp_puzzle_place_of(puzzle, piece).x : -1;
    fields[RP_PUZZLE_PIECE_Y] = is_on_board ? rp_puzzle_place_of(puzzle, piece).y : -1;
    fields[RP_PUZZLE_PIECE_HEALTH] = piece->state.health;
    fields[RP_PUZZLE_PIECE_STATUS] = (int32_t)look.status;
    fields[RP_PUZZLE_PIECE_HEADING] = (int32_t)look.heading;
    fields[RP_PUZZLE_PIECE_PHASE] = look.phase;
    fields[RP_PUZZLE_PIECE_SOLID] = rp_puzzle_is_solid(&piece->state);
    fields[RP_PUZZLE_PIECE_TYPE] = piece->kind->entry.index;
    fields[RP_PUZZLE_PIECE_SIZE] = piece->size;
    fields[RP_PUZZLE_PIECE_HEALTH_MAX] = piece->stats.health;
    fields[RP_PUZZLE_PIECE_SEAT] = piece->seat;
}

static void show_match(const rp_puzzle *puzzle, rp_view *view)
{
    const rp_puzzle_vote *vote = &puzzle->vote;
    int32_t *fields =
        rp_view_add(view, &rp_puzzle_schema, RP_PUZZLE_MATCH_ID, RP_PUZZLE_ENTITY_MATCH);
    fields[RP_PUZZLE_MATCH_MOVES] = puzzle->world.moves;
    fields[RP_PUZZLE_MATCH_TRAIL] = puzzle->world.trail;
    fields[RP_PUZZLE_MATCH_ROUND] = puzzle->round;
    fields[RP_PUZZLE_MATCH_TURN] = seat_to_move(puzzle);
    fields[RP_PUZZLE_MATCH_UNDOS] = puzzle->undos;
    fields[RP_PUZZLE_MATCH_REDOS_LEFT] = rp_puzzle_redos_left(puzzle);
    fields[RP_PUZZLE_MATCH_FALLEN] = puzzle->world.has_fallen;
    fields[RP_PUZZLE_MATCH_STAGE] = (int32_t)puzzle->match.stage;
    fields[RP_PUZZLE_MATCH_PROPOSAL] = (int32_t)vote->proposal;
    fields[RP_PUZZLE_MATCH_PROPOSER] = vote->proposal ? vote->proposer : RP_NO_SEAT;
    fields[RP_PUZZLE_MATCH_LEVEL] = puzzle->level->entry.index;
    fields[RP_PUZZLE_MATCH_DIFFICULTY] = (int32_t)puzzle->difficulty;
    fields[RP_PUZZLE_MATCH_HUNTERS] = puzzle->match.seat_count;
    fields[RP_PUZZLE_MATCH_WIDTH] = puzzle->level->width;
    fields[RP_PUZZLE_MATCH_HEIGHT] = puzzle->level->height;
}

static void show_seat(const rp_puzzle *puzzle, int seat, rp_view *view)
{
    int32_t *fields =
        rp_view_add(view, &rp_puzzle_schema, RP_PUZZLE_FIRST_SEAT_ID + seat, RP_PUZZLE_ENTITY_SEAT);
    fields[RP_PUZZLE_SEAT_MOVED] = (puzzle->world.moved & rp_puzzle_seat_bit(seat)) != 0;
    fields[RP_PUZZLE_SEAT_AWAITED] = (puzzle->vote.awaited & rp_puzzle_seat_bit(seat)) != 0;
    fields[RP_PUZZLE_SEAT_KILLS] = puzzle->world.tallies[seat].kills;
    fields[RP_PUZZLE_SEAT_ABSENCES] = puzzle->players[seat].absences;
    fields[RP_PUZZLE_SEAT_PRESENCE] = (int32_t)puzzle->players[seat].presence;
    fields[RP_PUZZLE_SEAT_NUMBER] = seat;
    fields[RP_PUZZLE_SEAT_HUNTER] = puzzle->hunters[seat]->id;
}

/* One entity for each run of like tiles in a row. They never change, so they are sent once. */
static void show_terrain(const rp_puzzle_level *level, rp_view *view)
{
    int32_t id = RP_PUZZLE_FIRST_TERRAIN_ID;
    int32_t *run = NULL;
    RP_EACH (const rp_puzzle_cell, cell, &level->cells) {
        if (cell->tile == RP_PUZZLE_VOID) {
            run = NULL;
            continue;
        }
        if (!run || run[RP_PUZZLE_TERRAIN_TILE] != cell->tile) {
            run = rp_view_add(view, &rp_puzzle_schema, id++, RP_PUZZLE_ENTITY_TERRAIN);
            run[RP_PUZZLE_TERRAIN_X] = cell->x;
            run[RP_PUZZLE_TERRAIN_Y] = cell->y;
            run[RP_PUZZLE_TERRAIN_TILE] = cell->tile;
        }
        run[RP_PUZZLE_TERRAIN_LENGTH]++;
    }
}

void rp_puzzle_view(const rp_match *match, int seat, rp_view *view)
{
    (void)seat;
    const rp_puzzle *puzzle = (const rp_puzzle *)match;
    RP_EACH (const rp_puzzle_piece, piece, &puzzle->pieces) show_piece(puzzle, piece, view);
    show_match(puzzle, view);
    for (int i = 0; i < match->seat_count; i++) show_seat(puzzle, i, view);
    show_terrain(puzzle->level, view);
    if (match->script) rp_script_view(match->script, view);
}

/* A bit for each direction in which the move is legal. */
static int32_t legal_directions(const rp_puzzle *puzzle, int seat, rp_puzzle_move first)
{
    int32_t directions = 0;
    for (unsigned way = 0; way < RP_PUZZLE_DIRECTIONS; way++)
        if (!rp_puzzle_move_objection(puzzle, puzzle->hunters[seat], first + way))
            directions |= 1 << way;
    return directions;
}

void rp_puzzle_own(const rp_match *match, int seat, rp_own *own)
{
    const rp_puzzle *puzzle = (const rp_puzzle *)match;
    int32_t *fields = own->fields;
    fields[RP_PUZZLE_OWN_HUNTER] = puzzle->hunters[seat]->id;
    if (match->stage != RP_STAGE_PLAYING || !rp_puzzle_is_present(puzzle, seat)) return;

    fields[RP_PUZZLE_OWN_CAN_UNDO] =
        !rp_puzzle_proposal_objection(puzzle, seat, RP_PUZZLE_PROPOSAL_UNDO);
    fields[RP_PUZZLE_OWN_CAN_REDO] =
        !rp_puzzle_proposal_objection(puzzle, seat, RP_PUZZLE_PROPOSAL_REDO);
    fields[RP_PUZZLE_OWN_MUST_VOTE] = (puzzle->vote.awaited & rp_puzzle_seat_bit(seat)) != 0;
    if (seat_to_move(puzzle) != seat) return;
    fields[RP_PUZZLE_OWN_STEPS] = legal_directions(puzzle, seat, RP_PUZZLE_MOVE_STEP);
    fields[RP_PUZZLE_OWN_LIGHTS] = legal_directions(puzzle, seat, RP_PUZZLE_MOVE_LIGHT);
    fields[RP_PUZZLE_OWN_CAN_WAIT] = true;
}
