/* Seeded matches on the pack in tests/data/busy, between players who try everything. */
#pragma once

#include "server/content/pack.h"

/* Gives one seat's next input or choice, or none. */
typedef void busy_player(rp_match *match, int seat, rp_random *whims);

busy_player play_arena;

typedef struct {
    rp_match *match;
    rp_random whims; /* the players', apart from the match's own generator */
    busy_player *player;
} busy_match;

/* Exits if the pack has a fault. */
rp_pack *busy_pack_load(void);

/* Fills every seat. */
busy_match busy_begin(const rp_pack *pack, const char *rules, busy_player *player, uint64_t seed,
                      rp_events *events);
void busy_step(busy_match *busy);
void busy_end(busy_match *busy);
