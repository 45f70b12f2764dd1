/* Which connection each fast lane belongs to. */
#include "server/net/connection.h"

#include "base/log.h"

#include <assert.h>
#include <sodium.h>

struct rp_listed_lane {
    rp_lane lane;
    rp_connection *connection;
    UT_hash_handle hh;
};

/* Ids are random and ours, so each serves as its own hash. */
static rp_listed_lane *find(const rp_net *net, uint32_t id)
{
    rp_listed_lane *listed;
    HASH_FIND_BYHASHVALUE(hh, net->lanes, &id, sizeof id, id, listed);
    return listed;
}

static void check_buffer(rp_net *net)
{
    size_t capacity = rp_udp_capacity(net->udp);
    if (net->has_warned_of_buffer || net->stats.lanes <= capacity) return;
    net->has_warned_of_buffer = true;
    RP_LOG_WARNING("the UDP socket's buffer holds only %zu datagrams, too few for this many "
                   "players, so it is read more often and may overflow; raise --udp-buffer, or the "
                   "system's net.core.rmem_max and wmem_max, which limit it",
                   capacity);
}

bool rp_connection_open_lane(rp_connection *connection, rp_lane_keys *keys, rp_refusal *refusal)
{
    rp_net *net = connection->net;
    if (connection->websocket)
        return RP_REFUSE(refusal, RP_FORBIDDEN, "a lane's keys travel only on the native stream");
    if (!net->udp) return RP_REFUSE(refusal, RP_FORBIDDEN, "this server does not use UDP");
    do randombytes_buf(keys, sizeof *keys);
    while (keys->id == 0 || find(net, keys->id));

    rp_connection_close_lane(connection);
    rp_listed_lane *listed = connection->lane = rp_alloc(sizeof *listed);
    listed->lane.channel = rp_channel_of_server(keys);
    listed->connection = connection;
    HASH_ADD_BYHASHVALUE(hh, net->lanes, lane.channel.id, sizeof keys->id, keys->id, listed);
    net->stats.lanes++;
    check_buffer(net);
    return true;
}

void rp_connection_close_lane(rp_connection *connection)
{
    rp_net *net = connection->net;
    rp_listed_lane *listed = connection->lane;
    if (!listed) return;
    assert(net->lanes && (listed == net->lanes) == !listed->hh.prev); /* as HASH_DEL takes it */
    HASH_DEL(net->lanes, listed);
    net->stats.lanes--;
    sodium_memzero(listed, sizeof *listed);
    free(listed);
    connection->lane = NULL;
}

/* The one request that is an array is an input. Any other could be lost, or overtake. */
static bool is_input(rp_bytes message)
{
    enum { FORMAT_BITS = 0xf0, SHORT_ARRAY = 0x90 };
    return message.size > 0 && (message.data[0] & FORMAT_BITS) == SHORT_ARRAY;
}

void rp_lanes_receive(void *context, rp_packet *packet, const rp_route *route)
{
    rp_net *net = context;
    rp_listed_lane *listed = find(net, rp_packet_lane(packet));
    rp_bytes message;
    rp_packet answer;
    if (!listed || listed->connection->is_closing ||
        !rp_lane_receive(&listed->lane, packet, route, (int64_t)uv_now(net->loop), &message,
                         &answer)) {
        net->stats.datagrams_refused++;
        return;
    }
    net->stats.bytes_in += packet->size;
    net->stats.bytes_out += answer.size;
    if (answer.size > 0) *rp_udp_add(net->udp, route) = answer;
    if (is_input(message)) net->handler->received(listed->connection->session, message);
}

void rp_connection_collect(rp_connection *connection)
{
    rp_net *net = connection->net;
    if (connection->lane && net->udp) rp_udp_collect(net->udp, net->stats.lanes);
}

rp_lane *rp_connection_working_lane(rp_connection *connection)
{
    rp_lane *lane = connection->lane && !connection->is_closing ? &connection->lane->lane : NULL;
    return lane && rp_lane_is_open(lane, rp_connection_now_ms(connection)) ? lane : NULL;
}

bool rp_connection_can_post(rp_connection *connection, rp_receipt *receipt)
{
    *receipt = connection->lane ? connection->lane->lane.receipt : (rp_receipt){0};
    return rp_connection_working_lane(connection) != NULL;
}

void rp_connection_post(rp_connection *connection, uint32_t epoch, rp_bytes update)
{
    rp_lane *lane = &connection->lane->lane;
    rp_packet *packet = rp_udp_add(connection->net->udp, &lane->route);
    rp_lane_post(lane, epoch, update, rp_connection_now_ms(connection), packet);
    connection->net->stats.bytes_out += packet->size;
}
