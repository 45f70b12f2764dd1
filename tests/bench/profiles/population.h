/* Made-up players, written straight into a server's riposte.db. Each has stats in every mode, the
 * achievements that go with them, a rating and a record. A failure ends the program. */
#pragma once

#include <stdint.h>

#define RATED_RULES "deathmatch"
#define SOLVED_LEVEL "vermin"

/* Ratings fall on a bell curve, and so do the moves and undos of records. */
void population_add(const char *data_folder, int64_t accounts);

/* The same for the accounts from `first` on, which exist, but all in the middle of both boards. */
void population_add_median(const char *data_folder, int64_t first);
