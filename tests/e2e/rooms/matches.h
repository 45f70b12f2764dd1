/* A pack whose matches go as a test expects, and the steps that these tests share. */
#pragma once

#include "tests/e2e/support/peer.h"

enum { STEPS_TO_EXIT = 4 };

/* Writes the folder "game": the small pack, with a corridor to walk as `solo` or as a `duo`. */
void write_game(void);
#define GAME_SERVER(...) SERVER_START("--pack", "game", __VA_ARGS__)
/* Writes the game too. Seats are held for longer than any test. */
server *game_start(void);
server *game_restart(void);

typedef struct {
    peer *client;
    json_t *seat; /* the reply that gave it */
} player;

/* A new guest makes the request, takes the seat, and reads the snapshot. */
player enter(const server *host, const char *request);
player sit_down(const server *host, const char *rules);
/* Returns the answer, on a new connection with no login that becomes the player's. */
json_t *ask_to_resume(player *who, const server *host);
/* Returns once the snapshot has come. */
void resume(player *who, const server *host);

/* Both return the answer. If the choice is accepted, its update has been read. */
json_t *choose(peer *client, const char *choice);
json_t *step_right(peer *client);
/* Sends a step, and waits for nothing. */
void send_step_right(peer *client);
void walk(peer *client, int steps);

/* Of all that the peer's mirror shows. */
uint32_t state_of(const peer *client);

/* Passes over other messages, and over those of the type that do not match. */
json_t *await_matching(peer *client, const char *type, const char *pattern);
