/* Messages that are larger than NATS carries. */
#include "base/memory.h"
#include "tests/e2e/cluster/cluster.h"
#include "tests/e2e/support/database.h"

E2E_SUITE(cluster_sizes);

enum { PLAYERS = 24, GOODS = 512, GOODS_PER_EFFECT = 64, NATS_PAYLOAD_BYTES = 1 << 20 };

/* In `hoard`, each player wins one of every kind of goods. */
static void write_hoard(void)
{
    rp_buffer text = {0};
    rp_buffer_printf(&text, "goods:\n");
    for (int i = 0; i < GOODS; i++) rp_buffer_printf(&text, "  g%063d: {kind: currency}\n", i);
    rp_buffer_printf(&text,
                     "rules:\n  hoard:\n    mode: arena\n    sides: free_for_all\n    map: plain\n"
                     "    body: walker\n    bodies_block: false\n"
                     "    max_players: %d\n    min_players: %d\n"
                     "    triggers:\n      - when: start\n        do:",
                     PLAYERS, PLAYERS);
    for (int i = 0; i < GOODS; i++)
        rp_buffer_printf(&text, "%s\n              g%063d: 1",
                         i % GOODS_PER_EFFECT ? "" : "\n          - give:", i);
    write_game();
    write_file("game/hoard.yaml", (const char *)text.data);
    rp_buffer_free(&text);
}

Test(cluster_sizes, do_not_keep_the_result_of_a_rich_match_from_the_hub)
{
    write_hoard();
    cluster *c = cluster_start_with(1, "game");
    guest players[PLAYERS];
    for (int i = 0; i < PLAYERS; i++)
        players[i] = cluster_enter(c, "{'type': 'join', 'rules': 'hoard'}");
    peer *first = players[0].player.client;
    WAIT_UNTIL(peer_poll(first) &&
               json_array_size(SQL(c->hub, "SELECT id FROM live_rooms WHERE stage = 'playing'")));
    ASSERT_SUCCEEDS(ADMIN(c->hub, "close", dump_at(players[0].player.seat, "room")));

    const char *rooms = formatted("node%d/rooms.db", players[0].node);
    WAIT_UNTIL(database_number(rooms, "SELECT count(*) FROM rooms "
                                      "WHERE state = 'over' AND NOT is_pending"));
    cr_assert_gt(database_number(rooms, "SELECT length(result) FROM rooms"), NATS_PAYLOAD_BYTES);
    cr_assert_eq(
        database_number("hub/riposte.db", "SELECT count(*) FROM possessions WHERE count = 1"),
        PLAYERS * GOODS);
}

Test(cluster_sizes, of_reports_orders_answers_and_results_fit_whatever_nats_allows)
{
    write_game();
    write_file("nats.conf", "max_payload: 64\n");
    cluster *c = keep(rp_alloc(sizeof *c), free);
    *c = (cluster){{reserve_address()},
                   .nats_count = 1,
                   .pack = "game",
                   .hub_address = reserve_address(),
                   .node_addresses = {reserve_address()}};
    nats_start(c->nats_addresses[0], WORDS("--config", "nats.conf"));
    cluster_start_hub(c);
    cluster_start_node(c, 0);
    WAIT_UNTIL(json_array_size(SQL(c->hub, "SELECT id FROM runs")) == 1);

    guest who = cluster_enter(c, "{'type': 'join', 'rules': 'solo'}");
    ASSERT_MATCHES(SQL(c->hub, "SELECT node, rules FROM live_rooms"),
                   "[{'node': 'node0', 'rules': 'solo'}]");
    walk(who.player.client, STEPS_TO_EXIT);
    WAIT_UNTIL(database_number("hub/riposte.db", "SELECT count(*) FROM matches") == 1);
}
