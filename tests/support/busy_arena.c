#include "proto/motion/angle.h"
#include "server/game/arena/bodies.h"
#include "tests/support/busy.h"

enum { REWIND_TICKS_MAX = 12 };

/* Goes by position alone, so that a player acts alike in any seat. */
static rp_point nearest_other(const rp_arena *arena, const rp_body *self)
{
    rp_point centre = rp_body_centre(self);
    const rp_body *nearest = NULL;
    double least = INFINITY;
    RP_EACH (const rp_body, other, &arena->bodies) {
        if (other == self || !other->alive) continue;
        double distance = rp_distance(centre, rp_body_centre(other));
        if (distance > least ||
            (nearest && distance == least && rp_body_compare(nearest, other) < 0))
            continue;
        nearest = other;
        least = distance;
    }
    return nearest ? rp_body_centre(nearest) : centre;
}

/* One draw to a statement: C leaves the order within an initialiser to the compiler. */
void play_arena(rp_match *match, int seat, rp_random *whims)
{
    if (!rp_random_chance(whims, 15)) return;
    const rp_arena *arena = (const rp_arena *)match;
    const rp_body *self = rp_body_of_seat(arena, seat);
    rp_point target = nearest_other(arena, self);
    int32_t towards = rp_angle_of(rp_vec_of(rp_point_sub(target, rp_body_feet(self))));

    rp_input input = {.tick = match->tick + 1};
    input.seen_tick = RP_MAX(input.tick - rp_random_between(whims, 0, REWIND_TICKS_MAX), 0);
    int32_t *fields = input.fields;
    fields[RP_IN_FACING] = towards;
    fields[RP_IN_HEADING] =
        rp_random_chance(whims, 50) ? towards : rp_random_between(whims, 0, RP_TURN - 1);
    fields[RP_IN_PACE] = rp_random_between(whims, RP_FULL_PACE / 2, RP_FULL_PACE);
    fields[RP_IN_HELD] = rp_random_chance(whims, 25);
    if (rp_random_chance(whims, 30))
        fields[RP_IN_PRESSED] = rp_random_between(whims, 0, RP_BUTTONS_ALL);
    fields[RP_IN_AIMING] = rp_random_chance(whims, 70);
    fields[RP_IN_AIM_X] = rp_grid(target.x);
    fields[RP_IN_AIM_Y] = rp_grid(target.y);
    fields[RP_IN_AIM_Z] = rp_grid(target.z);
    match->rules->mode->input(match, seat, &input);
}
