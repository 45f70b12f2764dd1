/* The peak of an attack: the sweep, and the launch. */
#include "server/game/arena/step.h"

#include "proto/motion/angle.h"

/* A step's attackers share these equally. In a heap of bodies each would otherwise hit all. */
enum { SWEPT_PER_STEP_MAX = 2 * RP_ARENA_BODIES_MAX };

int rp_blow_compare(const void *a, const void *b)
{
    const rp_blow *first = a;
    const rp_blow *second = b;
    if (first->contact.t != second->contact.t)
        return RP_COMPARE(first->contact.t, second->contact.t);
    if (first->distance != second->distance) return RP_COMPARE(first->distance, second->distance);
    return rp_body_compare(first->target, second->target);
}

static rp_point feet_seen_by(const rp_arena *arena, const rp_body *attacker, const rp_body *target)
{
    const rp_pose *pose = attacker->rewind_ticks == 0
                              ? NULL
                              : rp_history_find(&arena->history, target->who.id,
                                                target->lives_lived, attacker->rewind_ticks);
    return pose ? pose->feet : rp_body_feet(target);
}

static bool is_over(const rp_box *ground, rp_box body)
{
    return body.min.x <= ground->max.x && body.max.x >= ground->min.x &&
           body.min.z <= ground->max.z && body.max.z >= ground->min.z;
}

static bool is_exposed(const rp_arena *arena, rp_point from, rp_vec facing, rp_point target)
{
    return rp_vec_dot(rp_vec_of(rp_point_sub(target, from)), facing) >= 0 &&
           rp_world_is_clear(arena->world, from, target);
}

/* Only the targets' poses are rewound. Who lives, who is safe and who may be hurt is as it is now.
 */
static void sweep(rp_arena *arena, const rp_body *attacker, size_t targets_max)
{
    const rp_weapon *weapon = rp_body_swung(attacker);
    rp_size size = attacker->type->size;
    rp_vec facing = rp_angle_direction(attacker->life.facing);
    rp_vec start = rp_vec_along(rp_vec_of(rp_body_feet(attacker)), facing, -rp_metres(size.radius));
    rp_vec motion = rp_vec_scale(facing, rp_metres(weapon->reach + size.radius));
    rp_capsule blade = {start, rp_vec_add(start, (rp_vec){0, rp_metres(size.height), 0}),
                        rp_metres(size.radius)};

    size_t first = arena->blows.count;
    rp_point from = rp_body_centre(attacker);
    rp_box path =
        rp_box_around(rp_point_of(start), rp_point_of(rp_vec_add(start, motion)), size.radius + 1);
    int32_t drift = rp_history_drift(&arena->history, attacker->rewind_ticks);
    rp_found near = rp_bodies_near(arena, rp_box_around(path.min, path.max, drift));
    for (rp_body *target; (target = rp_found_next(&near));) {
        if (target == attacker) continue;
        rp_point feet = feet_seen_by(arena, attacker, target);
        rp_point centre = rp_centre_of(feet, target->type->size);
        rp_capsule shape = rp_capsule_of(feet, target->type->size);
        rp_contact contact;
        if (!is_over(&path, rp_box_of_body(feet, target->type->size)) ||
            !is_exposed(arena, from, facing, centre) ||
            !rp_sweep_capsule(&blade, motion, &shape, &contact))
            continue;
        *RP_LIST_ADD(&arena->blows) = (rp_blow){
            .attacker = attacker->who,
            .target = target,
            .weapon = weapon,
            .force = &weapon->force,
            .direction = facing,
            .contact = contact,
            .distance = rp_distance(from, centre),
        };
        if (arena->blows.count - first == targets_max) break;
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
        if (body->life.attack.peak_at == arena->match.tick) *RP_LIST_ADD(attackers) = body;
    rp_bodies_sort(attackers);

    RP_EACH (rp_body *, attacker, attackers) {
        const rp_weapon *weapon = rp_body_swung(*attacker);
        if (weapon->force.damage > 0)
            sweep(arena, *attacker, SWEPT_PER_STEP_MAX / attackers->count);
        if (weapon->projectile && arena->projectiles.count < RP_ARENA_PROJECTILES_MAX &&
            rp_random_chance(&arena->random, weapon->projectile->chance_percent))
            rp_projectile_launch(arena, *attacker);
    }
}
