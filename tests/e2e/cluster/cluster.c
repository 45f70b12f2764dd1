#include "tests/e2e/cluster/cluster.h"

#include "base/memory.h"

static const char *nats_program(void)
{
    const char *path = ASSERT_SUCCEEDS(RUN("/bin/sh", UNPACK_SCRIPT, "nats-server"));
    return formatted("%.*s", (int)strcspn(path, "\n"), path);
}

process *nats_start(const char *address, const char *const *words)
{
    process *nats = process_start((launch){
        WORDS(nats_program(), "--addr", "127.0.0.1", "--port", strchr(address, ':') + 1), words});
    WAIT_UNTIL(process_has_ended(nats) || strstr(read_file(nats->err_path), "Server is ready"));
    REQUIRE(nats->pid, "NATS did not start:\n%s", read_file(nats->err_path));
    return nats;
}

void cluster_start_nats(cluster *c, int member)
{
    const char *routes = "";
    for (int i = 0; i < c->nats_count; i++)
        routes = formatted("%s%snats://%s", routes, i ? "," : "", c->route_addresses[i]);
    c->nats[member] =
        nats_start(c->nats_addresses[member],
                   WORDS("--cluster_name", "tests", "--cluster",
                         formatted("nats://%s", c->route_addresses[member]), "--routes", routes));
}

static server *start_part(const cluster *c, const char *const *words)
{
    const char **more = keep(rp_alloc((2 * NATS_MEMBERS_MAX + 3) * sizeof *more), free);
    size_t count = 0;
    for (int i = 0; i < c->nats_count; i++) {
        more[count++] = "--nats";
        more[count++] = formatted("nats://%s", c->nats_addresses[i]);
    }
    if (c->pack) {
        more[count++] = "--pack";
        more[count] = c->pack;
    }
    return server_launch((launch){words, more});
}

void cluster_start_hub(cluster *c)
{
    c->hub =
        start_part(c, WORDS(SERVE, "--role", "hub", "--listen", c->hub_address, "--data", "hub"));
}

void cluster_start_node(cluster *c, int node)
{
    const char *name = formatted("node%d", node);
    c->nodes[node] =
        start_part(c, WORDS(SERVE, "--role", "node", "--listen", c->node_addresses[node], "--data",
                            name, "--node-name", name, "--grace", "600"));
}

void await_log(const server *host, const char *words)
{
    WAIT_UNTIL(strstr(read_file(host->process->err_path), words));
}

cluster *cluster_start_with(int nats_count, const char *pack)
{
    cluster *c = keep(rp_alloc(sizeof *c), free);
    *c = (cluster){.nats_count = nats_count, .pack = pack, .hub_address = reserve_address()};
    for (int i = 0; i < nats_count; i++) {
        c->nats_addresses[i] = reserve_address();
        c->route_addresses[i] = reserve_address();
    }
    for (int i = 0; i < nats_count; i++) cluster_start_nats(c, i);
    cluster_start_hub(c);
    for (int i = 0; i < NODES; i++) {
        c->node_addresses[i] = reserve_address();
        cluster_start_node(c, i);
    }
    WAIT_UNTIL(json_array_size(SQL(c->hub, "SELECT id FROM runs")) == NODES);
    return c;
}

cluster *cluster_start(void)
{
    write_game();
    return cluster_start_with(1, "game");
}

void cluster_follow(const cluster *c, guest *who, const json_t *ticket)
{
    who->node = 0;
    while (who->node < NODES - 1 &&
           strcmp(c->node_addresses[who->node], text_at(ticket, "address")) != 0)
        who->node++;
    ASSERT_MATCHES(ticket, "{'address': '%s', 'key': '%s'}", c->node_addresses[who->node],
                   c->nodes[who->node]->key);
    peer *client = peer_connect(c->nodes[who->node], TCP);
    client->login = who->lobby->login;
    who->player = (player){client, peer_sit(client, ticket)};
    ASSERT_MATCHES(who->player.seat, "{'type': 'reply'}");
    peer_await(client, "update");
}

guest cluster_enter(const cluster *c, const char *request)
{
    guest who = {peer_guest(c->hub, TCP)};
    cluster_follow(c, &who, peer_ask(who.lobby, value_of(request)));
    return who;
}
