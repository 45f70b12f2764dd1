/* A seat's fast lane: asking for one, and its socket. Nothing that goes wrong here is a failure,
 * since play goes on over the stream. */
#include "clients/c/client.h"

#include "base/clock.h"
#include "clients/c/lane.h"

#include <errno.h>
#include <sodium.h>
#include <unistd.h>

enum { DATAGRAMS_PER_POLL_MAX = 256 };

struct rp_datagrams {
    int socket;
    rp_client_lane lane;
    rp_detour *detour;
    rp_packet received; /* the update that is being read borrows from this */
};

void rp_client_use_udp(rp_client *client, bool is_used)
{
    client->avoids_udp = !is_used;
}

void rp_datagrams_close(rp_client *client)
{
    rp_datagrams *udp = client->seat.udp;
    if (!udp) return;
    close(udp->socket);
    rp_detour_free(udp->detour);
    sodium_memzero(&udp->lane, sizeof udp->lane);
    free(udp);
    client->seat.udp = NULL;
}

void rp_datagrams_ask(rp_client *client)
{
    rp_link *link = rp_seat_link(client);
    if (client->avoids_udp || link->websocket || client->seat.mirror->schema.input.count == 0)
        return;
    rp_map request = rp_request_begin(client, RP_REQUEST_LANE);
    client->lane_request = rp_request_send(client, link, &request);
}

static bool read_key(const rp_object *reply, const char *name, rp_key *key)
{
    rp_bytes bytes = rp_object_bytes(rp_object_get(reply, name));
    if (bytes.size == sizeof key->bytes) memcpy(key->bytes, bytes.data, bytes.size);
    return bytes.size == sizeof key->bytes;
}

/* To the address and port that the stream has reached. Returns -1 on failure. */
static int socket_beside(const rp_link *link)
{
    struct sockaddr_storage server = {0};
    socklen_t size = sizeof server;
    if (getpeername(link->socket, (struct sockaddr *)&server, &size) != 0) return -1;
    int descriptor = rp_socket_open(server.ss_family, SOCK_DGRAM);
    if (descriptor < 0 || connect(descriptor, (struct sockaddr *)&server, size) == 0)
        return descriptor;
    close(descriptor);
    return -1;
}

void rp_datagrams_on_reply(rp_client *client, const rp_object *reply)
{
    rp_lane_keys keys = {(uint32_t)rp_object_int_or(rp_object_get(reply, "lane"), 0)};
    if (client->seat.stage != RP_SEATED || client->seat.udp ||
        !read_key(reply, "client_key", &keys.to_server) ||
        !read_key(reply, "server_key", &keys.to_client))
        return;
    int descriptor = socket_beside(rp_seat_link(client));
    if (descriptor >= 0) {
        rp_datagrams *udp = client->seat.udp = rp_alloc(sizeof *udp);
        udp->socket = descriptor;
        udp->lane.channel = rp_channel_of_client(&keys);
        client->lanes_opened++;
        rp_datagrams_impair(client);
    }
    sodium_memzero(&keys, sizeof keys);
}

void rp_datagrams_impair(rp_client *client)
{
    if (client->seat.udp) rp_detour_set(&client->seat.udp->detour, client->impairment);
}

rp_socket rp_datagrams_socket(const rp_client *client)
{
    const rp_datagrams *udp = client->seat.udp;
    return (rp_socket){udp ? udp->socket : -1, false, udp ? client->lanes_opened : 0};
}

int64_t rp_datagrams_due_ns(const rp_client *client)
{
    const rp_datagrams *udp = client->seat.udp;
    if (!udp) return INT64_MAX;
    int64_t due_ns = rp_client_lane_due_ms(&udp->lane, rp_clock_ms()) * RP_NS_PER_MS;
    return RP_MIN(due_ns, rp_detour_due_ns(udp->detour));
}

/* Sending */

static void send_packet(rp_datagrams *udp, const rp_packet *packet)
{
    rp_bytes bytes = {packet->bytes, packet->size};
    if (udp->detour)
        rp_delay_line_send(&udp->detour->up, bytes, rp_clock_ns());
    else
        send(udp->socket, bytes.data, bytes.size, 0);
}

static void tend(rp_client *client, int64_t now_ms)
{
    rp_datagrams *udp = client->seat.udp;
    rp_packet packet;
    if (rp_client_lane_tend(&udp->lane, rp_mirror_receipt(client->seat.mirror), now_ms, &packet))
        send_packet(udp, &packet);
    for (rp_bytes due; udp->detour && rp_delay_line_receive(&udp->detour->up, rp_clock_ns(), &due);)
        send(udp->socket, due.data, due.size, 0);
}

bool rp_datagrams_need_repeats(const rp_client *client, int64_t now_ms)
{
    return client->seat.udp && rp_client_lane_needs_repeats(&client->seat.udp->lane, now_ms);
}

bool rp_datagrams_carry(rp_client *client, rp_bytes inputs, int64_t now_ms)
{
    rp_datagrams *udp = client->seat.udp;
    if (!udp) return false;
    rp_packet packet;
    bool is_carried = rp_client_lane_carry(&udp->lane, rp_mirror_receipt(client->seat.mirror),
                                           inputs, now_ms, &packet);
    if (is_carried) send_packet(udp, &packet);
    tend(client, now_ms);
    return is_carried;
}

/* Receiving */

void rp_datagrams_note_streamed_update(rp_client *client)
{
    if (client->seat.udp) rp_client_lane_note_streamed_update(&client->seat.udp->lane);
}

/* A refusal of something sent earlier is reported here, and reads as an empty packet. */
static bool read_socket(rp_datagrams *udp)
{
    ssize_t size = recv(udp->socket, udp->received.bytes, sizeof udp->received.bytes, 0);
    udp->received.size = (size_t)RP_MAX(size, 0);
    return size >= 0 || errno == ECONNREFUSED;
}

static bool receive(rp_datagrams *udp)
{
    if (!udp->detour) return read_socket(udp);
    rp_delay_line *down = &udp->detour->down;
    rp_packet *packet = &udp->received;
    for (int i = 0; i < DATAGRAMS_PER_POLL_MAX && read_socket(udp); i++)
        rp_delay_line_send(down, (rp_bytes){packet->bytes, packet->size}, rp_clock_ns());
    rp_bytes due;
    if (!rp_delay_line_receive(down, rp_clock_ns(), &due)) return false;
    packet->size = due.size;
    if (due.size > 0) memcpy(packet->bytes, due.data, due.size);
    return true;
}

static const rp_notice *take_packet(rp_client *client, int64_t now_ms)
{
    rp_datagrams *udp = client->seat.udp;
    rp_datagram datagram;
    rp_packet answer;
    bool is_update = rp_client_lane_receive(&udp->lane, &udp->received, now_ms, &datagram, &answer);
    if (answer.size > 0) send_packet(udp, &answer);
    if (!is_update) return NULL;
    client->counters[RP_COUNTER_PAYLOAD_BYTES] += datagram.message.size;
    /* The link's last message has been dealt with, so its decoder is free. */
    const rp_object *message = rp_decode(&rp_seat_link(client)->decoder, datagram.message,
                                         datagram.message.size, &(rp_refusal){0});
    return rp_seat_on_posted_update(client, datagram.receipt.epoch, message);
}

const rp_notice *rp_datagrams_poll(rp_client *client)
{
    if (!client->seat.udp) return NULL;
    int64_t now_ms = rp_clock_ms();
    for (int i = 0; i < DATAGRAMS_PER_POLL_MAX && receive(client->seat.udp); i++) {
        const rp_notice *notice = take_packet(client, now_ms);
        if (notice) return notice;
    }
    tend(client, now_ms);
    return NULL;
}
