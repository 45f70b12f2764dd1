#include "server/progress/contest.h"
#include "tests/support/expect.h"
#include "tests/support/seeds.h"

SUITE(rating_method);

Test(rating_method, it_matches_glickmans_example)
{
    const rp_glicko_game games[] = {{1400, 30, 1, 1}, {1550, 100, 0, 1}, {1700, 300, 0, 1}};
    rp_glicko after = rp_glicko_play((rp_glicko){1500, 200, 0.06}, games, RP_COUNT(games));
    EXPECT_NEAR(after.rating, 1464.06, 0.02);
    EXPECT_NEAR(after.deviation, 151.52, 0.02);
    EXPECT_NEAR(after.volatility, 0.05999, 1e-5);
}

Test(rating_method, absence_widens_the_deviation_but_never_past_a_newcomers)
{
    rp_glicko regular = {1800, 60, 0.06};
    EXPECT_NEAR(rp_glicko_rest(regular, 0).deviation, 60, 1e-9);
    EXPECT_NEAR(rp_glicko_rest(regular, 365).deviation, 207.98, 0.01);
    EXPECT_NEAR(rp_glicko_rest(regular, 1e6).deviation, 350, 0);
    EXPECT_NEAR(rp_glicko_rest(regular, 365).rating, 1800, 0);
}

Test(rating_method, any_run_of_results_keeps_every_figure_in_range)
{
    FOR_SEEDS (40) {
        unsigned state = seed;
        rp_glicko player = {rand_r(&state) % 10000, 350, 0.06};
        for (int round = 0; round < 500; round++) {
            rp_glicko_game game = {rand_r(&state) % 30000 - 10000, 1 + rand_r(&state) % 350,
                                   rand_r(&state) % 3 / 2.0, 1};
            player = rp_glicko_play(player, &game, 1);
            HOLDS(player.rating >= 0 && player.rating <= 9999);
            HOLDS(player.deviation > 0 && player.deviation <= 350);
            HOLDS(player.volatility > 0 && player.volatility <= 0.1);
        }
    }
}

typedef struct {
    double rating;
    int32_t side;
    rp_outcome outcome;
    int64_t score;
    bool left_early;
} entrant;

enum { ENTRANTS_MAX = 8, DEVIATION = 100 };

typedef struct {
    bool is_rated;
    double change[ENTRANTS_MAX];
} verdict;

static verdict rate(const entrant *entrants)
{
    rp_standing standings[ENTRANTS_MAX];
    rp_contestant contestants[ENTRANTS_MAX];
    size_t count = 0;
    for (const entrant *each = entrants; each->side; each++, count++) {
        standings[count] = (rp_standing){1, each->side, each->outcome, each->left_early,
                                         .tally.score = each->score};
        contestants[count] = (rp_contestant){&standings[count], {each->rating, DEVIATION, 0.06}};
    }
    verdict found = {rp_contest_rate(&(rp_contestants){contestants, count})};
    for (size_t i = 0; i < count; i++)
        found.change[i] = contestants[i].after.rating - contestants[i].before.rating;
    return found;
}

#define RATE(...) rate((const entrant[]){__VA_ARGS__, {0}})
#define WIN RP_OUTCOME_WIN
#define LOSS RP_OUTCOME_LOSS
#define DRAW RP_OUTCOME_DRAW

static double change_in_duel(double own, double other, double score)
{
    rp_glicko_game game = {other, DEVIATION, score, 1};
    return rp_glicko_play((rp_glicko){own, DEVIATION, 0.06}, &game, 1).rating - own;
}

Test(rating_method, a_duel_is_one_plain_game)
{
    verdict duel = RATE({1400, 1, WIN}, {1700, 2, LOSS});
    cr_assert(duel.is_rated);
    EXPECT_NEAR(duel.change[0], change_in_duel(1400, 1700, 1), 1e-9);
    EXPECT_NEAR(duel.change[1], change_in_duel(1700, 1400, 0), 1e-9);
}

Test(rating_method, a_draw_moves_the_two_towards_each_other_whatever_they_scored)
{
    verdict duel = RATE({1400, 1, DRAW, 0}, {1700, 2, DRAW, 9});
    EXPECT_NEAR(duel.change[0], change_in_duel(1400, 1700, 0.5), 1e-9);
    cr_assert(duel.change[0] > 0 && duel.change[1] < 0);
}

Test(rating_method, a_team_plays_at_its_mean_so_a_weak_friend_costs_nothing)
{
    verdict teams = RATE({2000, 1, LOSS}, {1000, 1, LOSS}, {1500, 2, WIN}, {1500, 2, WIN});
    EXPECT_NEAR(teams.change[0], change_in_duel(1500, 1500, 0), 1e-9);
    EXPECT_NEAR(teams.change[1], teams.change[0], 1e-9);
    EXPECT_NEAR(teams.change[2], -teams.change[0], 1e-9);
}

Test(rating_method, a_free_for_all_weighs_as_one_game_and_places_the_losers_by_score)
{
    verdict all = RATE({1500, 1, WIN, 9}, {1500, 2, LOSS, 7}, {1500, 3, LOSS, 4},
                       {1500, 4, LOSS, 4}, {1500, 5, LOSS, 0});
    EXPECT_NEAR(all.change[0], change_in_duel(1500, 1500, 1), 1e-6);
    EXPECT_NEAR(all.change[1], change_in_duel(1500, 1500, 0.75), 1e-6);
    EXPECT_NEAR(all.change[2], change_in_duel(1500, 1500, 0.375), 1e-6);
    EXPECT_NEAR(all.change[3], all.change[2], 1e-9);
    EXPECT_NEAR(all.change[4], -all.change[0], 1e-6);
}

Test(rating_method, a_leaver_loses_to_everyone_even_when_ahead_or_on_the_winning_team)
{
    double loss = change_in_duel(1500, 1500, 0);
    verdict all = RATE({1500, 1, WIN, 5}, {1500, 2, LOSS, 0}, {1500, 3, LOSS, 20, true});
    EXPECT_NEAR(all.change[1], 0, 1e-9);
    EXPECT_NEAR(all.change[2], loss, 1e-6);

    verdict teams =
        RATE({1500, 1, WIN}, {1500, 1, LOSS, 0, true}, {1500, 2, LOSS}, {1500, 2, LOSS});
    EXPECT_NEAR(teams.change[0], -loss, 1e-6);
    EXPECT_NEAR(teams.change[1], loss, 1e-6);
    EXPECT_NEAR(teams.change[2], loss, 1e-6);
}

Test(rating_method, one_side_alone_or_a_match_that_was_stopped_is_not_rated)
{
    cr_assert_not(RATE({1500, 1, WIN}, {1500, 1, WIN}).is_rated);
    cr_assert_not(RATE({1500, 1, RP_OUTCOME_NONE, 9}, {1500, 2, RP_OUTCOME_NONE}).is_rated);
}
