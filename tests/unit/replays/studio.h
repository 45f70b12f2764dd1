/* Real rooms and their store in a folder of their own, with matches that a test steps by hand. */
#pragma once

#include "server/room/rooms.h"
#include "tests/support/expect.h"

typedef struct {
    const char *folder;
    uv_loop_t loop;
    rp_pack *pack;
    rp_rooms rooms;
    rp_database database; /* rooms.db, beside the store's own connection */
} studio_parts;

extern studio_parts studio;

void studio_open(void);
void studio_close(void);
/* A clean stop, and a start. */
void studio_restart(void);

#define STUDIO_SUITE(name) SUITE(name, .init = studio_open, .fini = studio_close)

/* Of `brawl`, `stroll` or `maze`, with every seat taken by a player who is away. */
rp_room *studio_begin(const char *rules, uint64_t seed);
/* Steps an arena. Each player gives a new input with that chance, in percent. */
void studio_step(rp_room *room, rp_random *whims, int restlessness);
/* Runs the loop until all is stored. */
void studio_settle(void);

/* The first column of the first row. */
int64_t studio_number(const char *sql);
void studio_change(const char *sql);
