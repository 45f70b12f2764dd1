#include "tests/support/arena.h"
#include "tests/support/busy.h"
#include "tests/support/seeds.h"

ARENA_SUITE(arena_property);

static double draw_metres(rp_random *random, double low, double high)
{
    return rp_metres(
        rp_random_between(random, rp_round(low * RP_METRE), rp_round(high * RP_METRE)));
}

/* Boxes of any thinness, clear of the strip where bodies spawn. */
static const char *draw_boxes(rp_random *random, int count)
{
    const char *boxes = "";
    for (; count > 0; count--) {
        double x = draw_metres(random, -9, -1);
        double y = rp_random_chance(random, 70) ? 0 : draw_metres(random, 0.5, 3);
        double z = draw_metres(random, -9, 8);
        double width = rp_random_chance(random, 50) ? 0.001 : draw_metres(random, 0.01, 1);
        double depth = draw_metres(random, 0.001, 3);
        double height = draw_metres(random, 0.001, 4);
        boxes = format_text("%s{min: [%f, %f, %f], max: [%f, %f, %f]}, ", boxes, x, y, z, x + width,
                            y + height, z + depth);
    }
    return boxes;
}

/* Without the world's own index of boxes. */
static bool is_in_a_wall(const rp_body *checked)
{
    rp_box shape = rp_box_of_body(rp_body_feet(checked), checked->type->size);
    RP_EACH (const rp_wall, wall, &arena->rules->map->walls) {
        rp_point low = rp_point_max(shape.min, wall->box.min);
        rp_point high = rp_point_min(shape.max, wall->box.max);
        if (low.x < high.x && low.y < high.y && low.z < high.z) return true;
    }
    return shape.min.y < 0 || RP_MAX(-shape.min.x, shape.max.x) > arena->world->width / 2 ||
           RP_MAX(-shape.min.z, shape.max.z) > arena->world->depth / 2;
}

Test(arena_property, no_body_ends_a_tick_inside_or_beyond_a_wall_however_strong_the_push)
{
    enum { FENCE_X = 5 };
    static const char pack[] = SWORD("attack_time: 0.1, damage: 1, reach: 20, knockback: %d")
        HERO("radius: %f, health: 100000, jump: 2") RULES("knockback_time: %f")
            MAP("width: 20, npc_spawns: null, spawns: [{at: [2.5, 0, 0], spread: 1}],"
                "boxes: [%s {min: [5, 0, -10], max: [5.0001, 50, 10]}]");
    FOR_SEEDS (16) {
        rp_random random = {.seed = rp_seed_from_number(seed)};
        int knockback = seed % 2 ? 1000 : rp_random_between(&random, 1, 30);
        double radius = draw_metres(&random, 0.1, 1);
        double seconds = draw_metres(&random, 0.011, 0.2);
        begin_seeded(format_text(pack, knockback, radius, seconds, draw_boxes(&random, 12)), seed);
        for (int64_t account = 1; account <= 6; account++) join_as(account);
        for (int tick = 0; tick < 200; tick++) {
            for (int seat = 0; seat < 6; seat++) play_arena(&arena->match, seat, &random);
            run(1);
            RP_EACH (const rp_body, each, &arena->bodies) {
                HOLDS(!is_in_a_wall(each));
                HOLDS(rp_body_feet(each).x < FENCE_X * RP_METRE);
            }
        }
        HOLDS(count_events(&arena->match, "hit") > 0);
    }
}

enum { FIGHTERS = 4 };

typedef struct {
    rp_point feet;
    int32_t health;
    rp_tally tally;
    rp_outcome outcome;
} fate;

/* The same fighters make the same choices, whichever way round they are seated. */
static void fight(unsigned seed, bool is_reversed, fate fates[FIGHTERS])
{
    begin_seeded(
        SWORD("damage: 35, knockback: 1, stun: 0.1, combo: 2,"
              "projectile: {damage: 35, speed: 15, chance: 50}")
            HERO("dodge: {distance: 2, time: 0.2, safe_time: 0.1}")
                RULES("time_limit: 15, respawn: 0.3, npcs: [{body: grunt, count: 2}]") MAP(
                    "width: 10, npc_spawns: null,"
                    "spawns: [{at: [0, 0, 0], spread: 4}],"
                    "pickups: [{pickup: salve, at: [0, 0.5, 0]}]") "pickups: {salve: {health: 30, "
                                                                   "radius: 2, respawn: 1}}",
        seed);
    int seats[FIGHTERS];
    int32_t ids[FIGHTERS];
    rp_random whims[FIGHTERS];
    for (int seat = 0; seat < FIGHTERS; seat++) {
        int who = is_reversed ? FIGHTERS - 1 - seat : seat;
        seats[who] = seat;
        ids[who] = player_at(who % 2 ? 1 : -1, who / 2 ? 1 : -1, who % 2 ? WEST : EAST);
        whims[who] = (rp_random){.seed = rp_seed_from_number(seed * FIGHTERS + (unsigned)who)};
        hold_attack(ids[who], true);
    }
    /* Joining drew a spawn for each, which nobody used. */
    arena->random.drawn = 0;
    while (arena->match.stage != RP_STAGE_OVER) {
        run(1);
        for (int who = 0; who < FIGHTERS; who++) play_arena(&arena->match, seats[who], &whims[who]);
    }
    for (int who = 0; who < FIGHTERS; who++) {
        rp_standing standing = standing_of(seats[who] + 1);
        fates[who] = (fate){rp_body_feet(body(ids[who])), health(ids[who]), standing.tally,
                            standing.outcome};
    }
}

Test(arena_property, swapping_seats_mirrors_the_result)
{
    FOR_SEEDS (12) {
        fate straight[FIGHTERS];
        fate swapped[FIGHTERS];
        fight(seed, false, straight);
        fight(seed, true, swapped);
        HOLDS(count_events(&arena->match, "death") > 0);
        for (int who = 0; who < FIGHTERS; who++) {
            HOLDS(rp_distance(straight[who].feet, swapped[who].feet) == 0);
            HOLDS(straight[who].health == swapped[who].health);
            HOLDS(memcmp(&straight[who].tally, &swapped[who].tally, sizeof(rp_tally)) == 0);
            HOLDS(straight[who].outcome == swapped[who].outcome);
        }
    }
}

static rp_point draw_point(rp_random *random, int32_t extent)
{
    int32_t x = rp_random_between(random, -extent, extent);
    return (rp_point){x, 0, rp_random_between(random, -extent, extent)};
}

Test(arena_property, the_spatial_grid_finds_what_brute_force_finds_and_each_once)
{
    enum { POINTS_MAX = 300 };
    rp_spatial_grid grid = {0};
    FOR_SEEDS (60) {
        rp_random random = {.seed = rp_seed_from_number(seed)};
        /* Small extents put many points on the edges of cells and of areas. */
        int32_t extent = seed % 2 ? 20 : 1000 * RP_METRE;
        int count = rp_random_between(&random, 0, POINTS_MAX);
        rp_point points[POINTS_MAX];
        rp_grid_reset(&grid);
        for (int i = 0; i < count; i++) {
            points[i] = draw_point(&random, extent);
            rp_grid_add(&grid, points[i], &points[i]);
        }
        rp_grid_sort(&grid, rp_random_between(&random, 0, 4) + (seed % 2 ? 0 : 21));
        for (int query = 0; query < 50; query++) {
            rp_point corner = draw_point(&random, extent);
            rp_point span = draw_point(&random, query % 5 ? extent / 4 : 2 * extent);
            rp_box area = rp_box_around(corner, rp_point_add(corner, span), 0);
            int found[POINTS_MAX] = {0};
            rp_found search = rp_grid_find(&grid, area);
            for (const rp_point *point; (point = rp_found_next(&search));) found[point - points]++;
            for (int i = 0; i < count; i++)
                HOLDS(found[i] == (points[i].x >= area.min.x && points[i].x <= area.max.x &&
                                   points[i].z >= area.min.z && points[i].z <= area.max.z));
        }
    }
    rp_grid_free(&grid);
}

static rp_box draw_box(rp_random *random, int32_t extent, int32_t span)
{
    rp_point corner = draw_point(random, extent);
    rp_box box = rp_box_around(corner, rp_point_add(corner, draw_point(random, span)), 1);
    box.max.y = RP_METRE;
    return box;
}

Test(arena_property, the_index_of_boxes_finds_what_brute_force_finds)
{
    static rp_box boxes[RP_WORLD_BOXES_MAX];
    FOR_SEEDS (12) {
        rp_random random = {.seed = rp_seed_from_number(seed)};
        size_t count = (size_t)RP_WORLD_BOXES_MAX >> seed % 12;
        int32_t extent = rp_random_between(&random, RP_METRE, 1000 * RP_METRE);
        /* Some lie beyond the edges. */
        rp_world world = {.width = 2 * extent, .depth = extent};
        for (size_t i = 0; i < count; i++)
            boxes[i] = draw_box(&random, extent, i % 50 ? extent / 50 : extent);
        rp_box_index *index = rp_alloc(rp_world_index_bytes(count));
        rp_world_set_boxes(&world, boxes, count, index);
        for (int query = 0; query < 200; query++) {
            rp_box area = draw_box(&random, extent, extent >> query % 10);
            rp_box_search search = rp_world_search(&world, area);
            for (const rp_box *box = boxes; box < boxes + count; box++)
                if (box->min.x < area.max.x && area.min.x < box->max.x && box->min.z < area.max.z &&
                    area.min.z < box->max.z)
                    HOLDS(rp_box_next(&search) == box);
            HOLDS(!rp_box_next(&search));
        }
        free(index);
    }
}
