/* The distances of neighbours differ by at most 1, so a distance modulo 3 is enough to tell which
 * of them are nearer. */
#include "server/game/puzzle/board.h"

#include <assert.h>

enum { RINGS = 3 };

static_assert(RP_PUZZLE_SIDE_MAX + 1 < RP_PUZZLE_WORD_BITS,
              "the cells above and below must be in the next word at the furthest");

void rp_puzzle_scent_init(rp_puzzle_scent *scent, const rp_puzzle_level *level)
{
    *scent = (rp_puzzle_scent){.words = rp_puzzle_word_of((int32_t)level->cells.count - 1)};
    for (int32_t cell = 0; cell < (int32_t)level->cells.count; cell++)
        rp_puzzle_scent_set_open(scent, cell, level->cells.items[cell].tile == RP_PUZZLE_FLOOR);
}

static void start_at_hunters(rp_puzzle *puzzle)
{
    rp_puzzle_scent *scent = &puzzle->scent;
    for (size_t i = 1; i <= scent->words; i++) {
        scent->unreached.words[i] = scent->open.words[i];
        for (int ring = 0; ring < RINGS; ring++) scent->rings[ring].words[i] = 0;
    }
    for (int seat = 0; seat < puzzle->match.seat_count; seat++) {
        const rp_puzzle_piece_state *hunter = &puzzle->hunters[seat]->state;
        if (rp_puzzle_is_solid(hunter))
            scent->rings[0].words[rp_puzzle_word_of(hunter->cell)] |=
                rp_puzzle_bit_of(hunter->cell);
    }
    scent->outermost = 0;
    scent->is_fresh = true;
    scent->is_spent = false;
}

/* A ring also holds cells from further in, but all their neighbours have been reached. */
static void spread(rp_puzzle_scent *scent, int32_t stride)
{
    const uint64_t *from = scent->rings[scent->outermost].words;
    scent->outermost = scent->outermost == RINGS - 1 ? 0 : scent->outermost + 1;
    uint64_t *to = scent->rings[scent->outermost].words;
    uint64_t before = 0;
    uint64_t here = from[1];
    uint64_t any = 0;
    for (size_t i = 1, last = scent->words; i <= last; i++) {
        uint64_t after = from[i + 1];
        uint64_t across = here << 1 | before >> 63 | here >> 1 | after << 63;
        uint64_t along = here << stride | before >> (RP_PUZZLE_WORD_BITS - stride) |
                         here >> stride | after << (RP_PUZZLE_WORD_BITS - stride);
        uint64_t reached = (across | along) & scent->unreached.words[i];
        scent->unreached.words[i] ^= reached;
        to[i] |= reached;
        any |= reached;
        before = here;
        here = after;
    }
    scent->is_spent = any == 0;
}

const rp_puzzle_cells *rp_puzzle_scent_nearer(rp_puzzle *puzzle, int32_t cell)
{
    rp_puzzle_scent *scent = &puzzle->scent;
    if (!scent->is_fresh) start_at_hunters(puzzle);
    while (rp_puzzle_cells_have(&scent->unreached, cell)) {
        if (scent->is_spent) return NULL;
        spread(scent, puzzle->level->stride);
    }
    if (rp_puzzle_cells_have(&scent->rings[0], cell)) return &scent->rings[2];
    return &scent->rings[rp_puzzle_cells_have(&scent->rings[1], cell) ? 0 : 1];
}
