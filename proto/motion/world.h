/* What stands still in a map: the floor at y = 0, four edges, and boxes. */
#pragma once

#include "proto/motion/sweep.h"

#include <stddef.h>

enum {
    RP_WORLD_BOXES_MAX = 2048,
    RP_WORLD_STRIPS = 64,
    RP_WORLD_CEILING = 1000 * RP_METRE,
};

typedef struct {
    rp_point min, max;
} rp_box;

typedef struct {
    int32_t radius, height;
} rp_size;

/* Which of 64 boxes begin at or before each strip of the map, and which end at or after it. Four
 * ANDs then name those that may touch a rectangle of any size. */
typedef struct {
    uint64_t begin_x[RP_WORLD_STRIPS], end_x[RP_WORLD_STRIPS];
    uint64_t begin_z[RP_WORLD_STRIPS], end_z[RP_WORLD_STRIPS];
} rp_box_index;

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
    const rp_world *world;
    rp_box area;
    int first_x, last_x, first_z, last_z;
    size_t next_word;
    uint64_t pending;
} rp_box_search;

/* Yields each box that shares some volume with `area`, then NULL. */
rp_box_search rp_world_search(const rp_world *world, rp_box area);
const rp_box *rp_box_next(rp_box_search *search);

/* Against walls a body counts as the box around its capsule: that is exact in integers, and lets
 * it stand on a ledge where a round foot would slip. */
rp_box rp_box_of_body(rp_point feet, rp_size size);
/* The box around two points, grown by `margin` on every side. */
rp_box rp_box_around(rp_point a, rp_point b, int32_t margin);

/* Whether a body fits there: inside the edges and in no box. */
bool rp_world_has_room(const rp_world *world, rp_point feet, rp_size size);

/* Whether a straight line touches no box. */
bool rp_world_is_clear(const rp_world *world, rp_point from, rp_point to);

/* The first contact of a moving sphere with a box, the floor or an edge. */
bool rp_world_sweep_sphere(const rp_world *world, rp_point from, rp_point to, int32_t radius,
                           rp_contact *contact);

/* Where a body that has room at `feet` ends after `motion`, sliding along what stops it. */
rp_point rp_world_slide(const rp_world *world, rp_point feet, rp_size size, rp_point motion);
