#include "proto/motion/world.h"

#include <stdlib.h>

enum { BOXES_PER_WORD = 64 };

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

static int strip_of(int32_t position, int32_t span)
{
    int32_t strip = (position + span / 2) / (span / RP_WORLD_STRIPS + 1);
    if (strip < 0) return 0;
    return strip < RP_WORLD_STRIPS ? strip : RP_WORLD_STRIPS - 1;
}

size_t rp_world_index_bytes(size_t box_count)
{
    return (box_count + BOXES_PER_WORD - 1) / BOXES_PER_WORD * sizeof(rp_box_index);
}

void rp_world_set_boxes(rp_world *world, const rp_box *boxes, size_t count, rp_box_index *index)
{
    for (size_t i = 0; i < count; i++) {
        rp_box_index *word = &index[i / BOXES_PER_WORD];
        uint64_t bit = UINT64_C(1) << i % BOXES_PER_WORD;
        for (int strip = 0; strip < RP_WORLD_STRIPS; strip++) {
            if (strip_of(boxes[i].min.x, world->width) <= strip) word->begin_x[strip] |= bit;
            if (strip_of(boxes[i].max.x, world->width) >= strip) word->end_x[strip] |= bit;
            if (strip_of(boxes[i].min.z, world->depth) <= strip) word->begin_z[strip] |= bit;
            if (strip_of(boxes[i].max.z, world->depth) >= strip) word->end_z[strip] |= bit;
        }
    }
    world->boxes = boxes;
    world->box_count = count;
    world->index = index;
}

rp_box_search rp_world_search(const rp_world *world, rp_box area)
{
    if (world->box_count == 0) return (rp_box_search){.world = world};
    return (rp_box_search){
        .world = world,
        .area = area,
        .first_x = strip_of(area.min.x, world->width),
        .last_x = strip_of(area.max.x, world->width),
        .first_z = strip_of(area.min.z, world->depth),
        .last_z = strip_of(area.max.z, world->depth),
    };
}

static bool overlap(const rp_box *a, const rp_box *b)
{
    return a->min.x < b->max.x && b->min.x < a->max.x && a->min.z < b->max.z &&
           b->min.z < a->max.z && a->min.y < b->max.y && b->min.y < a->max.y;
}

const rp_box *rp_box_next(rp_box_search *search)
{
    const rp_world *world = search->world;
    for (;;) {
        while (search->pending) {
            size_t bit = (size_t)__builtin_ctzll(search->pending);
            search->pending &= search->pending - 1;
            const rp_box *box = &world->boxes[(search->next_word - 1) * BOXES_PER_WORD + bit];
            if (overlap(box, &search->area)) return box;
        }
        if (search->next_word * BOXES_PER_WORD >= world->box_count) return NULL;
        const rp_box_index *word = &world->index[search->next_word++];
        search->pending = word->begin_x[search->last_x] & word->end_x[search->first_x] &
                          word->begin_z[search->last_z] & word->end_z[search->first_z];
    }
}

rp_box rp_box_of_body(rp_point feet, rp_size size)
{
    return (rp_box){{feet.x - size.radius, feet.y, feet.z - size.radius},
                    {feet.x + size.radius, feet.y + size.height, feet.z + size.radius}};
}

rp_box rp_box_around(rp_point a, rp_point b, int32_t margin)
{
    rp_point grow = {margin, margin, margin};
    return (rp_box){rp_point_sub(rp_point_min(a, b), grow), rp_point_add(rp_point_max(a, b), grow)};
}

bool rp_world_has_room(const rp_world *world, rp_point feet, rp_size size)
{
    rp_box body = rp_box_of_body(feet, size);
    rp_box bounds = bounds_of(world);
    for (axis along = AXIS_X; along <= AXIS_Z; along++) {
        if (coordinate(body.min, along) < coordinate(bounds.min, along)) return false;
        if (coordinate(body.max, along) > coordinate(bounds.max, along)) return false;
    }
    rp_box_search search = rp_world_search(world, body);
    return !rp_box_next(&search);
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
    /* One long move per axis could walk round a wall that the straight line crosses. */
    int32_t pieces = 1 + (abs(motion.x) + abs(motion.y) + abs(motion.z)) / size.radius;
    for (int32_t piece = 0; piece < pieces; piece++) {
        slide_along(world, &feet, size, AXIS_X, share(motion.x, piece, pieces));
        slide_along(world, &feet, size, AXIS_Z, share(motion.z, piece, pieces));
        slide_along(world, &feet, size, AXIS_Y, share(motion.y, piece, pieces));
    }
    return feet;
}
