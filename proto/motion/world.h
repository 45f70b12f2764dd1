/* What stands still in a map: the floor at y = 0, four edges, and boxes. */
#pragma once

#include "proto/motion/sweep.h"

#include <stddef.h>

enum {
    RP_WORLD_BOXES_MAX = 2048,
    RP_WORLD_CEILING = 1000 * RP_METRE,
};

typedef struct {
    rp_point min, max;
} rp_box;

typedef struct {
    int32_t radius, height;
} rp_size;

typedef struct rp_box_index rp_box_index;

/* The floor is centred on the origin. */
typedef struct {
    int32_t width, depth;
    int32_t gravity; /* position units per tick, per tick */
    bool plane;      /* play is locked to z = 0 */
    const rp_box *boxes;
    size_t box_count;
    const rp_box_index *index;
} rp_world;

/* Gives the world its boxes. It borrows them and `index`: zeroed memory of the size given here. */
size_t rp_world_index_bytes(size_t box_count);
void rp_world_set_boxes(rp_world *world, const rp_box *boxes, size_t count, rp_box_index *index);

typedef struct {
    int32_t first, last;
} rp_strip_range;

typedef struct {
    const rp_world *world;
    rp_box area;
    rp_strip_range x, z;
    uint32_t pending_groups;
    const rp_box *group_boxes;
    uint64_t pending_boxes;
} rp_box_search;

/* Yields each box that shares some volume with `area`, then NULL. */
rp_box_search rp_world_search(const rp_world *world, rp_box area);
const rp_box *rp_box_next(rp_box_search *search);

/* Against walls a body counts as the box around its capsule: that is exact in integers, and lets
 * it stand on a ledge where a round foot would slip. */
static inline rp_box rp_box_of_body(rp_point feet, rp_size size)
{
    return (rp_box){{feet.x - size.radius, feet.y, feet.z - size.radius},
                    {feet.x + size.radius, feet.y + size.height, feet.z + size.radius}};
}

/* The box around a body at both ends of its way. */
static inline rp_box rp_box_of_path(rp_point from, rp_point to, rp_size size)
{
    return (rp_box){rp_box_of_body(rp_point_min(from, to), size).min,
                    rp_box_of_body(rp_point_max(from, to), size).max};
}

/* The box around two points, grown by `margin` on every side. */
static inline rp_box rp_box_around(rp_point a, rp_point b, int32_t margin)
{
    rp_point grow = {margin, margin, margin};
    return (rp_box){rp_point_sub(rp_point_min(a, b), grow), rp_point_add(rp_point_max(a, b), grow)};
}

/* Whether a body fits there: inside the edges and in no box. */
bool rp_world_has_room(const rp_world *world, rp_point feet, rp_size size);

/* Whether a straight line touches no box. */
bool rp_world_is_clear(const rp_world *world, rp_point from, rp_point to);

/* The first contact of a moving sphere with a box, the floor or an edge. */
bool rp_world_sweep_sphere(const rp_world *world, rp_point from, rp_point to, int32_t radius,
                           rp_contact *contact);

/* Where a body that has room at `feet` ends after `motion`, sliding along what stops it. */
rp_point rp_world_slide(const rp_world *world, rp_point feet, rp_size size, rp_point motion);
