/* Bringing bodies into the world, and back into it. */
#pragma once

#include "server/game/arena/bodies.h"

/* Begins a new life at one of the map's spawns. */
void rp_body_spawn(rp_arena *arena, rp_body *body);
void rp_body_spawn_at(rp_arena *arena, rp_body *body, rp_point feet, int32_t facing);

/* Adds and spawns NPCs, in co-op scaled for `players`. */
void rp_npcs_spawn(rp_arena *arena, const rp_npc_groups *groups, int32_t players, bool from_wave);

/* Likewise for a trigger, as more of the present wave. `zone` may be NULL. */
void rp_npcs_summon(rp_arena *arena, const rp_npc_group *group, int32_t players,
                    const rp_zone *zone);

/* Respawns those who are due, and removes those who never will be. */
void rp_dead_return(rp_arena *arena);
