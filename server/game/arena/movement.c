/* Every body plans, is blocked, and moves, each pass reading only what the one before wrote. So no
 * body gains by coming earlier in the list. */
#include "server/game/arena/step.h"

enum {
    SLIDES_MAX = 3,
    /* How far another body is expected to come towards us in a tick. A faster one is stopped by
     * its own search. */
    ONCOMING_MARGIN = RP_METRE / 4,
};

static const double TOUCHING_METRES = 1.0 / 1024;
static const double SEPARATION_METRES_PER_TICK = 1.0 / 16;
static const double NOT_CLOSING = -1e-9;

static void plan(rp_arena *arena, rp_body *body)
{
    rp_mover *mover = &body->life.mover;
    int32_t rise_before = mover->rise;
    body->planned = rp_mover_plan(mover, arena->world, body->type->size, body->stride);
    body->allowed = body->planned;
    if (rise_before <= 0 && body->planned.y > 0)
        RP_EMIT(&arena->match, RP_EVENT_JUMP, body->who.id);
}

static bool share_height(const rp_body *a, const rp_body *b)
{
    int32_t above = rp_body_feet(a).y - rp_body_feet(b).y;
    return above < b->type->size.height && -above < a->type->size.height;
}

static void find_neighbours(rp_arena *arena, const rp_body *body)
{
    rp_point feet = rp_body_feet(body);
    rp_box path = rp_box_around(feet, rp_point_add(feet, body->planned),
                                body->type->size.radius + ONCOMING_MARGIN);
    rp_grid_search near = rp_bodies_near(arena, path);
    arena->neighbours.count = 0;
    for (rp_body *other; (other = rp_grid_next(&near));)
        if (other != body && share_height(body, other)) *RP_LIST_ADD(&arena->neighbours) = other;
    rp_bodies_sort(&arena->neighbours);
}

static rp_vec ground_offset(const rp_body *body, const rp_body *other)
{
    return rp_vec_flat(rp_vec_of(rp_point_sub(rp_body_feet(body), rp_body_feet(other))));
}

static double radii_of(const rp_body *a, const rp_body *b)
{
    return rp_metres(a->type->size.radius + b->type->size.radius);
}

/* When `motion`, from `offset` beside the other, runs into it. One that we already touch counts as
 * standing still: it may plan to move off and be blocked itself. */
static bool runs_into(rp_vec offset, rp_vec motion, rp_vec other_motion, double radii,
                      rp_contact *contact)
{
    double gap = rp_vec_length(offset) - radii;
    rp_vec relative = rp_vec_sub(motion, other_motion);
    if (gap <= TOUCHING_METRES)
        *contact = (rp_contact){.normal = rp_vec_unit(offset)};
    else if (gap > rp_vec_length(relative) ||
             !rp_sweep_capsule(&(rp_capsule){offset, offset, radii}, relative, &(rp_capsule){0},
                               contact))
        return false;
    return rp_vec_dot(motion, contact->normal) < NOT_CLOSING;
}

static rp_vec slide_past_neighbours(const rp_arena *arena, const rp_body *body)
{
    rp_vec done = {0};
    rp_vec rest = rp_vec_flat(rp_vec_of(body->planned));
    for (int slide = 0; slide < SLIDES_MAX; slide++) {
        rp_contact first = {.t = INFINITY};
        RP_EACH (rp_body *const, other, &arena->neighbours) {
            rp_vec offset = rp_vec_add(ground_offset(body, *other), done);
            rp_vec other_motion =
                slide == 0 ? rp_vec_flat(rp_vec_of((*other)->planned)) : (rp_vec){0};
            rp_contact contact;
            if (runs_into(offset, rest, other_motion, radii_of(body, *other), &contact) &&
                contact.t < first.t)
                first = contact;
        }
        if (first.t > 1) return rp_vec_add(done, rest);
        done = rp_vec_along(done, rest, first.t);
        rest = rp_vec_scale(rest, 1 - first.t);
        rest = rp_vec_along(rest, first.normal, -rp_vec_dot(rest, first.normal));
    }
    return done;
}

/* Bodies come to overlap by spawning or landing on each other. They ease apart. */
static rp_vec separate_from_neighbours(const rp_arena *arena, const rp_body *body)
{
    rp_vec away = {0};
    RP_EACH (rp_body *const, other, &arena->neighbours) {
        rp_vec offset = ground_offset(body, *other);
        double depth = radii_of(body, *other) - rp_vec_length(offset);
        if (depth <= TOUCHING_METRES) continue;
        if (offset.x == 0 && offset.z == 0) offset.x = rp_body_compare(body, *other);
        away = rp_vec_along(away, rp_vec_unit(offset), depth / 2);
    }
    double length = rp_vec_length(away);
    return length > SEPARATION_METRES_PER_TICK
               ? rp_vec_scale(away, SEPARATION_METRES_PER_TICK / length)
               : away;
}

static void block(rp_arena *arena)
{
    /* Others must expect only the part of a plan that the walls let happen. */
    RP_EACH (rp_body, body, &arena->bodies) {
        if (!body->alive) continue;
        rp_point end =
            rp_world_slide(arena->world, rp_body_feet(body), body->type->size, body->planned);
        body->planned = rp_point_sub(end, rp_body_feet(body));
    }
    RP_EACH (rp_body, body, &arena->bodies) {
        if (!body->alive) continue;
        find_neighbours(arena, body);
        rp_point along_ground = rp_point_of(
            rp_vec_add(slide_past_neighbours(arena, body), separate_from_neighbours(arena, body)));
        /* A body that nobody hinders moves exactly as it would alone, which clients predict. */
        if (along_ground.x == body->planned.x && along_ground.z == body->planned.z) continue;
        body->allowed.x = along_ground.x;
        body->allowed.z = along_ground.z;
    }
}

static void move(rp_arena *arena, rp_body *body)
{
    rp_mover *mover = &body->life.mover;
    rp_mover_move(mover, arena->world, body->type->size, body->allowed);
    if (body->allowed.y < 0 && rp_mover_is_grounded(mover, arena->world, body->type->size))
        RP_EMIT(&arena->match, RP_EVENT_LAND, body->who.id);
}

void rp_bodies_move(rp_arena *arena)
{
    RP_EACH (rp_body, body, &arena->bodies)
        if (body->alive) plan(arena, body);
    if (arena->rules->bodies_block) block(arena);
    RP_EACH (rp_body, body, &arena->bodies)
        if (body->alive) move(arena, body);
    rp_bodies_changed(arena);
}

void rp_poses_record(rp_arena *arena)
{
    int32_t age_max = 0;
    RP_EACH (const rp_body, body, &arena->bodies) age_max = RP_MAX(age_max, body->rewind_ticks);
    if (age_max == 0) {
        arena->history.count = 0;
        return;
    }
    rp_frame *frame = rp_history_advance(&arena->history, age_max);
    RP_EACH (const rp_body, body, &arena->bodies)
        *RP_LIST_ADD(&frame->poses) =
            (rp_pose){body->who.id, body->lives_lived, rp_body_feet(body)};
    rp_history_measure(&arena->history, 0);
}
