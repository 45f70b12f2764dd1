/* Whom the parts of a cluster believe. */
#include "tests/e2e/cluster/cluster.h"
#include "tests/e2e/support/database.h"

E2E_SUITE(cluster_trust);

static json_t *show(const cluster *c, int node, const json_t *ticket)
{
    return peer_sit(peer_connect(c->nodes[node], TCP), ticket);
}

static json_t *with_last_digit_changed(const json_t *answer)
{
    char *hex = (char *)formatted("%s", text_at(json_object_get(answer, "ticket"), "$binary"));
    char *last = hex + strlen(hex) - 1;
    *last = *last == '0' ? '1' : '0';
    return value_of(formatted("{'ticket': {'$binary': '%s'}}", hex));
}

Test(cluster_trust, a_forged_misdirected_reused_or_expired_ticket_is_refused)
{
    cluster *c = cluster_start();
    guest keepers[] = {cluster_enter(c, "{'type': 'create', 'rules': 'scuffle'}"),
                       cluster_enter(c, "{'type': 'create', 'rules': 'scuffle'}")};
    int node = keepers[0].node;
    json_t *request = value_of(
        formatted("{'type': 'join', 'room': %s}", dump_at(keepers[0].player.seat, "room")));
    json_t *late = peer_ask(peer_guest(c->hub, TCP), request);
    json_t *ticket = peer_ask(peer_guest(c->hub, TCP), request);

    ASSERT_REFUSED(show(c, node, with_last_digit_changed(ticket)), "bad_ticket");
    ASSERT_REFUSED(show(c, 1 - node, ticket), "bad_ticket");
    ASSERT_REFUSED(peer_sit(peer_connect(c->hub, TCP), ticket), "bad_ticket");
    ASSERT_MATCHES(show(c, node, ticket), "{'type': 'reply'}");
    ASSERT_REFUSED(show(c, node, ticket), "bad_ticket");

    peer_await_tick(keepers[0].player.client, keepers[0].player.client->mirror->tick + 12 * 60);
    ASSERT_REFUSED(show(c, node, late), "bad_ticket");
    ASSERT_REFUSED(ASK(peer_connect(c->nodes[node], TCP), "{'type': 'login'}"), "forbidden");
}

Test(cluster_trust, a_result_is_taken_only_from_the_node_that_was_given_the_match)
{
    cluster *c = cluster_start();
    guest who = cluster_enter(c, "{'type': 'join', 'rules': 'solo'}");
    int other = 1 - who.node;
    server_kill(c->hub);
    walk(who.player.client, STEPS_TO_EXIT);
    peer_await(who.player.client, "result");
    for (int node = 0; node < NODES; node++) server_stop(c->nodes[node], SIGTERM);
    cr_assert_eq(
        rename(formatted("node%d/rooms.db", who.node), formatted("node%d/rooms.db", other)), 0);

    cluster_start_hub(c);
    cluster_start_node(c, other);
    await_log(c->nodes[other], "was not given to that node");
    ASSERT_MATCHES(SQL(c->hub, "SELECT id FROM matches"), "[]");
}

Test(cluster_trust, a_deleted_account_is_gone_even_from_a_node_that_was_away)
{
    cluster *c = cluster_start();
    guest who = cluster_enter(c, "{'type': 'join', 'rules': 'solo'}");
    walk(who.player.client, 1);
    server_kill(c->nodes[who.node]);
    ASSERT_MATCHES(ASK(who.lobby, "{'type': 'delete_account'}"), "{'type': 'reply'}");
    server_kill(c->hub);

    cluster_start_hub(c);
    cluster_start_node(c, who.node);
    WAIT_UNTIL(server_figure(c->nodes[who.node], "rooms") == 0);
    ASSERT_REFUSED(ask_to_resume(&who.player, c->nodes[who.node]), "bad_secret");
}

#define HUB(...) SERVE, "--role", "hub", __VA_ARGS__

Test(cluster_trust, nats_needs_credentials_off_loopback_and_a_role_needs_nats)
{
    const char *port = strchr(reserve_address(), ':') + 1;
    ASSERT_FAILS(RUN(HUB("--nats", formatted("nats://0.0.0.0:%s", port))), 1, "needs credentials");
    ASSERT_FAILS(RUN(HUB("--nats", formatted("tls://127.0.0.1:%s", port))), 1,
                 "needs --nats-authority");
    ASSERT_FAILS(RUN(HUB("--nats", formatted("127.0.0.1:%s", port), "--nats-token-file", "absent")),
                 1, "cannot read absent");
    cr_assert_eq(RUN(SERVE, "--role", "node")->status, 2);
    cr_assert_eq(RUN(SERVE, "--nats", formatted("127.0.0.1:%s", port))->status, 2);
}

static void make_certificate(const char *name)
{
    ASSERT_SUCCEEDS(RUN(OPENSSL_PROGRAM, "req", "-x509", "-newkey", "ec", "-pkeyopt",
                        "ec_paramgen_curve:P-256", "-nodes", "-subj", "/CN=localhost", "-addext",
                        "subjectAltName=DNS:localhost,IP:127.0.0.1", "-keyout",
                        formatted("%s.key", name), "-out", formatted("%s.pem", name)));
}

Test(cluster_trust, nats_is_reached_with_a_password_over_tls_and_not_otherwise)
{
    make_certificate("nats");
    make_certificate("stranger");
    write_file("right", "sesame\r\n");
    write_file("wrong", "barley\n");
    const char *address = reserve_address();
    nats_start(address, WORDS("--user", "riposte", "--pass", "sesame", "--tls", "--tlscert",
                              "nats.pem", "--tlskey", "nats.key"));

    const char *const tries[][3] = {{"right", "nats.pem", "connected to NATS"},
                                    {"wrong", "nats.pem", "Authentication"},
                                    {"right", "stranger.pem", "SSL"}};
    for (size_t i = 0; i < RP_COUNT(tries); i++) {
        server *hub = server_launch((launch){WORDS(
            HUB("--nats", formatted("tls://localhost%s", strchr(address, ':')), "--nats-user",
                "riposte", "--nats-password-file", tries[i][0], "--nats-authority", tries[i][1]))});
        await_log(hub, tries[i][2]);
        server_stop(hub, SIGTERM);
        cr_assert_null(strstr(hub->process->err, "sesame"));
    }
}
