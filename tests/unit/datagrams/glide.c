#include "clients/c/prediction/glide.h"
#include "server/game/arena/schema.h"
#include "tests/support/expect.h"

enum { SELF = 1, OTHER = 2, CLOSE = 6 * RP_METRE };

static const rp_layout at = {.body = {.kind = RP_KIND_BODY,
                                      .life = RP_BODY_LIFE,
                                      .feet = {RP_BODY_X, RP_BODY_Y, RP_BODY_Z}}};

SUITE(glide);

/* Takes the other body's x in each update, with a life that changes at a negative one. */
static const char *shown(int32_t metres_off, const int32_t *told, size_t count)
{
    rp_glides glides = {0};
    rp_view view = {0};
    const char *text = "";
    for (size_t i = 0; i < count; i++) {
        rp_view_clear(&view);
        rp_view_add(&view, &rp_arena_schema, SELF, RP_KIND_BODY);
        int32_t *fields = rp_view_add(&view, &rp_arena_schema, OTHER, RP_KIND_BODY);
        fields[RP_BODY_X] = told[i];
        fields[RP_BODY_Z] = metres_off * RP_METRE / RP_GRID_STEP;
        fields[RP_BODY_LIFE] = told[i] < 0;
        rp_glides_apply(&glides, &at, SELF, CLOSE, 2 + 2 * (int32_t)i, &view);
        text = format_text("%s %d", text, fields[RP_BODY_X]);
    }
    rp_glides_free(&glides);
    rp_view_free(&view);
    return text + 1;
}

#define SHOWN(metres_off, ...)                                                                     \
    shown(metres_off, (int32_t[]){__VA_ARGS__}, RP_COUNT(((int32_t[]){__VA_ARGS__})))

Test(glide, a_far_body_that_is_refreshed_seldom_moves_evenly_and_ends_where_it_is)
{
    EXPECT_TEXT(SHOWN(20, 0, 0, 0, 30, 30, 30, 60, 60, 60, 60), "0 0 0 10 20 30 40 50 60 60");
}

Test(glide, one_that_is_refreshed_each_time_or_is_close_or_respawns_is_shown_as_told)
{
    EXPECT_TEXT(SHOWN(20, 0, 10, 25, 30), "0 10 25 30");
    EXPECT_TEXT(SHOWN(5, 0, 0, 0, 30, 30), "0 0 0 30 30");
    EXPECT_TEXT(SHOWN(20, 0, 0, 0, -900, -900), "0 0 0 -900 -900");
}
