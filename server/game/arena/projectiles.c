#include "server/game/arena/step.h"

#include "proto/motion/angle.h"

static bool find_aim(const rp_arena *arena, const rp_body *attacker, rp_point *aim)
{
    if (rp_body_is_player(attacker)) {
        const int32_t *intent = attacker->intent;
        *aim = (rp_point){intent[RP_IN_AIM_X] * RP_GRID_STEP, intent[RP_IN_AIM_Y] * RP_GRID_STEP,
                          arena->world->plane ? 0 : intent[RP_IN_AIM_Z] * RP_GRID_STEP};
        return intent[RP_IN_AIMING];
    }
    const rp_body *target = rp_body_target(arena, attacker);
    if (!target) return false;
    *aim = rp_body_centre(target);
    return true;
}

void rp_projectile_launch(rp_arena *arena, const rp_body *attacker)
{
    const rp_weapon *weapon = rp_body_swung(attacker);
    const rp_projectile_type *type = weapon->projectile;
    rp_vec direction = rp_angle_direction(attacker->life.facing);
    rp_point centre = rp_body_centre(attacker);
    rp_point origin =
        rp_point_add(centre, rp_point_of(rp_vec_scale(direction, rp_metres(type->offset))));

    /* An aim point nearer than the origin would send the shot backwards. */
    rp_point aim;
    if (find_aim(arena, attacker, &aim) && rp_distance(aim, centre) > rp_distance(origin, centre))
        direction = rp_vec_unit(rp_vec_of(rp_point_sub(aim, origin)));

    rp_projectile *projectile = RP_LIST_ADD(&arena->projectiles);
    *projectile = (rp_projectile){
        .id = arena->next_id++,
        .owner = attacker->who,
        .weapon = weapon,
        .launched_at = arena->match.tick,
        .origin = origin,
        .velocity = rp_point_of(rp_vec_scale(direction, rp_metres(type->speed))),
        .launcher = centre,
    };
    RP_EMIT(&arena->match, RP_EVENT_LAUNCH, attacker->who.id, weapon->entry.index, projectile->id);
}

/* A formula and not a sum of steps, so that clients can draw the flight from the launch alone. */
static rp_point position_at(const rp_projectile *projectile, int64_t age)
{
    if (age < 0) return projectile->launcher;
    int64_t drop = projectile->weapon->projectile->gravity * age * age / 2;
    return (rp_point){
        (int32_t)(projectile->origin.x + projectile->velocity.x * age),
        (int32_t)(projectile->origin.y + projectile->velocity.y * age - drop),
        (int32_t)(projectile->origin.z + projectile->velocity.z * age),
    };
}

static bool find_first_body(rp_arena *arena, const rp_projectile *projectile, rp_point from,
                            rp_point to, rp_blow *first)
{
    const rp_projectile_type *type = projectile->weapon->projectile;
    rp_capsule sphere = {rp_vec_of(from), rp_vec_of(from), rp_metres(type->radius)};
    rp_vec motion = rp_vec_of(rp_point_sub(to, from));
    first->target = NULL;
    rp_found near = rp_bodies_near(arena, rp_box_around(from, to, type->radius));
    for (rp_body *target; (target = rp_found_next(&near));) {
        if (!rp_can_hurt(arena, &projectile->owner, target) || rp_body_is_safe(arena, target))
            continue;
        rp_capsule shape = rp_body_capsule(target);
        rp_contact contact;
        if (!rp_sweep_capsule(&sphere, motion, &shape, &contact)) continue;
        rp_blow blow = {
            .attacker = projectile->owner,
            .target = target,
            .weapon = projectile->weapon,
            .force = &type->force,
            .projectile = projectile->id,
            .direction = rp_vec_unit(rp_vec_flat(motion)),
            .contact = contact,
            .distance = rp_distance(projectile->launcher, rp_body_centre(target)),
        };
        if (!first->target || rp_blow_compare(&blow, first) < 0) *first = blow;
    }
    return first->target != NULL;
}

static void end_flight(rp_arena *arena, const rp_projectile *projectile, rp_point at, int32_t cause)
{
    RP_EMIT(&arena->match, RP_EVENT_IMPACT, projectile->id, RP_GRID_XYZ(at), cause);
}

/* Returns whether the projectile flies on. */
static bool fly(rp_arena *arena, const rp_projectile *projectile)
{
    const rp_projectile_type *type = projectile->weapon->projectile;
    int32_t age = arena->match.tick - projectile->launched_at;
    rp_point from = position_at(projectile, age - 1);
    rp_point to = position_at(projectile, age);

    rp_contact wall;
    rp_blow blow;
    bool meets_wall = rp_world_sweep_sphere(arena->world, from, to, type->radius, &wall);
    if (find_first_body(arena, projectile, from, to, &blow) &&
        (!meets_wall || blow.contact.t < wall.t)) {
        *RP_LIST_ADD(&arena->blows) = blow;
        end_flight(arena, projectile, rp_point_of(blow.contact.point), RP_IMPACT_BODY);
    } else if (meets_wall) {
        end_flight(arena, projectile, rp_point_of(wall.point), RP_IMPACT_WALL);
    } else if (age >= type->lifetime_ticks) {
        end_flight(arena, projectile, to, RP_IMPACT_EXPIRED);
    } else {
        return true;
    }
    return false;
}

void rp_projectiles_gather(rp_arena *arena)
{
    size_t kept = 0;
    RP_EACH (rp_projectile, projectile, &arena->projectiles)
        if (fly(arena, projectile)) arena->projectiles.items[kept++] = *projectile;
    arena->projectiles.count = kept;
}
