/* The console of a hub, which sees and steers every node; and a node's own. */
#include "tests/e2e/cluster/cluster.h"
#include "tests/e2e/console/staff.h"

E2E_SUITE(console_cluster);

#define OPEN_PAIR "{'type': 'create', 'rules': 'pair'}"

Test(console_cluster, the_hub_sees_and_steers_every_node)
{
    cluster *c = cluster_start();
    guest a = cluster_enter(c, OPEN_PAIR);
    guest b = cluster_enter(c, OPEN_PAIR);
    cr_assert_neq(a.node, b.node);
    ASSERT_MATCHES(ADMIN_JSON(c->hub, "status"), "{'players': 2, 'rooms': 2, 'nodes': 2}");
    ASSERT_MATCHES(ADMIN_JSON(c->hub, "nodes"),
                   "[{'node': 'hub', 'rooms': 0}, {'node': 'node0', 'state': 'up', 'rooms': 1}, "
                   "{'node': 'node1', 'rooms': 1}]");
    ASSERT_MATCHES(ADMIN_JSON(c->hub, "players"),
                   "[{'doing': 'playing', 'node': 'node%d'}, {'node': 'node%d'}]", a.node, b.node);
    ASSERT_CONTAINS(ASSERT_SUCCEEDS(ADMIN(c->hub, "room", room_id_of(&b.player))), "Guest 2");
    ASSERT_CONTAINS(ASSERT_SUCCEEDS(ADMIN(c->hub, "tail", room_id_of(&b.player))), "spawn");
    ASSERT_SUCCEEDS(ADMIN(c->hub, "announce", "hello"));
    peer_await(a.lobby, "announcement");
    peer_await(b.player.client, "announcement");

    const server *node = c->nodes[a.node];
    ASSERT_MATCHES(ADMIN_JSON(node, "rooms"), "[{'room': %s}]", room_id_of(&a.player));
    ASSERT_MATCHES(SQL(node, "SELECT name FROM live_players"), "[{'name': 'Guest 1'}]");
    ASSERT_FAILS(ADMIN(node, "ban", "1"), 1, "at its hub");

    const char *name = formatted("node%d", a.node);
    ASSERT_FAILS(ADMIN(c->hub, "drain"), 2, "needs a NODE");
    ASSERT_MATCHES(ADMIN_JSON(c->hub, "drain", name), "{'state': 'draining', 'rooms': 1}");
    ASSERT_SUCCEEDS(ADMIN(c->hub, "close", room_id_of(&a.player)));
    ASSERT_MATCHES(ADMIN_JSON(node, "status"), "{'state': 'draining', 'rooms': 0}");
    cr_assert_eq(cluster_enter(c, OPEN_PAIR).node, b.node);

    write_file("game/more.yaml", "rules: {trio: {mode: puzzle, max_players: 1}}\n");
    ASSERT_MATCHES(ADMIN_JSON(c->hub, "reload"),
                   "{'outcome': 'reloaded', 'rooms_on_older_packs': 2}");
    cr_assert_eq(sql_number(c->hub, "SELECT count(DISTINCT pack_hash) FROM live_nodes"), 1);
}

Test(console_cluster, a_ban_and_a_mute_reach_a_node_that_was_away_and_one_that_is_new)
{
    cluster *c = cluster_start();
    guest banned = cluster_enter(c, "{'type': 'join', 'rules': 'duo'}");
    guest muted = cluster_enter(c, "{'type': 'join', 'rules': 'duo'}");
    int node = banned.node;
    cr_assert_eq(muted.node, node);
    guest other = cluster_enter(c, "{'type': 'join', 'rules': 'solo'}");
    cr_assert_neq(other.node, node);
    server_kill(c->nodes[node]);

    ASSERT_MATCHES(ADMIN_JSON(c->hub, "ban", id_of(banned.lobby)), "{'nodes_yet_to_hear': 1}");
    ASSERT_SUCCEEDS(ADMIN(c->hub, "mute", id_of(muted.lobby)));
    ASSERT_SUCCEEDS(ADMIN(c->hub, "mute", id_of(other.lobby)));
    ASSERT_REFUSED(say(other.player.client, "hello"), "muted");
    ASSERT_MATCHES(SQL(c->hub, "SELECT node FROM live_nodes WHERE state = 'away'"),
                   "[{'node': 'node%d'}]", node);

    const char *is_told = "SELECT min(last_notice) = (SELECT max(id) FROM notices) FROM nodes";
    cluster_start_node(c, node);
    WAIT_UNTIL(sql_number(c->hub, is_told));
    ASSERT_MATCHES(ask_to_resume(&banned.player, c->nodes[node]), "{'type': 'error'}");
    cr_assert_eq(sql_number(c->hub, formatted("SELECT count(*) FROM live_players "
                                              "WHERE account_id = %s",
                                              id_of(banned.lobby))),
                 0);

    ASSERT_SUCCEEDS(ADMIN(c->hub, "drain", formatted("node%d", other.node)));
    server_stop(c->nodes[node], SIGTERM);
    cr_assert_eq(rename(formatted("node%d", node), "retired"), 0);
    cluster_start_node(c, node);
    WAIT_UNTIL(sql_number(c->hub,
                          "SELECT count(*) = 3 AND max(last_notice) = "
                          "(SELECT max(id) FROM notices) AND (SELECT last_notice FROM nodes "
                          "WHERE id = 3) = max(last_notice) FROM nodes"));
    ASSERT_SUCCEEDS(ADMIN(c->nodes[node], "status"));
    json_t *ticket;
    WAIT_UNTIL(json_object_get(ticket = peer_ask(muted.lobby, value_of(OPEN_PAIR)), "ticket"));
    cluster_follow(c, &muted, ticket);
    cr_assert_eq(muted.node, node);
    ASSERT_REFUSED(say(muted.player.client, "hello"), "muted");
}

Test(console_cluster, a_backup_of_the_hub_and_its_nodes_restores_the_cluster)
{
    cluster *c = cluster_start();
    guest walker = cluster_enter(c, "{'type': 'join', 'rules': 'solo'}");
    walk(walker.player.client, 2);
    json_t *copies = ADMIN_JSON(c->hub, "backup");
    cr_assert_eq(json_array_size(copies), NODES + 1);
    server_kill(c->hub);
    for (int node = 0; node < NODES; node++) server_kill(c->nodes[node]);

    size_t i;
    json_t *copy;
    json_array_foreach (copies, i, copy) {
        const char *name = text_at(copy, "node");
        cr_assert(rename(text_at(copy, "folder"), "moving") == 0 &&
                  rename(name, formatted("lost-%s", name)) == 0 && rename("moving", name) == 0);
    }
    cluster_start_hub(c);
    cluster_start_node(c, walker.node);
    resume(&walker.player, c->nodes[walker.node]);
    walk(walker.player.client, 2);
    WAIT_UNTIL(sql_number(c->hub, "SELECT count(*) FROM matches WHERE ending = 'solved'") == 1);
    ASSERT_DONE(by_token_of(c->hub, walker.lobby)->login);
}
