/* The solutions of puzzles, for a running server. Each is searched for once, off the loop, and is
 * kept by its pack's hash. One search runs at a time, which leaves the rest of libuv's pool to
 * loading packs. Use all of this on the loop's thread. */
#pragma once

#include "server/content/pack.h"

#include <uv.h>

/* The mode of `rules` has a solver, and `setup` leaves nothing open. */
typedef struct {
    rp_pack *pack;
    const rp_rules *rules;
    rp_picks setup;
} rp_riddle;

/* Both last only for the call. `solution` is NULL if the server stopped first. */
typedef void rp_hint_done(void *context, const rp_riddle *riddle, const rp_solution *solution);

typedef struct rp_hint rp_hint;

/* Fill `loop`, and zero the rest. */
typedef struct {
    uv_loop_t *loop;

    rp_hint *by_key; /* the oldest first */
    rp_hint *queue;
    rp_hint *sought; /* the first of the queue, while it is being searched for */
    size_t queued, waiters;
    uv_work_t work;
    atomic_bool is_stopping;
} rp_hints;

/* What has been found already, or NULL. It lasts until the next request or reload. */
const rp_solution *rp_hints_find(const rp_hints *hints, const rp_riddle *riddle);

/* Calls `done` exactly once, at once or later; with NULL for that, it only starts the search.
 * Returns false, and calls nothing, if too much is waiting already or the server is stopping. */
bool rp_hints_request(rp_hints *hints, const rp_riddle *riddle, rp_hint_done *done, void *context);

/* Forgets what has been found for any other pack. */
void rp_hints_keep_only(rp_hints *hints, const rp_pack *pack);

/* Cuts the search short, so that the loop can end. All who wait are then answered. */
void rp_hints_stop(rp_hints *hints);
/* Once the loop has ended. */
void rp_hints_free(rp_hints *hints);
