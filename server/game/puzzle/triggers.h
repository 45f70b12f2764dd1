/* The puzzle's side of triggers. They name a zone, a switch or a door by its kind of piece. */
#pragma once

#include "server/game/common/script.h"
#include "server/game/puzzle/board.h"

static inline rp_actor rp_puzzle_actor(const rp_puzzle_piece *piece)
{
    return piece ? (rp_actor){piece->id, piece->seat, &piece->kind->entry} : RP_NOBODY;
}

/* Notes each fixture that the piece covers, and did not while its corner was at `from`. */
void rp_puzzle_note_arrival(rp_puzzle *puzzle, const rp_puzzle_piece *piece, rp_puzzle_cell from);
/* Notes that the last monster has died, if it just has. */
void rp_puzzle_note_clearing(rp_puzzle *puzzle);

void rp_puzzle_enact(rp_match *match, const rp_effect *effect, const rp_reach *reach);
