#include "server/game/arena/doors.h"

static void rebuild_world(rp_arena *arena)
{
    const rp_arena_map *map = arena->rules->map;
    rp_doors *doors = &arena->doors;
    size_t count = 0;
    int door = 0;
    RP_EACH (const rp_wall, wall, &map->walls)
        if (!wall->door[0] || !(doors->open >> door++ & 1)) doors->boxes[count++] = wall->box;
    memset(doors->index, 0, rp_world_index_bytes(map->walls.count));
    rp_world_set_boxes(&doors->world, doors->boxes, count, doors->index);
}

void rp_doors_init(rp_arena *arena)
{
    const rp_arena_map *map = arena->rules->map;
    if (map->doors.count == 0) return;
    arena->doors = (rp_doors){.world = map->world,
                              .boxes = rp_alloc(map->walls.count * sizeof(rp_box)),
                              .index = rp_alloc(rp_world_index_bytes(map->walls.count))};
    for (size_t i = 0; i < map->doors.count; i++)
        arena->doors.open |= map->doors.items[i]->starts_open << i;
    arena->world = &arena->doors.world;
    rebuild_world(arena);
}

void rp_doors_free(rp_doors *doors)
{
    free(doors->boxes);
    free(doors->index);
}

void rp_doors_archive(rp_arena *arena, rp_archive *archive)
{
    size_t count = arena->rules->map->doors.count;
    if (count == 0) return;
    arena->doors.open = rp_archive_choice(archive, arena->doors.open, 1 << count);
    arena->doors.closing = rp_archive_choice(archive, arena->doors.closing, 1 << count);
    if (rp_archive_is_loading(archive)) rebuild_world(arena);
}

void rp_doors_open(rp_arena *arena, int32_t doors)
{
    arena->doors.closing &= ~doors;
    if (!(doors & ~arena->doors.open)) return;
    arena->doors.open |= doors;
    rebuild_world(arena);
}

static bool is_anyone_in(rp_arena *arena, rp_box doorway)
{
    rp_found near = rp_bodies_near(arena, doorway);
    for (const rp_body *body; (body = rp_found_next(&near));) {
        rp_box box = rp_box_of_body(rp_body_feet(body), body->type->size);
        if (box.min.x < doorway.max.x && box.max.x > doorway.min.x && box.min.y < doorway.max.y &&
            box.max.y > doorway.min.y && box.min.z < doorway.max.z && box.max.z > doorway.min.z)
            return true;
    }
    return false;
}

void rp_doors_close(rp_arena *arena, int32_t doors)
{
    const rp_arena_map *map = arena->rules->map;
    int32_t closing = (arena->doors.closing | doors) & arena->doors.open;
    int32_t shut = 0;
    for (size_t i = 0; closing >> i; i++)
        if (closing >> i & 1 && !is_anyone_in(arena, map->doors.items[i]->box)) shut |= 1 << i;
    arena->doors.closing = closing & ~shut;
    arena->doors.open &= ~shut;
    if (shut) rebuild_world(arena);
}
