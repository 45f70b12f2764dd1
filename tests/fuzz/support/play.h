/* Playing a match of any mode at random, by its schema alone. */
#pragma once

#include "server/room/journal.h"

/* Within the schema's ranges, and more often than not illegal. */
rp_choice fuzz_any_choice(const rp_rules *rules);
rp_input fuzz_any_input(const rp_schema *schema);

/* Begins the journal's match, and returns how many seats it has filled with players. */
int fuzz_match_begin(rp_journal *journal);

/* The seats below `seated` play for so many ticks, or tries at a choice. */
void fuzz_match_play(rp_journal *journal, int seated, int steps);

/* Requires that it can be shown, judged and saved, and that what is saved loads as the same. */
void fuzz_match_check(rp_match *match);

/* Abandons `work` once it has stepped matches so many times. It must own no memory by itself. */
bool fuzz_within_steps(int steps, void (*work)(void *context), void *context);
