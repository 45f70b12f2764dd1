/* What the tests of the console share. */
#pragma once

#include "tests/e2e/accounts/players.h"
#include "tests/e2e/rooms/matches.h"

#define ENDLESS "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) "

/* With the pack of write_game, cheap hashes, and seats that are held for longer than any test. */
server *staffed_start(void);
server *staffed_restart(void);

/* Makes an account with the role, and writes its password to the file NAME.password. */
const char *hire(const server *host, const char *name, const char *role);
/* A new one, logged in over WebSocket as the dashboard is. */
peer *staff(const server *host, const char *name, const char *role);

#define REMOTE_WORDS(host, user)                                                                   \
    ADMIN_PROGRAM, "--server", (host)->at, "--key", (host)->key, "--user", user
#define REMOTE(host, user, ...)                                                                    \
    RUN(REMOTE_WORDS(host, user), "--password-file", formatted("%s.password", user), __VA_ARGS__)

/* The answer to an `admin` request. */
json_t *peer_command(peer *client, const char *const *words);
#define COMMAND(client, ...) peer_command(client, WORDS(__VA_ARGS__))

/* As words of a command. */
const char *id_of(const peer *client);
const char *room_id_of(const player *who);

json_t *say(peer *client, const char *text);
/* The one value of a query. */
long long sql_number(const server *host, const char *sql);

/* Returns once the server has a process running it. */
process *start_endless_query(const server *host);
/* Of the server's query or backup, or 0. */
pid_t worker_of(const server *host);
