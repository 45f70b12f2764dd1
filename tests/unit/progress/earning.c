/* What a result earns: stats, achievements and records. */
#include "proto/protocol.h"
#include "server/progress/grants.h"
#include "tests/unit/progress/ledger.h"

LEDGER_SUITE(earning);

#define UNLOCKED "SELECT account_id, achievement FROM achievements"
#define RECORDS "SELECT account_id, version, difficulty, hunters, moves, undos FROM records"

static made_up_match solution(const char *level, const char *version, const char *difficulty,
                              int32_t moves, int32_t undos)
{
    return (made_up_match){.mode = "puzzle",
                           .rules = "puzzle",
                           .map = level,
                           .feat = {version, difficulty, moves, undos, rp_bytes_of_text("RRD")},
                           .standings = {WINNER(1)}};
}

static bool has(int account, const char *achievement)
{
    return ledger_sql(format_text(UNLOCKED " WHERE account_id = %d AND achievement = '%s'", account,
                                  achievement))[0];
}

Test(earning, stats_add_up_within_each_mode_and_keep_the_longest_combo)
{
    APPLY(.standings = {WINNER(1, .tally = {10, 3, 2, 90, 40, 3, 0, 0})});
    APPLY(.standings = {LOSER(1, .left_early = true, .tally = {1, 1, 5, 10, 60, 2, 0, 0})});
    APPLY(.mode = "battle",
          .standings = {{1, 1, RP_OUTCOME_DRAW, .tally = {0, 4, 4, 7, 8, 4, 6, 2}}});
    EXPECT_TEXT(ledger_sql("SELECT * FROM stats"), "1 arena 2 1 1 0 1 11 4 7 100 100 3 0 0 0 0 0; "
                                                   "1 battle 1 0 0 1 0 0 4 4 7 8 4 6 2 0 0 0");
    EXPECT_TEXT(ledger_sql("SELECT longest_combo, criticals, reflections FROM match_players"),
                "3 0 0; 2 0 0; 4 6 2");
}

Test(earning, an_absurd_tally_stops_at_what_clients_can_read)
{
    for (int i = 0; i < 3; i++) APPLY(.standings = {WINNER(1, .tally.score = INT64_MAX / 2)});
    EXPECT_TEXT(ledger_sql("SELECT score FROM stats"), format_text("%lld", RP_ID_MAX));
}

Test(earning, applying_a_result_again_changes_nothing_even_within_one_commit)
{
    made_up_match match = solution("vermin", "v1", "normal", 9, 0);
    match.id = 5;
    ledger_submit(match);
    ledger_submit(match);
    EXPECT_TEXT(ledger_news(),
                "1: {type: progress, achievements: [first_victory], costumes: [squire], room: 5, "
                "record: {level: vermin, difficulty: normal, hunters: 1, moves: 9, undos: 0, "
                "rank: 1}}\n");
    EXPECT_TEXT(ledger_apply(match), "");
    EXPECT_TEXT(ledger_sql("SELECT matches, wins, levels_solved, moves FROM stats"), "1 1 1 9");
}

Test(earning, a_result_that_fails_halfway_leaves_nothing_and_is_later_applied_once)
{
    ledger_sql("CREATE TRIGGER jam BEFORE INSERT ON ratings BEGIN SELECT raise(FAIL, 'jam'); END");
    ledger_submit((made_up_match){.id = 3, .is_ranked = true, .standings = {WINNER(1), LOSER(2)}});
    while (!rp_store_trouble(ledger.store)) uv_run(&ledger.loop, UV_RUN_ONCE);
    EXPECT_TEXT(ledger_sql("SELECT 1 FROM matches UNION SELECT 1 FROM stats UNION "
                           "SELECT 1 FROM achievements"),
                "");

    ledger_sql("DROP TRIGGER jam");
    EXPECT_TEXT(ledger_news(),
                "1: {type: progress, achievements: [first_victory], costumes: [squire], room: 3, "
                "rating: {rules: brawl, rating: 1662, change: 162, deviation: 290, rank: 1}}\n"
                "2: {type: progress, achievements: [], costumes: [], room: 3, "
                "rating: {rules: brawl, rating: 1338, change: -162, deviation: 290, rank: 2}}\n");
    EXPECT_TEXT(ledger_sql("SELECT matches FROM stats"), "1; 1");
}

Test(earning, practice_void_matches_the_ai_and_deleted_accounts_earn_nothing)
{
    made_up_match match = solution("vermin", "v1", "normal", 9, 0);
    match.is_practice = true;
    EXPECT_TEXT(ledger_apply(match), "");
    match.is_practice = false;
    match.ending = "void";
    EXPECT_TEXT(ledger_apply(match), "");
    match.ending = "solved";
    match.standings[0].account = -1;
    EXPECT_TEXT(ledger_apply(match), "");
    match.standings[0].account = LEDGER_ACCOUNTS + 1;
    EXPECT_TEXT(ledger_apply(match), "");

    EXPECT_TEXT(ledger_sql("SELECT 1 FROM stats UNION SELECT 1 FROM achievements UNION "
                           "SELECT 1 FROM records"),
                "");
    EXPECT_TEXT(ledger_sql("SELECT id, account_id FROM matches LEFT JOIN match_players "
                           "ON id = match_id"),
                "1 1; 2 1; 3 -1; 4 4503599627370496");
}

Test(earning, an_achievement_over_time_sums_the_modes_and_unlocks_once)
{
    APPLY(.standings = {LOSER(1, .tally.kills = 60)});
    APPLY(.mode = "battle", .standings = {LOSER(1, .tally.kills = 39)});
    EXPECT_TEXT(ledger_sql(UNLOCKED), "");
    EXPECT_CONTAINS(APPLY(.mode = "puzzle", .standings = {LOSER(1, .tally.kills = 1)}),
                    "achievements: [centurion], costumes: [legionary]");
    EXPECT_CONTAINS(APPLY(.standings = {LOSER(1, .tally.kills = 500)}), "achievements: []");
    EXPECT_TEXT(ledger_sql("SELECT achievement, match_id FROM achievements"), "centurion 3");
}

Test(earning, an_achievement_counts_only_its_own_modes_and_rule_sets)
{
    APPLY(.mode = "battle", .rules = "battle", .standings = {WINNER(1, .tally.longest_combo = 5)});
    cr_assert_not(has(1, "flurry") || has(1, "queens_fall"));
    APPLY(.standings = {LOSER(1, .tally.longest_combo = 5)});
    APPLY(.mode = "battle", .rules = "battle_boss", .standings = {WINNER(1), LOSER(2)});
    cr_assert(has(1, "flurry") && has(1, "queens_fall"));
    cr_assert_not(has(2, "queens_fall"));
}

Test(earning, an_achievement_of_one_match_needs_every_condition_in_that_match)
{
    APPLY(.standings = {WINNER(1, .tally.kills = 4)});
    APPLY(.standings = {WINNER(1, .tally = {.kills = 9, .deaths = 1})});
    APPLY(.standings = {LOSER(1, .tally.kills = 9)});
    cr_assert_not(has(1, "untouchable"));
    APPLY(.standings = {WINNER(1, .tally.kills = 5)});
    cr_assert(has(1, "untouchable"));
}

Test(earning, a_limit_is_not_kept_by_walking_out_or_by_a_match_that_was_stopped)
{
    EXPECT_TEXT(ledger_amend_pack("achievements: {careful: {earned: in_one_match, "
                                  "at_least: {matches: 1}, at_most: {deaths: 0}}}"),
                "");
    APPLY(.standings = {LOSER(1, .left_early = true), {2, 2, RP_OUTCOME_NONE}, LOSER(3)});
    EXPECT_TEXT(ledger_sql(UNLOCKED), "3 careful");
}

Test(earning, an_achievement_can_ask_for_a_level_or_a_difficulty)
{
    ledger_apply(solution("vermin", "v1", "normal", 9, 0));
    ledger_apply(solution("vermin", "v1", "hard", 9, 1));
    APPLY(.mode = "puzzle", .map = "rat_king", .standings = {LOSER(1)});
    cr_assert_not(has(1, "no_regrets") || has(1, "pest_control"));
    ledger_apply(solution("vermin", "v1", "hard", 30, 0)); /* neither a record nor a new level */
    ledger_apply(solution("rat_king", "k1", "normal", 9, 5));
    cr_assert(has(1, "no_regrets") && has(1, "pest_control"));
}

Test(earning, a_record_is_the_fewest_moves_and_then_the_fewest_undos)
{
    static const struct {
        int32_t moves, undos;
        bool is_record;
    } attempts[] = {{20, 5, true}, {21, 0, false}, {20, 5, false}, {20, 4, true}, {19, 90, true}};
    for (size_t i = 0; i < RP_COUNT(attempts); i++) {
        const char *news =
            ledger_apply(solution("vermin", "v1", "normal", attempts[i].moves, attempts[i].undos));
        EXPECT_EQ(strstr(news, "record") != NULL, attempts[i].is_record);
    }
    EXPECT_TEXT(ledger_sql("SELECT moves, undos, match_id, solution FROM records"), "19 90 5 RRD");
}

Test(earning, records_are_kept_apart_by_version_difficulty_and_hunters_but_it_is_one_level)
{
    ledger_apply(solution("vermin", "v1", "normal", 10, 0));
    ledger_apply(solution("vermin", "v1", "hard", 11, 0));
    ledger_apply(solution("vermin", "v2", "normal", 12, 0));
    ledger_apply(solution("renamed", "v2", "normal", 50, 0));
    made_up_match together = solution("vermin", "v1", "normal", 13, 0);
    together.standings[1] = (rp_standing)WINNER(2);
    ledger_apply(together);
    EXPECT_TEXT(ledger_sql(RECORDS " ORDER BY moves, account_id"),
                "1 v1 normal 1 10 0; 1 v1 hard 1 11 0; 1 v2 normal 1 12 0; "
                "1 v1 normal 2 13 0; 2 v1 normal 2 13 0");
    EXPECT_TEXT(ledger_sql("SELECT wins, levels_solved FROM stats"), "5 1; 1 1");
}

static void on_granted(void *outcome, rp_grant_status status, const rp_gains *gains)
{
    *(rp_grant_status *)outcome = status;
    ledger_hear(gains);
}

static rp_grant_status grant(int64_t account, const char *id)
{
    rp_grant_status status = RP_GRANT_NOT_STORED;
    const rp_achievement *achievement =
        rp_catalog_find(&ledger.pack->catalog, "achievements", rp_bytes_of_text(id));
    cr_assert(rp_store_grant(ledger.store, ledger.pack, achievement, account, on_granted, &status));
    ledger_settle();
    return status;
}

Test(earning, a_grant_unlocks_once_and_is_the_only_way_to_some_achievements)
{
    EXPECT_TEXT(ledger_amend_pack("achievements: {founder: {earned: by_grant}}\n"
                                  "costumes: {robe: {achievement: founder}}"),
                "");
    APPLY(.standings = {LOSER(1)});
    EXPECT_TEXT(ledger_sql(UNLOCKED), "");
    EXPECT_EQ(grant(1, "founder"), RP_GRANT_UNLOCKED);
    EXPECT_EQ(grant(1, "founder"), RP_GRANT_ALREADY_HELD);
    EXPECT_EQ(grant(LEDGER_ACCOUNTS + 1, "founder"), RP_GRANT_NO_SUCH_ACCOUNT);
    EXPECT_TEXT(ledger_news(), "1: {type: progress, achievements: [founder], costumes: [robe]}\n");
    EXPECT_TEXT(ledger_sql(UNLOCKED), "1 founder");
}
