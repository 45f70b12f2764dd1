/* Undo, redo and restart, and the consent that they need. A lone hunter's vote carries at once.
 *
 * No vote stops the clock, and only one in which everyone had a say restarts it, so nobody can keep
 * another waiting by asking, or by taking back their own move again and again. */
#pragma once

#include "server/game/puzzle/state.h"

/* Why this seat cannot ask for it now, or NULL. */
const char *rp_puzzle_proposal_objection(const rp_puzzle *puzzle, int seat,
                                         rp_puzzle_proposal proposal);

/* To propose what one is being asked about is to consent. */
rp_verdict rp_puzzle_propose(rp_puzzle *puzzle, int seat, rp_puzzle_proposal proposal);
rp_verdict rp_puzzle_consent(rp_puzzle *puzzle, int seat);
/* The proposer may refuse too, to withdraw. */
rp_verdict rp_puzzle_refuse(rp_puzzle *puzzle, int seat);

/* The position is about to change, so a vote on it ends and everyone may ask anew. */
void rp_puzzle_vote_lapse(rp_puzzle *puzzle);
/* Takes back the latest round without asking anyone. */
void rp_puzzle_impose_undo(rp_puzzle *puzzle);
