/* Which connection each fast lane belongs to. */
#include "server/net/connection.h"

#include "base/log.h"
#include "base/prefetch.h"

#include <sodium.h>

enum { PLACES_MIN = 16 };

struct rp_listed_lane {
    rp_lane lane;
    rp_connection *connection;
    void *session;
};

/* Ids are ours to draw, so each is drawn again until its low bits name a free place. Lanes that are
 * apart in one table are also apart in one of twice the size. */
static rp_listed_lane **place_of(const rp_lane_table *table, uint32_t id)
{
    return &table->places[id & (table->size - 1)];
}

static void grow(rp_lane_table *table)
{
    rp_lane_table grown = {.size = RP_MAX(2 * table->size, (size_t)PLACES_MIN)};
    grown.places = rp_alloc(grown.size * sizeof(void *));
    for (size_t i = 0; i < table->size; i++)
        if (table->places[i])
            *place_of(&grown, table->places[i]->lane.channel.id) = table->places[i];
    free(table->places);
    *table = grown;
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
    if (2 * net->stats.lanes >= net->lanes.size) grow(&net->lanes);
    do randombytes_buf(keys, sizeof *keys);
    while (keys->id == 0 || *place_of(&net->lanes, keys->id));

    rp_connection_close_lane(connection);
    rp_listed_lane *listed = connection->lane = rp_alloc(sizeof *listed);
    listed->lane.channel = rp_channel_of_server(keys);
    listed->connection = connection;
    listed->session = connection->session;
    *place_of(&net->lanes, keys->id) = listed;
    net->stats.lanes++;
    check_buffer(net);
    return true;
}

void rp_connection_close_lane(rp_connection *connection)
{
    rp_net *net = connection->net;
    rp_listed_lane *listed = connection->lane;
    if (!listed) return;
    *place_of(&net->lanes, listed->lane.channel.id) = NULL;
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

/* The only lane that the packet can be of, or NULL. Opening it tells whether it is. */
static rp_listed_lane *addressee_of(const rp_net *net, const rp_packet *packet)
{
    return net->lanes.size ? *place_of(&net->lanes, rp_packet_lane(packet)) : NULL;
}

/* Returns the message in it, if any. */
static rp_bytes open_letter(rp_net *net, rp_listed_lane *listed, rp_udp_letter *letter)
{
    rp_bytes message;
    rp_packet answer;
    if (!listed || listed->connection->is_closing ||
        !rp_lane_receive(&listed->lane, &letter->packet, &letter->route, (int64_t)uv_now(net->loop),
                         &message, &answer)) {
        net->stats.datagrams_refused++;
        return (rp_bytes){0};
    }
    net->stats.bytes_in += letter->packet.size;
    net->stats.bytes_out += answer.size;
    if (answer.size > 0) *rp_udp_add(net->udp, &letter->route) = answer;
    return message;
}

/* A lane leads to a session, and that to a seat. Each pass fetches the next link for the whole
 * batch, so that no packet has to wait for one after the other. */
void rp_lanes_receive(void *context, rp_udp_letter *letters, size_t count)
{
    rp_net *net = context;
    const rp_net_handler *handler = net->handler;
    rp_listed_lane *lanes[RP_UDP_BATCH];
    for (size_t i = 0; i < count; i++)
        if ((lanes[i] = addressee_of(net, &letters[i].packet))) RP_PREFETCH(lanes[i]);
    for (size_t i = 0; i < count; i++) {
        if (!lanes[i]) continue;
        rp_prefetch(lanes[i]->connection, offsetof(rp_connection, session));
        handler->expect(lanes[i]->session, RP_EXPECT_LATER);
    }
    for (size_t i = 0; i < count; i++) {
        if (lanes[i]) handler->expect(lanes[i]->session, RP_EXPECT_NEXT);
        rp_bytes message = open_letter(net, lanes[i], &letters[i]);
        if (is_input(message)) handler->received(lanes[i]->session, message);
    }
}

void rp_connection_collect(rp_connection *connection)
{
    rp_net *net = connection->net;
    if (connection->lane && net->udp) rp_udp_collect(net->udp, net->stats.lanes);
    /* An update will follow. */
    if (connection->lane)
        RP_PREFETCH(connection->lane);
    else
        rp_prefetch(connection, offsetof(rp_connection, prev));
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
