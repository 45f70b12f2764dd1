#include "proto/motion/mover.h"

#include "proto/motion/angle.h"

/* Longer than any map, and short enough that piled-up pushes cannot overflow. */
static const double PUSH_METRES_MAX = 3000;

bool rp_mover_is_grounded(const rp_mover *mover, const rp_world *world, rp_size size)
{
    rp_point just_below = {mover->feet.x, mover->feet.y - 1, mover->feet.z};
    return mover->rise <= 0 && (mover->feet.y == 0 || !rp_world_has_room(world, just_below, size));
}

void rp_mover_push(rp_mover *mover, rp_point distance, int32_t ticks)
{
    rp_vec sum = rp_vec_of(rp_point_add(mover->push, distance));
    double length = rp_vec_length(sum);
    mover->push =
        rp_point_of(length > PUSH_METRES_MAX ? rp_vec_scale(sum, PUSH_METRES_MAX / length) : sum);
    mover->push_ticks = ticks;
}

rp_plan rp_mover_plan(rp_mover *mover, const rp_world *world, rp_size size, rp_stride stride)
{
    rp_point motion =
        rp_point_of(rp_vec_scale(rp_angle_direction(stride.heading), rp_metres(stride.speed)));

    if (mover->push_ticks > 0) {
        rp_point share = {mover->push.x / mover->push_ticks, 0, mover->push.z / mover->push_ticks};
        motion = rp_point_add(motion, share);
        mover->push = rp_point_sub(mover->push, share);
        mover->push_ticks--;
    }

    bool grounded = rp_mover_is_grounded(mover, world, size);
    if (grounded) mover->rise = rp_round(sqrt(2.0 * world->gravity * stride.jump_height));
    if (!grounded || mover->rise > 0) {
        /* The speed halfway through the tick, which puts each step on the true parabola. */
        motion.y = mover->rise - world->gravity / 2;
        mover->rise -= world->gravity;
    }

    if (world->plane) motion.z = 0;
    return (rp_plan){rp_world_slide(world, mover->feet, size, motion), motion.y};
}

void rp_mover_move(rp_mover *mover, rp_plan plan)
{
    if (plan.end.y != mover->feet.y + plan.climb) mover->rise = 0;
    mover->feet = plan.end;
}
