/* A* over the corners of boxes. The graph is never built: a search starts with only the goal, and
 * learns a box's corners when that box blocks an edge. So it needs no preparation for a map or a
 * body's size, and costs what the obstacles in the way cost, however large the map. */
#include "proto/motion/route.h"

#include "proto/motion/angle.h"

#include <string.h>

enum {
    NODES_MAX = 256,
    START = 0,
    GOAL = 1,
    NONE = -1,
    CORNER_MARGIN = RP_METRE / 32,
    CORNER_NEAR_METRES = 2,
};

typedef struct {
    rp_point at;
    double to_goal;
    double cost; /* from the start, through `parent` */
    int parent;  /* until the node is reached, the best one that has not been tried */
    bool reached;
    uint64_t tried[NODES_MAX / 64];
} node;

typedef struct {
    const rp_world *world;
    rp_size size;
    uint64_t known_boxes[RP_WORLD_BOXES_MAX / 64];
    int count;
    node nodes[NODES_MAX];
} search;

static bool has_bit(const uint64_t *bits, size_t index)
{
    return bits[index / 64] >> index % 64 & 1;
}

static void set_bit(uint64_t *bits, size_t index)
{
    bits[index / 64] |= UINT64_C(1) << index % 64;
}

static rp_box widen(const rp_box *box, int32_t margin)
{
    rp_point grow = {margin, 0, margin};
    return (rp_box){rp_point_sub(box->min, grow), rp_point_add(box->max, grow)};
}

static const rp_box *first_obstacle(const rp_world *world, rp_size size, rp_point from, rp_point to)
{
    to.y = from.y;
    rp_vec motion = rp_vec_of(rp_point_sub(to, from));
    const rp_box *first = NULL;
    double first_t = INFINITY;
    rp_box_search boxes = rp_world_search(world, rp_box_of_path(from, to, size));
    for (const rp_box *box; (box = rp_box_next(&boxes));) {
        /* One unit short of the radius, so that walking along a wall is not hitting it. */
        rp_box wide = widen(box, size.radius - 1);
        wide.min.y = wide.max.y = from.y;
        double t;
        if (rp_segment_meets_box(rp_vec_of(from), motion, rp_vec_of(wide.min), rp_vec_of(wide.max),
                                 &t) &&
            t < first_t) {
            first = box;
            first_t = t;
        }
    }
    return first;
}

static void offer_parent(search *s, node *child, int parent)
{
    double cost = s->nodes[parent].cost + rp_ground_distance(s->nodes[parent].at, child->at);
    if (cost >= child->cost) return;
    child->cost = cost;
    child->parent = parent;
}

static void choose_parent(search *s, node *child)
{
    child->cost = INFINITY;
    child->parent = NONE;
    for (int i = 0; i < s->count; i++)
        if (s->nodes[i].reached && !has_bit(child->tried, (size_t)i)) offer_parent(s, child, i);
}

static void add_node(search *s, rp_point at, rp_point goal)
{
    if (s->count == NODES_MAX) return;
    node *added = &s->nodes[s->count++];
    *added = (node){.at = at, .to_goal = rp_ground_distance(at, goal)};
    choose_parent(s, added);
}

/* A corner that lies in another box leads on to that box, so joined walls count as one. */
static void learn_box(search *s, const rp_box *box)
{
    const rp_box *pending[NODES_MAX] = {box};
    for (int count = 1; count > 0;) {
        box = pending[--count];
        size_t index = (size_t)(box - s->world->boxes);
        if (has_bit(s->known_boxes, index)) continue;
        set_bit(s->known_boxes, index);

        rp_box wide = widen(box, s->size.radius + CORNER_MARGIN);
        for (int corner = 0; corner < 4; corner++) {
            rp_point at = {corner & 1 ? wide.max.x : wide.min.x, s->nodes[START].at.y,
                           corner & 2 ? wide.max.z : wide.min.z};
            rp_box_search others = rp_world_search(s->world, rp_box_of_body(at, s->size));
            const rp_box *other = rp_box_next(&others);
            if (other && count < NODES_MAX)
                pending[count++] = other;
            else if (rp_world_has_room(s->world, at, s->size))
                add_node(s, at, s->nodes[GOAL].at);
        }
    }
}

static int most_promising(const search *s)
{
    int best = NONE;
    double best_total = INFINITY;
    for (int i = 0; i < s->count; i++) {
        const node *n = &s->nodes[i];
        if (n->reached || n->cost + n->to_goal >= best_total) continue;
        best = i;
        best_total = n->cost + n->to_goal;
    }
    return best;
}

static void try_edge(search *s, int index)
{
    node *child = &s->nodes[index];
    const rp_box *obstacle =
        first_obstacle(s->world, s->size, s->nodes[child->parent].at, child->at);
    if (obstacle) {
        set_bit(child->tried, (size_t)child->parent);
        choose_parent(s, child);
        learn_box(s, obstacle);
        return;
    }
    child->reached = true;
    for (int i = 0; i < s->count; i++)
        if (!s->nodes[i].reached) offer_parent(s, &s->nodes[i], index);
}

/* The goal may hug a wall more closely than this body can, or stand on top of one. */
static rp_point nearest_standing_place(const rp_world *world, rp_size size, rp_point goal)
{
    rp_box_search boxes = rp_world_search(world, rp_box_of_body(goal, size));
    const rp_box *box = rp_box_next(&boxes);
    if (!box) return goal;

    rp_box wide = widen(box, size.radius + CORNER_MARGIN);
    const rp_point sides[] = {{wide.min.x, goal.y, goal.z},
                              {wide.max.x, goal.y, goal.z},
                              {goal.x, goal.y, wide.min.z},
                              {goal.x, goal.y, wide.max.z}};
    rp_point nearest = sides[0];
    for (int i = 1; i < 4; i++)
        if (rp_distance(sides[i], goal) < rp_distance(nearest, goal)) nearest = sides[i];
    return nearest;
}

static void trace_back(const search *s, rp_route *route)
{
    int last = START;
    for (int i = 0; i < s->count; i++)
        if (s->nodes[i].reached && s->nodes[i].to_goal < s->nodes[last].to_goal) last = i;
    if (last == GOAL) last = s->nodes[GOAL].parent;

    route->count = 0;
    for (; last != START; last = s->nodes[last].parent) {
        memmove(route->corners + 1, route->corners, (RP_ROUTE_POINTS_MAX - 1) * sizeof(rp_point));
        route->corners[0] = s->nodes[last].at;
        if (route->count < RP_ROUTE_POINTS_MAX) route->count++;
    }
}

int32_t rp_route_plan(rp_route *route, const rp_world *world, rp_size size, rp_point from,
                      rp_point goal)
{
    *route = (rp_route){0};
    goal.y = from.y;
    if (world->plane || !first_obstacle(world, size, from, goal)) return 1;
    goal = nearest_standing_place(world, size, goal);

    search s; /* large, so its nodes are set only as they are added */
    s.world = world;
    s.size = size;
    memset(s.known_boxes, 0, sizeof s.known_boxes);
    s.nodes[START] = (node){.at = from, .to_goal = rp_ground_distance(from, goal), .reached = true};
    s.count = 1;
    add_node(&s, goal, goal);

    int32_t edges = 1;
    for (int next; !s.nodes[GOAL].reached && edges < RP_ROUTE_EDGES_MAX &&
                   (next = most_promising(&s)) != NONE;
         edges++)
        try_edge(&s, next);
    trace_back(&s, route);
    return edges;
}

/* A corner is passed once the point after it is in plain sight: in a crowd, nobody may ever get to
 * stand on it. */
static bool is_passed(const rp_route *route, const rp_world *world, rp_size size, rp_point from,
                      rp_point goal)
{
    double distance = rp_ground_distance(from, route->corners[0]);
    if (distance > CORNER_NEAR_METRES) return false;
    return distance < rp_metres(CORNER_MARGIN) / 2 ||
           !first_obstacle(world, size, from, route->count > 1 ? route->corners[1] : goal);
}

rp_point rp_route_follow(rp_route *route, const rp_world *world, rp_size size, rp_point from,
                         rp_point goal)
{
    while (route->count > 0 && is_passed(route, world, size, from, goal)) {
        route->count--;
        memmove(route->corners, route->corners + 1, (RP_ROUTE_POINTS_MAX - 1) * sizeof(rp_point));
    }
    return route->count > 0 ? route->corners[0] : goal;
}

bool rp_route_is_obstructed(const rp_world *world, rp_size size, rp_point from, int32_t heading)
{
    rp_point step = rp_point_of(rp_vec_scale(rp_angle_direction(heading), rp_metres(size.radius)));
    return first_obstacle(world, size, from, rp_point_add(from, step)) != NULL;
}
