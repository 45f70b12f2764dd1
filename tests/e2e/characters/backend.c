/* The console's commands for a game's own backend. */
#include "tests/e2e/characters/mine.h"

E2E_SUITE(game_backend);

Test(game_backend, a_cursor_gives_each_match_once_in_the_order_in_which_they_ended)
{
    server *host = mine_serve();
    ASSERT_MATCHES(ADMIN_JSON(host, "results"), "[]");
    peer *ann = peer_guest(host, TCP);
    player slow = mine_enter(ann, "dig");
    player quick = mine_enter(peer_guest(host, TCP), "prize");
    mine_finish(&quick);
    json_t *first = ADMIN_JSON(host, "results");
    ASSERT_MATCHES(first, "[{'match': %lld, 'rules': 'prize'}]", int_at(quick.seat, "room"));

    mine_finish(&slow);
    mine_play(ann, "dig");
    server_kill(host);
    host = mine_restart();
    json_t *second = ADMIN_JSON(host, "results", dump_at(json_array_get(first, 0), "cursor"), "1");
    ASSERT_MATCHES(second,
                   "[{'match': %lld, 'mode': 'puzzle', 'ending': 'solved', 'players': [{'account': "
                   "%lld, 'outcome': 'win', 'goods': [{'goods': 'gold', 'change': 3}, "
                   "{'goods': 'xp', 'change': 6}]}]}]",
                   int_at(slow.seat, "room"), account_of(ann));
    json_t *third = ADMIN_JSON(host, "results", dump_at(json_array_get(second, 0), "cursor"));
    ASSERT_MATCHES(third, "[{'rules': 'dig'}]");
    ASSERT_MATCHES(ADMIN_JSON(host, "results", dump_at(json_array_get(third, 0), "cursor")), "[]");
    ASSERT_MATCHES(ADMIN_JSON(host, "results", "0", "1000"), "[{}, {}, {}]");
    ASSERT_FAILS(ADMIN(host, "results", "0", "1001"), 2, "LIMIT is a whole number from 1 to 1000");
}

Test(game_backend, a_gift_is_given_once_for_its_key_and_the_player_hears_of_it)
{
    server *host = mine_serve();
    peer *ann = peer_guest(host, WS);
    const char *id = formatted("%lld", account_of(ann));
    ASSERT_MATCHES(ADMIN_JSON(host, "give", id, "gold", "500", "order-1"),
                   "{'outcome': 'given', 'has': 510}");
    ASSERT_MATCHES(peer_await(ann, "progress"), "{'goods': [{'goods': 'gold', 'change': 500}]}");

    server_kill(host);
    host = mine_restart();
    ASSERT_MATCHES(ADMIN_JSON(host, "give", id, "gold", "500", "order-1"),
                   "{'outcome': 'given already', 'has': 510}");
    ASSERT_FAILS(ADMIN(host, "give", id, "gold", "5", "order-1"), 2, "used for another gift");
    ASSERT_FAILS(ADMIN(host, "give", id, "gold", "-511", "refund"), 1, "the character has 510");
    ASSERT_FAILS(ADMIN(host, "give", id, "cap", "1", "refund"), 1, "at most 1 'cap'");
    ASSERT_FAILS(ADMIN(host, "give", id, "moon", "1", "refund"), 1, "no goods 'moon'");
    ASSERT_FAILS(ADMIN(host, "give", id, "gold", "1", repeated("k", 129)), 2, "at most 128 bytes");
    ASSERT_MATCHES(ADMIN_JSON(host, "give", id, "gold", "-510", "refund"), "{'has': 0}");
    ASSERT_MATCHES(ADMIN_JSON(host, "give", id, "gold", "1", repeated("k", 128)), "{'has': 1}");
}
