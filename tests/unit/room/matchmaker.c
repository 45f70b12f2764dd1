#include "server/room/matchmaker.h"
#include "tests/support/expect.h"
#include "tests/support/seeds.h"

#include <math.h>

SUITE(matchmaker);

enum { ENTRANTS_MAX = 64 };

typedef struct {
    int count;
    rp_entrant matches[ENTRANTS_MAX][8];
    size_t sizes[ENTRANTS_MAX];
} outcome;

static void note(void *context, rp_entrant *const *entrants, size_t count)
{
    outcome *found = context;
    for (size_t i = 0; i < count; i++) found->matches[found->count][i] = *entrants[i];
    found->sizes[found->count++] = count;
}

#define ALONE(its_rating, seconds)                                                                 \
    {                                                                                              \
        NULL, 1, its_rating, INT64_C(1000) * (seconds)                                             \
    }
#define MATCHMAKE(found, teams, team_size, ...)                                                    \
    rp_matchmake((rp_entrant[]){__VA_ARGS__}, RP_COUNT(((rp_entrant[]){__VA_ARGS__})),             \
                 (rp_match_shape){teams, team_size}, note, found)

static double strength_of(const outcome *found, int match, int32_t team)
{
    double strength = 0;
    for (size_t i = 0; i < found->sizes[match]; i++)
        if (found->matches[match][i].team == team)
            strength += found->matches[match][i].rating * found->matches[match][i].size;
    return strength;
}

Test(matchmaker, widens_the_window_with_waiting)
{
    outcome found = {0};
    MATCHMAKE(&found, 2, 1, ALONE(1500, 0), ALONE(1601, 0));
    MATCHMAKE(&found, 2, 1, ALONE(1500, 15), ALONE(2000, 15));
    EXPECT_EQ(found.count, 0);
    MATCHMAKE(&found, 2, 1, ALONE(1500, 0), ALONE(1600, 0));
    MATCHMAKE(&found, 2, 1, ALONE(1500, 16), ALONE(2000, 16));
    EXPECT_EQ(found.count, 2);
}

Test(matchmaker, does_not_feed_a_newcomer_to_a_champion_who_has_waited)
{
    outcome found = {0};
    MATCHMAKE(&found, 2, 1, ALONE(2400, 600), ALONE(1200, 1));
    EXPECT_EQ(found.count, 0);
}

Test(matchmaker, serves_the_longest_wait_first_with_the_nearest_rating)
{
    outcome found = {0};
    MATCHMAKE(&found, 2, 1, ALONE(1500, 5), ALONE(1510, 5), ALONE(1560, 9));
    EXPECT_EQ(found.count, 1);
    cr_assert_eq(strength_of(&found, 0, 0) + strength_of(&found, 0, 1), 1560 + 1510);
}

Test(matchmaker, evens_out_the_teams)
{
    outcome found = {0};
    MATCHMAKE(&found, 2, 2, ALONE(1800, 60), ALONE(1700, 60), ALONE(1300, 60), ALONE(1200, 60));
    EXPECT_EQ(found.count, 1);
    cr_assert_eq(strength_of(&found, 0, 0), strength_of(&found, 0, 1));
}

Test(matchmaker, fills_every_team_exactly_and_places_nobody_twice)
{
    FOR_SEEDS (200) {
        unsigned dice = seed;
        rp_entrant entrants[ENTRANTS_MAX];
        int placings[ENTRANTS_MAX] = {0};
        for (int i = 0; i < ENTRANTS_MAX; i++)
            entrants[i] = (rp_entrant){&placings[i], 1 + rand_r(&dice) % 4,
                                       1000 + rand_r(&dice) % 1000, rand_r(&dice) % 30000};
        outcome found = {0};
        rp_matchmake(entrants, ENTRANTS_MAX, (rp_match_shape){2, 3}, note, &found);
        HOLDS(found.count > 0);
        for (int match = 0; match < found.count; match++) {
            int32_t sizes[2] = {0};
            for (const rp_entrant *each = found.matches[match];
                 each < found.matches[match] + found.sizes[match]; each++) {
                sizes[each->team] += each->size;
                HOLDS(++*(int *)each->owner == 1);
                HOLDS(fabs(each->rating - found.matches[match][0].rating) <=
                      100 + 0.025 * (double)each->waited_ms);
            }
            HOLDS(sizes[0] == 3 && sizes[1] == 3);
        }
    }
}
