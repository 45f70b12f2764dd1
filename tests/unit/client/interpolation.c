#include "tests/support/seeds.h"
#include "tests/unit/client/venue.h"

VENUE_SUITE(interpolation);

static int32_t watched;
static struct {
    int frames, frames_ahead_of_updates;
    double worst_error, least_speed, most_speed;
    double last_x, first_age;
} seen;

static guest *onlooker(const char *changes, rp_line_quality quality, unsigned seed)
{
    venue_open(changes, seed);
    memset(&seen, 0, sizeof seen);
    seen.least_speed = INFINITY;
    return venue_admit(player_at(0, 30, NORTH), quality);
}

static void follow(guest *self, const rp_scene *scene)
{
    const rp_figure *figure = rp_scene_find(scene, watched);
    double error = figure_distance(figure, true_position(watched, scene->seen_tick));
    seen.worst_error = RP_MAX(seen.worst_error, error);
    seen.frames_ahead_of_updates += scene->seen_tick > self->mirror->tick;
    double speed = (figure->x - seen.last_x) * self->frames_per_second;
    if (seen.frames++ > 0) {
        seen.least_speed = RP_MIN(seen.least_speed, speed);
        seen.most_speed = RP_MAX(seen.most_speed, speed);
    }
    seen.last_x = figure->x;
}

static void follow_a_walker(rp_line_quality quality, unsigned seed)
{
    guest *client = onlooker(MAP("width: 400"), quality, seed);
    client->frames_per_second = 100;
    watched = player_at(-100, 0, EAST);
    walk(watched, EAST);
    venue_run(5);
    client->watch = follow;
    venue_run(15);
}

Test(interpolation, on_a_steady_link_another_body_moves_evenly_and_is_where_it_truly_was)
{
    FOR_SEEDS (3) {
        follow_a_walker(steady_link((int32_t)seed * 70), seed);
        HOLDS(seen.worst_error <= 1.0 / 256);
        HOLDS(seen.least_speed > 5.8 && seen.most_speed < 6.2);
        HOLDS(seen.frames_ahead_of_updates == 0);
    }
}

Test(interpolation, on_a_bad_link_it_neither_stops_nor_leaps)
{
    FOR_SEEDS (4) {
        follow_a_walker(bad_link(150, 30, 5), seed);
        HOLDS(seen.worst_error <= 3.0 / 256);
        HOLDS(seen.least_speed > 4.5 && seen.most_speed < 7.5);
        HOLDS(seen.frames_ahead_of_updates * 50 < seen.frames);
    }
}

Test(interpolation, without_updates_a_body_goes_on_for_a_moment_and_then_stands)
{
    guest *client = onlooker("", bad_link(50, 0, 0), 1);
    watched = player_at(-20, 0, EAST);
    walk(watched, EAST);
    venue_run(2);
    client->down.quality.loss_percent = 100;
    venue_run(2);
    rp_vec expected = true_position(watched, client->mirror->tick + RP_EXTRAPOLATION_TICKS_MAX);
    EXPECT_NEAR(figure_distance(rp_scene_find(client->scene, watched), expected), 0, 0.02);
}

static void expect_at_death_or_spawn(guest *self, const rp_scene *scene)
{
    (void)self;
    const rp_figure *figure = rp_scene_find(scene, watched);
    EXPECT_NEAR(figure->x, figure->fields[RP_BODY_LIFE] == 2 ? 2 : -40, 0);
}

Test(interpolation, nobody_is_shown_sliding_to_their_respawn)
{
    guest *client = onlooker(SWORD("damage: 100") RULES("respawn: 0"), steady_link(100), 1);
    int32_t killer = player_at(0, 0, EAST);
    watched = player_at(2, 0, WEST);
    client->watch = expect_at_death_or_spawn;
    venue_run(1);
    press(killer, RP_BUTTON_ATTACK);
    venue_run(1);
    EXPECT_NEAR(rp_scene_find(client->scene, watched)->x, -40, 0);
}

static void expect_facing_near_east(guest *self, const rp_scene *scene)
{
    (void)self;
    double facing = rp_scene_find(scene, watched)->facing;
    if (facing < 0 || facing >= 2 * M_PI || cos(facing) < 0.8) cr_assert_fail("facing %g", facing);
    seen.frames += cos(facing) > 0.9;
}

Test(interpolation, a_body_turns_the_short_way)
{
    guest *client = onlooker("", steady_link(100), 1);
    client->frames_per_second = 240;
    watched = player_at(0, 0, RP_TURN - 100);
    client->watch = expect_facing_near_east;
    venue_run(1);
    face(watched, 100);
    venue_run(1);
    cr_assert_gt(seen.frames, 0);
}

static void follow_shot(guest *self, const rp_scene *scene)
{
    (void)self;
    for (const rp_figure *figure = scene->figures; figure < scene->figures + scene->count;
         figure++) {
        if (figure > scene->figures) cr_assert_gt(figure->id, figure[-1].id);
        if (figure->kind != RP_KIND_PROJECTILE) continue;
        double seconds =
            (scene->seen_tick - figure->fields[RP_PROJECTILE_LAUNCHED_AT]) / RP_TICK_HZ;
        rp_vec expected = {1 + 30 * seconds, 1 - 2 * seconds * seconds, 0};
        seen.worst_error = RP_MAX(seen.worst_error, figure_distance(figure, expected));
        if (seen.frames++ == 0) seen.first_age = seconds * RP_TICK_HZ;
        seen.last_x = figure->x;
    }
}

Test(interpolation, a_projectile_flies_from_its_launch_and_is_never_shown_beyond_the_wall)
{
    guest *client = onlooker(SWORD("projectile: {damage: 1, speed: 30, gravity: 4}")
                                 MAP("boxes: [{min: [15, 0, -1], max: [15.1, 3, 1]}]"),
                             steady_link(100), 1);
    int32_t archer = player_at(0, 0, EAST);
    client->watch = follow_shot;
    venue_run(1);
    press(archer, RP_BUTTON_ATTACK);
    venue_run(0.4);
    dummy_at(-9, -9);
    venue_run(2);
    EXPECT_NEAR(seen.first_age, 0.5, 0.5);
    EXPECT_NEAR(seen.worst_error, 0, 0.01);
    EXPECT_NEAR(seen.last_x, 14.2, 0.8);
}

Test(interpolation, a_body_comes_and_goes_at_the_time_that_is_shown)
{
    guest *client = onlooker("", steady_link(200), 1);
    venue_run(2);
    watched = player_at(0, 0, EAST);
    for (int is_leaving = 0; is_leaving <= 1; is_leaving++) {
        if (is_leaving) leave(watched);
        int32_t changed_at = arena->match.tick;
        while ((rp_scene_find(client->scene, watched) != NULL) == is_leaving) venue_run(0.01);
        EXPECT_NEAR(client->scene->seen_tick, changed_at + 2, 1);
    }
}
