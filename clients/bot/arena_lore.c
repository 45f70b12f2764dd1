#include "clients/bot/arena_lore.h"

static int32_t number(const rp_value *map, const char *key)
{
    return (int32_t)rp_value_int(rp_value_get(map, key));
}

static rp_point point(const rp_value *map, const char *key)
{
    const rp_value *xyz = rp_value_get(map, key);
    return (rp_point){(int32_t)rp_value_int(rp_value_at(xyz, 0)),
                      (int32_t)rp_value_int(rp_value_at(xyz, 1)),
                      (int32_t)rp_value_int(rp_value_at(xyz, 2))};
}

static void study_map(rp_arena_lore *lore, const rp_value *map)
{
    const rp_value *listed = rp_value_get(map, "boxes");
    size_t count = RP_MIN(rp_value_count(listed), (size_t)RP_WORLD_BOXES_MAX);
    rp_box *boxes = rp_pool_alloc(&lore->tables, count * sizeof *boxes);
    for (size_t i = 0; i < count; i++)
        boxes[i] =
            (rp_box){point(rp_value_at(listed, i), "min"), point(rp_value_at(listed, i), "max")};
    lore->world = (rp_world){.width = number(map, "width"),
                             .depth = number(map, "depth"),
                             .plane = rp_value_bool(rp_value_get(map, "plane"))};
    rp_world_set_boxes(&lore->world, boxes, count,
                       rp_pool_alloc(&lore->tables, rp_world_index_bytes(count)));
    lore->exit = point(rp_value_get(map, "exit"), "at");
}

static void study_weapons(rp_arena_lore *lore, const rp_value *listed)
{
    rp_weapon_lore *weapons =
        rp_pool_alloc(&lore->tables, rp_value_count(listed) * sizeof *weapons);
    for (size_t i = 0; i < rp_value_count(listed); i++) {
        const rp_value *weapon = rp_value_at(listed, i);
        const rp_value *shot = rp_value_get(weapon, "projectile");
        weapons[i] = (rp_weapon_lore){number(weapon, "max_range"), number(weapon, "energy_cost"),
                                      number(weapon, "health_cost"), number(shot, "speed"),
                                      number(shot, "gravity")};
    }
    lore->weapons.items = weapons;
    lore->weapons.count = rp_value_count(listed);
}

static void study_bodies(rp_arena_lore *lore, const rp_value *listed)
{
    rp_size *bodies = rp_pool_alloc(&lore->tables, rp_value_count(listed) * sizeof *bodies);
    for (size_t i = 0; i < rp_value_count(listed); i++)
        bodies[i] = (rp_size){number(rp_value_at(listed, i), "radius"),
                              number(rp_value_at(listed, i), "height")};
    lore->bodies.items = bodies;
    lore->bodies.count = rp_value_count(listed);
}

static void study_pickups(rp_arena_lore *lore, const rp_value *listed)
{
    rp_pickup_lore *pickups =
        rp_pool_alloc(&lore->tables, rp_value_count(listed) * sizeof *pickups);
    for (size_t i = 0; i < rp_value_count(listed); i++) {
        const rp_value *pickup = rp_value_at(listed, i);
        bool gives_weapon = rp_value_type_of(rp_value_get(pickup, "weapon")) == RP_VALUE_INT;
        pickups[i] = (rp_pickup_lore){number(pickup, "health"),
                                      gives_weapon ? number(pickup, "weapon") : -1};
    }
    lore->pickups.items = pickups;
    lore->pickups.count = rp_value_count(listed);
}

static bool find_fields(rp_arena_fields *at, const rp_mirror *mirror)
{
    bool is_complete = true;
    int body = rp_mirror_entity_kind(mirror, "body");
    int pickup = rp_mirror_entity_kind(mirror, "pickup");
    int hit = rp_mirror_event_kind(mirror, "hit");
#define BODY(name) .name = rp_require(rp_mirror_entity_field(mirror, body, #name), &is_complete)
#define PICKUP(name) .name = rp_require(rp_mirror_entity_field(mirror, pickup, #name), &is_complete)
#define OWN(name) rp_require(rp_mirror_own_field(mirror, name), &is_complete)
#define INPUT(name) .name = rp_require(rp_mirror_input_field(mirror, #name), &is_complete)
    *at = (rp_arena_fields){
        .body = {body, BODY(x), BODY(y), BODY(z), BODY(state), BODY(health), BODY(health_max),
                 BODY(side), BODY(type), BODY(safe)},
        .pickup = {pickup, PICKUP(available), PICKUP(type), PICKUP(x), PICKUP(y), PICKUP(z)},
        .own = {OWN("body"),
                OWN("energy"),
                OWN("slot"),
                {OWN("weapon_1"), OWN("weapon_2"), OWN("weapon_3"), OWN("weapon_4")}},
        .input = {INPUT(heading), INPUT(pace), INPUT(facing), INPUT(held), INPUT(pressed),
                  INPUT(aiming), INPUT(aim_x), INPUT(aim_y), INPUT(aim_z)},
        .hit = {hit, rp_require(rp_mirror_event_field(mirror, hit, "attacker"), &is_complete)},
    };
    return is_complete;
}

void *rp_arena_study(const rp_value *pack, const rp_value *rules, const rp_mirror *mirror,
                     rp_error *error)
{
    rp_arena_lore *lore = rp_alloc(sizeof *lore);
    if (!find_fields(&lore->at, mirror)) {
        rp_error_set(error, "the server's arena lacks a field that bots need");
        free(lore);
        return NULL;
    }
    study_map(lore, rp_value_at(rp_value_get(pack, "maps"), (size_t)number(rules, "map")));
    study_weapons(lore, rp_value_get(pack, "weapons"));
    study_bodies(lore, rp_value_get(pack, "bodies"));
    study_pickups(lore, rp_value_get(pack, "pickups"));
    lore->is_workload = rp_value_is_text(rp_value_get(rules, "id"), "skirmish");
    lore->seeks_exit = rp_value_is_text(rp_value_get(rules, "goal"), "exit");
    return lore;
}

void rp_arena_forget(void *lore)
{
    rp_pool_free(&((rp_arena_lore *)lore)->tables);
    free(lore);
}
