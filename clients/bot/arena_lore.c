#include "clients/bot/arena_lore.h"

static int32_t number(const rp_value *map, const char *key)
{
    return (int32_t)rp_value_int(rp_value_get(map, key));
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

static void study_pickups(rp_arena_lore *lore, const rp_value *listed)
{
    rp_pickup_lore *pickups =
        rp_pool_alloc(&lore->tables, rp_value_count(listed) * sizeof *pickups);
    for (size_t i = 0; i < rp_value_count(listed); i++) {
        const rp_value *pickup = rp_value_at(listed, i);
        bool gives_weapon = rp_value_type_of(rp_value_get(pickup, "weapon")) == RP_VALUE_INT;
        bool is_supply = gives_weapon || number(pickup, "health") || number(pickup, "energy") ||
                         number(pickup, "respawn");
        pickups[i] = (rp_pickup_lore){number(pickup, "health"),
                                      gives_weapon ? number(pickup, "weapon") : -1, !is_supply};
    }
    lore->pickups.items = pickups;
    lore->pickups.count = rp_value_count(listed);
}

void *rp_arena_study(const rp_value *pack, const rp_value *rules, const rp_mirror *mirror,
                     rp_error *error)
{
    rp_arena_lore *lore = rp_alloc(sizeof *lore);
    lore->hit_kind = rp_mirror_event_kind(mirror, "hit");
    lore->hit_attacker = rp_mirror_event_field(mirror, lore->hit_kind, "attacker");
    if (lore->hit_attacker < 0 || !rp_layout_find(&lore->at, mirror) ||
        !rp_rulebook_read(&lore->book, pack, rules)) {
        rp_error_set(error, "the server's arena lacks a field that bots need");
        free(lore);
        return NULL;
    }
    const rp_value *map = rp_value_at(rp_value_get(pack, "maps"), (size_t)number(rules, "map"));
    lore->pack = pack;
    lore->exit = rp_value_point(rp_value_get(rp_value_get(map, "exit"), "at"));
    study_weapons(lore, rp_value_get(pack, "weapons"));
    study_pickups(lore, rp_value_get(pack, "pickups"));
    lore->is_workload = rp_value_is_text(rp_value_get(rules, "id"), "skirmish");
    lore->seeks_exit = rp_value_is_text(rp_value_get(rules, "goal"), "exit");
    return lore;
}

void rp_arena_forget(void *lore)
{
    rp_rulebook_free(&((rp_arena_lore *)lore)->book);
    rp_pool_free(&((rp_arena_lore *)lore)->tables);
    free(lore);
}
