/* The exact bytes of inputs and updates. A change here breaks every client. */
#include "proto/delta.h"
#include "proto/input.h"
#include "proto/update.h"
#include "server/game/common/random.h"
#include "tests/support/decode.h"
#include "tests/support/expect.h"
#include "tests/support/hex.h"
#include "tests/support/seeds.h"

enum { DOT, LAMP, WIDE };

static const rp_field wide_fields[RP_FIELDS_MAX];
static const rp_kind entities[] = {
    [DOT] = RP_KIND("dot", {"x", "int"}, {"y", "int"}, {"z", "int"}),
    [LAMP] = RP_KIND("lamp", {"lit", "bool"}),
    [WIDE] = {"wide", RP_SLICE_OF(wide_fields)},
};
static const rp_kind event_kinds[] = {RP_KIND("ring", {"who", "entity"}, {"loudness", "int"})};
static const rp_input_field input_fields[] = {{"turn", 0, 1023}, {"lean", -5, 5}, {"keys", 0, 3}};
static const rp_schema schema = {
    .entities = RP_SLICE_OF(entities),
    .events = RP_SLICE_OF(event_kinds),
    .own = RP_KIND("own", {"fuel", "int"}, {"gold", "int"}),
    .input = RP_SLICE_OF(input_fields),
};

static rp_buffer out, shared;
static rp_view before, after, rebuilt;

static void tear_down(void)
{
    rp_buffer_free(&out);
    rp_buffer_free(&shared);
    rp_view_free(&before);
    rp_view_free(&after);
    rp_view_free(&rebuilt);
}

SUITE(input, .fini = tear_down);

static const char two_inputs[] = "94 01 cd012c 04 92  92 cd0200 fe  93 00 00 01";

Test(input, it_has_these_bytes_with_trailing_zeros_left_out)
{
    rp_inputs_write(&out, (rp_input[]){{300, 296, {512, -2, 0}}, {301, 297, {0, 0, 1}}}, 2);
    EXPECT_BYTES(rp_buffer_bytes(&out), two_inputs);
}

Test(input, it_is_read_as_one_intent_for_each_tick)
{
    rp_inputs inputs;
    cr_assert(rp_inputs_read(decode(from_hex(two_inputs)), &schema, &inputs, &(rp_refusal){0}));
    const rp_input wanted[] = {{300, 296, {512, -2, 0}}, {301, 297, {0, 0, 1}}};
    EXPECT_EQ(inputs.count, 2);
    cr_assert_arr_eq(inputs.items, wanted, sizeof wanted);
}

static const char *verdict_on(const char *hex)
{
    rp_inputs inputs;
    rp_refusal refusal;
    if (rp_inputs_read(decode(from_hex(hex)), &schema, &inputs, &refusal)) return "accepted";
    EXPECT_EQ(refusal.code, RP_BAD_FIELD);
    return format_text("%s", refusal.why.text);
}

Test(input, a_field_out_of_range_or_of_another_type_is_named)
{
    EXPECT_TEXT(verdict_on("94 01 01 00 91 92 cd03ff fb"), "accepted");
    EXPECT_CONTAINS(verdict_on("94 01 01 00 91 91 cd0400"), "'turn'");
    EXPECT_CONTAINS(verdict_on("94 01 01 00 92 90 92 00 fa"), "'lean'");
    EXPECT_CONTAINS(verdict_on("94 01 01 00 91 91 ca3fc00000"), "'turn'");
    EXPECT_CONTAINS(verdict_on("94 01 01 00 91 91 a131"), "'turn'");
    EXPECT_CONTAINS(verdict_on("94 01 01 00 91 01"), "array");
}

Test(input, its_ticks_and_its_count_have_limits)
{
    EXPECT_CONTAINS(verdict_on("94 01 00 00 91 90"), "tick");
    EXPECT_CONTAINS(verdict_on("94 01 ce7fffffff 00 91 90"), "tick");
    EXPECT_CONTAINS(verdict_on("94 01 05 06 91 90"), "'behind'");
    EXPECT_CONTAINS(verdict_on("94 01 05 ff 91 90"), "'behind'");
    EXPECT_CONTAINS(verdict_on("94 01 01 00 90"), "1 to 32");
    EXPECT_TEXT(verdict_on(format_text("94 01 01 00 dc0020 %s", repeat_text("90", 32))),
                "accepted");
    EXPECT_CONTAINS(verdict_on(format_text("94 01 01 00 dc0021 %s", repeat_text("90", 33))),
                    "1 to 32");
}

Test(input, fields_from_a_later_version_are_passed_over)
{
    EXPECT_TEXT(verdict_on(format_text("94 01 01 00 91 dc0028 %s", repeat_text("01", 40))),
                "accepted");
}

SUITE(update, .fini = tear_down);

static void add(rp_view *view, int32_t id, int kind, const int32_t *fields)
{
    memcpy(rp_view_add(view, &schema, id, kind), fields,
           entities[kind].fields.count * sizeof *fields);
}

static bool are_equal(const rp_view *a, const rp_view *b)
{
    return a->entities.count == b->entities.count && a->values.count == b->values.count &&
           (a->entities.count == 0 ||
            (memcmp(a->entities.items, b->entities.items, a->entities.count * sizeof(rp_entity)) ==
                 0 &&
             memcmp(a->values.items, b->values.items, a->values.count * sizeof(int32_t)) == 0));
}

static const char an_update[] = "97 02 64 02 03" /* at tick 100, from tick 98, with a lead of 3 */
                                "92 01 f6"       /* 10 less fuel */
                                "91 93 00 01 05" /* a tick ago, 5 rang */
                                "9a 05 05 03 ff" /* 5 moved in x and z */
                                "01 00"          /* 6 is gone */
                                "03 fe 01 01";   /* 9 is a new lamp, lit */

static void stage_views(void)
{
    add(&before, 2, LAMP, (int32_t[]){1});
    add(&before, 5, DOT, (int32_t[]){10, 20, 30});
    add(&before, 6, LAMP, (int32_t[]){0});
    add(&after, 2, LAMP, (int32_t[]){1});
    add(&after, 5, DOT, (int32_t[]){13, 20, 29});
    add(&after, 9, LAMP, (int32_t[]){1});
}

Test(update, it_has_these_bytes)
{
    stage_views();
    rp_update_write_shared(&shared, &schema, 100, &(rp_event){0, 99, {5, 0}}, 1, &before, &after);
    rp_update_write(&out, &schema, &(rp_update_head){100, 98, 3}, &(rp_own){{50, 7}},
                    &(rp_own){{40, 7}}, rp_buffer_bytes(&shared));
    EXPECT_BYTES(rp_buffer_bytes(&out), an_update);
}

Test(update, those_bytes_give_back_the_head_the_event_and_the_state)
{
    stage_views();
    rp_update update;
    cr_assert(rp_update_read(decode(from_hex(an_update)), &update));
    EXPECT_EQ(update.head.baseline_tick, 98);
    EXPECT_EQ(update.head.lead, 3);
    rp_event event;
    cr_assert(rp_update_read_event(&update, 0, &schema, &event));
    EXPECT_EQ(event.tick, 99);
    EXPECT_EQ(event.fields[0], 5);
    rp_own own = {{50, 7}};
    cr_assert(rp_own_delta_apply(update.own, &schema, &own));
    EXPECT_EQ(own.fields[0], 40);
    cr_assert(rp_delta_apply(update.body, &schema, &before, &rebuilt));
    cr_assert(are_equal(&rebuilt, &after));
}

Test(update, a_change_to_just_the_first_two_fields_needs_no_mask)
{
    add(&before, 5, DOT, (int32_t[]){10, 20, 30});
    add(&after, 5, DOT, (int32_t[]){13, 19, 30});
    add(&after, 7, DOT, (int32_t[]){1, 2, 0});
    rp_delta_write(&out, &before, &after);
    EXPECT_BYTES(rp_buffer_bytes(&out), "98 fb 03 ff 02 ff 03 01 02");
    cr_assert(rp_delta_apply(decode(rp_buffer_bytes(&out)), &schema, &before, &rebuilt));
    cr_assert(are_equal(&rebuilt, &after));
}

Test(update, a_full_snapshot_has_no_age_and_a_checksum_comes_last)
{
    rp_update_write_shared(&shared, &schema, 1, NULL, 0, &before, &after);
    rp_update_write(&out, &schema,
                    &(rp_update_head){1, RP_NO_BASELINE, RP_LEAD_MIN, true, 0xfedcba98},
                    &(rp_own){0}, &(rp_own){0}, rp_buffer_bytes(&shared));
    EXPECT_BYTES(rp_buffer_bytes(&out), "98 02 01 c0 e0 90 90 90 cefedcba98");
}

Test(update, a_delta_that_does_not_fit_its_baseline_is_refused)
{
    static const char *const misfits[] = {
        "93 03 01 01",               /* changes what is not there */
        "92 03 00",                  /* removes what is not there */
        "93 02 02 01",               /* a field that the kind lacks */
        "93 05 03 01",               /* too few values */
        "93 03 fc 00",               /* an unknown kind */
        "94 02 00 00 00",            /* an id twice */
        "95 02 00 ce7fffffff ff 00", /* an id that overflows */
        "93 fd 01 01",               /* moves what is not there */
        "93 fe 01 01",               /* moves what has only one field */
        "93 d280000000 01 01",
        "93 03 d280000000 00",
        "93 02 01 a0",
        "01",
    };
    stage_views();
    for (size_t i = 0; i < RP_COUNT(misfits); i++)
        cr_assert_not(rp_delta_apply(decode(from_hex(misfits[i])), &schema, &before, &rebuilt),
                      "%s", misfits[i]);
}

static int32_t draw_value(rp_random *random)
{
    static const int32_t edges[] = {0, 1, -1, INT32_MAX, INT32_MIN};
    return rp_random_chance(random, 50) ? edges[rp_random_between(random, 0, RP_COUNT(edges) - 1)]
                                        : rp_random_between(random, INT32_MIN, INT32_MAX);
}

/* Entities come, go, change kind and change fields. */
static void draw_next_view(rp_random *random, const rp_view *old, rp_view *next)
{
    int32_t churn = rp_random_between(random, 0, 100);
    rp_view_clear(next);
    for (int32_t step = 0; step <= 30; step++) {
        int32_t id = (int32_t)((INT64_C(2) << step) - 1);
        const rp_entity *was = rp_view_find(old, id);
        bool is_redrawn = rp_random_chance(random, churn / 2);
        if (is_redrawn ? rp_random_chance(random, 40) : !was) continue;
        int kind = is_redrawn ? rp_random_between(random, DOT, WIDE) : was->kind;
        int32_t *fields = rp_view_add(next, &schema, id, kind);
        for (size_t i = 0; i < entities[kind].fields.count; i++)
            fields[i] = is_redrawn || rp_random_chance(random, churn) ? draw_value(random)
                                                                      : rp_view_fields(old, was)[i];
    }
}

Test(update, any_series_of_deltas_rebuilds_the_view)
{
    FOR_SEEDS (30) {
        rp_random random = {.seed = rp_seed_from_number(seed)};
        rp_view_clear(&before);
        for (int round = 0; round < 50; round++) {
            draw_next_view(&random, &before, &after);
            out.size = 0;
            rp_delta_write(&out, &before, &after);
            HOLDS(rp_delta_apply(decode(rp_buffer_bytes(&out)), &schema, &before, &rebuilt));
            HOLDS(are_equal(&rebuilt, &after));
            rp_view older = before;
            before = rebuilt;
            rebuilt = older;
        }
    }
}
