/* Interest knows no mode by name, so here it serves a made-up one, whose things are set by hand. */
#include "proto/motion/vector.h"
#include "server/room/replicator.h"
#include "tests/support/expect.h"
#include "tests/support/seeds.h"

enum { X, Z, WEIGHT, GENERATION, STAMP, FIELDS };
enum { THINGS = 600, SELF = 1, VIEW = 30 * RP_METRE / RP_GRID_STEP };

static const rp_field fields[FIELDS] = {{"x"}, {"z"}, {"weight"}, {"generation"}, {"stamp"}};
static const rp_kind kinds[] = {{"thing", RP_SLICE_OF(fields)}, {"other", RP_SLICE_OF(fields)}};
static const rp_schema schema = {RP_SLICE_OF(kinds)};

static struct {
    bool exists;
    int kind;
    int32_t fields[FIELDS];
} things[THINGS + 1]; /* by id */

static void view(const rp_match *match, int seat, rp_view *out)
{
    (void)match, (void)seat;
    for (int32_t id = 1; id <= THINGS; id++)
        if (things[id].exists)
            memcpy(rp_view_add(out, &schema, id, things[id].kind), things[id].fields,
                   sizeof things[id].fields);
}

static rp_location locate(const rp_match *match, int kind, const int32_t *of)
{
    (void)match, (void)kind;
    return (rp_location){of[X], of[Z], of[WEIGHT], of[GENERATION]};
}

static const rp_mode mode = {.schema = &schema, .view = view, .locate = locate};
static const rp_rules rules = {.mode = &mode, .view_distance = VIEW * RP_GRID_STEP};
static rp_match match = {&rules};
static rp_replicator replicator = {&schema};
static rp_viewer viewer;
static rp_buffer message;

static void place(int32_t id, int32_t x, int32_t z, int32_t weight)
{
    things[id].exists = true;
    things[id].fields[X] = x;
    things[id].fields[Z] = z;
    things[id].fields[WEIGHT] = weight;
}

static void begin(void)
{
    viewer.interest = rp_interest_new(rules.view_distance);
    viewer.interest->focus = SELF;
    place(SELF, 0, 0, 1);
}

static void end(void)
{
    rp_viewer_free(&viewer);
    rp_replicator_free(&replicator);
    rp_buffer_free(&message);
}

SUITE(survey, .init = begin, .fini = end);

/* Everything changes in every update. */
static void capture(void)
{
    match.tick += 2;
    for (int32_t id = 1; id <= THINGS; id++) things[id].fields[STAMP] = match.tick * 1000;
    rp_replicator_capture(&replicator, &match, RP_NO_SEAT);
}

static void update(void)
{
    capture();
    viewer.needs_stream = true;
    rp_viewer_update(&replicator, &viewer, &(rp_own){0}, 0, &message);
}

/* -1 if it is not in view. */
static int32_t ticks_stale(int32_t id)
{
    RP_EACH (const rp_acquaintance, known, &viewer.interest->known)
        if (known->id == id) return match.tick - known->right_at;
    return -1;
}

static void gather_crowd(void)
{
    for (int32_t id = 100; id <= THINGS; id++) place(id, VIEW * 9 / 10, 0, 1);
}

Test(survey, finds_just_what_a_look_at_everything_would)
{
    FOR_SEEDS (20) {
        rp_random dice = {.seed = rp_seed_from_number(seed)};
        int32_t extent = 1 << seed % 20, shift = seed % 2 ? 0 : 3 * extent;
        for (int32_t id = 1; id <= THINGS; id++) {
            place(id, shift + rp_random_between(&dice, -extent, extent),
                  rp_random_between(&dice, -extent, extent), !rp_random_chance(&dice, 2));
            things[id].exists = rp_random_chance(&dice, 5 * (int32_t)seed);
        }
        capture();
        rp_survey *survey = &replicator.survey;
        for (int round = 0; round < 20; round++) {
            rp_location centre = {shift + rp_random_between(&dice, -2 * extent, 2 * extent),
                                  rp_random_between(&dice, -2 * extent, 2 * extent)};
            float distance = (float)rp_random_between(&dice, 0, 2 * extent);
            rp_survey_find_near(survey, centre, distance);
            size_t next = 0;
            for (uint32_t i = 0; i < survey->landmarks.count; i++) {
                rp_location at = survey->landmarks.items[i].at;
                if (!at.weight || rp_squared_distance(centre, at.x, at.z) <= distance * distance)
                    HOLDS(next < survey->near.count && survey->near.items[next++] == i);
            }
            HOLDS(next == survey->near.count);
        }
    }
}

Test(survey, the_nearer_and_the_weightier_are_refreshed_more_often)
{
    enum { FAR = 2, HEAVY, NEARER, CLOSE, EVERYWHERE, LAST = EVERYWHERE };
    gather_crowd();
    place(FAR, 0, VIEW * 9 / 10, 1);
    place(HEAVY, 0, VIEW * 9 / 10, 2);
    place(NEARER, 0, VIEW * 3 / 10, 1);
    place(CLOSE, 0, VIEW / 6, 1);
    place(EVERYWHERE, 0, 10 * VIEW, 0);
    int refreshes[LAST + 1] = {0};
    size_t bytes = 0;
    for (int round = -30; round < 120; round++) {
        update();
        for (int32_t id = FAR; round >= 0 && id <= LAST; id++) refreshes[id] += !ticks_stale(id);
        bytes += round >= 0 ? message.size : 0;
    }
    cr_assert(refreshes[CLOSE] == 120 && refreshes[EVERYWHERE] == 120);
    cr_assert_gt(refreshes[NEARER], refreshes[FAR] * 3 / 2);
    cr_assert_gt(refreshes[HEAVY], refreshes[FAR] * 5 / 4);
    cr_assert_geq(refreshes[FAR], 120 * 2 / RP_STALE_TICKS_MAX);
    EXPECT_NEAR((double)bytes / 120, RP_BUDGET_BYTES, 50);
}

Test(survey, an_id_that_comes_to_stand_for_something_new_is_sent_at_once_however_busy)
{
    enum { REBORN = THINGS, OF_NEW_KIND = THINGS - 1, BACK = THINGS - 2, SAME = THINGS - 3 };
    gather_crowd();
    do update();
    while (match.tick < 20 || ticks_stale(SAME) != 0);

    things[BACK].exists = false;
    capture(); /* which this viewer is too slow for */
    things[BACK].exists = true;
    things[REBORN].fields[GENERATION]++;
    things[OF_NEW_KIND].kind = 1;
    update();
    cr_assert_gt(ticks_stale(SAME), 0);
    RP_EACH (const rp_acquaintance, known, &viewer.interest->known)
        if (known->id >= BACK) EXPECT_EQ(known->last_sent_at, match.tick);
}

Test(survey, one_who_walks_along_the_edge_does_not_come_and_go)
{
    static const struct {
        int32_t percent;
        bool is_in_view;
    } steps[] = {{102, false}, {99, true}, {102, true}, {99, true}, {106, false}, {102, false}};
    for (size_t i = 0; i < RP_COUNT(steps); i++) {
        place(2, VIEW * steps[i].percent / 100, 0, 1);
        update();
        cr_assert_eq(ticks_stale(2) == 0, steps[i].is_in_view, "step %zu", i);
    }
}
