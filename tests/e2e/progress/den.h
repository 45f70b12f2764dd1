/* A tiny game of two puzzles and a few rewards, and ways to play it. */
#pragma once

#include "tests/e2e/support/peer.h"

/* The second level, which tests redraw. */
#define DEN_HALL(row) "levels: {hall: {goal: exit, drawing: \"#####\\n" row "\\n#####\"}}\n"

/* `more` is the pack's second file. */
void den_write(const char *more);
server *den_serve(void);

/* Plays a level alone, from letters: URDL to step, '.' to wait and '<' to undo. They must solve it.
 * Returns the `progress` that follows. */
json_t *den_solve(peer *client, const char *level, const char *moves);

long long den_account(const peer *client);
/* Changes riposte.db behind the server's back. */
void den_execute(const server *host, const char *sql);
