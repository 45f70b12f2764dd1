#include "server/content/folder.h"
#include "server/game/arena/content.h"
#include "tests/support/busy.h"
#include "tests/support/decode.h"
#include "tests/support/events.h"

static rp_pack *pack;

static void set_up(void)
{
    rp_faults faults = {0};
    rp_error error;
    pack = rp_pack_load(NULL, &faults, &error);
    cr_assert_not_null(pack, "%s", error.text);
}

static void tear_down(void)
{
    rp_pack_release(pack);
}

SUITE(starter, .init = set_up, .fini = tear_down);

static const void *entry_at(const char *section, int32_t index)
{
    return rp_catalog_at(&pack->catalog, section, index);
}

static const rp_arena_rules *next_arena_rules(int32_t *index)
{
    for (const rp_rules *rules; (rules = entry_at("rules", (*index)++));)
        if (rules->mode == &rp_arena_mode) return (const rp_arena_rules *)rules;
    return NULL;
}

Test(starter,
     it_has_five_weapons_among_them_one_ranged_one_that_costs_health_and_one_that_does_both)
{
    bool is_ranged = false;
    bool costs_health = false;
    bool sweeps_and_launches = false;
    const rp_weapon *weapon;
    for (int32_t i = 0; (weapon = entry_at("weapons", i)); i++) {
        is_ranged |= weapon->projectile && weapon->force.damage == 0;
        costs_health |= weapon->health_cost > 0;
        sweeps_and_launches |= weapon->projectile && weapon->force.damage > 0;
    }
    cr_assert_not_null(entry_at("weapons", 4));
    cr_assert(is_ranged);
    cr_assert(costs_health);
    cr_assert(sweeps_and_launches);
}

static uint64_t kinds_in(const rp_npc_groups *groups)
{
    uint64_t kinds = 0;
    RP_EACH (const rp_npc_group, group, groups)
        kinds |= UINT64_C(1) << group->body->entry.index % 64;
    return kinds;
}

Test(starter, its_rule_sets_use_four_kinds_of_npc_three_maps_a_plane_and_every_way_of_taking_sides)
{
    uint64_t npcs = 0;
    uint64_t maps = 0;
    unsigned sides = 0;
    bool has_plane = false;
    bool has_waves = false;
    const rp_arena_rules *rules;
    for (int32_t next = 0; (rules = next_arena_rules(&next));) {
        npcs |= kinds_in(&rules->npcs);
        RP_EACH (const rp_wave, wave, &rules->waves) npcs |= kinds_in(&wave->npcs);
        maps |= UINT64_C(1) << rules->map->entry.index % 64;
        sides |= 1U << rules->sides;
        has_plane |= rules->map->world.plane;
        has_waves |= rules->goal == RP_GOAL_WAVES;
    }
    cr_assert_geq(__builtin_popcountll(npcs), 4);
    cr_assert_geq(__builtin_popcountll(maps), 3);
    EXPECT_EQ(sides, 1 << RP_SIDES_FREE_FOR_ALL | 1 << RP_SIDES_TEAMS | 1 << RP_SIDES_COOP);
    cr_assert(has_plane);
    cr_assert(has_waves);
    cr_assert_not_null(rp_pack_rules(pack, rp_bytes_of_text("skirmish")));
}

Test(starter, its_public_part_passes_the_guard)
{
    const rp_object *public_part = decode(rp_buffer_bytes(&pack->public_part));
    cr_assert(rp_object_is_text(rp_object_get(public_part, "id"), "starter"));
}

Test(starter, every_arena_rule_set_comes_to_blows_in_a_full_room)
{
    const rp_arena_rules *rules;
    for (int32_t next = 0; (rules = next_arena_rules(&next));) {
        rp_events events = {0};
        busy_match busy = busy_begin(pack, rules->base.entry.id, play_arena, 1, &events);
        for (int seconds = 0; seconds < 120 && count_events(busy.match, "death") == 0; seconds++)
            for (int tick = 0; tick < RP_TICK_HZ && busy.match->stage != RP_STAGE_OVER; tick++)
                busy_step(&busy);
        cr_assert_gt(count_events(busy.match, "death"), 0, "in '%s'", rules->base.entry.id);
        busy_end(&busy);
        free(events.items);
    }
}
