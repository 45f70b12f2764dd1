/* A seat that the arena plays itself. It fights as an NPC does, and adds what only players have to
 * think of: aim, dodges, pickups and the way out. */
#include "server/game/arena/brains.h"
#include "server/game/arena/doors.h"

enum {
    /* An enemy this near is dealt with before any errand. */
    THREAT_GAP = 3 * RP_METRE,
    WOUNDED_PERCENT = 40,
    REACTION_PERCENT = 8, /* for each tick, so a fifth of a second on average */
    DODGE_PERCENT = 40,
    DODGE_LEAD_TICKS = 6,
};

/* Above the target, by as much as the shot will drop on its way. */
static void aim(rp_body *body, const rp_body *target)
{
    const rp_weapon *weapon = rp_body_swung(body);
    if (!weapon || !weapon->projectile) return;
    rp_point at = rp_body_centre(target);
    double ticks = rp_distance(rp_body_centre(body), at) / rp_metres(weapon->projectile->speed);
    double drop = weapon->projectile->gravity * ticks * ticks / 2;
    at.y += rp_round(RP_MIN(drop, RP_WORLD_CEILING));
    body->intent[RP_IN_AIMING] = true;
    body->intent[RP_IN_AIM_X] = rp_grid(at.x);
    body->intent[RP_IN_AIM_Y] = rp_grid(RP_MIN(at.y, RP_WORLD_CEILING));
    body->intent[RP_IN_AIM_Z] = rp_grid(at.z);
}

/* If it struck on the first tick in range, the longer weapon would win every exchange. */
static void hesitate(rp_arena *arena, rp_body *body)
{
    if (body->intent[RP_IN_HELD] && !rp_body_swung(body) &&
        !rp_random_chance(&arena->random, REACTION_PERCENT))
        body->intent[RP_IN_HELD] = 0;
}

/* One try for each blow, just before it lands. */
static void dodge_now_and_then(rp_arena *arena, rp_body *body, const rp_body *target)
{
    const rp_weapon *weapon = rp_body_swung(target);
    if (!body->type->dodge || !weapon || weapon->force.damage == 0 ||
        target->life.attack.peak_at != arena->match.tick + DODGE_LEAD_TICKS ||
        rp_gap_between(body, target) > weapon->reach ||
        !rp_random_chance(&arena->random, DODGE_PERCENT))
        return;
    rp_brain_back_off(body);
    body->intent[RP_IN_PRESSED] |= RP_BUTTON_DODGE;
}

static bool cures(const rp_arena *arena, const rp_body *body, const rp_pickup_place *place)
{
    (void)arena, (void)body;
    return place->type->health > 0;
}

/* One that the designer means players to go out of their way for, and that is in sight. */
static bool beckons(const rp_arena *arena, const rp_body *body, const rp_pickup_place *place)
{
    return rp_pickup_is_for_anyone(place->type) && place->type->respawn_ticks == 0 &&
           rp_world_is_clear(arena->world, rp_body_centre(body), place->at);
}

static const rp_point *nearest_pickup(const rp_arena *arena, const rp_body *body,
                                      bool (*is_wanted)(const rp_arena *, const rp_body *,
                                                        const rp_pickup_place *))
{
    const rp_point *nearest = NULL;
    rp_point feet = rp_body_feet(body);
    for (size_t i = 0; i < arena->pickups_back_at.count; i++) {
        const rp_pickup_place *place = &arena->rules->map->pickups.items[i];
        if (arena->match.tick >= arena->pickups_back_at.items[i] && is_wanted(arena, body, place) &&
            (!nearest || rp_distance(feet, place->at) < rp_distance(feet, *nearest)))
            nearest = &place->at;
    }
    return nearest;
}

static const rp_point *choose_errand(const rp_arena *arena, const rp_body *body,
                                     const rp_body *target)
{
    if (body->type->speed == 0 || (target && rp_gap_between(body, target) < THREAT_GAP))
        return NULL;
    const rp_point *prize = nearest_pickup(arena, body, beckons);
    if (prize) return prize;
    /* A door most often opens when those before it are dead. */
    if (arena->rules->goal == RP_GOAL_EXIT && (!target || rp_doors_are_all_open(arena)))
        return &arena->rules->map->exit->at;
    bool is_wounded =
        (int64_t)body->life.health * 100 < (int64_t)body->health_max * WOUNDED_PERCENT;
    return is_wounded ? nearest_pickup(arena, body, cures) : NULL;
}

void rp_ai_player_think(rp_arena *arena, rp_body *body, int32_t *edges_left)
{
    if (arena->match.stage != RP_STAGE_PLAYING) return;
    const rp_body *target = rp_brain_wake(arena, body);
    /* Its pauses vary, or two of a kind would mirror each other and trade every blow. */
    if (rp_body_swung(body) && body->life.attack.ends_at == arena->match.tick)
        body->brain.rests_until -= rp_random_between(&arena->random, 0, body->type->ai.pause_ticks);

    body->intent[RP_IN_AIMING] = false;
    if (target) aim(body, target);
    const rp_point *errand = choose_errand(arena, body, target);
    if (errand) {
        rp_brain_approach(arena, body, *errand, edges_left);
    } else if (target) {
        rp_brain_fight(arena, body, target, edges_left);
        hesitate(arena, body);
        dodge_now_and_then(arena, body, target);
    }
}
