/* What can be done to pieces. Each of these keeps the piece's past and the occupancy grid right. */
#pragma once

#include "server/game/puzzle/behaviour.h"
#include "server/game/puzzle/scent.h"

/* The only way to a state that may be written. Place and solidity have functions of their own. */
static inline rp_puzzle_piece_state *rp_puzzle_change(rp_puzzle *puzzle, rp_puzzle_piece *piece)
{
    rp_past_keep(&piece->past, puzzle->round, &piece->state, sizeof piece->state);
    return &piece->state;
}

static inline bool rp_puzzle_is_solid(const rp_puzzle_piece_state *state)
{
    return state->cell != RP_PUZZLE_NOWHERE && !state->is_flat;
}

static inline bool rp_puzzle_is_floor(const rp_puzzle *puzzle, int32_t cell)
{
    return puzzle->level->cells.items[cell].tile == RP_PUZZLE_FLOOR;
}

static inline bool rp_puzzle_is_free(const rp_puzzle *puzzle, int32_t cell)
{
    return !puzzle->standing[cell] && rp_puzzle_is_floor(puzzle, cell);
}

static inline rp_puzzle_piece *rp_puzzle_hunter_on(const rp_puzzle *puzzle, int32_t cell)
{
    rp_puzzle_piece *piece = puzzle->standing[cell];
    return piece && piece->seat != RP_NO_SEAT ? piece : NULL;
}

static inline int32_t rp_puzzle_beside(const rp_puzzle *puzzle, const rp_puzzle_piece *piece,
                                       rp_puzzle_direction direction)
{
    return piece->state.cell + puzzle->level->steps[direction];
}

static inline rp_puzzle_cell rp_puzzle_place_of(const rp_puzzle *puzzle,
                                                const rp_puzzle_piece *piece)
{
    return puzzle->level->cells.items[piece->state.cell];
}

/* The cells of a piece's square count from 0, in reading order. */
static inline int32_t rp_puzzle_covered_cell(const rp_puzzle *puzzle, const rp_puzzle_piece *piece,
                                             int32_t corner, int32_t index)
{
    return corner + index / piece->size * puzzle->level->stride + index % piece->size;
}

typedef struct {
    int32_t across, down;
} rp_puzzle_gap;

/* From a cell to the nearest one of a square. */
static inline rp_puzzle_gap rp_puzzle_gap_to(rp_puzzle_cell from, rp_puzzle_cell corner,
                                             int32_t size)
{
    return (rp_puzzle_gap){abs(from.x - RP_CLAMP(from.x, corner.x, corner.x + size - 1)),
                           abs(from.y - RP_CLAMP(from.y, corner.y, corner.y + size - 1))};
}

/* Lays out the level for the match's difficulty and seats. */
void rp_puzzle_board_init(rp_puzzle *puzzle);
void rp_puzzle_board_free(rp_puzzle *puzzle);
/* Works out the grid afresh from the pieces. Returns false if two of them overlap. */
bool rp_puzzle_board_rebuild(rp_puzzle *puzzle);

/* Adds a piece that is not on the board. There must be room in the list. */
rp_puzzle_piece *rp_puzzle_add(rp_puzzle *puzzle, const rp_puzzle_kind *kind);

static inline bool rp_puzzle_can_summon(const rp_puzzle *puzzle)
{
    return puzzle->pieces.count < puzzle->pieces.capacity;
}

void rp_puzzle_summon(rp_puzzle *puzzle, const rp_puzzle_piece *summoner,
                      const rp_puzzle_kind *kind, int32_t cell);

/* Whether it was summoned in the present round. */
bool rp_puzzle_is_newcomer(const rp_puzzle *puzzle, const rp_puzzle_piece *piece);

/* There must be room. */
void rp_puzzle_step(rp_puzzle *puzzle, rp_puzzle_piece *piece, rp_puzzle_direction direction);
void rp_puzzle_set_flat(rp_puzzle *puzzle, rp_puzzle_piece *piece, bool is_flat);
void rp_puzzle_remove(rp_puzzle *puzzle, rp_puzzle_piece *piece);
/* `seat` gets the credit, and may be RP_NO_SEAT. */
void rp_puzzle_hurt(rp_puzzle *puzzle, rp_puzzle_piece *target, const rp_puzzle_piece *source,
                    int seat);

/* The same for a given amount, and with no event but a death's. `source` may be NULL. */
void rp_puzzle_wound(rp_puzzle *puzzle, rp_puzzle_piece *target, int32_t damage,
                     const rp_puzzle_piece *source, int seat);
/* The end of a piece that has no health to lose. */
void rp_puzzle_crumble(rp_puzzle *puzzle, rp_puzzle_piece *piece);

/* Has each piece take back what the present round did to it. */
void rp_puzzle_pieces_undo(rp_puzzle *puzzle);

/* From 0 to `count` - 1. */
int32_t rp_puzzle_draw(rp_puzzle *puzzle, int32_t count);
/* Those of the level's tasks that are not done. */
unsigned rp_puzzle_tasks_left(const rp_puzzle *puzzle);
