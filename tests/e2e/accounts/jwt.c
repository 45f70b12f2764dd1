#include "tests/e2e/accounts/players.h"
#include "tests/support/backend.h"

E2E_SUITE(jwt);

#define PARTIES "--jwt-issuer", "studio", "--jwt-audience", "game"

static server *start_with_two_keys(void)
{
    write_file("old.pem", backend_pem(1).text);
    write_file("new.pem", backend_pem(2).text);
    return CHEAP_SERVER(PARTIES, "--jwt-key", "old.pem", "--jwt-key", "new.pem", "--jwt-lifetime",
                        "300");
}

static peer *by_jwt(const server *host, uint8_t key, long long lifetime_s, const char *player)
{
    long long now = time(NULL);
    const char *claims = formatted("{'iss': 'studio', 'aud': 'game', 'iat': %lld, 'exp': %lld, %s}",
                                   now, now + lifetime_s, player);
    peer *client = peer_connect(host, WS);
    client->login = ASK(client, "{'type': 'login', 'jwt': '%s'}", backend_sign(key, claims).text);
    return client;
}

Test(jwt, a_subject_is_one_account_under_either_key_and_gets_a_token_for_a_day)
{
    server *host = start_with_two_keys();
    peer *first = by_jwt(host, 1, 60, "'sub': 'u1'");
    ASSERT_MATCHES(first->login, "{'account': 1, 'name': 'Player #1', 'guest': false}");
    ASSERT_MATCHES(by_jwt(host, 2, 60, "'sub': 'U1'")->login, "{'account': 2}");
    ASSERT_MATCHES(by_jwt(host, 2, 300, "'sub': 'u1'")->login, "{'account': 1}");
    ASSERT_MATCHES(by_token_of(host, first)->login, "{'account': 1}");

    json_t *token = json_array_get(json_object_get(ASK(first, "{'type': 'tokens'}"), "tokens"), 0);
    ASSERT_MATCHES(token, "{'method': 'jwt', 'expires_at': %lld}",
                   int_at(token, "created_at") + 86400);
}

Test(jwt, one_that_is_forged_expired_or_too_long_lived_makes_no_account)
{
    server *host = start_with_two_keys();
    ASSERT_REFUSED(by_jwt(host, 3, 60, "'sub': 'u1'")->login, "bad_token");
    ASSERT_REFUSED(by_jwt(host, 1, -60, "'sub': 'u1'")->login, "bad_token");
    ASSERT_REFUSED(by_jwt(host, 1, 301, "'sub': 'u1'")->login, "bad_token");
    ASSERT_REFUSED(ASK(peer_connect(host, TCP), "{'type': 'login', 'jwt': ''}"), "bad_token");
    ASSERT_MATCHES(SQL(host, "SELECT id FROM accounts"), "[]");
}

Test(jwt, the_name_follows_the_claim_unless_it_is_anothers)
{
    server *host = start_with_two_keys();
    named_player(host, "Ada");
    ASSERT_MATCHES(by_jwt(host, 1, 60, "'sub': 'u1', 'name': 'ADA'")->login,
                   "{'account': 2, 'name': 'Player #2'}");
    ASSERT_MATCHES(by_jwt(host, 1, 60, "'sub': 'u1', 'name': 'Bo'")->login, "{'name': 'Bo'}");
    ASSERT_MATCHES(by_jwt(host, 1, 60, "'sub': 'u1', 'name': 'Ada'")->login, "{'name': 'Bo'}");
    ASSERT_MATCHES(by_jwt(host, 1, 60, "'sub': 'u1'")->login, "{'name': 'Bo'}");
    ASSERT_REFUSED(ask_to_register(peer_guest(host, TCP), "bo", PASSWORD), "name_taken");
}

Test(jwt, such_an_account_has_no_password_and_starts_afresh_once_deleted)
{
    server *host = start_with_two_keys();
    peer *player = by_jwt(host, 1, 60, "'sub': 'u1', 'name': 'Bo'");
    ASSERT_REFUSED(ask_to_register(player, "Cy", PASSWORD), "forbidden");
    ASSERT_REFUSED(by_password(host, "Bo", "")->login, "bad_login");
    ASSERT_DONE(ASK(player, "{'type': 'delete_account'}"));
    ASSERT_MATCHES(by_jwt(host, 1, 60, "'sub': 'u1'")->login, "{'account': 2}");
}

Test(jwt, is_refused_until_it_is_set_up_in_full)
{
    write_file("key.pem", backend_pem(1).text);
    write_file("private.pem", "-----BEGIN PRIVATE KEY-----\n");
    ASSERT_FAILS(RUN(SERVE, "--jwt-key", "key.pem", "--jwt-issuer", "studio"), 2, "go together");
    ASSERT_FAILS(RUN(SERVE, PARTIES), 2, "go together");
    ASSERT_FAILS(RUN(SERVE, PARTIES, "--jwt-key", "missing.pem"), 1, "missing.pem: No such file");
    ASSERT_FAILS(RUN(SERVE, PARTIES, "--jwt-key", "private.pem"), 1, "a private key");
    ASSERT_CONTAINS(text_at(by_jwt(cheap_server(), 1, 60, "'sub': 'u1'")->login, "message"),
                    "--jwt-key");
}
