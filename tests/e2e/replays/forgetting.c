/* What goes from rooms.db: by retention, and with an account. */
#include "tests/e2e/replays/films.h"
#include "tests/e2e/support/database.h"

E2E_SUITE(forgetting);

static long long rows_of(const char *table, const player *who)
{
    return database_number(ROOMS_DB,
                           formatted("SELECT count(*) FROM %s WHERE %s = %lld", table,
                                     strcmp(table, "rooms") == 0 ? "id" : "room_id", room_of(who)));
}

static void let_days_pass(int days)
{
    database_change(ROOMS_DB, formatted("UPDATE rooms SET kept_since = kept_since - 86400 * %d;"
                                        "UPDATE journals SET written_at = written_at - 86400 * %d;"
                                        "UPDATE chapters SET written_at = written_at - 86400 * %d",
                                        days, days, days));
}

static void await_results(void)
{
    WAIT_UNTIL(database_number(ROOMS_DB, "SELECT count(*) FROM rooms WHERE is_pending") == 0);
}

Test(forgetting, takes_an_old_replay_but_not_its_result_or_a_suspended_match)
{
    server *host = game_start();
    player old = solve_corridor(host);
    player suspended = sit_down(host, "solo");
    walk(suspended.client, 1);
    ASK(suspended.client, "{'type': 'leave'}");
    await_results();
    let_days_pass(2);
    player recent = solve_corridor(host);
    await_results();
    server_stop(host, SIGTERM);
    let_days_pass(13);

    host = game_restart();
    WAIT_UNTIL(rows_of("rooms", &old) == 0);
    cr_assert_eq(rows_of("journals", &old) + rows_of("chapters", &old), 0);
    json_t *answer = ask_to_watch(peer_guest(host, TCP), room_of(&old), "");
    ASSERT_REFUSED(answer, "not_found");
    ASSERT_CONTAINS(text_at(answer, "message"), "deleted");
    cr_assert_eq(json_array_size(SQL(host, "SELECT id FROM matches")), 2);

    resume(&suspended, host);
    walk(suspended.client, STEPS_TO_EXIT - 1);
    peer_await(suspended.client, "result");
    cr_assert(json_equal(watch_whole(host, room_of(&suspended)).states,
                         watch_whole(host, room_of(&recent)).states));
}

Test(forgetting, trims_an_endless_match_which_goes_on_and_survives_a_crash)
{
    server *host = game_start();
    player only = sit_down(host, "scuffle");
    peer_await_tick(only.client, 20);
    server_stop(host, SIGTERM);
    let_days_pass(15);

    host = game_restart();
    WAIT_UNTIL(rows_of("journals", &only) + rows_of("chapters", &only) == 0);
    server_kill(host);
    host = game_restart();
    resume(&only, host);
    int32_t resumed = only.client->mirror->tick;
    cr_assert_geq(resumed, 20);
    peer_await_tick(only.client, resumed + 10);
    ASK(only.client, "{'type': 'leave'}");
    WAIT_UNTIL(json_array_size(SQL(host, "SELECT id FROM matches")) == 1);

    cr_assert_gt(int_at(ask_to_watch(peer_guest(host, TCP), room_of(&only), ""), "first_tick"), 20);
    const process *verified = RUN(SERVER_PROGRAM, "replay", "verify", "--data", "data", "--all");
    cr_assert_eq(verified->status, 1);
    ASSERT_CONTAINS(verified->out, "cannot be checked: its journal has been trimmed");
}

Test(forgetting, a_replay_under_its_viewer_sends_them_to_the_lobby)
{
    server *host = game_start();
    player only = solve_corridor(host);
    ask_to_watch(only.client, room_of(&only), ", 'paused': true");
    peer_await(only.client, "update");
    database_change(ROOMS_DB, "DELETE FROM chapters");
    ASK(only.client, "{'type': 'playback', 'tick': 2}");
    ASSERT_MATCHES(peer_await(only.client, "unseated"), "{'code': 'deleted'}");
    ASSERT_MATCHES(ASK(only.client, "{'type': 'join', 'rules': 'solo'}"), "{'type': 'reply'}");
}

Test(forgetting, with_no_space_for_replays_none_is_made)
{
    write_game();
    server *host = GAME_SERVER("--replay-space", "0");
    player only = solve_corridor(host);
    ASSERT_CONTAINS(text_at(ask_to_watch(only.client, room_of(&only), ""), "message"),
                    "not recorded");
}

/* Accounts */

static void delete_account(const player *who)
{
    ASSERT_MATCHES(ASK(who->client, "{'type': 'delete_account'}"), "{'type': 'reply'}");
}

static void assert_masked(const server *host, const player *deleted, const player *other)
{
    peer *viewer = peer_guest(host, TCP);
    ask_to_watch(viewer, room_of(deleted), ", 'speed': 16");
    ASSERT_MATCHES(peer_await(viewer, "roster"),
                   "{'players': [{'account': 4503599627370496, 'name': 'Deleted player'}, "
                   "{'account': %s, 'name': %s}]}",
                   dump_at(other->client->login, "account"), dump_at(other->client->login, "name"));
    ASSERT_MATCHES(peer_await(viewer, "playback"),
                   "{'result': {'players': [{'account': 4503599627370496}, {'account': %s}]}}",
                   dump_at(other->client->login, "account"));
}

typedef struct {
    server *host;
    player leaver, other, suspended;
} past;

static past play_and_suspend(void)
{
    past p = {game_start()};
    p.leaver = sit_down(p.host, "duo");
    p.other = sit_down(p.host, "duo");
    ASK(p.leaver.client, "{'type': 'leave'}");
    ASK(p.other.client, "{'type': 'leave'}");

    peer *client = p.leaver.client;
    json_array_clear(client->unread);
    p.suspended =
        (player){client, peer_sit(client, ASK(client, "{'type': 'join', 'rules': 'solo'}"))};
    peer_await(client, "update");
    walk(client, 1);
    ASSERT_MATCHES(ASK(client, "{'type': 'leave'}"), "{'suspended': true}");
    return p;
}

static void assert_forgotten(past *p)
{
    WAIT_UNTIL(json_array_size(SQL(
                   p->host,
                   "SELECT id FROM nodes WHERE last_notice = (SELECT max(id) FROM notices)")) == 1);
    assert_masked(p->host, &p->leaver, &p->other);
    for (const char *const *table = WORDS("rooms", "journals", "checkpoints", "chapters"); *table;
         table++)
        cr_assert_eq(rows_of(*table, &p->suspended), 0, "%s", *table);
    ASSERT_REFUSED(ask_to_resume(&p->suspended, p->host), "bad_secret");
}

Test(forgetting, an_account_masks_it_in_replays_and_drops_its_suspended_matches)
{
    past p = play_and_suspend();
    delete_account(&p.leaver);
    assert_forgotten(&p);
}

Test(forgetting, an_account_is_finished_after_a_crash)
{
    past p = play_and_suspend();
    sqlite3 *lock = database_lock(ROOMS_DB);
    delete_account(&p.leaver);
    server_kill(p.host);
    database_unlock(lock);
    p.host = game_restart();
    assert_forgotten(&p);
}

Test(forgetting, an_account_ends_the_match_that_it_is_playing)
{
    server *host = game_start();
    player only = sit_down(host, "solo");
    walk(only.client, 1);
    player elsewhere = {peer_connect(host, TCP)};
    ASK(elsewhere.client, "{'type': 'login', 'token': %s}", dump_at(only.client->login, "token"));
    delete_account(&elsewhere);
    WAIT_UNTIL(json_array_size(SQL(host, "SELECT id FROM matches")) == 1);
    cr_assert_eq(server_figure(host, "rooms"), 0);
    cr_assert_eq(rows_of("checkpoints", &only), 0);
    ASSERT_MATCHES(SQL(host, "SELECT * FROM match_players WHERE account_id = 1"), "[]");
}
