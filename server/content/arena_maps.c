/* The format of arena maps. */
#include "server/content/arena.h"
#include "server/content/loader.h"
#include "server/game/arena/content.h"

enum { SPAWNS_MAX = 256, PICKUPS_MAX = 256 };

static void finish_wall(rp_loader *loader, rp_node *node, void *record)
{
    rp_point extent = rp_point_sub(((rp_wall *)record)->box.max, ((rp_wall *)record)->box.min);
    if ((extent.x <= 0 || extent.y <= 0 || extent.z <= 0) && !node->is_faulty)
        RP_FAULT(loader, rp_node_about(node, "max"),
                 "each of x, y and z in 'max' must be more than in 'min'");
}

static const rp_property wall_properties[] = {
    {RP_KEY("min", rp_wall, box.min, "The corner with the lowest x, y and z."), RP_POINT,
     .required = true},
    {RP_KEY("max", rp_wall, box.max, "The opposite corner."), RP_POINT, .required = true},
    {RP_META(rp_wall, meta)},
};

static const rp_record wall_record = {"a box", sizeof(rp_wall), NULL, RP_SLICE_OF(wall_properties),
                                      finish_wall};

static const rp_property spawn_properties[] = {
    {RP_KEY("at", rp_spawn, at, "Where the feet go."), RP_POINT, .required = true},
    {RP_KEY("spread", rp_spawn, spread, "How far from there, along x and z, at random."),
     RP_NUMBER(rp_in_metres, 0, 1000)},
    {RP_KEY("team", rp_spawn, team, "In a team match, whose it is; 0 is anyone's."),
     RP_NUMBER(rp_whole, 0, RP_TEAMS_MAX)},
};

static const rp_record spawn_record = {"a spawn", sizeof(rp_spawn), NULL,
                                       RP_SLICE_OF(spawn_properties), NULL};

static const rp_property place_properties[] = {
    {RP_KEY("pickup", rp_pickup_place, type, "What lies there."), RP_REFERENCE("pickups"),
     .required = true},
    {RP_KEY("at", rp_pickup_place, at, "Its centre."), RP_POINT, .required = true},
};

static const rp_record place_record = {"a map's pickup", sizeof(rp_pickup_place), NULL,
                                       RP_SLICE_OF(place_properties), NULL};

static const rp_property exit_properties[] = {
    {RP_KEY("at", rp_exit, at, "Its centre."), RP_POINT, .required = true},
    {RP_KEY("radius", rp_exit, radius, "A player's feet must come this near."),
     RP_NUMBER(rp_in_metres, 0.1, 1000), .otherwise = 1.5},
};

static const rp_record exit_record = {"an exit", sizeof(rp_exit), NULL,
                                      RP_SLICE_OF(exit_properties), NULL};

/* `holder` has the key "at". */
static void check_point(rp_loader *loader, const rp_world *world, rp_node *holder, rp_point at)
{
    if (holder->is_faulty) return;
    rp_node *node = rp_node_about(holder, "at");
    if (world->plane && at.z != 0)
        RP_FAULT(loader, node, "this map is a plane, so z must be 0");
    else if (!rp_world_has_room(world, at, (rp_size){.height = 1}))
        RP_FAULT(loader, node, "this point is inside a box or outside the map");
}

static void finish_map(rp_loader *loader, rp_node *node, void *record)
{
    rp_arena_map *map = record;
    if (!rp_node_get(node, "depth")) map->world.depth = map->world.width;
    rp_box *boxes = rp_pool_alloc(loader->tables, map->walls.count * sizeof *boxes);
    for (size_t i = 0; i < map->walls.count; i++) boxes[i] = map->walls.items[i].box;
    rp_world_set_boxes(&map->world, boxes, map->walls.count,
                       rp_pool_alloc(loader->tables, rp_world_index_bytes(map->walls.count)));

    if (!rp_node_get(node, "width") || !rp_key_is_sound(node, "width") ||
        !rp_key_is_sound(node, "depth"))
        return;
    for (size_t i = 0; i < map->spawns.count; i++)
        check_point(loader, &map->world, rp_node_at(rp_node_get(node, "spawns"), i),
                    map->spawns.items[i].at);
    for (size_t i = 0; i < map->npc_spawns.count; i++)
        check_point(loader, &map->world, rp_node_at(rp_node_get(node, "npc_spawns"), i),
                    map->npc_spawns.items[i].at);
    for (size_t i = 0; i < map->pickups.count; i++)
        check_point(loader, &map->world, rp_node_at(rp_node_get(node, "pickups"), i),
                    map->pickups.items[i].at);
    if (map->exit) check_point(loader, &map->world, rp_node_get(node, "exit"), map->exit->at);
}

static const rp_property map_properties[] = {
    {RP_KEY("width", rp_arena_map, world.width, "Along x, centred on 0."),
     RP_NUMBER(rp_in_metres, 1, 2000), .required = true},
    {RP_KEY("depth", rp_arena_map, world.depth, "Along z, centred on 0; by default the width."),
     RP_NUMBER(rp_in_metres, 1, 2000)},
    {RP_KEY("plane", rp_arena_map, world.plane, "Locks play to z = 0, for a side-scroller."),
     RP_BOOL},
    {RP_KEY("gravity", rp_arena_map, world.gravity, "On bodies."),
     RP_NUMBER(rp_in_acceleration, 0.5, 1000), .otherwise = 25},
    {RP_KEY("boxes", rp_arena_map, walls, "Walls and platforms."),
     RP_LIST_OF(RP_RECORD(wall_record), 0, RP_WORLD_BOXES_MAX)},
    {RP_KEY("spawns", rp_arena_map, spawns, "Where players appear."),
     RP_LIST_OF(RP_RECORD(spawn_record), 1, SPAWNS_MAX), .required = true, .secret = true},
    {RP_KEY("npc_spawns", rp_arena_map, npc_spawns,
            "Where NPCs appear; by default where players do."),
     RP_LIST_OF(RP_RECORD(spawn_record), 0, SPAWNS_MAX), .secret = true},
    {RP_KEY("pickups", rp_arena_map, pickups, "What lies about."),
     RP_LIST_OF(RP_RECORD(place_record), 0, PICKUPS_MAX)},
    {RP_KEY("exit", rp_arena_map, exit, "The place to reach, for a co-op goal."),
     RP_OPTIONAL(exit_record)},
};

const rp_record rp_map_record = {"a map", sizeof(rp_arena_map), &rp_entry_record,
                                 RP_SLICE_OF(map_properties), finish_map};
