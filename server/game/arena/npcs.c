#include "proto/motion/angle.h"
#include "server/game/arena/brains.h"
#include "server/game/arena/step.h"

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
        rp_found near = rp_players_near(arena, rp_box_around(feet, feet, range));
        for (const rp_body *player; (player = rp_found_next(&near));) {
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

/* AI players are few and choose seldom, so they look at everyone. */
static const rp_body *nearest_enemy(const rp_arena *arena, const rp_body *player)
{
    const rp_body *nearest = NULL;
    double least = INFINITY;
    RP_EACH (const rp_body, other, &arena->bodies) {
        if (!other->alive || other->who.side == player->who.side) continue;
        double distance = rp_distance(rp_body_feet(player), rp_body_feet(other));
        if (nearest &&
            (distance > least || (distance == least && rp_body_compare(nearest, other) < 0)))
            continue;
        nearest = other;
        least = distance;
    }
    return nearest;
}

/* A body keeps its target for the length of an attack, so that a wind-up can be read. */
static const rp_body *choose_target(rp_arena *arena, rp_body *body)
{
    rp_brain *brain = &body->brain;
    const rp_body *target = rp_body_target(arena, body);
    if (rp_body_swung(body)) return target;

    if (arena->match.tick >= brain->think_at || (brain->target && !target)) {
        target = rp_body_is_player(body) ? nearest_enemy(arena, body) : nearest_player(arena, body);
        int32_t id = target ? target->who.id : 0;
        int32_t life = target ? target->lives_lived : 0;
        if (id != brain->target || life != brain->target_life) brain->route_at = 0;
        brain->target = id;
        brain->target_life = life;
        /* The id spreads a wave's thinking over the ticks. */
        int32_t period = body->type->ai.think_ticks;
        brain->think_at =
            arena->match.tick + period - (arena->match.tick + body->who.id % period) % period;
    }
    return target;
}

static bool can_afford(const rp_body *body, const rp_weapon *weapon)
{
    return rp_body_can_pay(body, weapon->energy_cost, weapon->health_cost);
}

/* A player does not shoot at close quarters, or pay what will not come back. */
static bool would_rather_not(const rp_body *body, const rp_weapon *weapon, int32_t gap)
{
    if (!rp_body_is_player(body)) return false;
    int32_t energy = body->type->energy_per_second > 0 && weapon->energy_cost <= body->type->energy
                         ? 0
                         : weapon->energy_cost;
    return gap < weapon->range_min || !rp_body_can_pay(body, energy, 2 * weapon->health_cost);
}

/* The shortest-ranged weapon that covers the gap, or else the longest-ranged. */
static int32_t choose_slot(const rp_body *body, int32_t gap)
{
    int32_t best = 0;
    for (int32_t slot = 1; slot < RP_SLOTS_MAX && body->weapons[slot]; slot++) {
        int32_t range = body->weapons[slot]->range_max;
        int32_t best_range = body->weapons[best]->range_max;
        if (would_rather_not(body, body->weapons[slot], gap)) continue;
        if (would_rather_not(body, body->weapons[best], gap) ||
            (best_range < gap ? range > best_range : range >= gap && range < best_range))
            best = slot;
    }
    return best;
}

static bool can_strike(const rp_arena *arena, const rp_body *body, const rp_weapon *weapon,
                       const rp_body *target, int32_t gap)
{
    int32_t above = rp_body_feet(target).y - rp_body_feet(body).y;
    bool is_level = above < body->type->size.height && -above < target->type->size.height;
    return gap <= weapon->range_max && (is_level || weapon->projectile) &&
           rp_world_is_clear(arena->world, rp_body_centre(body), rp_body_centre(target));
}

void rp_brain_approach(rp_arena *arena, rp_body *body, rp_point goal, int32_t *edges_left)
{
    rp_brain *brain = &body->brain;
    rp_size size = body->type->size;
    rp_point feet = rp_body_feet(body);
    if (arena->match.tick >= brain->route_at && *edges_left > 0) {
        *edges_left -= rp_route_plan(&brain->route, arena->world, size, feet, goal);
        brain->route_at = arena->match.tick + body->type->ai.think_ticks;
    }
    rp_point next = rp_route_follow(&brain->route, arena->world, size, feet, goal);

    int32_t *intent = body->intent;
    double steps = rp_ground_distance(feet, next) / rp_metres(body->type->speed);
    intent[RP_IN_FACING] = intent[RP_IN_HEADING] = rp_angle_of(rp_vec_of(rp_point_sub(next, feet)));
    intent[RP_IN_PACE] = steps < 1 ? rp_round(steps * RP_FULL_PACE) : RP_FULL_PACE;

    /* With no corner to go round, what is in the way has to be climbed. */
    bool is_underneath = steps < RP_TICK_HZ / 2.0 && next.y - feet.y >= size.height;
    if (brain->route.count == 0 &&
        (is_underneath || rp_route_is_obstructed(arena->world, size, feet, intent[RP_IN_HEADING])))
        intent[RP_IN_PRESSED] |= RP_BUTTON_JUMP;
}

const rp_body *rp_brain_wake(rp_arena *arena, rp_body *body)
{
    rp_life *life = &body->life;
    body->intent[RP_IN_PACE] = body->intent[RP_IN_HELD] = 0;
    if (rp_body_swung(body))
        body->brain.rests_until = life->attack.ends_at + body->type->ai.pause_ticks;
    return choose_target(arena, body);
}

static rp_vec way_to(const rp_body *body, const rp_body *target)
{
    return rp_vec_flat(rp_vec_of(rp_point_sub(rp_body_feet(target), rp_body_feet(body))));
}

int32_t rp_gap_between(const rp_body *a, const rp_body *b)
{
    return rp_round(rp_vec_length(way_to(a, b)) * RP_METRE) - a->type->size.radius -
           b->type->size.radius;
}

void rp_brain_back_off(rp_body *body)
{
    body->intent[RP_IN_HEADING] = (body->intent[RP_IN_FACING] + RP_HALF_TURN) % RP_TURN;
    body->intent[RP_IN_PACE] = RP_FULL_PACE;
}

void rp_brain_fight(rp_arena *arena, rp_body *body, const rp_body *target, int32_t *edges_left)
{
    rp_life *life = &body->life;
    int32_t *intent = body->intent;
    if (!body->weapons[0]) return;
    int32_t gap = rp_gap_between(body, target);
    int32_t slot = choose_slot(body, gap);
    const rp_weapon *weapon = body->weapons[slot];
    intent[RP_IN_PRESSED] = RP_BUTTON_SLOT_1 << slot;
    if (!can_strike(arena, body, weapon, target, gap)) {
        if (body->type->speed > 0) rp_brain_approach(arena, body, rp_body_feet(target), edges_left);
        return;
    }

    intent[RP_IN_FACING] = rp_angle_of(way_to(body, target));
    bool continues_combo = rp_body_swung(body) && life->attack.combo_step < weapon->combo_length;
    bool has_rested = !rp_body_swung(body) && arena->match.tick >= body->brain.rests_until;
    bool is_spent = !can_afford(body, weapon);
    if (!is_spent && (continues_combo || has_rested))
        intent[RP_IN_HELD] = RP_BUTTON_ATTACK;
    else if (is_spent || (weapon->range_min > 0 && gap < weapon->range_min))
        rp_brain_back_off(body);
    else if (rp_body_is_player(body) && weapon->force.damage == 0 && body->type->speed > 0)
        /* Two who stood still could shoot at the same corner for ever. */
        rp_brain_approach(arena, body, rp_body_feet(target), edges_left);
}

static void think(rp_arena *arena, rp_body *body, int32_t *edges_left)
{
    if (rp_body_is_player(body)) {
        rp_ai_player_think(arena, body, edges_left);
        return;
    }
    const rp_body *target = rp_brain_wake(arena, body);
    if (target) rp_brain_fight(arena, body, target, edges_left);
}

void rp_npcs_think(rp_arena *arena)
{
    int32_t edges_left = ROUTE_EDGES_PER_TICK;
    size_t count = arena->bodies.count;
    size_t first = (size_t)arena->route_turn;
    for (size_t i = 0; i < count; i++) {
        size_t index = (first + i) % count;
        rp_body *body = &arena->bodies.items[index];
        if (!body->alive || !rp_body_has_brain(arena, body)) continue;
        bool had_budget = edges_left > 0;
        think(arena, body, &edges_left);
        /* Those whom the budget did not reach are first next time. */
        if (had_budget && edges_left <= 0) arena->route_turn = (int32_t)index + 1;
    }
}
