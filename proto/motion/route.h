/* Ways round boxes, along the ground at the height where a body stands. */
#pragma once

#include "proto/motion/mover.h"

enum { RP_ROUTE_POINTS_MAX = 4, RP_ROUTE_EDGES_MAX = 4096 };

/* The first corners on the way. With none left, the way is straight. */
typedef struct {
    rp_point corners[RP_ROUTE_POINTS_MAX];
    int32_t count;
} rp_route;

/* Finds the shortest way; if there is none within RP_ROUTE_EDGES_MAX, the way to the nearest place
 * that it could reach. Returns the edges tested, which callers budget instead of time, so that the
 * outcome is the same on every machine. */
int32_t rp_route_plan(rp_route *route, const rp_world *world, rp_size size, rp_point from,
                      rp_point goal);

/* Forgets the corners that are behind, and returns the point to walk towards. */
rp_point rp_route_follow(rp_route *route, const rp_world *world, rp_size size, rp_point from,
                         rp_point goal);

/* Whether a box stands directly in the way of a step towards `heading`. */
bool rp_route_is_obstructed(const rp_world *world, rp_size size, rp_point from, int32_t heading);
