/* Asking about bodies, and finding them. A pointer to one lasts until a body is added or removed;
 * across ticks, hold its id. */
#pragma once

#include "server/game/arena/state.h"

/* NULL if it is gone. Ids are never reused. */
rp_body *rp_body_find(const rp_arena *arena, int32_t id);
rp_body *rp_body_of_seat(const rp_arena *arena, int seat);
/* NULL if its brain has chosen none, or that one has died since, even if it is back already. */
const rp_body *rp_body_target(const rp_arena *arena, const rp_body *body);

/* The new body is dead until it is spawned. */
rp_body *rp_body_add(rp_arena *arena, const rp_body_type *type, int32_t side, int32_t player);
void rp_body_remove(rp_arena *arena, rp_body *body);

static inline bool rp_body_is_player(const rp_body *body)
{
    return body->who.player != RP_NO_PLAYER;
}

/* Whether the arena forms its intent: an NPC, or an AI player. */
static inline bool rp_body_has_brain(const rp_arena *arena, const rp_body *body)
{
    return !rp_body_is_player(body) ||
           rp_account_is_ai(arena->players.items[body->who.player].account);
}

/* NULL for one who has none. */
static inline const rp_character *rp_character_behind(const rp_arena *arena, const rp_identity *who)
{
    return who->player == RP_NO_PLAYER ? NULL : arena->players.items[who->player].character;
}

/* An NPC pays nothing. */
static inline bool rp_body_can_pay(const rp_body *body, int32_t energy, int32_t health)
{
    return !rp_body_is_player(body) || rp_life_can_pay(&body->life, energy, health);
}

static inline rp_point rp_body_feet(const rp_body *body)
{
    return body->life.mover.feet;
}

static inline rp_point rp_centre_of(rp_point feet, rp_size size)
{
    return rp_point_add(feet, (rp_point){0, size.height / 2, 0});
}

static inline rp_point rp_body_centre(const rp_body *body)
{
    return rp_centre_of(rp_body_feet(body), body->type->size);
}

static inline const rp_weapon *rp_body_weapon(const rp_body *body)
{
    return body->weapons[body->life.slot];
}

/* The weapon of the attack that is under way, or NULL. A pickup may have taken it out of hand. */
static inline const rp_weapon *rp_body_swung(const rp_body *body)
{
    return body->life.attack.peak_at ? body->last_swung : NULL;
}

rp_capsule rp_capsule_of(rp_point feet, rp_size size);

static inline rp_capsule rp_body_capsule(const rp_body *body)
{
    return rp_capsule_of(rp_body_feet(body), body->type->size);
}

rp_body_state rp_body_state_of(const rp_arena *arena, const rp_body *body);
bool rp_body_is_safe(const rp_arena *arena, const rp_body *body);
bool rp_can_hurt(const rp_arena *arena, const rp_identity *attacker, const rp_body *target);

/* Orders bodies by where they are. Whatever depends on an order uses this one, so that a seat's
 * number never decides an outcome. */
int rp_body_compare(const rp_body *a, const rp_body *b);
void rp_bodies_sort(rp_body_list *bodies);

/* Call after any body has moved, spawned or died. */
void rp_bodies_changed(rp_arena *arena);

/* The living bodies that may reach into an area of the ground. The list lasts until the next
 * search. */
rp_found rp_bodies_near(rp_arena *arena, rp_box area);
/* The living players whose feet are in it. */
rp_found rp_players_near(rp_arena *arena, rp_box area);
