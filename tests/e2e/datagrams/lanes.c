/* The fast lane and what came with it, on real sockets. */
#include "tests/e2e/support/library.h"
#include "tests/e2e/support/peer.h"

#include <netinet/in.h>
#include <unistd.h>

E2E_SUITE(lanes);

static rp_channel ask_for_lane(peer *player)
{
    json_t *reply = ASK(player, "{'type': 'lane'}");
    rp_lane_keys keys = {(uint32_t)int_at(reply, "lane")};
    memcpy(&keys.to_server, value_binary(json_object_get(reply, "client_key")).data, RP_KEY_BYTES);
    memcpy(&keys.to_client, value_binary(json_object_get(reply, "server_key")).data, RP_KEY_BYTES);
    return rp_channel_of_client(&keys);
}

static int udp_socket(const server *host)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons(host->address.port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int descriptor = rp_socket_open(AF_INET, SOCK_DGRAM);
    cr_assert_eq(connect(descriptor, (struct sockaddr *)&address, sizeof address), 0);
    return descriptor;
}

static rp_packet post(int from, rp_channel *channel, rp_datagram datagram)
{
    rp_packet packet;
    rp_channel_seal(channel, &datagram, &packet);
    send(from, packet.bytes, packet.size, 0);
    return packet;
}

static bool has_come(int at, rp_channel *channel, rp_datagram_kind kind, rp_datagram *datagram)
{
    static rp_packet packet;
    ssize_t size = recv(at, packet.bytes, sizeof packet.bytes, 0);
    packet.size = (size_t)RP_MAX(size, 0);
    return rp_channel_open(channel, &packet, datagram) && datagram->kind == kind;
}

/* Returns the first datagram that it sent. */
static rp_packet prove(int from, rp_channel *channel)
{
    rp_datagram got;
    rp_packet first = post(from, channel, (rp_datagram){RP_DATAGRAM_PLAY});
    WAIT_UNTIL(has_come(from, channel, RP_DATAGRAM_CHALLENGE, &got) ||
               !post(from, channel, (rp_datagram){RP_DATAGRAM_PLAY}).size);
    post(from, channel, (rp_datagram){RP_DATAGRAM_PROOF, .token = {got.token[0], got.token[1]}});
    WAIT_UNTIL(has_come(from, channel, RP_DATAGRAM_UPDATE, &got));
    return first;
}

Test(lanes, follow_a_proved_address_and_answer_nothing_replayed_forged_or_strange)
{
    server *host = server_start();
    peer *player = peer_player(host, TCP, "scuffle");
    rp_channel replaced = ask_for_lane(player), channel = ask_for_lane(player);
    int home = udp_socket(host), new_home = udp_socket(host), stranger = udp_socket(host);
    rp_packet genuine = prove(home, &channel);

    rp_channel forger = {channel.id, replaced.sending, .last_sent = 1000000};
    send(stranger, genuine.bytes, genuine.size, 0);
    post(stranger, &forger, (rp_datagram){RP_DATAGRAM_PLAY});
    post(stranger, &replaced, (rp_datagram){RP_DATAGRAM_PLAY});
    send(stranger, repeated("x", 2000), 2000, 0);
    send(stranger, "", 0, 0);

    prove(new_home, &channel);
    cr_assert_eq(recv(stranger, genuine.bytes, sizeof genuine.bytes, 0), -1);
    close(home);
    close(new_home);
    close(stranger);
}

/* Knocks, and answers each challenge wrongly. Returns whether there was one. */
static bool fails_a_challenge(int from, rp_channel *channel)
{
    post(from, channel, (rp_datagram){RP_DATAGRAM_PLAY});
    if (recv(from, &(char){0}, 1, MSG_PEEK) < 0) return false;
    rp_datagram got;
    REQUIRE(has_come(from, channel, RP_DATAGRAM_CHALLENGE, &got), "it was sent something else");
    post(from, channel, (rp_datagram){RP_DATAGRAM_PROOF, .token = {got.token[0], ~got.token[1]}});
    return true;
}

Test(lanes, send_a_new_address_nothing_but_challenges_until_it_is_proved)
{
    server *host = server_start();
    rp_channel channel = ask_for_lane(peer_player(host, TCP, "scuffle"));
    int home = udp_socket(host), new_home = udp_socket(host);
    prove(home, &channel);
    /* They come at most ten a second, and updates thirty. */
    for (int i = 0; i < 4; i++) WAIT_UNTIL(fails_a_challenge(new_home, &channel));
    prove(new_home, &channel);
    close(home);
    close(new_home);
}

Test(lanes, are_refused_on_websocket_and_without_udp_where_the_library_plays_on)
{
    server *host = SERVER_START("--pack", SMALL_PACK, "--no-udp");
    ASSERT_CONTAINS(text_at(ASK(peer_player(host, WS, "pair"), "{'type': 'lane'}"), "message"),
                    "native stream");
    ASSERT_REFUSED(ASK(peer_player(host, TCP, "pair"), "{'type': 'lane'}"), "forbidden");
    rp_client *client = ready_client(host->at);
    rp_client_join(client, "quick");
    await(client, RP_NOTICE_RESULT);
    cr_assert_eq(rp_client_counter(client, RP_COUNTER_UDP_UPDATES), 0);
}

Test(lanes, bots_keep_in_step_on_a_bad_link_and_a_short_buffer_is_warned_of)
{
    server *host = SERVER_START("--pack", SMALL_PACK, "--udp-buffer", "2");
    json_t *summary = value_parse(ASSERT_SUCCEEDS(
        BOTS_RUN(host, "--rules", "scuffle", "--bots", "8", "--seconds", "3", "--transport", "udp",
                 "--latency", "50", "--jitter", "30", "--loss", "25", "--json")));
    ASSERT_MATCHES(summary, "{'joined': 8, 'errors': 0, 'desyncs': 0, 'actions_lost': 0}");
    cr_assert_gt(int_at(summary, "udp_updates"), 0);
    ASSERT_CONTAINS(read_file(host->process->err_path), "buffer holds only");
}

static server *server_with(const char *keys)
{
    write_file("game/pack.yaml", read_file(SMALL_PACK "/pack.yaml"));
    write_file("game/more.yaml",
               formatted("rules: {more: {mode: arena, sides: free_for_all, map: pit, body: walker, "
                         "%s}}",
                         keys));
    return SERVER_START("--pack", "game");
}

Test(lanes, the_library_takes_the_seat_that_the_ranked_queue_offers)
{
    server *host = server_with("min_players: 2, ranked_players: 2, time_limit: 600");
    rp_client *clients[] = {ready_client(host->at), ready_client(formatted("ws://%s", host->at))};
    for (int i = 0; i < 2; i++)
        rp_client_request(clients[i], "queue", (rp_pair[]){{"rules", .text = "more"}, {0}});
    for (int i = 0; i < 2; i++)
        cr_assert(
            rp_value_bool(rp_value_get(await(clients[i], RP_NOTICE_SEATED)->value, "ranked")));
    while (rp_mirror_tick(rp_client_mirror(clients[0])) < 5) await(clients[0], RP_NOTICE_UPDATE);
}

static const char *next_seats(rp_client *client)
{
    const rp_value *players = rp_value_get(await(client, RP_NOTICE_ROSTER)->value, "players");
    const char *text = "";
    for (size_t i = 0; i < rp_value_count(players); i++)
        text = formatted("%s%d", text,
                         (int)rp_value_int(rp_value_get(rp_value_at(players, i), "seat")));
    return text;
}

Test(lanes, the_library_makes_a_big_rooms_roster_whole_from_its_changes)
{
    server *host = server_with("max_players: 64, view_distance: 30");
    peer *first = peer_player(host, TCP, "more");
    rp_client *client = ready_client(host->at);
    rp_client_join(client, "more");
    cr_assert_str_eq(next_seats(client), "01");
    peer_player(host, WS, "more");
    cr_assert_str_eq(next_seats(client), "012");
    ASK(first, "{'type': 'leave'}");
    cr_assert_str_eq(next_seats(client), "12");
    peer_player(host, WS, "more");
    cr_assert_str_eq(next_seats(client), "012");
}
