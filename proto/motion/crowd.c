#include "proto/motion/crowd.h"

enum {
    SLIDES_MAX = 3,
    /* How far another body is expected to come towards us in a tick. A faster one is stopped by
     * its own search. */
    ONCOMING_MARGIN = RP_METRE / 4,
};

static const double TOUCHING_METRES = 1.0 / 1024;
static const double SEPARATION_METRES_PER_TICK = 1.0 / 16;
static const double NOT_CLOSING = -1e-9;

typedef struct {
    double t;
    rp_vec normal;
} bump;

rp_box rp_walker_surroundings(const rp_walker *walker, int32_t radius_max)
{
    return rp_box_around(walker->feet, rp_point_add(walker->feet, walker->motion),
                         walker->size.radius + radius_max + ONCOMING_MARGIN);
}

static bool can_meet(const rp_walker *a, const rp_walker *b)
{
    int32_t above = a->feet.y - b->feet.y;
    return a != b && above < b->size.height && -above < a->size.height;
}

static rp_vec ground_offset(const rp_walker *walker, const rp_walker *other)
{
    return rp_vec_flat(rp_vec_of(rp_point_sub(walker->feet, other->feet)));
}

static double radii_of(const rp_walker *a, const rp_walker *b)
{
    return rp_metres(a->size.radius + b->size.radius);
}

/* When `motion`, from `offset` beside the other, runs into it. One that we already touch counts as
 * standing still: it may plan to move off and be blocked itself. */
static bool runs_into(rp_vec offset, rp_vec motion, rp_vec other_motion, double radii, bump *found)
{
    double distance_squared = rp_vec_dot(offset, offset);
    found->t = 0;
    if (distance_squared > (radii + TOUCHING_METRES) * (radii + TOUCHING_METRES)) {
        rp_vec relative = rp_vec_sub(motion, other_motion);
        double closing = -rp_vec_dot(offset, relative);
        double excess = distance_squared - radii * radii;
        if (excess > 2 * closing) return false; /* too far off to be reached within the tick */
        double discriminant = closing * closing - rp_vec_dot(relative, relative) * excess;
        if (discriminant < 0) return false;
        found->t = excess / (closing + sqrt(discriminant));
        offset = rp_vec_along(offset, relative, found->t);
    }
    found->normal = rp_vec_unit(offset);
    return found->t <= 1 && rp_vec_dot(motion, found->normal) < NOT_CLOSING;
}

static bool comes_before(bump a, bump b)
{
    if (a.t != b.t) return a.t < b.t;
    return a.normal.x != b.normal.x ? a.normal.x < b.normal.x : a.normal.z < b.normal.z;
}

static rp_point slide_past(const rp_walker *walker, void *const *others, size_t count)
{
    rp_vec done = {0};
    rp_vec rest = rp_vec_flat(rp_vec_of(walker->motion));
    for (int slide = 0; slide < SLIDES_MAX && (rest.x != 0 || rest.z != 0); slide++) {
        bump first = {.t = INFINITY};
        for (size_t i = 0; i < count; i++) {
            const rp_walker *other = others[i];
            rp_vec other_motion = slide == 0 ? rp_vec_flat(rp_vec_of(other->motion)) : (rp_vec){0};
            bump found;
            if (can_meet(walker, other) &&
                runs_into(rp_vec_add(ground_offset(walker, other), done), rest, other_motion,
                          radii_of(walker, other), &found) &&
                comes_before(found, first))
                first = found;
        }
        if (first.t > 1) return rp_point_of(rp_vec_add(done, rest));
        done = rp_vec_along(done, rest, first.t);
        rest = rp_vec_scale(rest, 1 - first.t);
        rest = rp_vec_along(rest, first.normal, -rp_vec_dot(rest, first.normal));
    }
    return rp_point_of(done);
}

/* Bodies come to overlap by spawning or landing on each other, and ease apart. Whole numbers add up
 * alike in any order. */
static rp_point ease_apart(const rp_walker *walker, void *const *others, size_t count)
{
    int64_t x = 0;
    int64_t z = 0;
    for (size_t i = 0; i < count; i++) {
        const rp_walker *other = others[i];
        rp_vec offset = ground_offset(walker, other);
        double clear = radii_of(walker, other) - TOUCHING_METRES;
        if (rp_vec_dot(offset, offset) >= clear * clear || !can_meet(walker, other)) continue;
        double depth = radii_of(walker, other) - rp_vec_length(offset);
        if (offset.x == 0 && offset.z == 0) offset.x = walker->rank > other->rank ? 1 : -1;
        rp_point share = rp_point_of(rp_vec_scale(rp_vec_unit(offset), depth / 2));
        x += share.x;
        z += share.z;
    }
    rp_vec away = {(double)x / RP_METRE, 0, (double)z / RP_METRE};
    double length = rp_vec_length(away);
    return rp_point_of(length > SEPARATION_METRES_PER_TICK
                           ? rp_vec_scale(away, SEPARATION_METRES_PER_TICK / length)
                           : away);
}

void rp_walker_give_way(const rp_walker *walker, const rp_world *world, int32_t climb,
                        void *const *others, size_t count, rp_point *end)
{
    rp_point allowed =
        rp_point_add(slide_past(walker, others, count), ease_apart(walker, others, count));
    if (allowed.x == walker->motion.x && allowed.z == walker->motion.z) return;
    allowed.y = climb;
    *end = rp_world_slide(world, walker->feet, walker->size, allowed);
}
