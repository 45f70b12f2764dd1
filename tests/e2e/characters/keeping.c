/* What a match gives and takes is stored once, whatever happens. */
#include "tests/e2e/characters/mine.h"
#include "tests/e2e/support/database.h"

E2E_SUITE(characters);

static int32_t health_in_arena(peer *client)
{
    mine_enter(client, "roam");
    const rp_mirror *mirror = client->mirror;
    rp_mirrored body =
        rp_mirror_find(mirror, rp_mirror_own(mirror)[rp_mirror_own_field(mirror, "body")]);
    int32_t health = body.fields[rp_mirror_entity_field(mirror, body.kind, "health_max")];
    ASK(client, "{'type': 'leave'}");
    return health;
}

Test(characters, gains_make_a_level_that_outlives_a_crash_and_counts_in_the_next_match)
{
    server *host = mine_serve();
    peer *ann = peer_guest(host, TCP);
    ASSERT_MATCHES(
        ASK(ann, "{'type': 'character'}"),
        "{'level': 1, 'experience': 0, 'purchases': 0, 'bonus': {'health': 10}, 'goods': "
        "[{'goods': 'gold', 'count': 10}, {'goods': 'cap', 'equipped': true}]}");
    cr_assert_eq(health_in_arena(ann), 110);
    mine_play(ann, "dig");
    ASSERT_MATCHES(mine_play(ann, "dig"),
                   "{'level': 2, 'level_before': 1, 'goods': [{'goods': 'xp', 'change': 6, "
                   "'count': 12}, {'goods': 'gold', 'change': 3, 'count': 16}]}");

    server_kill(host);
    cr_assert_eq(health_in_arena(log_in_as(mine_restart(), ann)), 210);
}

Test(characters, loot_that_is_taken_undone_and_taken_again_across_a_crash_counts_once)
{
    server *host = mine_serve();
    peer *ann = peer_guest(host, TCP);
    player playing = mine_enter(ann, "dig");
    step_right(ann);
    choose(ann, "undo");
    step_right(ann);
    server_kill(host);

    host = mine_restart();
    resume(&playing, host);
    ann = log_in_as(host, ann);
    cr_assert_eq(count_of(ann, "gold"), 10);
    walk(playing.client, STEPS_TO_EXIT - 1);
    peer_await(ann, "progress");
    server_kill(host);
    cr_assert_eq(count_of(log_in_as(mine_restart(), ann), "gold"), 13);
}

Test(characters, a_result_that_could_not_be_stored_before_a_crash_pays_once_after_it)
{
    server *host = mine_serve();
    peer *ann = peer_guest(host, TCP);
    mine_enter(ann, "dig");
    sqlite3 *lock = database_lock("data/riposte.db");
    walk(ann, STEPS_TO_EXIT);
    server_kill(host);
    database_unlock(lock);

    for (int restart = 0; restart < 2; restart++) {
        host = mine_restart();
        WAIT_UNTIL(json_array_size(SQL(host, "SELECT id FROM matches")) == 1);
        cr_assert_eq(count_of(log_in_as(host, ann), "gold"), 13);
        server_kill(host);
    }
}

Test(characters, two_matches_at_once_cannot_spend_the_same_gold_or_win_the_same_prize)
{
    static const struct {
        const char *rules, *prize;
        long long gold;
    } cases[] = {{"toll", "candle", 0}, {"prize", "pass", 10 + 100 + 2 * 3}};
    server *host = mine_serve();
    for (size_t i = 0; i < RP_COUNT(cases); i++) {
        peer *ann = peer_guest(host, TCP);
        player here = mine_enter(ann, cases[i].rules);
        player there = mine_enter(log_in_as(host, ann), cases[i].rules);
        cr_assert_null(json_object_get(mine_finish(&here), "goods_forfeited"));
        ASSERT_MATCHES(mine_finish(&there), "{'goods_forfeited': true}");
        cr_assert_eq(count_of(ann, cases[i].prize), 1);
        cr_assert_eq(count_of(ann, "gold"), cases[i].gold);
        /* Each match's nugget was found before it counted on anything. */
        cr_assert_eq(count_of(ann, "xp"), 2 * 6);
    }
    ASSERT_MATCHES(SQL(host, "SELECT sum(goods_forfeited) AS n FROM match_players"), "[{'n': 2}]");
}

Test(characters, two_matches_at_once_that_count_on_nothing_both_pay)
{
    server *host = mine_serve();
    peer *ann = peer_guest(host, TCP);
    player here = mine_enter(ann, "dig");
    player there = mine_enter(log_in_as(host, ann), "dig");
    mine_finish(&here);
    mine_finish(&there);
    cr_assert_eq(count_of(ann, "gold"), 16);
}

Test(characters, a_locked_rule_set_says_what_it_needs_by_every_way_in_but_watching)
{
    server *host = mine_serve();
    peer *ann = peer_guest(host, TCP);
    peer *bob = peer_guest(host, WS);
    mine_play(ann, "prize");
    long long room = int_at(mine_enter(ann, "vault").seat, "room");

    ASSERT_MATCHES(ASK(bob, "{'type': 'create', 'rules': 'vault'}"), "{'code': 'locked'}");
    ASSERT_REFUSED(ASK(bob, "{'type': 'join', 'room': %lld}", room), "locked");
    ASSERT_CONTAINS(text_at(ASK(bob, "{'type': 'join', 'rules': 'vault'}"), "message"),
                    "'vault' needs 1 'pass'");
    ASSERT_MATCHES(ASK(bob, "{'type': 'join', 'room': %lld, 'spectate': true}", room),
                   "{'type': 'reply'}");
}

Test(characters, goods_that_leave_the_pack_are_warned_of_kept_and_back_with_it)
{
    server *host = mine_serve();
    peer *ann = peer_guest(host, TCP);
    ADMIN_JSON(host, "give", formatted("%lld", account_of(ann)), "relic", "4", "first");

    mine_write("goods: {lamp: {kind: item, start: 2}}\n");
    ASSERT_CONTAINS(text_at(ADMIN_JSON(host, "reload"), "gone_but_in_use"),
                    "'relic' in 'goods' (1 stored)");
    mine_play(ann, "dig");
    cr_assert_eq(count_of(ann, "relic"), 0);
    cr_assert_eq(count_of(ann, "lamp"), 2);
    server_stop(host, SIGTERM);

    host = mine_restart();
    WAIT_UNTIL(strstr(read_file(host->process->err_path), "'relic' in 'goods'"));
    mine_write("goods: {lamp: {kind: item, start: 5}, relic: {kind: item}}\n");
    ADMIN_JSON(host, "reload");
    ann = log_in_as(host, ann);
    cr_assert_eq(count_of(ann, "relic"), 4);
    cr_assert_eq(count_of(ann, "lamp"), 2);
    cr_assert_eq(count_of(ann, "gold"), 13);
}
