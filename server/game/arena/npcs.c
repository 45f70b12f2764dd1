#include "server/game/arena/step.h"

#include "proto/motion/angle.h"

enum {
    /* No new path search starts in a tick that has tested this many edges. */
    ROUTE_EDGES_PER_TICK = 2048,
    FIRST_LOOK = 16 * RP_METRE,
};

/* Looks near first, so that a long sight costs nothing in a crowd. */
static const rp_body *nearest_player(rp_arena *arena, const rp_body *npc)
{
    rp_point feet = rp_body_feet(npc);
    for (int32_t range = FIRST_LOOK;; range *= 4) {
        range = RP_MIN(range, npc->type->ai.sight);
        const rp_body *nearest = NULL;
        double least = rp_metres(range);
        rp_grid_search near = rp_players_near(arena, rp_box_around(feet, feet, range));
        for (const rp_body *player; (player = rp_grid_next(&near));) {
            double distance = rp_distance(feet, rp_body_feet(player));
            if (distance > least ||
                (distance == least && nearest && rp_body_compare(nearest, player) < 0))
                continue;
            nearest = player;
            least = distance;
        }
        if (nearest || range == npc->type->ai.sight) return nearest;
    }
}

/* An NPC keeps its target for the length of an attack, so that a wind-up can be read. */
static const rp_body *choose_target(rp_arena *arena, rp_body *npc)
{
    rp_brain *brain = &npc->life.brain;
    const rp_body *target = rp_body_find(arena, brain->target);
    if (target && !target->alive) target = NULL;
    if (npc->life.attack.weapon) return target;

    if (arena->match.tick >= brain->think_at || (brain->target && !target)) {
        target = nearest_player(arena, npc);
        int32_t id = target ? target->who.id : 0;
        if (id != brain->target) brain->route_at = 0;
        brain->target = id;
        /* The id spreads a wave's thinking over the ticks. */
        int32_t period = npc->type->ai.think_ticks;
        brain->think_at =
            arena->match.tick + period - (arena->match.tick + npc->who.id % period) % period;
    }
    return target;
}

/* The shortest-ranged weapon that covers the gap, or else the longest-ranged. */
static int32_t choose_slot(const rp_body *npc, int32_t gap)
{
    int32_t best = 0;
    for (int32_t slot = 1; slot < RP_SLOTS_MAX && npc->life.weapons[slot]; slot++) {
        int32_t range = npc->life.weapons[slot]->range_max;
        int32_t best_range = npc->life.weapons[best]->range_max;
        if (best_range < gap ? range > best_range : range >= gap && range < best_range) best = slot;
    }
    return best;
}

static bool can_strike(const rp_arena *arena, const rp_body *npc, const rp_weapon *weapon,
                       const rp_body *target, int32_t gap)
{
    int32_t above = rp_body_feet(target).y - rp_body_feet(npc).y;
    bool is_level = above < npc->type->size.height && -above < target->type->size.height;
    return gap <= weapon->range_max && (is_level || weapon->projectile) &&
           rp_world_is_clear(arena->world, rp_body_centre(npc), rp_body_centre(target));
}

static void approach(rp_arena *arena, rp_body *npc, const rp_body *target, int32_t *edges_left)
{
    rp_brain *brain = &npc->life.brain;
    rp_size size = npc->type->size;
    rp_point feet = rp_body_feet(npc);
    if (arena->match.tick >= brain->route_at && *edges_left > 0) {
        *edges_left -= rp_route_plan(&brain->route, arena->world, size, feet, rp_body_feet(target));
        brain->route_at = arena->match.tick + npc->type->ai.think_ticks;
    }
    rp_point next = rp_route_follow(&brain->route, arena->world, size, feet, rp_body_feet(target));

    int32_t *intent = npc->intent;
    double steps = rp_ground_distance(feet, next) / rp_metres(npc->type->speed);
    intent[RP_IN_FACING] = intent[RP_IN_HEADING] = rp_angle_of(rp_vec_of(rp_point_sub(next, feet)));
    intent[RP_IN_PACE] = steps < 1 ? rp_round(steps * RP_FULL_PACE) : RP_FULL_PACE;

    /* With no corner to go round, what is in the way has to be climbed. */
    bool is_underneath = steps < RP_TICK_HZ / 2.0 && next.y - feet.y >= size.height;
    if (brain->route.count == 0 &&
        (is_underneath || rp_route_is_obstructed(arena->world, size, feet, intent[RP_IN_HEADING])))
        intent[RP_IN_PRESSED] |= RP_BUTTON_JUMP;
}

static void think(rp_arena *arena, rp_body *npc, int32_t *edges_left)
{
    rp_life *life = &npc->life;
    int32_t *intent = npc->intent;
    intent[RP_IN_PACE] = intent[RP_IN_HELD] = 0;
    if (life->attack.weapon)
        life->brain.rests_until = life->attack.ends_at + npc->type->ai.pause_ticks;
    const rp_body *target = choose_target(arena, npc);
    if (!target || !life->weapons[0]) return;

    rp_vec to_target =
        rp_vec_flat(rp_vec_of(rp_point_sub(rp_body_feet(target), rp_body_feet(npc))));
    int32_t gap = rp_round(rp_vec_length(to_target) * RP_METRE) - npc->type->size.radius -
                  target->type->size.radius;
    int32_t slot = choose_slot(npc, gap);
    const rp_weapon *weapon = life->weapons[slot];
    intent[RP_IN_PRESSED] = RP_BUTTON_SLOT_1 << slot;
    if (!can_strike(arena, npc, weapon, target, gap)) {
        if (npc->type->speed > 0) approach(arena, npc, target, edges_left);
        return;
    }

    intent[RP_IN_FACING] = rp_angle_of(to_target);
    bool continues_combo = life->attack.weapon && life->attack.combo_step < weapon->combo_length;
    if (continues_combo || (!life->attack.weapon && arena->match.tick >= life->brain.rests_until)) {
        intent[RP_IN_HELD] = RP_BUTTON_ATTACK;
    } else if (weapon->range_min > 0 && gap < weapon->range_min) {
        intent[RP_IN_HEADING] = (intent[RP_IN_FACING] + RP_HALF_TURN) % RP_TURN;
        intent[RP_IN_PACE] = RP_FULL_PACE;
    }
}

void rp_npcs_think(rp_arena *arena)
{
    int32_t edges_left = ROUTE_EDGES_PER_TICK;
    size_t count = arena->bodies.count;
    size_t first = (size_t)arena->route_turn;
    for (size_t i = 0; i < count; i++) {
        size_t index = (first + i) % count;
        rp_body *body = &arena->bodies.items[index];
        if (rp_body_is_player(body) || !body->alive) continue;
        bool had_budget = edges_left > 0;
        think(arena, body, &edges_left);
        /* Those whom the budget did not reach are first next time. */
        if (had_budget && edges_left <= 0) arena->route_turn = (int32_t)index + 1;
    }
}
