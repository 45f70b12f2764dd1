/* What NPCs and AI players share. Each of these fills in a part of the body's intent. */
#pragma once

#include "server/game/arena/bodies.h"

/* `edges_left` is what remains of the tick's budget for path searches. */

/* npcs.c */

/* Ends the last tick's intent. Returns the body to fight, or NULL. */
const rp_body *rp_brain_wake(rp_arena *arena, rp_body *body);
void rp_brain_approach(rp_arena *arena, rp_body *body, rp_point goal, int32_t *edges_left);
void rp_brain_fight(rp_arena *arena, rp_body *body, const rp_body *target, int32_t *edges_left);
void rp_brain_back_off(rp_body *body);

/* Along the ground, between their surfaces. */
int32_t rp_gap_between(const rp_body *a, const rp_body *b);

/* ai_players.c */
void rp_ai_player_think(rp_arena *arena, rp_body *body, int32_t *edges_left);
