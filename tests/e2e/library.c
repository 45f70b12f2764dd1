/* The client library, through its public header. */
#include "tests/e2e/support/library.h"
#include "tests/e2e/support/peer.h"

#include <unistd.h>

E2E_SUITE(library);

Test(library, the_example_plays_a_match_with_only_the_header_and_the_shared_library)
{
    server *host = server_start();
    const char *out = ASSERT_SUCCEEDS(RUN(EXAMPLE_PROGRAM, host->at, "quick"));
    ASSERT_CONTAINS(out, "Logged in as Guest 1.");
    ASSERT_CONTAINS(out, "The match ended: time.");
    ASSERT_FAILS(RUN(EXAMPLE_PROGRAM, reserve_address(), "quick"), 1, "cannot connect");
}

Test(library, creates_lists_joins_and_leaves)
{
    server *host = server_start();
    rp_client *first = ready_client(host->at);
    rp_client *second = ready_client(formatted("ws://%s/ws", host->at));
    int64_t request = rp_client_create(first, "pair");
    const rp_notice *seated = await(first, RP_NOTICE_SEATED);
    cr_assert_eq(seated->request, request);
    int64_t room = rp_value_int(rp_value_get(seated->value, "room"));

    rp_client_list(second, "pair", 0);
    const rp_value *rooms = rp_value_get(await(second, RP_NOTICE_REPLY)->value, "rooms");
    cr_assert_eq(rp_value_int(rp_value_get(rp_value_at(rooms, 0), "room")), room);
    rp_client_join_room(second, room);
    cr_assert_eq(rp_value_count(rp_value_get(await(second, RP_NOTICE_ROSTER)->value, "players")),
                 2);

    rp_client_leave(second);
    cr_assert_str_empty(await(second, RP_NOTICE_LEFT)->code);
    rp_client_join(second, "chess");
    cr_assert_str_eq(await(second, RP_NOTICE_ERROR)->code, "not_found");
}

Test(library, learns_of_a_reload_and_fetches_the_new_pack)
{
    write_file("game/pack.yaml", read_file(SMALL_PACK "/pack.yaml"));
    server *host = SERVER_START("--pack", "game");
    rp_client *client = ready_client(host->at);
    const char *before = formatted("%s", rp_client_pack_hash(client));
    write_file("game/more.yaml", "damage_types: {sharp: {}}");
    ASSERT_SUCCEEDS(ADMIN(host, "reload"));

    await(client, RP_NOTICE_RELOADED);
    cr_assert_str_neq(rp_client_pack_hash(client), before);
    rp_client_fetch_pack(client);
    const rp_notice *pack = await(client, RP_NOTICE_PACK);
    cr_assert_not_null(memmem(pack->data, pack->size, "sharp", strlen("sharp")));
}

Test(library, a_client_that_stalls_past_the_end_of_its_match_gets_the_result_and_no_error)
{
    enum { PAST_THE_SERVERS_ALLOWANCE_SECONDS = 6 };
    server *host = server_start();
    rp_client *client = ready_client(host->at);
    rp_client_use_udp(client, false);
    rp_client_join(client, "quick");
    await(client, RP_NOTICE_UPDATE);
    WAIT_UNTIL(server_figure(host, "rooms") == 0);
    sleep(PAST_THE_SERVERS_ALLOWANCE_SECONDS);

    rp_client_input(client, (int32_t[]){0, 100}, 2);
    await(client, RP_NOTICE_RESULT);
    rp_client_list(client, "quick", 0);
    await(client, RP_NOTICE_REPLY);
}

Test(library, closes_with_the_reason_when_a_token_is_unknown)
{
    rp_client *client = new_client();
    rp_client_connect(client, server_start()->at, "made-up");
    cr_assert_str_eq(await(client, RP_NOTICE_CLOSED)->code, "bad_token");
}

Test(library, follows_a_ticket_to_the_room_address)
{
    const char *address = reserve_address();
    server *host =
        SERVER_START("--pack", SMALL_PACK, "--listen", address, "--room-address", address);
    ASSERT_MATCHES(ASK(peer_guest(host, TCP), "{'type': 'create', 'rules': 'scuffle'}"),
                   "{'address': '%s', 'key': '%s'}", address, host->key);

    for (const char *const *scheme = WORDS("", "ws://"); *scheme; scheme++) {
        rp_client *client = ready_client(formatted("%s%s", *scheme, address));
        rp_client_create(client, "quick");
        await(client, RP_NOTICE_UPDATE);
        cr_assert_geq(rp_client_socket(client, 1).fd, 0);
        await(client, RP_NOTICE_RESULT);

        rp_client_create(client, "pair");
        await(client, RP_NOTICE_SEATED);
        rp_client_fetch_pack(client);
        cr_assert_gt(await(client, RP_NOTICE_PACK)->size, 0);
        rp_client_leave(client);
        await(client, RP_NOTICE_LEFT);
        cr_assert_eq(rp_client_socket(client, 1).fd, -1);
    }
    ASSERT_SUCCEEDS(BOTS_RUN(host, "--bots", "4", "--seconds", "2"));
}

Test(library, over_websocket_follows_a_tickets_url_or_if_that_needs_tls_its_address)
{
    for (const char *const *scheme = WORDS("ws", "wss"); *scheme; scheme++) {
        const char *native = reserve_address(), *http = reserve_address();
        bool is_plain = strcmp(*scheme, "ws") == 0;
        SERVER_START("--pack", SMALL_PACK, "--data", *scheme, "--listen", native, "--http-listen",
                     http, "--room-address", is_plain ? reserve_address() : native, "--room-url",
                     formatted("%s://%s/ws?node=1", *scheme, http));
        rp_client *client = ready_client(formatted("ws://%s/", http));
        rp_client_create(client, "pair");
        await(client, RP_NOTICE_SEATED);
    }
}

Test(library, names_the_addresses_that_it_takes)
{
    rp_client *client = new_client();
    rp_client_connect(client, "http://127.0.0.1:1/", NULL);
    ASSERT_CONTAINS(await(client, RP_NOTICE_CLOSED)->message, "give HOST:PORT or ws://HOST:PORT");
    rp_client_connect(client, "ws://127.0.0.1:1/ws HTTP/1.0", NULL);
    ASSERT_CONTAINS(await(client, RP_NOTICE_CLOSED)->message, "has spaces");
}

Test(library, shows_no_ticket_at_a_room_address_that_is_dead_or_has_another_key)
{
    const char *address = reserve_address();
    rp_client *client =
        ready_client(SERVER_START("--pack", SMALL_PACK, "--room-address", address)->at);
    rp_client_join(client, "pair");
    cr_assert_str_eq(await(client, RP_NOTICE_ERROR)->code, "unreachable");

    SERVER_START("--listen", address, "--data", "other");
    rp_client_join(client, "pair");
    cr_assert_str_eq(await(client, RP_NOTICE_ERROR)->code, "key_changed");
    rp_client_ping(client);
    await(client, RP_NOTICE_REPLY);
}

Test(library, remembers_a_key_and_tells_nothing_to_a_server_with_another)
{
    const char *address = reserve_address();
    server *host = SERVER_START("--listen", address);
    cr_assert_str_eq(rp_client_server_key(ready_client(address)), host->key);
    const char *known = read_file("state/riposte/known_servers");
    cr_assert_str_eq(known, formatted("%s x25519 %s\n", address, host->key));

    server_stop(host, SIGTERM);
    host = SERVER_START("--listen", address);
    rp_client *client = ready_client(address);

    server_stop(host, SIGTERM);
    host = SERVER_START("--listen", address, "--data", "other");
    rp_client_connect(client, address, NULL);
    const rp_notice *closed = await(client, RP_NOTICE_CLOSED);
    cr_assert_str_eq(closed->code, "key_changed");
    ASSERT_CONTAINS(closed->message, "remove line 1 of");
    ASSERT_FAILS(BOTS_RUN(host, "--known-keys", "state/riposte/known_servers"), 1, "has changed");
    cr_assert_str_eq(read_file("state/riposte/known_servers"), known);
    ASSERT_MATCHES(SQL(host, "SELECT * FROM accounts"), "[]");
}

Test(library, accepts_only_the_key_that_it_was_given)
{
    server *host = server_start();
    ASSERT_FAILS(BOTS_RUN(host, "--key", repeated("ab", 32)), 1, "not the one expected");
    ASSERT_FAILS(BOTS_RUN(host, "--key", host->key, "--transport", "ws"), 1, "cannot prove");
    ASSERT_MATCHES(SQL(host, "SELECT * FROM accounts"), "[]");

    rp_client *client = new_client();
    cr_assert_not(rp_client_expect_key(client, "abc"));
    cr_assert(rp_client_expect_key(client, host->key));
    rp_client_connect(client, host->at, NULL);
    await(client, RP_NOTICE_READY);
}
