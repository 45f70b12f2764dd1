/* The parts of a step, in the order in which they run. Each has a file of its own. */
#pragma once

#include "server/game/arena/bodies.h"

/* npcs.c: NPCs and AI players form an intent, just as players send one. */
void rp_npcs_think(rp_arena *arena);

/* actions.c: intents become turns, switches, dodges, the starts of attacks and plans to move. */
void rp_bodies_act(rp_arena *arena);

/* movement.c: the plans are carried out, and the history learns where everyone is. */
void rp_bodies_move(rp_arena *arena);

/* strikes.c and projectiles.c only gather blows, so that blows of one tick trade... */
void rp_strikes_gather(rp_arena *arena);
void rp_projectile_launch(rp_arena *arena, const rp_body *attacker);
void rp_projectiles_gather(rp_arena *arena);
/* Earlier contact first, then the nearer target. */
int rp_blow_compare(const void *a, const void *b);

/* ...and blows.c applies them all. */
void rp_blows_apply(rp_arena *arena);
/* Its parts that triggers use too. `weapon` may be NULL. */
void rp_body_wound(rp_arena *arena, rp_body *body, int32_t damage);
void rp_body_kill(rp_arena *arena, rp_body *body, const rp_identity *killer,
                  const rp_weapon *weapon);

/* pickups.c */
void rp_pickups_collect(rp_arena *arena);
