#include "tests/e2e/support/peer.h"

#include <sodium.h>

E2E_SUITE(lobby);

static json_t *log_in_again(const server *host, transport over, const peer *guest)
{
    return ASK(peer_connect(host, over), "{'type': 'login', 'token': %s}",
               dump_at(guest->login, "token"));
}

static json_t *create(peer *client, const char *rules)
{
    return ASK(client, "{'type': 'create', 'rules': '%s'}", rules);
}

static json_t *join(peer *client, const json_t *room)
{
    return ASK(client, "{'type': 'join', 'room': %lld}", int_at(room, "room"));
}

Test(lobby, greets_with_its_versions)
{
    server *host = server_start();
    for (transport over = TCP; over < TRANSPORTS; over++)
        ASSERT_MATCHES(peer_connect(host, over)->hello, "{'protocol': 1, 'version': '%s'}",
                       RP_VERSION);
}

Test(lobby, gives_each_guest_an_account_and_a_token_of_its_own)
{
    server *host = server_start();
    json_t *first = peer_guest(host, TCP)->login;
    json_t *second = peer_guest(host, WS)->login;
    cr_assert_str_neq(text_at(first, "token"), text_at(second, "token"));
    ASSERT_MATCHES(SQL(host, "SELECT id, name FROM accounts ORDER BY id"),
                   "[{'id': %lld, 'name': '%s'}, {'id': %lld, 'name': '%s'}]",
                   int_at(first, "account"), text_at(first, "name"), int_at(second, "account"),
                   text_at(second, "name"));
}

Test(lobby, knows_a_guest_by_its_token_even_after_a_restart_or_a_crash)
{
    server *host = server_start();
    peer *guest = peer_guest(host, TCP);
    ASSERT_MATCHES(log_in_again(host, WS, guest), "%s", value_dump(guest->login));
    peer_hang_up(guest);

    server_stop(host, SIGTERM);
    host = server_start();
    ASSERT_MATCHES(log_in_again(host, TCP, guest), "%s", value_dump(guest->login));

    guest = peer_guest(host, TCP);
    server_kill(host);
    ASSERT_MATCHES(log_in_again(server_start(), TCP, guest), "%s", value_dump(guest->login));
}

Test(lobby, refuses_an_unknown_token_and_allows_another_try)
{
    peer *client = peer_connect(server_start(), TCP);
    ASSERT_REFUSED(ASK(client, "{'type': 'login', 'token': 'made-up'}"), "bad_token");
    ASSERT_REFUSED(ASK(client, "{'type': 'login', 'token': ''}"), "bad_token");
    ASSERT_MATCHES(ASK(client, "{'type': 'login'}"), "{'type': 'reply', 'account': 1}");
}

Test(lobby, outlives_clients_that_hang_up_in_the_middle_of_a_login)
{
    server *host = server_start();
    for (int i = 0; i < 10; i++) {
        peer *client = peer_connect(host, TCP);
        SEND(client, "{'type': 'login', 'id': 1}");
        peer_hang_up(client);
    }
    ASSERT_SERVED(peer_guest(host, TCP));
}

Test(lobby, lets_players_create_list_join_and_leave)
{
    server *host = SERVER_START("--pack", SMALL_PACK, "--grace", "0");
    peer *first = peer_guest(host, TCP);
    peer *second = peer_guest(host, WS);
    ASSERT_MATCHES(ASK(second, "{'type': 'list'}"), "{'rooms': [], 'more': false}");

    json_t *room = peer_sit(first, create(first, "pair"));
    ASSERT_MATCHES(room, "{'mode': 'arena', 'rules': 'pair', 'seat': 0}");
    ASSERT_MATCHES(ASK(second, "{'type': 'list'}"),
                   "{'rooms': [{'room': %lld, 'players': 1, 'max_players': 2}]}",
                   int_at(room, "room"));

    ASSERT_MATCHES(peer_sit(second, join(second, room)), "{'seat': 1, 'players': 2}");
    ASSERT_MATCHES(peer_await(second, "roster"), "{'players': [{'name': '%s'}, {'name': '%s'}]}",
                   text_at(first->login, "name"), text_at(second->login, "name"));

    ASSERT_MATCHES(ASK(first, "{'type': 'leave'}"), "{'type': 'reply'}");
    ASSERT_MATCHES(peer_await(second, "roster"), "{'players': [{'seat': 1}]}");
    peer_hang_up(second);
    WAIT_UNTIL(server_figure(host, "rooms") == 0);
    ASSERT_REFUSED(join(first, room), "not_found");
}

Test(lobby, lists_rooms_by_rules_by_mode_and_after_a_room)
{
    server *host = server_start();
    peer_player(host, TCP, "pair");
    peer *client = peer_player(host, TCP, "scuffle");
    json_t *all = json_object_get(ASK(client, "{'type': 'list', 'mode': 'arena'}"), "rooms");
    ASSERT_MATCHES(all, "[{'rules': 'pair'}, {'rules': 'scuffle'}]");
    ASSERT_MATCHES(ASK(client, "{'type': 'list', 'rules': 'pair'}"),
                   "{'rooms': [{'rules': 'pair'}]}");
    ASSERT_MATCHES(ASK(client, "{'type': 'list', 'mode': 'chess'}"), "{'rooms': []}");
    ASSERT_MATCHES(
        ASK(client, "{'type': 'list', 'after': %lld}", int_at(json_array_get(all, 0), "room")),
        "{'rooms': [{'rules': 'scuffle'}]}");
}

Test(lobby, refuses_rules_and_rooms_that_do_not_exist)
{
    peer *client = peer_guest(server_start(), TCP);
    ASSERT_REFUSED(create(client, "chess"), "not_found");
    ASSERT_REFUSED(ASK(client, "{'type': 'join', 'rules': ''}"), "not_found");
    ASSERT_REFUSED(ASK(client, "{'type': 'join', 'room': 7}"), "not_found");
}

Test(lobby, counts_a_ticket_against_a_full_room_and_opens_another_for_the_next)
{
    server *host = server_start();
    peer *seated = peer_guest(host, TCP);
    peer *invited = peer_guest(host, TCP);
    peer *late = peer_guest(host, TCP);
    json_t *room = peer_sit(seated, create(seated, "pair"));
    json_t *invitation = join(invited, room);
    ASSERT_REFUSED(join(late, room), "room_full");
    ASSERT_MATCHES(peer_sit(invited, invitation), "{'players': 2}");
    ASSERT_REFUSED(join(late, room), "room_full");
    cr_assert_neq(int_at(ASK(late, "{'type': 'join', 'rules': 'pair'}"), "room"),
                  int_at(room, "room"));

    ASK(invited, "{'type': 'leave'}");
    ASSERT_MATCHES(peer_sit(late, join(late, room)), "{'seat': 1}");
}

Test(lobby, gives_an_account_one_seat_in_a_room)
{
    server *host = server_start();
    peer *player = peer_guest(host, TCP);
    json_t *room = peer_sit(player, create(player, "pair"));
    peer *twin = peer_connect(host, WS);
    ASK(twin, "{'type': 'login', 'token': %s}", dump_at(player->login, "token"));
    ASSERT_REFUSED(join(twin, room), "already_seated");
}

Test(lobby, honours_a_ticket_once)
{
    server *host = server_start();
    peer_player(host, TCP, "pair");
    peer *client = peer_guest(host, TCP);
    json_t *invitation = ASK(client, "{'type': 'join', 'rules': 'pair'}");
    ASSERT_MATCHES(peer_sit(client, invitation), "{'type': 'reply'}");
    ASSERT_REFUSED(peer_sit(peer_connect(host, WS), invitation), "bad_ticket");
    ASK(client, "{'type': 'leave'}");
    ASSERT_REFUSED(peer_sit(client, invitation), "bad_ticket");

    join(client, invitation);
    ASSERT_REFUSED(peer_sit(client, invitation), "bad_ticket");
}

Test(lobby, refuses_a_ticket_that_is_altered_or_belongs_to_another)
{
    server *host = server_start();
    peer *owner = peer_guest(host, TCP);
    peer *other = peer_guest(host, TCP);
    json_t *invitation = create(owner, "pair");
    ASSERT_REFUSED(peer_sit(other, invitation), "bad_ticket");

    const char *hex = text_at(json_object_get(invitation, "ticket"), "$binary");
    const char *altered = formatted("%.8s%c%s", hex, hex[8] == '0' ? '1' : '0', hex + 9);
    for (const char *const *ticket = WORDS(altered, hex + 2, "00", ""); *ticket; ticket++)
        ASSERT_REFUSED(ASK(owner, "{'type': 'seat', 'ticket': {'$binary': '%s'}}", *ticket),
                       "bad_ticket");
    ASSERT_MATCHES(peer_sit(owner, invitation), "{'type': 'reply'}");
}

Test(lobby, serves_the_public_part_of_the_pack_by_its_hash)
{
    server *host = server_start();
    for (transport over = TCP; over < TRANSPORTS; over++) {
        peer *client = peer_guest(host, over);
        json_t *reply = ASK(client, "{'type': 'pack', 'hash': %s}", dump_at(client->hello, "pack"));
        rp_bytes bytes = value_binary(json_object_get(reply, "pack"));
        uint8_t hash[crypto_hash_sha256_BYTES];
        crypto_hash_sha256(hash, bytes.data, bytes.size);
        cr_assert(rp_bytes_equal((rp_bytes){hash, sizeof hash},
                                 value_binary(json_object_get(client->hello, "pack"))));

        rp_decoder decoder;
        rp_decoder_init(&decoder, bytes.size);
        const rp_object *decoded = rp_decode(&decoder, bytes, bytes.size, &(rp_refusal){0});
        REQUIRE(decoded, "the pack is not MessagePack");
        json_t *pack = value_from_msgpack(decoded);
        rp_decoder_free(&decoder);
        ASSERT_MATCHES(pack, "{'weapons': [{'id': 'stick', 'meta': {'model': 'twig'}}]}");
        cr_assert_null(strstr(value_dump(pack), "\"spawns\""));

        ASSERT_REFUSED(
            ASK(client, "{'type': 'pack', 'hash': {'$binary': '%s'}}", repeated("00", sizeof hash)),
            "not_found");
    }
}
