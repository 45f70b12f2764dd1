#include "proto/motion/sweep.h"

/* A gap this small is contact. */
static const double TOUCH_METRES = 1e-12;

/* Axes closer to parallel than this (the squared sine of their angle) are nearest at an end. */
static const double PARALLEL = 1e-20;

/* The slowest case is an exact graze, where each step quarters the gap. */
enum { STEPS_MAX = 64 };

/* The nearest points of two cores: segments, points or boxes. */
typedef struct {
    rp_vec on_still;
    rp_vec to_moving;
} separation;

typedef separation measure_fn(const rp_capsule *moving, rp_vec still_a, rp_vec still_b);

static double clamp(double value, double low, double high)
{
    if (value < low) return low;
    return value > high ? high : value;
}

static rp_vec nearest_on_segment(rp_vec point, rp_vec a, rp_vec b)
{
    rp_vec axis = rp_vec_sub(b, a);
    double length_squared = rp_vec_dot(axis, axis);
    if (length_squared == 0) return a;
    return rp_vec_along(a, axis,
                        clamp(rp_vec_dot(rp_vec_sub(point, a), axis) / length_squared, 0, 1));
}

/* Finds the common perpendicular of two segments, if it meets both. Cross products keep their
 * precision for nearly parallel axes, where the usual determinant of dot products cancels. */
static bool measure_across(const rp_capsule *moving, rp_vec a, rp_vec b, separation *found)
{
    rp_vec moving_axis = rp_vec_sub(moving->b, moving->a);
    rp_vec still_axis = rp_vec_sub(b, a);
    rp_vec across = rp_vec_cross(moving_axis, still_axis);
    double area_squared = rp_vec_dot(across, across);
    if (area_squared <=
        PARALLEL * rp_vec_dot(moving_axis, moving_axis) * rp_vec_dot(still_axis, still_axis))
        return false;

    rp_vec offset = rp_vec_sub(a, moving->a);
    double on_moving = rp_vec_dot(rp_vec_cross(offset, still_axis), across) / area_squared;
    double on_still = rp_vec_dot(rp_vec_cross(offset, moving_axis), across) / area_squared;
    if (on_moving < 0 || on_moving > 1 || on_still < 0 || on_still > 1) return false;
    found->on_still = rp_vec_along(a, still_axis, on_still);
    found->to_moving = rp_vec_scale(across, -rp_vec_dot(offset, across) / area_squared);
    return true;
}

static separation measure_to_segment(const rp_capsule *moving, rp_vec a, rp_vec b)
{
    separation nearest = {0};
    if (measure_across(moving, a, b, &nearest)) return nearest;

    /* Otherwise one of the four ends takes part. The middle comes first and wins a tie, so that
     * parallel capsules touch halfway along and not at the foot. */
    rp_vec middle = rp_vec_scale(rp_vec_add(a, b), 0.5);
    const rp_vec candidates[] = {middle, nearest_on_segment(moving->a, a, b),
                                 nearest_on_segment(moving->b, a, b), a, b};
    double least = INFINITY;
    for (unsigned i = 0; i < sizeof candidates / sizeof candidates[0]; i++) {
        rp_vec gap =
            rp_vec_sub(nearest_on_segment(candidates[i], moving->a, moving->b), candidates[i]);
        if (rp_vec_dot(gap, gap) >= least) continue;
        least = rp_vec_dot(gap, gap);
        nearest = (separation){candidates[i], gap};
    }
    return nearest;
}

static separation measure_to_box(const rp_capsule *sphere, rp_vec min, rp_vec max)
{
    rp_vec centre = sphere->a;
    rp_vec on_box = {clamp(centre.x, min.x, max.x), clamp(centre.y, min.y, max.y),
                     clamp(centre.z, min.z, max.z)};
    return (separation){on_box, rp_vec_sub(centre, on_box)};
}

/* The gap between convex shapes is convex in time. Newton's method from t = 0 therefore never
 * passes the first contact, and a gap that has stopped closing never closes. */
static bool advance(const rp_capsule *moving, rp_vec motion, const rp_capsule *still,
                    measure_fn *measure, rp_contact *contact)
{
    /* Measured from the still shape, precision does not fade far from the map's origin. */
    rp_vec start_a = rp_vec_sub(moving->a, still->a);
    rp_vec start_b = rp_vec_sub(moving->b, still->a);
    rp_vec extent = rp_vec_sub(still->b, still->a);
    double t = 0;
    for (int step = 1;; step++) {
        rp_capsule now = {rp_vec_along(start_a, motion, t), rp_vec_along(start_b, motion, t),
                          moving->radius};
        separation apart = measure(&now, (rp_vec){0}, extent);
        rp_vec normal = rp_vec_unit(apart.to_moving);
        double gap = rp_vec_length(apart.to_moving) - moving->radius - still->radius;
        if (gap <= TOUCH_METRES || step == STEPS_MAX) {
            rp_vec on_core = rp_vec_add(still->a, apart.on_still);
            *contact = (rp_contact){t, normal, rp_vec_along(on_core, normal, still->radius)};
            return true;
        }
        double closing = -rp_vec_dot(motion, normal);
        if (gap > closing * (1 - t) + TOUCH_METRES || closing <= 0) return false;
        t = clamp(t + gap / closing, 0, 1);
    }
}

bool rp_sweep_capsule(const rp_capsule *moving, rp_vec motion, const rp_capsule *still,
                      rp_contact *contact)
{
    return advance(moving, motion, still, measure_to_segment, contact);
}

bool rp_sweep_sphere_box(rp_vec centre, double radius, rp_vec motion, rp_vec box_min,
                         rp_vec box_max, rp_contact *contact)
{
    return advance(&(rp_capsule){centre, centre, radius}, motion,
                   &(rp_capsule){box_min, box_max, 0}, measure_to_box, contact);
}

/* Narrows [enter, leave] to the time spent between `low` and `high` on one axis. */
static bool clip_to_slab(double from, double motion, double low, double high, double *enter,
                         double *leave)
{
    if (motion == 0) return from >= low && from <= high;
    double first = ((motion > 0 ? low : high) - from) / motion;
    double last = ((motion > 0 ? high : low) - from) / motion;
    if (first > *enter) *enter = first;
    if (last < *leave) *leave = last;
    return *enter <= *leave;
}

bool rp_segment_meets_box(rp_vec from, rp_vec motion, rp_vec box_min, rp_vec box_max, double *t)
{
    double leave = 1;
    *t = 0;
    return clip_to_slab(from.x, motion.x, box_min.x, box_max.x, t, &leave) &&
           clip_to_slab(from.z, motion.z, box_min.z, box_max.z, t, &leave) &&
           clip_to_slab(from.y, motion.y, box_min.y, box_max.y, t, &leave);
}
