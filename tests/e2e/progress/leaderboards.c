#include "tests/e2e/progress/den.h"

E2E_SUITE(leaderboards);

Test(leaderboards, records_rank_by_moves_then_undos_and_only_your_own_solution_is_shown)
{
    server *host = den_serve();
    peer *ann = peer_guest(host, TCP);
    peer *bob = peer_guest(host, WS);
    peer *cat = peer_guest(host, TCP);
    ASSERT_MATCHES(den_solve(ann, "hall", ".RR"), "{'record': {'rank': 1}}");
    ASSERT_MATCHES(den_solve(bob, "hall", "R<RR"), "{'record': {'rank': 1}}");
    ASSERT_MATCHES(den_solve(cat, "hall", "R.R"), "{'record': {'rank': 2}}");

    json_t *board = ASK(cat, "{'type': 'leaderboard', 'level': 'hall'}");
    ASSERT_MATCHES(board,
                   "{'players': 3, 'more': false, 'own': {'rank': 2}, 'solution': 'R.R', "
                   "'entries': [{'rank': 1, 'name': %s, 'moves': 2, 'undos': 1}, "
                   "{'rank': 2, 'account': %lld}, {'rank': 2, 'account': %lld}]}",
                   dump_at(bob->login, "name"), den_account(ann), den_account(cat));
    cr_assert_null(strstr(value_dump(board), "RR"));
    ASSERT_MATCHES(ASK(cat, "{'type': 'leaderboard', 'level': 'hall', 'difficulty': 'hard'}"),
                   "{'players': 0, 'entries': []}");
}

Test(leaderboards, ratings_give_the_top_around_me_and_the_next_page_and_follow_a_deletion)
{
    server *host = den_serve();
    peer *ann = peer_guest(host, TCP);
    json_t *unrated = ASK(ann, "{'type': 'leaderboard', 'rules': 'solo', 'around': 1}");
    ASSERT_MATCHES(unrated, "{'players': 0, 'entries': [], 'more': false}");
    cr_assert_null(json_object_get(unrated, "own"));

    /* Account N stands at rank 101 - N, but Ann's comes between 50 and 51. */
    den_execute(host, "WITH ids (id) AS (SELECT 2 UNION SELECT id + 1 FROM ids LIMIT 99) "
                      "INSERT INTO accounts (id, name, is_guest, created_at, last_login_at) "
                      "SELECT id, 'P' || id, 1, datetime(), datetime() FROM ids;"
                      "INSERT INTO ratings SELECT id, 'solo', 1000 + 10 * iif(id = 1, 50.5, id), "
                      "80, 0.06, 12, datetime() FROM accounts");
    ASSERT_MATCHES(ASK(ann, "{'type': 'leaderboard', 'rules': 'solo', 'limit': 2}"),
                   "{'players': 100, 'more': true, 'own': {'rank': 51, 'rating': 1505}, "
                   "'entries': [{'rank': 1, 'name': 'P100', 'rating': 2000, 'deviation': 80, "
                   "'matches': 12}, {'rank': 2, 'account': 99}]}");
    ASSERT_MATCHES(ASK(ann, "{'type': 'leaderboard', 'rules': 'solo', 'after': 99, 'limit': 1}"),
                   "{'entries': [{'rank': 3, 'account': 98}]}");
    ASSERT_MATCHES(ASK(ann, "{'type': 'leaderboard', 'rules': 'solo', 'around': 1, 'limit': 3}"),
                   "{'entries': [{'rank': 50, 'account': 51}, {'rank': 51, 'account': 1}, "
                   "{'rank': 52, 'account': 50}]}");

    den_execute(host, "DELETE FROM ratings WHERE account_id > 90");
    ASSERT_MATCHES(ASK(ann, "{'type': 'profile'}"),
                   "{'ratings': [{'rules': 'solo', 'rating': 1505, 'rank': 41, 'players': 90}]}");
}

Test(leaderboards, an_account_takes_its_progress_along_in_an_export_and_leaves_none_when_deleted)
{
    server *host = den_serve();
    peer *ann = peer_guest(host, TCP);
    peer *bob = peer_guest(host, TCP);
    long long match = int_at(den_solve(ann, "hall", "RR"), "room");
    den_solve(bob, "hall", ".RR");
    ASK(ann, "{'type': 'settings', 'set': {'theme': 'night'}}");
    ASSERT_MATCHES(ASK(ann, "{'type': 'export_account'}"),
                   "{'tables': {'stats': [{'wins': 1}], 'records': [{'moves': 2}], "
                   "'achievements': [{'achievement': 'sure_footed'}], "
                   "'settings': [{'name': 'theme'}]}}");

    ASSERT_MATCHES(ASK(ann, "{'type': 'delete_account'}"), "{'type': 'reply'}");
    ASSERT_MATCHES(ASK(bob, "{'type': 'leaderboard', 'level': 'hall'}"),
                   "{'players': 1, 'entries': [{'rank': 1, 'account': %lld}]}", den_account(bob));
    ASSERT_REFUSED(ASK(bob, "{'type': 'profile', 'account': %lld}", den_account(ann)), "not_found");
    json_t *old_match = ASK(bob, "{'type': 'match', 'match': %lld}", match);
    ASSERT_MATCHES(old_match, "{'match': {'players': [{'account': %lld}]}}", 1LL << 52);
    cr_assert_null(strstr(value_dump(old_match), text_at(ann->login, "name")));
}
