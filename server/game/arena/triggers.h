/* The arena's side of triggers: what it tells them, and what they do to it. */
#pragma once

#include "server/game/arena/bodies.h"
#include "server/game/common/script.h"

static inline int32_t rp_seat_of(const rp_arena *arena, const rp_identity *who)
{
    return who->player == RP_NO_PLAYER ? RP_NO_SEAT : arena->players.items[who->player].seat;
}

static inline rp_actor rp_actor_of_body(const rp_arena *arena, const rp_body *body)
{
    return (rp_actor){body->who.id, rp_seat_of(arena, &body->who), &body->type->entry};
}

/* Notes each zone that the body has come into. `from` is NULL if it was nowhere before. */
void rp_zones_note_arrival(rp_arena *arena, const rp_body *body, const rp_point *from);

/* A part of the step, for a match that has a script. */
void rp_arena_run_triggers(rp_arena *arena);

void rp_arena_enact(rp_match *match, const rp_effect *effect, const rp_reach *reach);
void rp_arena_react(rp_match *match);
