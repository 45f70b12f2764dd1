#include "tests/support/seeds.h"
#include "tests/unit/client/venue.h"

VENUE_SUITE(prediction);

#define ACROBAT(map)                                                                               \
    "weapons:\n"                                                                                   \
    "  sword: {attack_time: 0.3, combo: 3, energy_cost: 22}\n"                                     \
    "  thorn: {attack_time: 0.45, damage: 5, damage_type: fire, health_cost: 9}\n"                 \
    "bodies:\n"                                                                                    \
    "  hero: {jump: 1.6, energy_regen: 23, weapons: [sword, thorn], slots: 3,\n"                   \
    "         dodge: {distance: 3.1, time: 0.23, cooldown: 0.3, energy_cost: 15}}\n" MAP(          \
        map                                                                                        \
        "width: 9, npc_spawns: null, spawns: [{at: [0, 0, 0]}],"                                   \
        "boxes: [{min: [1.5, 0, -2], max: [3, 0.8, 2]}, {min: [-3, 0, -3], max: [-2.9, 3, 1]},"    \
        "        {min: [-2, 2.5, -1], max: [0.5, 2.7, 4]}]")

typedef struct {
    double own_tick;
    rp_vec feet;
} sighting;

enum { SIGHTINGS_MAX = 2000 };

static sighting sightings[SIGHTINGS_MAX];
static size_t sighting_count;
static int began[4];

static void remember(guest *self, const rp_scene *scene)
{
    (void)self;
    for (size_t bit = 0; bit < RP_COUNT(began); bit++) began[bit] += (scene->began >> bit & 1) != 0;
    if (sighting_count < SIGHTINGS_MAX)
        sightings[sighting_count++] =
            (sighting){scene->own_tick, {scene->self->x, scene->self->y, scene->self->z}};
}

static guest *watched_player(const char *changes, rp_line_quality quality, unsigned seed)
{
    venue_open(changes, seed);
    guest *client = venue_admit(player_at(0, 0, EAST), quality);
    client->watch = remember;
    sighting_count = 0;
    memset(began, 0, sizeof began);
    return client;
}

static void try_everything(guest *self)
{
    rp_random *whims = &self->whims;
    if (rp_random_between(whims, 0, self->frames_per_second) > 8) return;
    self->intent[RP_IN_HEADING] = rp_random_between(whims, 0, RP_TURN - 1);
    self->intent[RP_IN_FACING] = rp_random_between(whims, 0, RP_TURN - 1);
    self->intent[RP_IN_PACE] = rp_random_chance(whims, 70) ? 100 : rp_random_between(whims, 0, 9);
    self->intent[RP_IN_HELD] = rp_random_chance(whims, 10);
    for (int32_t button = 1; button < RP_BUTTONS_ALL; button *= 2)
        if (rp_random_chance(whims, button == RP_BUTTON_JUMP ? 30 : 8))
            self->intent[RP_IN_PRESSED] |= button;
}

static void stop(guest *client)
{
    client->play = NULL;
    client->intent[RP_IN_PACE] = client->intent[RP_IN_HELD] = 0;
    venue_run(6); /* until all its energy is back */
}

Test(prediction, on_a_steady_link_a_player_whom_nothing_touches_is_never_corrected)
{
    static const char *const cues[] = {"swing", "dodge", "jump", "switch"};
    static const int frame_rates[] = {30, 60, 75, 144};
    size_t events[RP_COUNT(cues)] = {0};
    FOR_SEEDS (16) {
        guest *client = watched_player(seed % 3 ? ACROBAT("") : ACROBAT("plane: true, "),
                                       steady_link((int32_t)(seed * 37 % 400)), seed);
        client->frames_per_second = frame_rates[seed % RP_COUNT(frame_rates)];
        client->play = try_everything;
        venue_run(10);
        size_t played = sighting_count;
        stop(client);

        HOLDS(client->counts.corrections == 0);
        for (const sighting *seen = sightings; seen < sightings + played; seen++)
            HOLDS(rp_vec_length(
                      rp_vec_sub(seen->feet, true_position(client->body, seen->own_tick))) < 1e-9);
        for (size_t cue = 0; cue < RP_COUNT(cues); cue++) {
            HOLDS((size_t)began[cue] == count_events(&arena->match, cues[cue]));
            events[cue] += (size_t)began[cue];
        }
        HOLDS(memcmp(client->scene->own, client->mirror->own.fields, sizeof(rp_own)) == 0);
    }
    for (size_t cue = 0; cue < RP_COUNT(cues); cue++) cr_assert_gt(events[cue], 0);
}

Test(prediction, a_door_stops_the_predicted_body_only_while_it_is_shut)
{
    guest *client = watched_player(
        MAP("boxes: [{min: [2, 0, -9], max: [3, 4, 9], door: gate}]")
            RULES("triggers: [{when: timer, seconds: 4, once: true, do: [{open: gate}]}]"),
        steady_link(100), 1);
    venue_run(1);
    client->intent[RP_IN_PACE] = RP_FULL_PACE;
    venue_run(2);
    EXPECT_NEAR(client->scene->self->x, 1.5, 0.01);
    client->intent[RP_IN_PACE] = 0;
    venue_run(2);
    client->intent[RP_IN_PACE] = RP_FULL_PACE;
    venue_run(1);
    cr_assert_gt(client->scene->self->x, 6);
    EXPECT_EQ(client->counts.corrections, 0);
}

Test(prediction, walking_shows_in_the_next_frame_however_slow_the_link)
{
    guest *client = watched_player("", steady_link(400), 1);
    venue_run(2);
    client->intent[RP_IN_PACE] = RP_FULL_PACE;
    venue_run(2.0 / RP_TICK_HZ);
    cr_assert_gt(client->scene->self->x, 0.09);
    EXPECT_NEAR(position(client->body).x, 0, 0);
}

Test(prediction, a_swing_roots_costs_and_counts_its_combo_before_the_server_has_heard_of_it)
{
    guest *client =
        watched_player(SWORD("attack_time: 0.1, combo: 3, energy_cost: 40"), steady_link(600), 1);
    client->intent[RP_IN_PACE] = RP_FULL_PACE;
    venue_run(3);
    client->intent[RP_IN_HELD] = RP_BUTTON_ATTACK;
    venue_run(1.0 / RP_TICK_HZ);
    double rooted_at = client->scene->self->x;
    EXPECT_EQ(client->scene->began, RP_BEGAN_SWING);
    EXPECT_EQ(client->scene->self->fields[RP_BODY_STATE], RP_STATE_ATTACKING);
    EXPECT_EQ(client->scene->own[RP_OWN_ENERGY], 60);
    venue_run(0.15);
    EXPECT_EQ(client->scene->own[RP_OWN_COMBO_STEP], 2);
    EXPECT_EQ(client->scene->own[RP_OWN_ENERGY], 20);
    EXPECT_NEAR(client->scene->self->x, rooted_at, 0);

    /* The third cannot be paid for. */
    venue_run(0.1);
    cr_assert_gt(client->scene->self->x, rooted_at);
    EXPECT_EQ(began[0], 2);
    SAW(0, "swing");
}

static double longest_stride(void)
{
    double longest = 0;
    for (size_t i = 1; i < sighting_count; i++)
        longest =
            RP_MAX(longest, rp_vec_length(rp_vec_sub(sightings[i].feet, sightings[i - 1].feet)));
    return longest;
}

Test(prediction, a_push_is_one_correction_and_is_shown_as_a_glide)
{
    guest *client = watched_player(SWORD("knockback: 3, stun: 0.6") RULES("knockback_time: 0.3"),
                                   steady_link(150), 1);
    guest *bully = venue_admit(player_at(-2, 0, EAST), steady_link(20));
    venue_run(2);
    bully->intent[RP_IN_PRESSED] = RP_BUTTON_ATTACK;
    venue_run(0.7);
    EXPECT_EQ(client->scene->self->fields[RP_BODY_STATE], RP_STATE_STUNNED);
    EXPECT_EQ(client->scene->self->fields[RP_BODY_HEALTH], 80);
    venue_run(2);
    EXPECT_EQ(client->counts.corrections, 1);
    EXPECT_NEAR(client->scene->self->x, 3, 0.001);
    cr_assert_lt(longest_stride(), 0.6);
}

Test(prediction, a_respawn_is_no_correction_and_is_not_glided_to)
{
    guest *client = watched_player(SWORD("damage: 100") RULES("respawn: 1"), steady_link(150), 1);
    guest *bully = venue_admit(player_at(-2, 0, EAST), steady_link(20));
    venue_run(2);
    bully->intent[RP_IN_PRESSED] = RP_BUTTON_ATTACK;
    venue_run(0.7);
    EXPECT_EQ(client->scene->self->fields[RP_BODY_STATE], RP_STATE_DEAD);
    client->intent[RP_IN_PRESSED] = RP_BUTTON_JUMP;
    venue_run(2);
    EXPECT_EQ(client->counts.corrections + began[2], 0);
    EXPECT_NEAR(client->scene->self->x, -40, 0);
    EXPECT_NEAR(longest_stride(), 40, 0);
}

Test(prediction, one_who_stands_in_the_way_stops_the_player_on_screen_too)
{
    for (int blocks = 0; blocks <= 1; blocks++) {
        guest *client =
            watched_player(blocks ? "" : RULES("bodies_block: false"), steady_link(200), 1);
        dummy_at(4, 0);
        venue_run(1);
        client->intent[RP_IN_PACE] = RP_FULL_PACE;
        venue_run(2);
        double farthest = 0;
        for (size_t i = 0; i < sighting_count; i++)
            farthest = RP_MAX(farthest, sightings[i].feet.x);
        EXPECT_NEAR(farthest, blocks ? 3 : 12, blocks ? 0.01 : 0.2);
        EXPECT_EQ(client->counts.corrections, 0);
    }
}

Test(prediction, a_swing_whose_input_comes_late_stays_on_screen_and_is_cued_once)
{
    guest *client = watched_player("", bad_link(100, 0, 0), 1);
    venue_run(3);
    client->up.quality.loss_percent = 100;
    client->intent[RP_IN_PRESSED] = RP_BUTTON_ATTACK;
    for (int tick = 0; tick < ATTACK_TICKS; tick++) {
        if (tick == 12) client->up.quality.loss_percent = 0;
        venue_run(1.0 / RP_TICK_HZ);
        EXPECT_EQ(client->scene->self->fields[RP_BODY_STATE], RP_STATE_ATTACKING);
    }
    venue_run(1);
    SAW(1, "swing");
    EXPECT_EQ(began[0], 1);
    cr_assert_gt(client->counts.corrections, 0);
}

Test(prediction, on_a_bad_link_corrections_are_rare_and_it_ends_where_the_server_does)
{
    FOR_SEEDS (4) {
        guest *client = watched_player(ACROBAT(""), bad_link(150, 30, 5), seed);
        client->play = try_everything;
        venue_run(20);
        stop(client);
        HOLDS(client->counts.corrections <= 10);
        HOLDS(figure_distance(client->scene->self, position(client->body)) < 1e-6);
    }
}

Test(prediction, it_refuses_a_pack_or_a_schema_that_is_not_an_arenas)
{
    guest *client = watched_player("", steady_link(0), 1);
    rp_value *pack = rp_value_decode(public_pack().data, public_pack().size);
    cr_assert_null(rp_prediction_new(pack, "other", client->mirror));
    cr_assert_null(rp_prediction_new(NULL, "test", client->mirror));
    cr_assert_null(rp_prediction_new(pack, "test", &(rp_mirror){0}));
    rp_value_free(pack);
}

/* The sanitisers are the judges here. */
Test(prediction, a_damaged_pack_is_refused_or_harmless_and_so_is_any_state)
{
    guest *client = watched_player(ACROBAT(""), steady_link(100), 1);
    client->play = try_everything;
    venue_run(2);
    rp_mirror *mirror = client->mirror;
    rp_buffer damaged = {0};
    int refused = 0;
    int shown = 0;
    FOR_SEEDS (400) {
        rp_random dice = {.seed = rp_seed_from_number(seed)};
        damaged.size = 0;
        rp_buffer_append(&damaged, public_pack());
        damaged.data[rp_random_between(&dice, 0, (int32_t)damaged.size - 1)] ^=
            (uint8_t)(1 << seed % 8);
        rp_value *pack = rp_value_decode(damaged.data, damaged.size);
        rp_prediction *prediction = rp_prediction_new(pack, "test", mirror);
        rp_value_free(pack);
        refused += !prediction;
        if (!prediction) continue;

        int32_t *field =
            seed % 2 ? &mirror->own.fields[rp_random_between(&dice, 0, RP_OWN_WEAPON_1)]
                     : &mirror->view.values
                            .items[rp_random_between(&dice, 0, (int)mirror->view.values.count - 1)];
        int32_t sound = *field;
        *field = rp_random_chance(&dice, 50) ? INT32_MAX : INT32_MIN;
        rp_prediction_update(prediction, mirror, &client->pacer);
        *field = sound;
        const rp_scene *scene = rp_prediction_scene(prediction, &client->pacer);
        HOLDS(!scene || isfinite(scene->self->x + scene->self->y + scene->self->facing));
        shown += scene != NULL;
        rp_prediction_free(prediction);
    }
    rp_buffer_free(&damaged);
    if (first_seed() < last_seed(2)) cr_assert(refused > 0 && shown > 0);
}
