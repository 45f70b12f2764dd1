#include "proto/motion/world.h"

#include <stdlib.h>

enum { GROUP_BOXES = 64, CELLS_PER_BOX = 16, SMALL_SEARCH_CELLS_MAX = 64 };

/* Which boxes of a group begin at or before a strip of the map, and which end at or after it. Four
 * ANDs then name those that may touch a rectangle of any size. */
typedef struct {
    uint64_t begin_x, end_x, begin_z, end_z;
} strip_bits;

struct rp_box_index {
    int32_t strips;           /* along each of x and z; more boxes get more */
    int64_t x_scale, z_scale; /* strips in 2^32 units */
    /* Where two strips cross, the groups that have a box there: a small search reads only those. */
    uint32_t *groups_at;
    strip_bits bits[]; /* for each group, for each strip */
};

_Static_assert(RP_WORLD_BOXES_MAX <= 32 * GROUP_BOXES, "each group needs a bit of groups_at");

typedef enum { AXIS_X, AXIS_Y, AXIS_Z } axis;

static int32_t *component(rp_point *point, axis along)
{
    if (along == AXIS_X) return &point->x;
    return along == AXIS_Y ? &point->y : &point->z;
}

static int32_t coordinate(rp_point point, axis along)
{
    return *component(&point, along);
}

static rp_box bounds_of(const rp_world *world)
{
    return (rp_box){{-world->width / 2, 0, -world->depth / 2},
                    {world->width / 2, RP_WORLD_CEILING, world->depth / 2}};
}

static int32_t strip_of(int32_t from_edge, int64_t scale, int32_t strips)
{
    int64_t strip = (from_edge < 0 ? 0 : from_edge) * scale >> 32;
    return strip < strips ? (int32_t)strip : strips - 1;
}

static rp_strip_range strips_along_x(const rp_world *world, const rp_box *area)
{
    const rp_box_index *index = world->index;
    return (rp_strip_range){
        strip_of(area->min.x + world->width / 2, index->x_scale, index->strips),
        strip_of(area->max.x + world->width / 2, index->x_scale, index->strips)};
}

static rp_strip_range strips_along_z(const rp_world *world, const rp_box *area)
{
    const rp_box_index *index = world->index;
    return (rp_strip_range){
        strip_of(area->min.z + world->depth / 2, index->z_scale, index->strips),
        strip_of(area->max.z + world->depth / 2, index->z_scale, index->strips)};
}

static size_t groups_for(size_t box_count)
{
    return (box_count + GROUP_BOXES - 1) / GROUP_BOXES;
}

static size_t strips_for(size_t box_count)
{
    return (size_t)sqrt((double)(CELLS_PER_BOX * box_count));
}

size_t rp_world_index_bytes(size_t box_count)
{
    size_t strips = strips_for(box_count);
    return sizeof(rp_box_index) + groups_for(box_count) * strips * sizeof(strip_bits) +
           strips * strips * sizeof(uint32_t);
}

static void index_box(const rp_world *world, rp_box_index *index, size_t number)
{
    rp_strip_range x = strips_along_x(world, &world->boxes[number]);
    rp_strip_range z = strips_along_z(world, &world->boxes[number]);
    strip_bits *group = &index->bits[number / GROUP_BOXES * (size_t)index->strips];
    uint64_t bit = UINT64_C(1) << number % GROUP_BOXES;
    for (int32_t strip = 0; strip < index->strips; strip++) {
        if (x.first <= strip) group[strip].begin_x |= bit;
        if (x.last >= strip) group[strip].end_x |= bit;
        if (z.first <= strip) group[strip].begin_z |= bit;
        if (z.last >= strip) group[strip].end_z |= bit;
    }
    for (int32_t row = z.first; row <= z.last; row++)
        for (int32_t column = x.first; column <= x.last; column++)
            index->groups_at[row * index->strips + column] |= UINT32_C(1) << number / GROUP_BOXES;
}

void rp_world_set_boxes(rp_world *world, const rp_box *boxes, size_t count, rp_box_index *index)
{
    size_t strips = strips_for(count);
    index->strips = (int32_t)strips;
    index->x_scale = ((int64_t)strips << 32) / (world->width + RP_METRE);
    index->z_scale = ((int64_t)strips << 32) / (world->depth + RP_METRE);
    index->groups_at = (uint32_t *)&index->bits[groups_for(count) * strips];
    world->boxes = boxes;
    world->box_count = count;
    world->index = index;
    for (size_t i = 0; i < count; i++) index_box(world, index, i);
}

static uint32_t groups_under(const rp_world *world, rp_strip_range x, rp_strip_range z)
{
    const rp_box_index *index = world->index;
    const uint32_t *first_row = &index->groups_at[z.first * index->strips];
    const uint32_t *last_row = &index->groups_at[z.last * index->strips];
    /* Nearly always the corners are all there is, and they take no loop. */
    if (x.last - x.first < 2 && z.last - z.first < 2)
        return first_row[x.first] | first_row[x.last] | last_row[x.first] | last_row[x.last];
    if ((x.last - x.first + 1) * (z.last - z.first + 1) > SMALL_SEARCH_CELLS_MAX)
        return (uint32_t)((UINT64_C(1) << groups_for(world->box_count)) - 1);

    uint32_t groups = 0;
    for (const uint32_t *row = first_row; row <= last_row; row += index->strips)
        for (int32_t column = x.first; column <= x.last; column++) groups |= row[column];
    return groups;
}

rp_box_search rp_world_search(const rp_world *world, rp_box area)
{
    if (world->box_count == 0) return (rp_box_search){.world = world};
    rp_strip_range x = strips_along_x(world, &area);
    rp_strip_range z = strips_along_z(world, &area);
    return (rp_box_search){world, area, x, z, groups_under(world, x, z)};
}

/* Without short cuts, whose branches would be mispredicted. */
static bool overlap(const rp_box *a, const rp_box *b)
{
    return (a->min.x < b->max.x) & (b->min.x < a->max.x) & (a->min.z < b->max.z) &
           (b->min.z < a->max.z) & (a->min.y < b->max.y) & (b->min.y < a->max.y);
}

const rp_box *rp_box_next(rp_box_search *search)
{
    for (;;) {
        while (search->pending_boxes) {
            const rp_box *box = &search->group_boxes[__builtin_ctzll(search->pending_boxes)];
            search->pending_boxes &= search->pending_boxes - 1;
            if (overlap(box, &search->area)) return box;
        }
        if (!search->pending_groups) return NULL;
        int number = __builtin_ctz(search->pending_groups);
        search->pending_groups &= search->pending_groups - 1;
        const rp_box_index *index = search->world->index;
        const strip_bits *group = &index->bits[number * index->strips];
        search->group_boxes = &search->world->boxes[number * GROUP_BOXES];
        search->pending_boxes = group[search->x.last].begin_x & group[search->x.first].end_x &
                                group[search->z.last].begin_z & group[search->z.first].end_z;
    }
}

static bool is_free(const rp_world *world, const rp_box *space)
{
    rp_box bounds = bounds_of(world);
    if (space->min.x < bounds.min.x || space->min.y < bounds.min.y || space->min.z < bounds.min.z ||
        space->max.x > bounds.max.x || space->max.y > bounds.max.y || space->max.z > bounds.max.z)
        return false;
    if (world->box_count == 0 ||
        !groups_under(world, strips_along_x(world, space), strips_along_z(world, space)))
        return true;
    rp_box_search search = rp_world_search(world, *space);
    return !rp_box_next(&search);
}

bool rp_world_has_room(const rp_world *world, rp_point feet, rp_size size)
{
    rp_box body = rp_box_of_body(feet, size);
    return is_free(world, &body);
}

bool rp_world_is_clear(const rp_world *world, rp_point from, rp_point to)
{
    rp_vec motion = rp_vec_of(rp_point_sub(to, from));
    rp_box_search search = rp_world_search(world, rp_box_around(from, to, 1));
    for (const rp_box *box; (box = rp_box_next(&search));) {
        double t;
        if (rp_segment_meets_box(rp_vec_of(from), motion, rp_vec_of(box->min), rp_vec_of(box->max),
                                 &t))
            return false;
    }
    return true;
}

/* Lowers contact->t to when the sphere leaves the bounds along one axis, if that is sooner. */
static void sweep_to_bounds(const rp_world *world, rp_point from, rp_point to, int32_t radius,
                            axis along, rp_contact *contact)
{
    rp_box bounds = bounds_of(world);
    int32_t start = coordinate(from, along);
    int32_t motion = coordinate(to, along) - start;
    if (motion == 0) return;
    int32_t limit = motion > 0 ? coordinate(bounds.max, along) - radius
                               : coordinate(bounds.min, along) + radius;
    double t = (double)(limit - start) / motion;
    if (t < 0) t = 0;
    if (t >= contact->t) return;

    rp_point inward = {0};
    *component(&inward, along) = motion > 0 ? -RP_METRE : RP_METRE;
    rp_vec centre = rp_vec_along(rp_vec_of(from), rp_vec_of(rp_point_sub(to, from)), t);
    *contact = (rp_contact){t, rp_vec_of(inward),
                            rp_vec_along(centre, rp_vec_of(inward), -rp_metres(radius))};
}

bool rp_world_sweep_sphere(const rp_world *world, rp_point from, rp_point to, int32_t radius,
                           rp_contact *contact)
{
    contact->t = INFINITY;
    for (axis along = AXIS_X; along <= AXIS_Z; along++)
        sweep_to_bounds(world, from, to, radius, along, contact);

    rp_vec motion = rp_vec_of(rp_point_sub(to, from));
    rp_box_search search = rp_world_search(world, rp_box_around(from, to, radius + 1));
    for (const rp_box *box; (box = rp_box_next(&search));) {
        rp_contact found;
        if (rp_sweep_sphere_box(rp_vec_of(from), rp_metres(radius), motion, rp_vec_of(box->min),
                                rp_vec_of(box->max), &found) &&
            found.t < contact->t)
            *contact = found;
    }
    return contact->t <= 1;
}

/* Moves along one axis as far as is free. The whole path is searched, so no wall is too thin. */
static void slide_along(const rp_world *world, rp_point *feet, rp_size size, axis along,
                        int32_t motion)
{
    if (motion == 0) return;
    bool forward = motion > 0;
    rp_box path = rp_box_of_body(*feet, size);
    int32_t *front = component(forward ? &path.max : &path.min, along);
    int32_t start = *front;
    *front += motion;

    rp_box bounds = bounds_of(world);
    int32_t end = coordinate(forward ? bounds.max : bounds.min, along);
    if (forward ? *front < end : *front > end) end = *front;
    rp_box_search search = rp_world_search(world, path);
    for (const rp_box *box; (box = rp_box_next(&search));) {
        int32_t face = coordinate(forward ? box->min : box->max, along);
        if (forward ? face < end : face > end) end = face;
    }
    *component(feet, along) += end - start;
}

static int32_t share(int32_t whole, int32_t piece, int32_t pieces)
{
    return (int32_t)((int64_t)whole * (piece + 1) / pieces - (int64_t)whole * piece / pieces);
}

rp_point rp_world_slide(const rp_world *world, rp_point feet, rp_size size, rp_point motion)
{
    rp_point end = rp_point_add(feet, motion);
    rp_box path = rp_box_of_path(feet, end, size);
    if (is_free(world, &path)) return end;

    /* One long move per axis could walk round a wall that the straight line crosses. */
    int32_t pieces = 1 + (abs(motion.x) + abs(motion.y) + abs(motion.z)) / size.radius;
    for (int32_t piece = 0; piece < pieces; piece++) {
        slide_along(world, &feet, size, AXIS_X, share(motion.x, piece, pieces));
        slide_along(world, &feet, size, AXIS_Z, share(motion.z, piece, pieces));
        slide_along(world, &feet, size, AXIS_Y, share(motion.y, piece, pieces));
    }
    return feet;
}
