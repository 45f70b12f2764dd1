/* Each account's rating in each rule set. */
#pragma once

#include "server/progress/boards.h"
#include "server/progress/glicko.h"
#include "server/store/matches.h"

/* Rates the match among the accounts that `gains` lists, and notes the changes there. */
void rp_ratings_apply(rp_database *database, const rp_finished_match *match, rp_gains *gains);

/* The leaderboard of a rule set, which borrows its id. */
rp_board rp_ratings_board(const char *rules);

/* Writes an array, with the account's standing in each of the pack's rule sets that rates it. */
void rp_ratings_write(rp_database *database, const rp_catalog *catalog, int64_t account,
                      rp_buffer *out);

typedef struct {
    int64_t account;
    rp_glicko glicko; /* as of now; RP_GLICKO_UNRATED before a first match */
    int64_t matches;
} rp_rating;

/* `ratings` are in the order asked for, and last until it returns; NULL if the store failed. */
typedef void rp_ratings_done(void *context, const rp_rating *ratings, size_t count);

/* Copies its arguments, and sees every result that was submitted before it. Unless this returns
 * false, because the store is too busy, `done` is called later on the loop. */
bool rp_store_read_ratings(rp_store *store, const char *rules, const int64_t *accounts,
                           size_t count, rp_ratings_done *done, void *context);
