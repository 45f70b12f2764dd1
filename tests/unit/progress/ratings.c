#include "server/progress/ratings.h"

#include "tests/unit/progress/ledger.h"

#include <time.h>

LEDGER_SUITE(ratings);

enum { YEAR = 365 * 24 * 3600 };

#define RATINGS "SELECT account_id, rules, round(rating), round(deviation), matches FROM ratings"

Test(ratings, a_ranked_match_rates_its_players_once_and_tells_them)
{
    made_up_match duel = {.id = 7, .is_ranked = true, .standings = {LOSER(1), WINNER(2)}};
    const char *news = ledger_apply(duel);
    EXPECT_CONTAINS(news, "{rules: brawl, rating: 1338, change: -162, deviation: 290, rank: 2}");
    EXPECT_CONTAINS(news, "{rules: brawl, rating: 1662, change: 162, deviation: 290, rank: 1}");
    EXPECT_TEXT(ledger_apply(duel), "");
    EXPECT_TEXT(ledger_sql(RATINGS), "1 brawl 1338.0 290.0 1; 2 brawl 1662.0 290.0 1");
    EXPECT_TEXT(ledger_sql("SELECT rating_before, round(rating_after) FROM match_players"),
                "1500.0 1338.0; 1500.0 1662.0");
}

Test(ratings, each_rule_set_has_its_own_and_each_match_builds_on_the_last)
{
    APPLY(.is_ranked = true, .standings = {WINNER(1), LOSER(2)});
    APPLY(.is_ranked = true, .standings = {WINNER(1), LOSER(2)});
    APPLY(.rules = "teams", .is_ranked = true, .standings = {LOSER(1), WINNER(2)});
    EXPECT_TEXT(ledger_sql(RATINGS " WHERE account_id = 1"),
                "1 brawl 1720.0 260.0 2; 1 teams 1338.0 290.0 1");
}

Test(ratings, only_ranked_matches_between_living_accounts_are_rated)
{
    APPLY(.standings = {WINNER(1), LOSER(2)});
    APPLY(.is_ranked = true, .is_practice = true, .standings = {WINNER(1), LOSER(2)});
    APPLY(.is_ranked = true, .ending = "void", .standings = {WINNER(1), LOSER(2)});
    APPLY(.is_ranked = true, .standings = {WINNER(1), {-1, 2, RP_OUTCOME_LOSS}});
    APPLY(.is_ranked = true, .standings = {WINNER(1), LOSER(LEDGER_ACCOUNTS + 1)});
    EXPECT_TEXT(ledger_sql(RATINGS), "");
    EXPECT_TEXT(ledger_sql("SELECT count(*) FROM matches"), "5");
}

static void seed_rating(int account, int64_t set_at)
{
    ledger_sql(format_text("INSERT INTO ratings VALUES "
                           "(%d, 'brawl', 1800, 60, 0.06, 40, datetime(%lld, 'unixepoch'))",
                           account, (long long)set_at));
}

Test(ratings, a_player_back_from_a_long_absence_moves_further)
{
    seed_rating(1, LEDGER_NOW - YEAR);
    seed_rating(2, LEDGER_NOW + YEAR); /* results can arrive out of order */
    APPLY(.is_ranked = true, .standings = {WINNER(1), LOSER(2)});
    EXPECT_TEXT(ledger_sql("SELECT rating > 1880, rating > 1790, date(set_at) FROM ratings"),
                "1 1 2023-11-14; 0 1 2024-11-13");
}

static void keep_ratings(void *kept, const rp_rating *ratings, size_t count)
{
    if (ratings) memcpy(kept, ratings, count * sizeof *ratings);
}

Test(ratings, several_are_read_at_once_as_they_stand_today)
{
    seed_rating(5, time(NULL) - YEAR);
    ledger_submit((made_up_match){
        .ended_at = time(NULL), .is_ranked = true, .standings = {WINNER(3), LOSER(4)}});
    rp_rating read[3] = {{0}};
    cr_assert(rp_store_read_ratings(ledger.store, "brawl", (int64_t[]){5, 9, 3}, RP_COUNT(read),
                                    keep_ratings, read));
    ledger_settle();
    EXPECT_EQ(read[0].account, 5);
    EXPECT_EQ(read[0].matches, 40);
    EXPECT_NEAR(read[0].glicko.deviation, 208, 0.1);
    EXPECT_EQ(read[1].matches, 0);
    EXPECT_NEAR(read[1].glicko.rating, 1500, 0);
    EXPECT_NEAR(read[2].glicko.rating, 1662, 0.5);
}
