/* The peak of an attack: the sweep, and the launch. */
#include "server/game/arena/step.h"

#include "proto/motion/angle.h"

int rp_blow_compare(const void *a, const void *b)
{
    const rp_blow *first = a;
    const rp_blow *second = b;
    if (first->contact.t != second->contact.t)
        return RP_COMPARE(first->contact.t, second->contact.t);
    if (first->distance != second->distance) return RP_COMPARE(first->distance, second->distance);
    return rp_body_compare(first->target, second->target);
}

static bool is_exposed(const rp_arena *arena, const rp_body *attacker, rp_vec facing,
                       const rp_body *target)
{
    rp_vec offset = rp_vec_of(rp_point_sub(rp_body_centre(target), rp_body_centre(attacker)));
    return target != attacker && rp_vec_dot(offset, facing) >= 0 &&
           rp_world_is_clear(arena->world, rp_body_centre(attacker), rp_body_centre(target));
}

static void sweep(rp_arena *arena, const rp_body *attacker)
{
    const rp_weapon *weapon = attacker->life.attack.weapon;
    rp_size size = attacker->type->size;
    rp_vec facing = rp_angle_direction(attacker->life.facing);
    rp_vec start = rp_vec_along(rp_vec_of(rp_body_feet(attacker)), facing, -rp_metres(size.radius));
    rp_vec motion = rp_vec_scale(facing, rp_metres(weapon->reach + size.radius));
    rp_capsule blade = {start, rp_vec_add(start, (rp_vec){0, rp_metres(size.height), 0}),
                        rp_metres(size.radius)};

    size_t first = arena->blows.count;
    rp_grid_search near =
        rp_bodies_near(arena, rp_box_around(rp_point_of(start),
                                            rp_point_of(rp_vec_add(start, motion)), size.radius));
    for (rp_body *target; (target = rp_grid_next(&near));) {
        rp_capsule shape = rp_body_capsule(target);
        rp_contact contact;
        if (!is_exposed(arena, attacker, facing, target) ||
            !rp_sweep_capsule(&blade, motion, &shape, &contact))
            continue;
        *RP_LIST_ADD(&arena->blows) = (rp_blow){
            .attacker = attacker->who,
            .target = target,
            .weapon = weapon,
            .force = &weapon->force,
            .direction = facing,
            .contact = contact,
            .distance = rp_distance(rp_body_centre(attacker), rp_body_centre(target)),
        };
    }
    if (arena->blows.count > first)
        rp_sort(arena->blows.items + first, arena->blows.count - first, sizeof(rp_blow),
                rp_blow_compare);
}

void rp_strikes_gather(rp_arena *arena)
{
    rp_body_list *attackers = &arena->chosen;
    attackers->count = 0;
    RP_EACH (rp_body, body, &arena->bodies)
        if (body->life.attack.weapon && body->life.attack.peak_at == arena->match.tick)
            *RP_LIST_ADD(attackers) = body;
    rp_bodies_sort(attackers);

    RP_EACH (rp_body *, attacker, attackers) {
        const rp_weapon *weapon = (*attacker)->life.attack.weapon;
        if (weapon->force.damage > 0) sweep(arena, *attacker);
        if (weapon->projectile &&
            rp_random_chance(&arena->random, weapon->projectile->chance_percent))
            rp_projectile_launch(arena, *attacker);
    }
}
