#include "tests/e2e/accounts/players.h"

E2E_SUITE(tokens);

enum { DAY_S = 86400, TOKENS_MAX = 32 };

static json_t *tokens_of(peer *player)
{
    return json_object_get(ASK(player, "{'type': 'tokens'}"), "tokens");
}

static long long days_left(const json_t *token)
{
    return (int_at(token, "expires_at") - time(NULL) + DAY_S / 2) / DAY_S;
}

static void expire_all_in(const char *span)
{
    tamper("secrets", formatted("UPDATE tokens SET expires_at = datetime('now', '%s')", span));
}

Test(tokens, are_listed_without_their_secrets)
{
    server *host = cheap_server();
    named_player(host, "Bo");
    peer *first = named_player(host, "Ada");
    json_t *tokens = tokens_of(by_password(host, "Ada", PASSWORD));
    ASSERT_MATCHES(
        tokens, "[{'method': 'guest', 'current': false}, {'method': 'password', 'current': true}]");
    cr_assert_null(strstr(value_dump(tokens), text_at(first->login, "token")));
    for (size_t i = 0; i < 2; i++) cr_assert_eq(days_left(json_array_get(tokens, i)), 30);
}

Test(tokens, expire_but_a_guests_renews_on_use)
{
    server *host = CHEAP_SERVER("--guest-days", "100", "--token-days", "7");
    peer *guest = peer_guest(host, TCP);
    peer *ada = named_player(host, "Ada");
    cr_assert_eq(days_left(json_array_get(tokens_of(guest), 0)), 100);
    cr_assert_eq(days_left(json_array_get(tokens_of(ada), 0)), 7);

    expire_all_in("10 minutes");
    cr_assert_eq(days_left(json_array_get(tokens_of(by_token_of(host, guest)), 0)), 100);
    cr_assert_eq(days_left(json_array_get(tokens_of(by_token_of(host, ada)), 0)), 0);

    expire_all_in("0 minutes");
    ASSERT_REFUSED(by_token_of(host, guest)->login, "bad_token");
    ASSERT_REFUSED(by_token_of(host, ada)->login, "bad_token");
    ASSERT_MATCHES(tokens_of(ada), "[]");
}

Test(tokens, that_have_expired_are_swept_however_many)
{
    server *host = cheap_server();
    peer *guest = peer_guest(host, TCP);
    server_stop(host, SIGTERM);
    tamper("secrets",
           "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 1200) "
           "INSERT INTO tokens (hash, account_id, method, created_at, used_at, expires_at) "
           "SELECT randomblob(32), i, 'guest', '', '', datetime('now', '-1 day') FROM n");
    host = cheap_server();
    WAIT_UNTIL(tamper("secrets", "SELECT count(*) FROM tokens") == 1);
    ASSERT_DONE(by_token_of(host, guest)->login);
}

Test(tokens, logging_out_ends_the_sessions_of_one_and_no_other)
{
    server *host = cheap_server();
    peer *staying = named_player(host, "Ada");
    peer *leaving = by_password(host, "Ada", PASSWORD);
    peer *twin = by_token_of(host, leaving);
    ASSERT_DONE(ASK(leaving, "{'type': 'logout'}"));
    ASSERT_REFUSED(peer_last_words(leaving), "logged_out");
    ASSERT_REFUSED(peer_last_words(twin), "logged_out");
    ASSERT_REFUSED(by_token_of(host, leaving)->login, "bad_token");
    ASSERT_MATCHES(tokens_of(staying), "[{'current': true}]");
}

Test(tokens, can_be_revoked_by_id_but_only_by_their_own_account)
{
    server *host = cheap_server();
    peer *lost = named_player(host, "Ada");
    peer *owner = by_password(host, "Ada", PASSWORD);
    const char *revoke = formatted("{'type': 'logout', 'token_id': %lld}",
                                   int_at(json_array_get(tokens_of(owner), 0), "token_id"));
    ASSERT_REFUSED(ASK(peer_guest(host, TCP), "%s", revoke), "not_found");
    ASSERT_REFUSED(ASK(owner, "{'type': 'logout', 'token_id': 0}"), "not_found");
    ASSERT_REFUSED(ASK(owner, "{'type': 'logout', 'token_id': 1, 'everywhere': true}"),
                   "bad_field");
    ASSERT_SERVED(lost);

    ASSERT_DONE(ASK(owner, "%s", revoke));
    ASSERT_REFUSED(peer_last_words(lost), "logged_out");
    ASSERT_REFUSED(by_token_of(host, lost)->login, "bad_token");
    ASSERT_REFUSED(ASK(owner, "%s", revoke), "not_found");
}

Test(tokens, logging_out_everywhere_reaches_seated_players_and_outlasts_a_crash)
{
    server *host = cheap_server();
    peer *seated = named_player(host, "Ada");
    ASSERT_DONE(peer_sit(seated, ASK(seated, "{'type': 'join', 'rules': 'pair'}")));
    peer *bystander = peer_guest(host, TCP);
    peer *owner = by_password(host, "Ada", PASSWORD);
    peer *visitor = peer_connect(host, TCP);
    ASSERT_DONE(peer_sit(visitor, ASK(owner, "{'type': 'join', 'rules': 'scuffle'}")));
    ASSERT_DONE(ASK(owner, "{'type': 'logout', 'everywhere': true}"));
    ASSERT_REFUSED(peer_last_words(visitor), "logged_out");
    ASSERT_REFUSED(peer_last_words(owner), "logged_out");
    ASSERT_REFUSED(peer_last_words(seated), "logged_out");
    server_kill(host);

    host = cheap_server();
    ASSERT_REFUSED(by_token_of(host, seated)->login, "bad_token");
    ASSERT_REFUSED(by_token_of(host, owner)->login, "bad_token");
    ASSERT_DONE(by_token_of(host, bystander)->login);
}

Test(tokens, beyond_the_limit_push_out_the_one_least_recently_used)
{
    server *host = cheap_server();
    peer *oldest = named_player(host, "Ada");
    peer *idle = by_password(host, "Ada", PASSWORD);
    tamper("secrets", "UPDATE tokens SET used_at = datetime('now', '-1 day')");
    for (int i = 2; i < TOKENS_MAX; i++) ASSERT_DONE(by_password(host, "Ada", PASSWORD)->login);
    cr_assert_eq(json_array_size(tokens_of(by_token_of(host, oldest))), TOKENS_MAX);

    cr_assert_eq(json_array_size(tokens_of(by_password(host, "Ada", PASSWORD))), TOKENS_MAX);
    ASSERT_REFUSED(by_token_of(host, idle)->login, "bad_token");
    ASSERT_DONE(by_token_of(host, oldest)->login);
    ASSERT_DONE(ASK(idle, "{'type': 'logout'}"));
}
