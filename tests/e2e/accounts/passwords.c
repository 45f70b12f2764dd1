#include "tests/e2e/accounts/players.h"

E2E_SUITE(passwords);

#define NEW_PASSWORD "quince harbour 8"

static json_t *change(peer *player, const char *old, const char *new)
{
    return ASK(player, "{'type': 'change_password', 'password': '%s', 'new_password': '%s'}", old,
               new);
}

Test(passwords, a_guest_who_registers_keeps_its_id_token_and_progress_across_a_crash)
{
    server *host = cheap_server();
    peer *guest = peer_player(host, WS, "quick");
    long long id = int_at(guest->login, "account");
    ASSERT_MATCHES(guest->login, "{'guest': true}");
    peer_await(guest, "result");
    WAIT_UNTIL(json_array_size(SQL(host, "SELECT 1 FROM matches")));
    tamper("riposte", "UPDATE accounts SET costume = 'cape'");

    const char *named = formatted("{'account': %lld, 'name': 'Zoë 李', 'guest': false}", id);
    ASSERT_MATCHES(ask_to_register(guest, " Zoë  李", PASSWORD), "%s", named);
    server_kill(host);

    host = cheap_server();
    ASSERT_MATCHES(by_token_of(host, guest)->login, "%s", named);
    peer *again = by_password(host, "ＺＯË 李", PASSWORD);
    ASSERT_MATCHES(again->login, "%s", named);
    ASSERT_MATCHES(by_token_of(host, again)->login, "%s", named);
    ASSERT_MATCHES(ASK(again, "{'type': 'export_account'}"),
                   "{'tables': {'accounts': [{'costume': 'cape'}], 'stats': [{'matches': 1}]}}");
}

Test(passwords, the_new_name_is_shown_from_every_session_of_the_account)
{
    server *host = cheap_server();
    peer *guest = peer_guest(host, TCP);
    peer *twin = by_token_of(host, guest);
    ASSERT_DONE(ask_to_register(guest, "Ada", PASSWORD));
    peer_sit(twin, ASK(twin, "{'type': 'join', 'rules': 'pair'}"));
    ASSERT_MATCHES(peer_await(twin, "roster"), "{'players': [{'name': 'Ada'}]}");
}

Test(passwords, a_refused_registration_names_its_cause_and_changes_nothing)
{
    server *host = cheap_server();
    peer *ada = named_player(host, "Ada");
    peer *guest = peer_guest(host, TCP);
    ASSERT_REFUSED(ask_to_register(guest, "ＡＤＡ", PASSWORD), "name_taken");
    ASSERT_REFUSED(ask_to_register(guest, "Ada\\u200b", PASSWORD), "bad_name");
    ASSERT_REFUSED(ask_to_register(guest, "\\u202eadA", PASSWORD), "bad_name");
    ASSERT_REFUSED(ask_to_register(guest, "Guest 1", PASSWORD), "bad_name");
    ASSERT_REFUSED(ask_to_register(guest, repeated("b", 33), PASSWORD), "bad_name");
    ASSERT_REFUSED(ask_to_register(guest, "Bo", "seven 7"), "weak_password");
    ASSERT_REFUSED(ask_to_register(ada, "Bo", PASSWORD), "forbidden");
    ASSERT_REFUSED(change(guest, PASSWORD, NEW_PASSWORD), "forbidden");
    ASSERT_MATCHES(by_token_of(host, guest)->login, "{'name': 'Guest 2', 'guest': true}");
    ASSERT_DONE(ask_to_register(guest, repeated("b", 32), "eight 88"));
}

Test(passwords, a_login_takes_one_kind_of_proof)
{
    server *host = cheap_server();
    for (const char *const *fields =
             WORDS("'name': 'Ada'", "'password': 'x'", "'token': 'x', 'jwt': 'x'",
                   "'name': 'Ada', 'password': 'x', 'token': 'x'");
         *fields; fields++)
        ASSERT_REFUSED(ASK(peer_connect(host, TCP), "{'type': 'login', %s}", *fields), "bad_field");
    ASSERT_MATCHES(SQL(host, "SELECT id FROM accounts"), "[]");
}

Test(passwords, a_wrong_one_and_an_unknown_name_get_the_same_answers_and_the_same_throttle)
{
    server *host = cheap_server();
    peer *ada = named_player(host, "Ada");
    for (int i = 0; i < 5; i++) {
        json_t *answer = by_password(host, i % 2 ? "Ada" : "ADA", "a wrong guess")->login;
        ASSERT_REFUSED(answer, "bad_login");
        cr_assert(json_equal(answer, by_password(host, "Nobody", "a wrong guess")->login));
    }
    ASSERT_REFUSED(by_password(host, "Ada", PASSWORD)->login, "rate_limited");
    ASSERT_REFUSED(by_password(host, "Nobody", PASSWORD)->login, "rate_limited");
    ASSERT_REFUSED(change(ada, PASSWORD, NEW_PASSWORD), "rate_limited");
    ASSERT_DONE(by_token_of(host, ada)->login);
}

/* The memory shows that the work was done, where a clock would only suggest it. */
Test(passwords, an_unknown_name_costs_a_whole_hash)
{
    server *host = server_start();
    const char *status = formatted("/proc/%d/status", (int)host->process->pid);
    peer *client = peer_connect(host, TCP);
    long before_kib = strtol(strstr(read_file(status), "VmRSS:") + strlen("VmRSS:"), NULL, 10);
    ASSERT_REFUSED(log_in(client, "Nobody", PASSWORD)->login, "bad_login");
    long peak_kib = strtol(strstr(read_file(status), "VmHWM:") + strlen("VmHWM:"), NULL, 10);
    cr_assert_gt(peak_kib - before_kib, 48 * 1024);
}

Test(passwords, a_change_ends_every_other_login_and_is_never_logged)
{
    server *host = cheap_server();
    peer *other = named_player(host, "Ada");
    peer *bystander = named_player(host, "Bo");
    peer *owner = by_password(host, "Ada", PASSWORD);
    ASSERT_REFUSED(change(owner, "a wrong guess", NEW_PASSWORD), "bad_login");
    ASSERT_REFUSED(change(owner, PASSWORD, "12345678"), "weak_password");
    ASSERT_SERVED(other);

    ASSERT_DONE(change(owner, PASSWORD, NEW_PASSWORD));
    ASSERT_REFUSED(peer_last_words(other), "logged_out");
    ASSERT_REFUSED(by_token_of(host, other)->login, "bad_token");
    ASSERT_REFUSED(by_password(host, "Ada", PASSWORD)->login, "bad_login");
    ASSERT_DONE(by_password(host, "Ada", NEW_PASSWORD)->login);
    ASSERT_DONE(by_token_of(host, owner)->login);
    ASSERT_SERVED(owner);
    ASSERT_SERVED(bystander);

    server_stop(host, SIGTERM);
    for (const char *const *secret = WORDS(PASSWORD, NEW_PASSWORD, text_at(owner->login, "token"));
         *secret; secret++) {
        cr_assert_null(strstr(host->process->err, *secret));
        cr_assert_eq(RUN("/bin/grep", "-rqF", "-e", *secret, "data")->status, 1);
    }
}

Test(passwords, are_hashed_anew_at_login_when_the_cost_has_changed)
{
    server *host = cheap_server();
    named_player(host, "Ada");
    server_stop(host, SIGTERM);
    host = CHEAP_SERVER("--password-memory", "2");
    for (int i = 0; i < 2; i++) {
        ASSERT_DONE(by_password(host, "Ada", PASSWORD)->login);
        cr_assert(tamper("secrets", "SELECT hash LIKE '$argon2id$v=19$m=2048,%' FROM passwords"));
    }
}

Test(passwords, a_registration_cut_off_between_the_two_files_leaves_a_guest_who_can_try_again)
{
    server *host = cheap_server();
    peer *guest = peer_guest(host, TCP);
    tamper("riposte", "CREATE TRIGGER cut BEFORE UPDATE OF name_key ON accounts "
                      "BEGIN SELECT RAISE(ABORT, 'cut'); END");
    ASSERT_REFUSED(ask_to_register(guest, "Ada", PASSWORD), "unavailable");
    cr_assert_eq(tamper("secrets", "SELECT count(*) FROM passwords"), 1);
    server_kill(host);
    tamper("riposte", "DROP TRIGGER cut");

    host = cheap_server();
    ASSERT_REFUSED(by_password(host, "Ada", PASSWORD)->login, "bad_login");
    ASSERT_DONE(ask_to_register(by_token_of(host, guest), "Ada", NEW_PASSWORD));
    ASSERT_REFUSED(by_password(host, "Ada", PASSWORD)->login, "bad_login");
    ASSERT_DONE(by_password(host, "Ada", NEW_PASSWORD)->login);
}

Test(passwords, waiting_to_be_hashed_hold_up_neither_others_nor_a_stop)
{
    server *host = SERVER_START("--password-threads", "1");
    for (int i = 0; i < 40; i++) {
        peer *client = peer_connect(host, WS);
        SEND(client, "{'type': 'login', 'id': 99, 'name': 'Nobody %d', 'password': 'x'}", i);
        if (i % 2) peer_hang_up(client);
    }
    ASSERT_SERVED(peer_guest(host, TCP));
    server_stop(host, SIGTERM);
}
