#include "clients/bot/quest.h"

static int64_t number(const rp_value *map, const char *key)
{
    return rp_value_int(rp_value_get(map, key));
}

static bool has_next(const rp_value *rules)
{
    return rp_value_type_of(rp_value_get(rules, "next")) == RP_VALUE_INT;
}

const rp_value *rp_quest_beginning(const rp_value *all_rules)
{
    for (size_t i = 0; i < rp_value_count(all_rules); i++) {
        const rp_value *rules = rp_value_at(all_rules, i);
        bool is_first = has_next(rules) || rp_value_bool(rp_value_get(rules, "in_order"));
        for (size_t other = 0; is_first && other < rp_value_count(all_rules); other++)
            is_first = !has_next(rp_value_at(all_rules, other)) ||
                       (size_t)number(rp_value_at(all_rules, other), "next") != i;
        if (is_first) return rules;
    }
    return NULL;
}

void rp_quest_note_seat(rp_quest *quest, const rp_value *seat)
{
    rp_value_copy(rp_value_get(seat, "rules"), quest->rules, sizeof quest->rules);
    quest->room = 0;
}

void rp_quest_note_result(rp_quest *quest, const rp_value *result)
{
    const rp_value *players = rp_value_get(result, "players");
    const rp_value *next = rp_value_get(result, "next");
    quest->room = number(result, "room");
    quest->has_won = false;
    for (size_t i = 0; i < rp_value_count(players); i++)
        if (number(rp_value_at(players, i), "account") == quest->account)
            quest->has_won =
                rp_value_is_text(rp_value_get(rp_value_at(players, i), "outcome"), "win");
    quest->is_complete = quest->has_won && !next;
    if (quest->has_won && next) rp_value_copy(next, quest->rules, sizeof quest->rules);
}

void rp_quest_go_on(rp_quest *quest, rp_client *client, const char *first_rules)
{
    const rp_pair reunion[] = {{quest->has_won ? "after" : "rematch", .number = quest->room}, {0}};
    if (quest->room)
        rp_client_join_with(client, reunion);
    else
        rp_client_join(client, quest->rules[0] ? quest->rules : first_rules);
}

/* Shopping */

typedef struct {
    char text[80];
} word;

static word word_at(const rp_value *map, const char *key)
{
    word found;
    rp_value_copy(rp_value_get(map, key), found.text, sizeof found.text);
    return found;
}

typedef struct {
    const rp_value *goods, *character;
} shopper;

/* NULL if it has none. */
static const rp_value *possession(const shopper *me, const rp_value *goods)
{
    const rp_value *all = rp_value_get(me->character, "goods");
    for (size_t i = 0; i < rp_value_count(all); i++)
        if (rp_value_is_text(rp_value_get(rp_value_at(all, i), "goods"), word_at(goods, "id").text))
            return rp_value_at(all, i);
    return NULL;
}

static const rp_value *goods_of(const shopper *me, const rp_value *amount)
{
    return rp_value_at(me->goods, (size_t)number(amount, "goods"));
}

static bool has_all(const shopper *me, const rp_value *amounts)
{
    for (size_t i = 0; i < rp_value_count(amounts); i++) {
        const rp_value *amount = rp_value_at(amounts, i);
        if (number(possession(me, goods_of(me, amount)), "count") < number(amount, "count"))
            return false;
    }
    return true;
}

static bool has_unlocked(const shopper *me, const rp_value *entry)
{
    const rp_value *requirement = rp_value_get(entry, "requires");
    return number(me->character, "level") >= number(requirement, "level") &&
           has_all(me, rp_value_get(requirement, "goods"));
}

static bool is_of_kind(const rp_value *goods, const char *kind)
{
    return rp_value_is_text(rp_value_get(goods, "kind"), kind);
}

static int64_t merit_of(const rp_value *equipment)
{
    const rp_value *bonus = rp_value_get(equipment, "bonus");
    return number(bonus, "health") + number(bonus, "damage") + number(bonus, "defence");
}

static bool is_an_upgrade(const shopper *me, const rp_value *goods)
{
    if (!is_of_kind(goods, "equipment") || !has_unlocked(me, goods)) return false;
    for (size_t i = 0; i < rp_value_count(me->goods); i++) {
        const rp_value *rival = rp_value_at(me->goods, i);
        if (rp_value_bool(rp_value_get(possession(me, rival), "equipped")) &&
            rp_value_is_text(rp_value_get(rival, "slot"), word_at(goods, "slot").text))
            return merit_of(goods) > merit_of(rival);
    }
    return true;
}

/* Only what lasts, and that it does not have yet. */
static bool is_worth_buying(const shopper *me, const rp_value *offer)
{
    const rp_value *given = rp_value_get(offer, "gives");
    const rp_value *goods = goods_of(me, rp_value_at(given, 0));
    return rp_value_count(given) == 1 && !possession(me, goods) &&
           (is_of_kind(goods, "unlock") || is_an_upgrade(me, goods)) && has_unlocked(me, offer) &&
           has_all(me, rp_value_get(offer, "costs"));
}

int64_t rp_quest_outfit(rp_client *client, const rp_value *pack, const rp_value *character)
{
    const shopper me = {rp_value_get(pack, "goods"), character};
    for (size_t i = 0; i < rp_value_count(me.goods); i++) {
        const rp_value *goods = rp_value_at(me.goods, i);
        word id = word_at(goods, "id");
        if (possession(&me, goods) && is_an_upgrade(&me, goods))
            return rp_client_request(client, "equip", (rp_pair[]){{"goods", .text = id.text}, {0}});
    }
    const rp_value *shop = rp_value_get(pack, "shop");
    for (size_t i = 0; i < rp_value_count(shop); i++) {
        word id = word_at(rp_value_at(shop, i), "id");
        const rp_pair order[] = {{"offer", .text = id.text},
                                 {"purchase", .number = number(character, "purchases") + 1},
                                 {0}};
        if (is_worth_buying(&me, rp_value_at(shop, i)))
            return rp_client_request(client, "buy", order);
    }
    return 0;
}
