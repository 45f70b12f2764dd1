#include "clients/c/prediction/rulebook.h"

#include <string.h>

/* Looser than the pack's own limits, and tight enough that the step cannot overflow. */
enum {
    LENGTH_MAX = 100 * RP_METRE,
    RADIUS_MIN = RP_METRE / 32,
    TICKS_MAX = 1000000,
    AMOUNT_MAX = 1000000,
};

typedef struct {
    rp_rulebook *book;
    bool is_sound;
} reader;

static int32_t number(reader *in, const rp_value *map, const char *key, int32_t min, int32_t max)
{
    const rp_value *value = rp_value_get(map, key);
    int64_t found = rp_value_int(value);
    in->is_sound &= rp_value_type_of(value) == RP_VALUE_INT && found >= min && found <= max;
    return (int32_t)RP_CLAMP(found, min, max);
}

static int32_t coordinate(const rp_value *xyz, size_t axis)
{
    int64_t found = rp_value_int(rp_value_at(xyz, axis));
    return (int32_t)RP_CLAMP(found, -RP_EXTENT_MAX, RP_EXTENT_MAX);
}

rp_point rp_value_point(const rp_value *xyz)
{
    return (rp_point){coordinate(xyz, 0), coordinate(xyz, 1), coordinate(xyz, 2)};
}

static void build_world(rp_rulebook *book)
{
    size_t count = 0;
    RP_EACH (const rp_wall_rules, wall, &book->walls)
        if (!wall->is_open) book->walls.standing[count++] = wall->box;
    memset(book->walls.index, 0, rp_world_index_bytes(book->walls.count));
    rp_world_set_boxes(&book->world, book->walls.standing, count, book->walls.index);
}

static void read_map(reader *in, const rp_value *map)
{
    rp_rulebook *book = in->book;
    book->world = (rp_world){
        .width = number(in, map, "width", RP_METRE, RP_EXTENT_MAX),
        .depth = number(in, map, "depth", RP_METRE, RP_EXTENT_MAX),
        .gravity = number(in, map, "gravity", 1, RP_METRE),
        .plane = rp_value_bool(rp_value_get(map, "plane")),
    };
    const rp_value *listed = rp_value_get(map, "boxes");
    in->is_sound &= rp_value_count(listed) <= RP_WORLD_BOXES_MAX;
    size_t count = in->is_sound ? rp_value_count(listed) : 0;
    book->walls.count = count;
    book->walls.items = rp_pool_alloc(&book->tables, count * sizeof *book->walls.items);
    book->walls.standing = rp_pool_alloc(&book->tables, count * sizeof *book->walls.standing);
    book->walls.index = rp_pool_alloc(&book->tables, rp_world_index_bytes(count));
    for (size_t i = 0; i < count; i++) {
        const rp_value *wall = rp_value_at(listed, i);
        book->walls.items[i].box = rp_box_around(rp_value_point(rp_value_get(wall, "min")),
                                                 rp_value_point(rp_value_get(wall, "max")), 0);
        book->walls.has_doors |= rp_value_copy(rp_value_get(wall, "door"), NULL, 0) > 0;
    }
    build_world(book);
}

static const rp_dodge *read_dodge(reader *in, const rp_value *listed)
{
    if (rp_value_type_of(listed) == RP_VALUE_NIL) return NULL;
    rp_dodge dodge = {
        .distance = number(in, listed, "distance", 0, LENGTH_MAX),
        .ticks = number(in, listed, "time", 1, TICKS_MAX),
        .safe_ticks = number(in, listed, "safe_time", 0, TICKS_MAX),
        .cooldown_ticks = number(in, listed, "cooldown", 0, TICKS_MAX),
        .energy_cost = number(in, listed, "energy_cost", 0, AMOUNT_MAX),
    };
    return rp_pool_copy(&in->book->tables, &dodge, sizeof dodge);
}

static rp_body_rules read_body(reader *in, const rp_value *body)
{
    return (rp_body_rules){
        .size = {number(in, body, "radius", RADIUS_MIN, LENGTH_MAX),
                 number(in, body, "height", 1, LENGTH_MAX)},
        .kit = {.energy = number(in, body, "energy", 0, AMOUNT_MAX),
                .energy_per_second = number(in, body, "energy_regen", 0, AMOUNT_MAX),
                .speed = number(in, body, "speed", 0, LENGTH_MAX),
                .jump_height = number(in, body, "jump", 0, LENGTH_MAX),
                .dodge = read_dodge(in, rp_value_get(body, "dodge")),
                .pays = true,
                .plane = in->book->world.plane},
    };
}

static rp_weapon_rules read_weapon(reader *in, const rp_value *weapon)
{
    const rp_value *shot = rp_value_get(weapon, "projectile");
    return (rp_weapon_rules){
        .handling = {.attack_ticks = number(in, weapon, "attack_time", 1, TICKS_MAX),
                     .combo_length = number(in, weapon, "combo", 1, AMOUNT_MAX),
                     .energy_cost = number(in, weapon, "energy_cost", 0, AMOUNT_MAX),
                     .health_cost = number(in, weapon, "health_cost", 0, AMOUNT_MAX)},
        .shot_gravity =
            rp_value_type_of(shot) == RP_VALUE_NIL ? 0 : number(in, shot, "gravity", 0, RP_METRE),
    };
}

bool rp_rulebook_read(rp_rulebook *book, const rp_value *pack, const rp_value *rules)
{
    *book = (rp_rulebook){.bodies_block = rp_value_bool(rp_value_get(rules, "bodies_block"))};
    reader in = {book, rp_value_is_text(rp_value_get(rules, "mode"), "arena")};
    book->view_distance = number(&in, rules, "view_distance", 0, INT32_MAX);
    read_map(&in, rp_value_at(rp_value_get(pack, "maps"),
                              (size_t)number(&in, rules, "map", 0, INT32_MAX)));

    const rp_value *listed = rp_value_get(pack, "bodies");
    book->bodies.count = rp_value_count(listed);
    rp_body_rules *bodies = rp_pool_alloc(&book->tables, book->bodies.count * sizeof *bodies);
    for (size_t i = 0; i < book->bodies.count; i++)
        bodies[i] = read_body(&in, rp_value_at(listed, i));
    book->bodies.items = bodies;

    listed = rp_value_get(pack, "weapons");
    book->weapons.count = rp_value_count(listed);
    rp_weapon_rules *weapons = rp_pool_alloc(&book->tables, book->weapons.count * sizeof *weapons);
    for (size_t i = 0; i < book->weapons.count; i++)
        weapons[i] = read_weapon(&in, rp_value_at(listed, i));
    book->weapons.items = weapons;

    if (!in.is_sound) rp_rulebook_free(book);
    return in.is_sound;
}

void rp_rulebook_free(rp_rulebook *book)
{
    rp_pool_free(&book->tables);
}

void rp_rulebook_follow_doors(rp_rulebook *book, const rp_layout *at, const rp_mirror *mirror)
{
    if (!book->walls.has_doors) return;
    bool has_changed = false;
    for (size_t i = 0; i < rp_mirror_count(mirror); i++) {
        rp_mirrored door = rp_mirror_at(mirror, i);
        if (door.kind != at->door.kind || (size_t)door.fields[at->door.box] >= book->walls.count)
            continue;
        rp_wall_rules *wall = &book->walls.items[door.fields[at->door.box]];
        bool is_open = door.fields[at->door.open];
        has_changed |= wall->is_open != is_open;
        wall->is_open = is_open;
    }
    if (has_changed) build_world(book);
}

const rp_body_rules *rp_rulebook_body(const rp_rulebook *book, int32_t index)
{
    return (size_t)index < book->bodies.count ? &book->bodies.items[index] : NULL;
}

const rp_weapon_rules *rp_rulebook_weapon(const rp_rulebook *book, int32_t index)
{
    return (size_t)index < book->weapons.count ? &book->weapons.items[index] : NULL;
}
