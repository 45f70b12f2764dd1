/* Playing, and then seeing what it earned. */
#include "tests/e2e/progress/den.h"

E2E_SUITE(careers);

static peer *return_as(const server *host, const peer *earlier)
{
    peer *client = peer_connect(host, WS);
    client->login = ASK(client, "{'type': 'login', 'token': %s}", dump_at(earlier->login, "token"));
    return client;
}

Test(careers, a_result_is_pushed_shows_in_the_profile_and_outlives_a_crash)
{
    server *host = den_serve();
    peer *ann = peer_guest(host, TCP);
    peer *other_device = return_as(host, ann);
    ASSERT_MATCHES(ASK(ann, "{'type': 'profile'}"),
                   "{'account': %lld, 'name': %s, 'guest': true, 'stats': {'matches': 0}, "
                   "'ratings': [], 'achievements': []}",
                   den_account(ann), dump_at(ann->login, "name"));

    /* The rat dies twice, but one of those was undone. */
    ASSERT_MATCHES(den_solve(ann, "nest", "R<RRR"),
                   "{'achievements': [], 'costumes': [], 'record': {'level': 'nest', "
                   "'difficulty': 'normal', 'hunters': 1, 'moves': 3, 'undos': 1, 'rank': 1}}");
    ASSERT_MATCHES(peer_await(other_device, "progress"), "{'record': {'moves': 3}}");
    json_t *second = den_solve(ann, "nest", ".RRR");
    ASSERT_MATCHES(second, "{'achievements': ['ratter', 'sure_footed'], 'costumes': ['pelt']}");
    cr_assert_null(json_object_get(second, "record"));

    server_kill(host);
    host = SERVER_START("--pack", "den");
    ASSERT_MATCHES(
        ASK(peer_guest(host, WS), "{'type': 'profile', 'account': %lld}", den_account(ann)),
        "{'name': %s, 'stats': {'matches': 2, 'wins': 2, 'kills': 2, 'levels_solved': 1, "
        "'moves': 7, 'undos': 1}, 'modes': {'puzzle': {'kills': 2}}, "
        "'achievements': [{'id': 'ratter'}, {'id': 'sure_footed'}]}",
        dump_at(ann->login, "name"));
}

static void give_up(peer *client, const char *rules)
{
    peer_sit(client, ASK(client, "{'type': 'create', 'rules': '%s'}", rules));
    peer_await(client, "update");
    ASK(client, "{'type': 'choose', 'sequence': %d, 'choice': 'give_up'}", client->mirror->tick);
    peer_await(client, "result");
}

Test(careers, a_practice_battle_is_in_the_history_but_only_a_real_one_counts)
{
    peer *ann = peer_guest(server_launch((launch){WORDS(SERVE)}), TCP);
    give_up(ann, "battle_practice");
    give_up(ann, "battle");
    peer_await(ann, "progress");
    ASSERT_MATCHES(ASK(ann, "{'type': 'profile'}"),
                   "{'stats': {'matches': 1}, 'modes': {'battle': {'losses': 1}}}");
    ASSERT_MATCHES(ASK(ann, "{'type': 'history'}"),
                   "{'matches': [{'practice': false}, {'practice': true}]}");
}

Test(careers, only_an_unlocked_costume_can_be_worn_and_others_see_it)
{
    server *host = den_serve();
    peer *ann = peer_guest(host, TCP);
    den_solve(ann, "nest", "RRR");
    ASSERT_MATCHES(ASK(ann, "{'type': 'costumes'}"),
                   "{'costumes': [{'id': 'rags', 'unlocked': true, 'percent': 100}, "
                   "{'id': 'pelt', 'achievement': 'ratter', 'unlocked': false, 'percent': 50, "
                   "'goals': [{'stat': 'kills', 'have': 1, 'need': 2}]}]}");
    ASSERT_MATCHES(ASK(ann, "{'type': 'wear', 'costume': 'rags'}"), "{'wearing': 'rags'}");
    ASSERT_REFUSED(ASK(ann, "{'type': 'wear', 'costume': 'pelt'}"), "locked");
    ASSERT_REFUSED(ASK(ann, "{'type': 'wear', 'costume': 'cape'}"), "not_found");
    ASSERT_MATCHES(ASK(ann, "{'type': 'costumes'}"), "{'wearing': 'rags'}");

    den_solve(ann, "nest", "RRR");
    peer *other_device = return_as(host, ann);
    ASSERT_MATCHES(ASK(ann, "{'type': 'wear', 'costume': 'pelt'}"), "{'wearing': 'pelt'}");
    peer_sit(other_device, ASK(other_device, "{'type': 'create', 'rules': 'solo'}"));
    ASSERT_MATCHES(peer_await(other_device, "roster"), "{'players': [{'costume': 'pelt'}]}");
    peer *bob = peer_guest(host, TCP);
    ASSERT_MATCHES(ASK(bob, "{'type': 'profile', 'account': %lld}", den_account(ann)),
                   "{'costume': 'pelt'}");

    ASSERT_MATCHES(ASK(ann, "{'type': 'wear'}"), "{'type': 'reply'}");
    cr_assert_null(json_object_get(ASK(ann, "{'type': 'profile'}"), "costume"));
}

Test(careers, a_new_pack_unlocks_what_the_stats_have_reached_and_takes_nothing_back)
{
    server *host = den_serve();
    peer *ann = peer_guest(host, TCP);
    den_solve(ann, "nest", "RRR");
    den_write(
        "achievements: {winner: {at_least: {wins: 1}}}\ncostumes: {sash: {achievement: winner}}");
    ASSERT_SUCCEEDS(ADMIN(host, "reload"));
    ASSERT_MATCHES(ASK(ann, "{'type': 'wear', 'costume': 'sash'}"), "{'wearing': 'sash'}");
    ASSERT_MATCHES(peer_await(ann, "progress"),
                   "{'achievements': ['winner'], 'costumes': ['sash']}");

    den_write("achievements: {winner: {at_least: {wins: 50}}}");
    ASSERT_SUCCEEDS(ADMIN(host, "reload"));
    ASSERT_MATCHES(ASK(ann, "{'type': 'achievements'}"),
                   "{'achievements': [{'id': 'ratter', 'unlocked': false, 'percent': 50}, "
                   "{'id': 'sure_footed', 'unlocked': true, 'percent': 100}, "
                   "{'id': 'winner', 'unlocked': true, 'percent': 100}]}");
    ASSERT_MATCHES(den_solve(ann, "nest", "RRR"), "{'achievements': ['ratter']}");
}

Test(careers, history_is_paged_and_a_match_is_found_by_its_id)
{
    server *host = den_serve();
    peer *ann = peer_guest(host, TCP);
    long long first = int_at(den_solve(ann, "nest", "RRR"), "room");
    long long second = int_at(den_solve(ann, "hall", "RR"), "room");
    ASSERT_MATCHES(ASK(ann, "{'type': 'history', 'limit': 1}"),
                   "{'more': true, 'matches': [{'id': %lld, 'mode': 'puzzle', 'map': 'hall', "
                   "'ending': 'solved', 'moves': 2, 'players': [{'name': %s, 'outcome': 'win'}]}]}",
                   second, dump_at(ann->login, "name"));

    peer *bob = peer_guest(host, WS);
    ASSERT_MATCHES(ASK(bob, "{'type': 'history'}"), "{'more': false, 'matches': []}");
    ASSERT_MATCHES(
        ASK(bob, "{'type': 'history', 'account': %lld, 'before': %lld}", den_account(ann), second),
        "{'more': false, 'matches': [{'id': %lld}]}", first);
    ASSERT_MATCHES(ASK(bob, "{'type': 'match', 'match': %lld}", first),
                   "{'match': {'map': 'nest', 'players': [{'account': %lld, 'kills': 1}]}}",
                   den_account(ann));
}

Test(careers, the_level_list_has_solved_par_and_best_and_an_edit_clears_only_the_best)
{
    server *host = den_serve();
    peer *ann = peer_guest(host, TCP);
    den_solve(ann, "hall", ".RR");
    json_t *at_once = ASK(ann, "{'type': 'levels', 'rules': 'solo'}");
    ASSERT_MATCHES(at_once, "{'searching': true, 'more': false}");
    cr_assert_null(strstr(value_dump(at_once), "\"par\""));

    /* Searches end in order, and this is the last. */
    ASK(ann,
        "{'type': 'solution', 'rules': 'solo', 'setup': {'level': 'hall', 'difficulty': 'hard'}}");
    ASSERT_MATCHES(ASK(ann, "{'type': 'levels', 'rules': 'solo', 'limit': 1}"),
                   "{'more': true, 'levels': [{'id': 'nest', 'solved': false, "
                   "'setups': [{'par': 3}, {'par': 3}]}]}");
    ASSERT_MATCHES(
        ASK(ann, "{'type': 'levels', 'rules': 'solo', 'after': 'nest'}"),
        "{'searching': false, 'more': false, 'levels': [{'id': 'hall', 'solved': true, "
        "'setups': [{'difficulty': 'normal', 'hunters': 1, 'par': 2, 'solved': true, "
        "'best': {'moves': 3, 'undos': 0}}, {'difficulty': 'hard', 'solved': false}]}]}");

    den_write(DEN_HALL("#.HE#"));
    ASSERT_SUCCEEDS(ADMIN(host, "reload"));
    json_t *edited = ASK(ann, "{'type': 'levels', 'rules': 'solo', 'after': 'nest'}");
    ASSERT_MATCHES(edited, "{'levels': [{'solved': true, 'setups': [{'solved': true}, {}]}]}");
    cr_assert_null(strstr(value_dump(edited), "\"best\""));
    ASSERT_MATCHES(den_solve(ann, "hall", "....R"), "{'record': {'moves': 5}}");
}

Test(careers, wrong_requests_are_refused_by_name)
{
    static const char *const cases[][2] = {
        {"'profile', 'account': 99", "not_found"},
        {"'costumes', 'account': 99", "not_found"},
        {"'history', 'account': 99", "not_found"},
        {"'history', 'before': 99", "not_found"},
        {"'history', 'limit': 0", "bad_field"},
        {"'history', 'limit': 51", "bad_field"},
        {"'match', 'match': 99", "not_found"},
        {"'levels', 'rules': 'none'", "not_found"},
        {"'levels', 'rules': 'brawl'", "not_found"},
        {"'levels', 'rules': 'puzzle', 'after': 'none'", "not_found"},
        {"'leaderboard'", "bad_field"},
        {"'leaderboard', 'rules': 'none'", "not_found"},
        {"'leaderboard', 'rules': 'brawl', 'level': 'vermin'", "bad_field"},
        {"'leaderboard', 'rules': 'brawl', 'around': 1, 'after': 1", "bad_field"},
        {"'leaderboard', 'rules': 'brawl', 'limit': 101", "bad_field"},
        {"'leaderboard', 'level': 'none'", "not_found"},
        {"'leaderboard', 'level': 'vermin', 'difficulty': 'easy'", "bad_field"},
        {"'leaderboard', 'level': 'vermin', 'hunters': 9", "bad_field"},
    };
    server *host = server_launch((launch){WORDS(SERVE)});
    peer *ann = peer_guest(host, TCP);
    for (size_t i = 0; i < RP_COUNT(cases); i++)
        ASSERT_REFUSED(ASK(ann, "{'type': %s}", cases[i][0]), cases[i][1]);
    ASSERT_REFUSED(ASK(peer_connect(host, TCP), "{'type': 'profile'}"), "out_of_phase");
}

Test(careers, a_client_may_hang_up_before_its_answers_come)
{
    server *host = den_serve();
    peer *ann = peer_guest(host, TCP);
    for (int id = 100; id < 110; id++) {
        SEND(ann, "{'type': 'profile', 'id': %d}", id);
        SEND(ann, "{'type': 'wear', 'costume': 'rags', 'id': %d}", id);
    }
    peer_hang_up(ann);
    ASSERT_MATCHES(ASK(return_as(host, ann), "{'type': 'profile'}"), "{'type': 'reply'}");
}
