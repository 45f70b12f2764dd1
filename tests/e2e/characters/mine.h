/* A tiny game with characters, in which each level is a corridor to walk along. */
#pragma once

#include "tests/e2e/rooms/matches.h"

/* The pack's second file, which tests rewrite. */
#define MINE_RELICS "goods: {relic: {kind: item}}\n"

/* Writes the folder "mine". */
void mine_write(const char *more);
server *mine_serve(void);
server *mine_restart(void);

/* Another connection to the same account. */
peer *log_in_as(const server *host, const peer *earlier);
long long account_of(const peer *client);

/* Makes a room of a puzzle rule set, takes the seat, and reads the snapshot. */
player mine_enter(peer *client, const char *rules);
/* Walks to the exit, and returns the `progress` of that room. */
json_t *mine_finish(const player *who);
json_t *mine_play(peer *client, const char *rules);

/* Of the account's character, as the server tells it. */
long long count_of(peer *client, const char *goods);
