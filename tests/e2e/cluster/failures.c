/* Each part of a cluster, killed. */
#include "tests/e2e/cluster/cluster.h"
#include "tests/e2e/support/database.h"

E2E_SUITE(cluster_failures);

static long long count_on_nodes(const char *condition)
{
    long long count = 0;
    for (int node = 0; node < NODES; node++)
        count += database_number(formatted("node%d/rooms.db", node),
                                 formatted("SELECT count(*) FROM rooms WHERE %s", condition));
    return count;
}

static long long count_results(void)
{
    return database_number("hub/riposte.db", "SELECT count(*) FROM matches");
}

static void await_more_results(peer *arena)
{
    long long before = count_results();
    WAIT_UNTIL(peer_poll(arena) && count_results() >= before + 20 &&
               count_on_nodes("is_pending") < 5);
}

static void assert_ticking(peer *arena)
{
    peer_poll(arena);
    peer_await_tick(arena, arena->mirror->tick + 30);
}

Test(cluster_failures, of_every_part_in_turn_stall_no_match_and_lose_no_action_or_result)
{
    cluster *c = cluster_start_with(NATS_MEMBERS_MAX, NULL);
    guest fighter = cluster_enter(c, "{'type': 'create', 'rules': 'skirmish'}");
    peer *arena = fighter.player.client;
    process *bots[] = {
        BOTS_START(c->hub, "--mode", "battle", "--bots", "6", "--seconds", "1000", "--hurry",
                   "--json"),
        BOTS_START(c->hub, "--mode", "puzzle", "--bots", "6", "--seconds", "1000", "--hurry",
                   "--json"),
    };
    WAIT_UNTIL(peer_poll(arena) &&
               database_number("hub/riposte.db",
                               "SELECT count(DISTINCT account_id) FROM match_players") == 12);

    int other = 1 - fighter.node;
    WAIT_UNTIL(database_number(formatted("node%d/rooms.db", other),
                               "SELECT count(*) FROM rooms WHERE state = 'live'") > 1);
    server_kill(c->nodes[other]);
    cluster_start_node(c, other);
    await_more_results(arena);

    server_kill(c->hub);
    assert_ticking(arena);
    WAIT_UNTIL(peer_poll(arena) && count_on_nodes("is_pending") > 0);
    cluster_start_hub(c);
    await_more_results(arena);

    process_kill(c->nats[0]);
    await_more_results(arena);
    cluster_start_nats(c, 0);

    for (int i = 0; i < c->nats_count; i++) process_kill(c->nats[i]);
    WAIT_UNTIL(server_trouble(c->hub));
    ASSERT_CONTAINS(server_trouble(c->hub), "NATS cannot be reached");
    assert_ticking(arena);
    for (int i = 0; i < c->nats_count; i++) cluster_start_nats(c, i);
    await_more_results(arena);

    WAIT_UNTIL(peer_poll(arena) && server_figure(c->hub, "connections") == 12);
    for (size_t i = 0; i < RP_COUNT(bots); i++)
        ASSERT_MATCHES(value_parse(ASSERT_SUCCEEDS(process_stop(bots[i], SIGINT))),
                       "{'errors': 0, 'desyncs': 0, 'actions_lost': 0}");
    WAIT_UNTIL(count_on_nodes("is_pending") == 0 &&
               count_results() == count_on_nodes("state = 'over'"));
    ASSERT_MATCHES(SQL(c->hub, "SELECT id FROM matches WHERE ending = 'void'"), "[]");
}

Test(cluster_failures, leave_a_seat_to_be_resumed_with_no_hub_and_its_result_to_wait)
{
    cluster *c = cluster_start();
    guest who = cluster_enter(c, "{'type': 'join', 'rules': 'solo'}");
    walk(who.player.client, 2);
    server_kill(c->hub);
    process_kill(c->nats[0]);
    server_kill(c->nodes[who.node]);

    cluster_start_node(c, who.node);
    resume(&who.player, c->nodes[who.node]);
    walk(who.player.client, STEPS_TO_EXIT - 2);
    peer_await(who.player.client, "result");
    server_stop(c->nodes[who.node], SIGTERM);

    cluster_start_node(c, who.node);
    cluster_start_nats(c, 0);
    cluster_start_hub(c);
    WAIT_UNTIL(count_on_nodes("is_pending") == 0);
    ASSERT_MATCHES(SQL(c->hub, "SELECT ending FROM matches"), "[{'ending': 'solved'}]");

    /* As if the hub's answer had been lost. */
    json_t *stats = SQL(c->hub, "SELECT * FROM stats");
    server_stop(c->nodes[who.node], SIGTERM);
    database_change(formatted("node%d/rooms.db", who.node), "UPDATE rooms SET is_pending = 1");
    cluster_start_node(c, who.node);
    WAIT_UNTIL(count_on_nodes("is_pending") == 0);
    ASSERT_MATCHES(SQL(c->hub, "SELECT * FROM stats"), "%s", value_dump(stats));
}

Test(cluster_failures, of_a_node_send_new_rooms_elsewhere_at_once)
{
    cluster *c = cluster_start();
    guest stranded = cluster_enter(c, "{'type': 'join', 'rules': 'scuffle'}");
    server_kill(c->nodes[stranded.node]);
    cr_assert_neq(cluster_enter(c, "{'type': 'join', 'rules': 'scuffle'}").node, stranded.node);
    for (int i = 0; i < 3; i++)
        cr_assert_neq(cluster_enter(c, "{'type': 'create', 'rules': 'pair'}").node, stranded.node);
    ASSERT_REFUSED(
        ASK(stranded.lobby, "{'type': 'join', 'room': %s}", dump_at(stranded.player.seat, "room")),
        "unavailable");
}

Test(cluster_failures, of_a_node_that_hangs_cost_a_player_only_a_wait)
{
    cluster *c = cluster_start();
    kill(c->nodes[0]->process->pid, SIGSTOP);
    for (int i = 0; i < 3; i++)
        cr_assert_eq(cluster_enter(c, "{'type': 'create', 'rules': 'pair'}").node, 1);
    server_kill(c->nodes[0]);
}
