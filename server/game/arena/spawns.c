#include "server/game/arena/spawns.h"

#include "proto/motion/angle.h"
#include "server/game/arena/triggers.h"

enum { SPOT_TRIES = 4, SAFE_CANDIDATES = 8, THREAT_RANGE = 16 * RP_METRE };

/* A character's own weapon takes the place of the body's first, and a locked one is left out. */
static void arm(const rp_arena *arena, rp_body *body)
{
    const rp_character *character = rp_character_behind(arena, &body->who);
    size_t picked =
        rp_body_is_player(body) ? (size_t)arena->players.items[body->who.player].first_slot : 0;
    const rp_weapon *worn = character ? (const rp_weapon *)character->weapon : NULL;
    int32_t slot = 0;
    for (size_t i = 0; i < (size_t)body->type->slots; i++) {
        const rp_weapon *weapon =
            i < body->type->weapons.count ? body->type->weapons.items[i] : NULL;
        if (i == 0 && worn && rp_character_may_use(character, worn)) weapon = worn;
        if (!weapon || !rp_character_may_use(character, weapon)) continue;
        if (i == picked) body->life.slot = body->life.wanted_slot = slot;
        body->weapons[slot++] = weapon;
    }
    while (slot < RP_SLOTS_MAX) body->weapons[slot++] = NULL;
}

void rp_body_spawn_at(rp_arena *arena, rp_body *body, rp_point feet, int32_t facing)
{
    const rp_body_type *type = body->type;
    body->life = (rp_life){.mover.feet = feet,
                           .health = body->health_max,
                           .energy_sixtieths = type->energy * RP_TICK_HZ};
    arm(arena, body);
    body->last_swung = NULL;
    body->brain = (rp_brain){0};
    int32_t protection_ticks = rp_body_is_player(body) ? arena->rules->spawn_protection_ticks : 0;
    if (protection_ticks > 0) body->life.safe_until = arena->match.tick + 1 + protection_ticks;
    rp_life_face(&body->life, facing, arena->world->plane);
    body->intent[RP_IN_FACING] = body->life.facing;
    body->alive = true;
    body->lives_lived++;
    body->respawn_at = 0;
    rp_bodies_changed(arena);
    RP_EMIT(&arena->match, RP_EVENT_SPAWN, body->who.id, RP_GRID_XYZ(feet), type->entry.index);
    rp_zones_note_arrival(arena, body, NULL);
}

/* The pack's check has made sure that the body fits at the spawn's own point. */
static rp_point spot_near(rp_arena *arena, const rp_spawn *spawn, rp_size size)
{
    for (int attempt = 0; attempt < SPOT_TRIES; attempt++) {
        rp_point spot = spawn->at;
        spot.x += rp_random_between(&arena->random, -spawn->spread, spawn->spread);
        if (!arena->world->plane)
            spot.z += rp_random_between(&arena->random, -spawn->spread, spawn->spread);
        if (rp_world_has_room(arena->world, spot, size)) return spot;
    }
    return spawn->at;
}

/* Metres to the nearest enemy, as far as that matters; 0 if anyone stands on the spot. */
static double safety_of(rp_arena *arena, const rp_body *body, rp_point spot)
{
    double safety = rp_metres(THREAT_RANGE);
    rp_found near = rp_bodies_near(arena, rp_box_around(spot, spot, THREAT_RANGE));
    for (const rp_body *other; (other = rp_found_next(&near));) {
        double distance = rp_distance(spot, rp_body_feet(other));
        if (distance < rp_metres(body->type->size.radius + other->type->size.radius)) return 0;
        if (other->who.side != body->who.side) safety = RP_MIN(safety, distance);
    }
    return safety;
}

static bool may_use(const rp_arena *arena, const rp_body *body, const rp_spawn *spawn)
{
    return arena->rules->sides != RP_SIDES_TEAMS || !rp_body_is_player(body) || spawn->team == 0 ||
           spawn->team == body->who.side;
}

static const rp_spawn *draw_spawn(rp_arena *arena, const rp_body *body)
{
    const rp_arena_map *map = arena->rules->map;
    const rp_spawns *spawns =
        rp_body_is_player(body) || map->npc_spawns.count == 0 ? &map->spawns : &map->npc_spawns;
    int32_t usable = 0;
    RP_EACH (const rp_spawn, spawn, spawns) usable += may_use(arena, body, spawn);
    int32_t skipped = rp_random_between(&arena->random, 0, usable - 1);
    const rp_spawn *spawn = spawns->items;
    while (!may_use(arena, body, spawn) || skipped-- > 0) spawn++;
    return spawn;
}

static void spawn_facing_centre(rp_arena *arena, rp_body *body, rp_point feet)
{
    rp_body_spawn_at(arena, body, feet, rp_angle_of(rp_vec_scale(rp_vec_of(feet), -1)));
}

void rp_body_spawn(rp_arena *arena, rp_body *body)
{
    rp_point best = spot_near(arena, draw_spawn(arena, body), body->type->size);
    if (arena->rules->safe_spawns && rp_body_is_player(body)) {
        double best_safety = safety_of(arena, body, best);
        for (int candidate = 1; candidate < SAFE_CANDIDATES; candidate++) {
            rp_point spot = spot_near(arena, draw_spawn(arena, body), body->type->size);
            double safety = safety_of(arena, body, spot);
            if (safety <= best_safety) continue;
            best = spot;
            best_safety = safety;
        }
    }
    spawn_facing_centre(arena, body, best);
}

static int32_t size_of_group(const rp_arena_rules *rules, const rp_npc_group *group,
                             int32_t players)
{
    return group->body == rules->boss
               ? group->count
               : rp_scaled(group->count, rules->scaling.count_percent, players);
}

static rp_body *add_npc(rp_arena *arena, const rp_body_type *type, int32_t players, bool from_wave)
{
    rp_body *npc = rp_body_add(arena, type, RP_NPC_SIDE, RP_NO_PLAYER);
    npc->health_max = rp_scaled(type->health, arena->rules->scaling.health_percent, players);
    npc->from_wave = from_wave;
    return npc;
}

void rp_npcs_spawn(rp_arena *arena, const rp_npc_groups *groups, int32_t players, bool from_wave)
{
    RP_EACH (const rp_npc_group, group, groups)
        for (int32_t count = size_of_group(arena->rules, group, players); count > 0; count--)
            rp_body_spawn(arena, add_npc(arena, group->body, players, from_wave));
}

void rp_npcs_summon(rp_arena *arena, const rp_npc_group *group, int32_t players,
                    const rp_zone *zone)
{
    for (int32_t count = size_of_group(arena->rules, group, players);
         count > 0 && arena->bodies.count < RP_SUMMONS_CROWD_MAX; count--) {
        rp_body *npc = add_npc(arena, group->body, players, true);
        rp_spawn spawn = zone ? rp_zone_spawn(arena->rules->map, zone) : *draw_spawn(arena, npc);
        spawn_facing_centre(arena, npc, spot_near(arena, &spawn, npc->type->size));
    }
}

static void remove_the_gone(rp_arena *arena)
{
    rp_body *kept = arena->bodies.items;
    RP_EACH (rp_body, body, &arena->bodies) {
        if (body->respawn_at == RP_NEVER) continue;
        if (kept != body) *kept = *body;
        kept++;
    }
    arena->bodies.count = (size_t)(kept - arena->bodies.items);
    rp_bodies_changed(arena);
}

void rp_dead_return(rp_arena *arena)
{
    rp_body_list *due = &arena->chosen;
    due->count = 0;
    bool any_gone = false;
    RP_EACH (rp_body, body, &arena->bodies) {
        if (!body->alive && body->respawn_at <= arena->match.tick) *RP_LIST_ADD(due) = body;
        any_gone |= body->respawn_at == RP_NEVER;
    }
    rp_bodies_sort(due);

    RP_EACH (rp_body *, body, due) {
        bool costs_life = arena->rules->sides == RP_SIDES_COOP && rp_body_is_player(*body);
        if (costs_life && arena->lives == 0) continue;
        arena->lives -= costs_life;
        rp_body_spawn(arena, *body);
    }
    if (any_gone) remove_the_gone(arena);
}
