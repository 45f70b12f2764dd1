#include "tests/e2e/characters/mine.h"

E2E_SUITE(shop);

static json_t *buy(peer *client, const char *offer, int purchase)
{
    return ASK(client, "{'type': 'buy', 'offer': '%s', 'purchase': %d}", offer, purchase);
}

static json_t *equip(peer *client, const char *goods)
{
    return ASK(client, "{'type': 'equip', 'goods': '%s'}", goods);
}

Test(shop, a_purchase_that_is_repeated_even_after_a_crash_is_paid_for_once)
{
    server *host = mine_serve();
    peer *ann = peer_guest(host, TCP);
    ASSERT_MATCHES(buy(ann, "candle", 1), "{'purchases': 1}");
    ASSERT_MATCHES(buy(ann, "candle", 1), "{'purchases': 1}");
    server_kill(host);

    ann = log_in_as(mine_restart(), ann);
    ASSERT_MATCHES(buy(ann, "candle", 1), "{'purchases': 1}");
    ASSERT_REFUSED(buy(ann, "helm", 1), "stale_choice");
    ASSERT_REFUSED(buy(ann, "candle", 3), "stale_choice");
    cr_assert_eq(count_of(ann, "gold"), 8);
    cr_assert_eq(count_of(ann, "candle"), 1);
}

Test(shop, a_purchase_that_is_refused_changes_nothing)
{
    peer *ann = peer_guest(mine_serve(), WS);
#define CANDLES "{'type': 'buy', 'offer': 'candle', 'purchase': 1, 'count': %d}"
    ASSERT_REFUSED(ASK(ann, CANDLES, 6), "cannot_afford");
    ASSERT_REFUSED(ASK(ann, CANDLES, 10000), "cannot_afford");
    ASSERT_REFUSED(ASK(ann, CANDLES, 10001), "bad_field");
    ASSERT_REFUSED(ASK(ann, CANDLES, 0), "bad_field");
    ASSERT_REFUSED(buy(ann, "pass", 1), "locked");
    ASSERT_REFUSED(buy(ann, "moon", 1), "not_found");
    ASSERT_MATCHES(ASK(ann, CANDLES, 5), "{'goods': [{'goods': 'cap'}, {'count': 5}]}");
}

Test(shop, two_connections_that_buy_at_once_get_one_purchase_and_both_hear_of_it)
{
    server *host = mine_serve();
    peer *ann = peer_guest(host, TCP);
    peer *phone = log_in_as(host, ann);
    SEND(ann, "{'type': 'buy', 'offer': 'helm', 'purchase': 1}");
    SEND(phone, "{'type': 'buy', 'offer': 'helm', 'purchase': 1}");
    ASSERT_MATCHES(peer_await(phone, "progress"),
                   "{'goods': [{'goods': 'gold', 'change': -8}, {'goods': 'helm', 'count': 1}]}");
    cr_assert_eq(count_of(phone, "gold"), 2);
    cr_assert_eq(count_of(ann, "gold"), 2);
}

Test(shop, equipment_replaces_what_is_in_its_slot_if_it_is_owned_and_unlocked)
{
    peer *ann = peer_guest(mine_serve(), TCP);
    ASSERT_REFUSED(equip(ann, "helm"), "not_found");
    ASSERT_REFUSED(equip(ann, "gold"), "bad_field");
    buy(ann, "helm", 1);
    buy(ann, "crown", 2);
    ASSERT_REFUSED(equip(ann, "crown"), "locked");
    ASSERT_MATCHES(equip(ann, "helm"), "{'bonus': {'health': 50}}");
    ASSERT_MATCHES(ASK(ann, "{'type': 'equip', 'goods': 'helm', 'equipped': false}"),
                   "{'bonus': {'health': 0}}");
}
