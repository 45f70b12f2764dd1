/* Dynamite's countdown is its fuse. It runs once lit, and ends in a blast over a square. */
#include "server/game/puzzle/board.h"

/* The seat that lit it, plus 1. */
enum { LIGHTER };

static void begin(rp_puzzle_piece *dynamite)
{
    bool starts_lit = !dynamite->placement || dynamite->placement->countdown > 0;
    if (!starts_lit) dynamite->state.countdown = 0;
}

static void light(rp_puzzle *puzzle, rp_puzzle_piece *dynamite, const rp_puzzle_piece *hunter)
{
    rp_puzzle_piece_state *state = rp_puzzle_change(puzzle, dynamite);
    state->countdown = (int16_t)dynamite->stats.period;
    state->memory[LIGHTER] = (int16_t)(hunter->seat + 1);
    RP_EMIT(&puzzle->match, RP_PUZZLE_EVENT_LIGHT, dynamite->id, hunter->id, state->countdown);
}

static void explode(rp_puzzle *puzzle, rp_puzzle_piece *dynamite, int seat)
{
    rp_puzzle_cell centre = rp_puzzle_place_of(puzzle, dynamite);
    int32_t radius = dynamite->kind->radius;
    RP_EMIT(&puzzle->match, RP_PUZZLE_EVENT_BLAST, dynamite->id, centre.x, centre.y, radius);
    rp_puzzle_remove(puzzle, dynamite);
    RP_EACH (rp_puzzle_piece, piece, &puzzle->pieces) {
        if (!piece->behaviour->blasted || !rp_puzzle_is_solid(&piece->state)) continue;
        rp_puzzle_gap gap =
            rp_puzzle_gap_to(centre, rp_puzzle_place_of(puzzle, piece), piece->size);
        if (gap.across <= radius && gap.down <= radius)
            piece->behaviour->blasted(puzzle, piece, dynamite, seat);
    }
}

static void act(rp_puzzle *puzzle, rp_puzzle_piece *dynamite)
{
    explode(puzzle, dynamite, dynamite->state.memory[LIGHTER] - 1);
}

static void blasted(rp_puzzle *puzzle, rp_puzzle_piece *dynamite, const rp_puzzle_piece *source,
                    int seat)
{
    (void)source;
    explode(puzzle, dynamite, seat);
}

static const char *resist(const rp_puzzle *puzzle, const rp_puzzle_piece *dynamite,
                          rp_puzzle_direction direction)
{
    return dynamite->kind->is_pushable ? rp_puzzle_resist_push(puzzle, dynamite, direction)
                                       : "that dynamite cannot be pushed";
}

static void describe(const rp_puzzle_piece *dynamite, rp_puzzle_look *look)
{
    if (dynamite->state.countdown > 0) look->status = RP_PUZZLE_STATUS_LIT;
}

static void limit_memory(const rp_puzzle_piece *dynamite, int32_t limits[RP_PUZZLE_MEMORY_SLOTS])
{
    (void)dynamite;
    limits[LIGHTER] = RP_PUZZLE_HUNTERS_MAX;
}

const rp_puzzle_behaviour rp_puzzle_dynamite = {
    .can_be_summoned = true,
    .begin = begin,
    .act = act,
    .resist = resist,
    .meet = rp_puzzle_be_pushed,
    .light = light,
    .blasted = blasted,
    .describe = describe,
    .limit_memory = limit_memory,
};
