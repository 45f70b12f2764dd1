/* The side doors by which a banned player might come back. */
#include "tests/e2e/cluster/cluster.h"
#include "tests/e2e/console/staff.h"
#include "tests/support/backend.h"

E2E_SUITE(bans);

#define OPEN_PAIR "{'type': 'create', 'rules': 'pair'}"

static peer *by_jwt(const server *host, const char *subject)
{
    const char *claims = formatted("{'iss': 'studio', 'aud': 'game', 'exp': %lld, 'sub': '%s'}",
                                   (long long)time(NULL) + 300, subject);
    peer *client = peer_connect(host, WS);
    client->login = ASK(client, "{'type': 'login', 'jwt': '%s'}", backend_sign(1, claims).text);
    return client;
}

Test(bans, hold_for_logins_with_a_jwt)
{
    write_file("key.pem", backend_pem(1).text);
    server *host =
        CHEAP_SERVER("--jwt-key", "key.pem", "--jwt-issuer", "studio", "--jwt-audience", "game");
    peer *first = by_jwt(host, "u1");
    ASSERT_SUCCEEDS(ADMIN(host, "ban", id_of(first)));
    ASSERT_REFUSED(peer_last_words(first), "banned");
    ASSERT_REFUSED(by_jwt(host, "u1")->login, "banned");
    ASSERT_REFUSED(by_token_of(host, first)->login, "banned");
    ASSERT_SUCCEEDS(ADMIN(host, "unban", id_of(first)));
    ASSERT_MATCHES(by_jwt(host, "u1")->login, "{'account': %s}", id_of(first));

    ASSERT_SUCCEEDS(ADMIN(host, "ban", "127.0.0.1"));
    ASSERT_REFUSED(by_jwt(host, "u1")->login, "banned");
    ASSERT_REFUSED(by_jwt(host, "u2")->login, "banned");
    cr_assert_eq(sql_number(host, "SELECT count(*) FROM accounts"), 1);
}

Test(bans, of_an_address_take_its_seats_on_a_node)
{
    cluster *c = cluster_start();
    guest banned = cluster_enter(c, OPEN_PAIR);
    ASSERT_SUCCEEDS(ADMIN(c->hub, "ban", "127.0.0.1", "1h", "flood"));
    ASSERT_REFUSED(peer_last_words(banned.player.client), "banned");
    ASSERT_REFUSED(peer_last_words(banned.lobby), "banned");
    ASSERT_MATCHES(ask_to_resume(&banned.player, c->nodes[banned.node]), "{'type': 'error'}");
    ASSERT_MATCHES(SQL(c->hub, "SELECT * FROM live_players"), "[]");
    ASSERT_REFUSED(by_token_of(c->hub, banned.lobby)->login, "banned");
}

Test(bans, void_a_ticket_that_was_kept_in_hand)
{
    server *host = staffed_start();
    peer *banned = peer_guest(host, TCP);
    json_t *ticket = ASK(banned, OPEN_PAIR);
    ASSERT_SUCCEEDS(ADMIN(host, "ban", id_of(banned)));
    ASSERT_MATCHES(peer_sit(peer_connect(host, TCP), ticket), "{'type': 'error'}");
}
