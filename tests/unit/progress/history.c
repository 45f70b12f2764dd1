#include "server/progress/history.h"

#include "tests/support/decode.h"
#include "tests/unit/progress/ledger.h"

LEDGER_SUITE(history);

static const rp_object *ask(int64_t account, int64_t before, size_t limit)
{
    static rp_buffer out;
    rp_refusal refusal;
    rp_map reply = rp_message_begin(&out, "reply", 0);
    cr_assert(rp_history_write(&ledger.database, (rp_history_page){account, before, limit}, &reply,
                               &refusal));
    return decode(rp_message_end(&reply));
}

static const char *ids_in(const rp_object *reply)
{
    const rp_object *matches = rp_object_get(reply, "matches");
    const char *text = "";
    for (size_t i = 0; i < rp_object_count(matches); i++)
        text =
            format_text("%s%s ", text, ledger_show(rp_object_get(rp_object_at(matches, i), "id")));
    return format_text("%smore: %s", text, ledger_show(rp_object_get(reply, "more")));
}

Test(history, pages_go_back_by_when_matches_ended_not_when_they_began)
{
    APPLY(.id = 1, .ended_at = LEDGER_NOW + 9000, .standings = {WINNER(1)});
    for (int64_t id = 2; id <= 5; id++) APPLY(.id = id, .standings = {WINNER(id == 4 ? 2 : 1)});
    EXPECT_TEXT(ids_in(ask(1, 0, 2)), "1 5 more: true");
    EXPECT_TEXT(ids_in(ask(1, 5, 2)), "3 2 more: false");
    EXPECT_TEXT(ids_in(ask(1, 2, 2)), "more: false");
    EXPECT_TEXT(ids_in(ask(2, 0, 2)), "4 more: false");
}

Test(history, a_match_shows_its_players_their_ratings_and_the_ai)
{
    ledger_sql("UPDATE accounts SET costume = 'squire' WHERE id = 1");
    APPLY(.map = "courtyard", .is_ranked = true,
          .standings = {LOSER(2, .left_early = true),
                        WINNER(1, .tally = {9, 8, 7, 6, 5, 4, 3, 2}),
                        {-1, 3, RP_OUTCOME_LOSS, .tally.score = 1}});
    const char *match = ledger_show(rp_object_at(rp_object_get(ask(2, 0, 1), "matches"), 0));
    EXPECT_CONTAINS(match, "{practice: false, ranked: true, id: 1, mode: arena, rules: brawl, "
                           "map: courtyard, ticks: 0, ending: time, winning_side: 1, "
                           "player_count: 3, started_at: 1699999940, ended_at: 1700000000, ");
    EXPECT_CONTAINS(match, "players: [{account: 1, name: P1, costume: squire, left_early: false, "
                           "side: 1, outcome: win, score: 9, kills: 8, deaths: 7, damage_dealt: 6, "
                           "damage_taken: 5, longest_combo: 4, criticals: 3, reflections: 2, "
                           "rating_before: 1500, rating_after: 1662}, {account: -1, left_early");
    EXPECT_CONTAINS(match, "{account: 2, name: P2, left_early: true, ");
}

Test(history, a_crowded_match_shows_the_best_and_always_the_one_whose_history_it_is)
{
    made_up_match crowded = {0};
    for (int32_t i = 0; i < 20; i++)
        crowded.standings[i] = (rp_standing)LOSER(i + 1, .tally.score = i);
    ledger_apply(crowded);
    const rp_object *match = rp_object_at(rp_object_get(ask(1, 0, 1), "matches"), 0);
    const rp_object *players = rp_object_get(match, "players");
    EXPECT_EQ(rp_object_count(players), 16);
    EXPECT_CONTAINS(ledger_show(rp_object_at(players, 0)), "{account: 20,");
    EXPECT_CONTAINS(ledger_show(rp_object_at(players, 15)), "{account: 1,");
    EXPECT_TEXT(ledger_show(rp_object_get(match, "player_count")), "20");
}

static size_t players_shown(const rp_object *match)
{
    return rp_object_count(rp_object_get(match, "players"));
}

Test(history, shows_every_player_up_to_its_limits)
{
    APPLY(.id = 1, .standings = {WINNER(1)});
    static const size_t counts[] = {16, 17, 1024, 1025};
    rp_buffer out = {0};
    for (size_t i = 0; i < RP_COUNT(counts); i++) {
        ledger_sql(format_text(
            "WITH n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n LIMIT %zu) "
            "INSERT OR IGNORE INTO match_players (match_id, account_id, ended_at, side, outcome, "
            "left_early, score, kills, deaths, damage_dealt, damage_taken, longest_combo, "
            "criticals, reflections) SELECT 1, i, '', i, 'loss', 0, 0, 0, 0, 0, 0, 0, 0, 0 FROM n",
            counts[i]));
        EXPECT_EQ(players_shown(rp_object_at(rp_object_get(ask(1, 0, 1), "matches"), 0)), 16);
        rp_map reply = rp_message_begin(&out, "reply", 0);
        cr_assert(rp_history_write_match(&ledger.database, 1, 1, &reply, &(rp_refusal){0}));
        EXPECT_EQ(players_shown(rp_object_get(decode(rp_message_end(&reply)), "match")),
                  RP_MIN(counts[i], 1024U));
    }
    rp_buffer_free(&out);
}
