#include "server/game/arena/step.h"
#include "server/game/arena/triggers.h"

/* A free slot, or else the one in hand. RP_NO_SLOT if the body has no use for the weapon. */
static int32_t slot_for(const rp_arena *arena, const rp_body *body, const rp_weapon *weapon)
{
    if (!weapon || body->type->slots == 0 ||
        !rp_character_may_use(rp_character_behind(arena, &body->who), weapon))
        return RP_NO_SLOT;
    for (int32_t slot = 0; slot < body->type->slots; slot++) {
        if (body->weapons[slot] == weapon) return RP_NO_SLOT;
        if (!body->weapons[slot]) return slot;
    }
    return body->life.slot;
}

/* A pickup stays where it is for someone whom it would not help. */
static bool wants(const rp_arena *arena, const rp_body *body, const rp_pickup_type *type)
{
    return rp_pickup_is_for_anyone(type) ||
           (type->health > 0 && body->life.health < body->health_max) ||
           (type->energy > 0 && body->life.energy_sixtieths < body->type->energy * RP_TICK_HZ) ||
           (slot_for(arena, body, type->weapon) != RP_NO_SLOT && !rp_body_swung(body));
}

static bool touches(const rp_body *body, const rp_pickup_place *place)
{
    rp_capsule sphere = {rp_vec_of(place->at), rp_vec_of(place->at),
                         rp_metres(place->type->radius)};
    rp_capsule shape = rp_body_capsule(body);
    return rp_sweep_capsule(&sphere, (rp_vec){0}, &shape, &(rp_contact){0});
}

/* The nearest player who wants it; among equals, a draw. */
static rp_body *choose_taker(rp_arena *arena, const rp_pickup_place *place)
{
    rp_body_list *nearest = &arena->chosen;
    nearest->count = 0;
    double least = INFINITY;
    rp_found near = rp_bodies_near(arena, rp_box_around(place->at, place->at, place->type->radius));
    for (rp_body *body; (body = rp_found_next(&near));) {
        if (!rp_body_is_player(body) || !wants(arena, body, place->type) || !touches(body, place) ||
            !rp_world_is_clear(arena->world, rp_body_centre(body),
                               rp_point_add(place->at, (rp_point){0, 1, 0})))
            continue;
        double distance = rp_distance(rp_body_feet(body), place->at);
        if (distance > least) continue;
        if (distance < least) nearest->count = 0;
        least = distance;
        *RP_LIST_ADD(nearest) = body;
    }
    if (nearest->count == 0) return NULL;
    rp_bodies_sort(nearest);
    return nearest->items[rp_random_between(&arena->random, 0, (int32_t)nearest->count - 1)];
}

static void give(rp_arena *arena, rp_body *body, const rp_pickup_type *type, int32_t pickup_id)
{
    rp_life *life = &body->life;
    int32_t healed = RP_MIN(type->health, body->health_max - life->health);
    life->health += healed;
    life->energy_sixtieths =
        RP_MIN(life->energy_sixtieths + type->energy * RP_TICK_HZ, body->type->energy * RP_TICK_HZ);
    RP_EMIT(&arena->match, RP_EVENT_PICKUP, body->who.id, pickup_id, type->entry.index, healed);
    rp_script_note_pickup(&arena->match, rp_actor_of_body(arena, body), &type->entry, type->drops);

    int32_t slot = slot_for(arena, body, type->weapon);
    if (slot == RP_NO_SLOT) return;
    body->weapons[slot] = type->weapon;
    life->slot = life->wanted_slot = slot;
    life->attack.combo_step = 0;
    RP_EMIT(&arena->match, RP_EVENT_SWITCH, body->who.id, rp_index_of(type->weapon));
}

void rp_pickups_collect(rp_arena *arena)
{
    int32_t now = arena->match.tick;
    for (size_t i = 0; i < arena->pickups_back_at.count; i++) {
        const rp_pickup_place *place = &arena->rules->map->pickups.items[i];
        int32_t *back_at = &arena->pickups_back_at.items[i];
        rp_body *taker = now >= *back_at ? choose_taker(arena, place) : NULL;
        if (!taker) continue;
        give(arena, taker, place->type, RP_FIRST_PICKUP_ID + (int32_t)i);
        *back_at = place->type->respawn_ticks ? now + place->type->respawn_ticks : RP_NEVER;
    }
}
