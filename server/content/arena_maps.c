/* The format of arena maps. */
#include "proto/requests.h"
#include "server/content/arena.h"
#include "server/content/characters.h"
#include "server/content/loader.h"
#include "server/game/arena/content.h"

enum { SPAWNS_MAX = 256, PICKUPS_MAX = 256 };

static void check_box(rp_loader *loader, rp_node *node, const rp_box *box)
{
    rp_point extent = rp_point_sub(box->max, box->min);
    if ((extent.x <= 0 || extent.y <= 0 || extent.z <= 0) && !node->is_faulty)
        RP_FAULT(loader, rp_node_about(node, "max"),
                 "each of x, y and z in 'max' must be more than in 'min'");
}

/* clang-format off */
#define BOX_KEYS(type)                                                                \
    {RP_KEY("min", type, box.min, "The corner with the lowest x, y and z."), RP_POINT, \
     .required = true},                                                               \
    {RP_KEY("max", type, box.max, "The opposite corner."), RP_POINT, .required = true}
/* clang-format on */

static void finish_wall(rp_loader *loader, rp_node *node, void *record)
{
    const rp_wall *wall = record;
    check_box(loader, node, &wall->box);
    if (wall->starts_open && !wall->door[0])
        RP_FAULT(loader, rp_node_about(node, "open"), "only a 'door' can be open");
}

static const rp_property wall_properties[] = {
    BOX_KEYS(rp_wall),
    {RP_KEY("door", rp_wall, door, "Makes it a door, which triggers open and close by this name."),
     RP_TEXT(RP_NAME_BYTES_MAX)},
    {RP_KEY("open", rp_wall, starts_open, "The door starts open."), RP_BOOL},
    {RP_META(rp_wall, meta)},
};

static const rp_record wall_record = {"a box", sizeof(rp_wall), NULL, RP_SLICE_OF(wall_properties),
                                      finish_wall};

static void finish_zone(rp_loader *loader, rp_node *node, void *record)
{
    check_box(loader, node, &((const rp_zone *)record)->box);
}

static const rp_property zone_properties[] = {
    {RP_KEY("id", rp_zone, id, "What triggers call it."), RP_TEXT(RP_NAME_BYTES_MAX),
     .required = true},
    BOX_KEYS(rp_zone),
    {RP_META(rp_zone, meta)},
};

static const rp_record zone_record = {"a zone", sizeof(rp_zone), NULL, RP_SLICE_OF(zone_properties),
                                      finish_zone};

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

static void list_doors(rp_loader *loader, rp_node *boxes, rp_arena_map *map)
{
    const rp_wall **doors = rp_pool_alloc(loader->tables, RP_DOORS_MAX * sizeof(void *));
    map->doors.items = doors;
    for (size_t i = 0; i < map->walls.count; i++) {
        const rp_wall *wall = &map->walls.items[i];
        if (!wall->door[0]) continue;
        if (map->doors.count == RP_DOORS_MAX) {
            RP_FAULT(loader, rp_node_at(boxes, i), "at most %d of a map's boxes may be doors",
                     RP_DOORS_MAX);
            return;
        }
        doors[map->doors.count++] = wall;
    }
}

static void check_zone_ids(rp_loader *loader, rp_node *list, const rp_arena_map *map)
{
    for (size_t i = 0; i < map->zones.count; i++)
        for (size_t earlier = 0; earlier < i; earlier++)
            if (map->zones.items[i].id[0] &&
                strcmp(map->zones.items[earlier].id, map->zones.items[i].id) == 0)
                RP_FAULT(loader, rp_node_about(rp_node_at(list, i), "id"),
                         "this map has a zone '%s' already", map->zones.items[i].id);
}

static void check_zones_meet_plane(rp_loader *loader, rp_node *list, const rp_arena_map *map)
{
    for (size_t i = 0; map->world.plane && i < map->zones.count; i++) {
        const rp_box *box = &map->zones.items[i].box;
        if ((box->min.z > 0 || box->max.z < 0) && !rp_node_at(list, i)->is_faulty)
            RP_FAULT(loader, rp_node_at(list, i),
                     "this map is a plane, so a zone must reach z = 0");
    }
}

static void finish_map(rp_loader *loader, rp_node *node, void *record)
{
    rp_arena_map *map = record;
    if (!rp_node_get(node, "depth")) map->world.depth = map->world.width;
    list_doors(loader, rp_node_get(node, "boxes"), map);
    check_zone_ids(loader, rp_node_get(node, "zones"), map);
    check_zones_meet_plane(loader, rp_node_get(node, "zones"), map);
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
    {RP_KEY("zones", rp_arena_map, zones, "Places that triggers watch, and spawn in."),
     RP_LIST_OF(RP_RECORD(zone_record), 0, RP_ZONES_MAX)},
    {RP_REQUIRES("What a character needs to play on it.")},
};

const rp_record rp_map_record = {"a map", sizeof(rp_arena_map), &rp_entry_record,
                                 RP_SLICE_OF(map_properties), finish_map};
