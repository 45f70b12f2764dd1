#include "server/progress/shop.h"

#include <inttypes.h>

bool rp_shop_allows_change(const rp_character *character, const rp_entry *goods, int64_t change,
                           rp_refusal *refusal)
{
    int32_t count = character->possessions[goods->index].count;
    int32_t most = ((const rp_goods *)goods)->most;
    if (count + change < 0)
        return RP_REFUSE(refusal, RP_CANNOT_AFFORD,
                         "that takes %" PRId64 " '%s', and the character has %d", -change,
                         goods->id, count);
    return change < 0 || count + change <= most ||
           RP_REFUSE(refusal, RP_TOO_LARGE, "a character can have at most %d '%s', and this has %d",
                     most, goods->id, count);
}

static bool allows_purchase(const rp_character *character, const rp_purchase *purchase,
                            rp_refusal *refusal)
{
    const rp_offer *offer = purchase->offer;
    if (!rp_character_may_use(character, offer)) return rp_refuse_as_locked(refusal, &offer->entry);
    RP_EACH (const rp_amount, amount, &offer->price)
        if (!rp_shop_allows_change(character, amount->of, -amount->count * purchase->count,
                                   refusal))
            return false;
    RP_EACH (const rp_amount, amount, &offer->goods)
        if (!rp_shop_allows_change(character, amount->of, amount->count * purchase->count, refusal))
            return false;
    return true;
}

bool rp_shop_buy(rp_database *database, const rp_character *character, const rp_purchase *purchase,
                 rp_gain *gain, rp_refusal *refusal)
{
    const rp_offer *offer = purchase->offer;
    sqlite3_stmt *latest = RP_SQL(
        database, "SELECT number, offer = ? AND count = ? FROM purchases WHERE account_id = ?",
        RP_SQL_TEXT(offer->entry.id), RP_SQL_INT(purchase->count), RP_SQL_INT(gain->account));
    int64_t made = latest ? sqlite3_column_int64(latest, 0) : 0;
    if (latest && purchase->number == made && sqlite3_column_int(latest, 1)) return true;
    if (purchase->number != made + 1)
        return RP_REFUSE(refusal, RP_STALE_CHOICE,
                         "your next 'purchase' is number %" PRId64 "; ask for your character again",
                         made + 1);
    if (!allows_purchase(character, purchase, refusal)) return false;

    RP_EACH (const rp_amount, amount, &offer->price)
        rp_possession_change(database, amount->of->id, -amount->count * purchase->count, gain);
    RP_EACH (const rp_amount, amount, &offer->goods)
        rp_possession_change(database, amount->of->id, amount->count * purchase->count, gain);
    RP_SQL(database,
           "REPLACE INTO purchases (account_id, number, offer, count) VALUES (?, ?, ?, ?)",
           RP_SQL_INT(gain->account), RP_SQL_INT(purchase->number), RP_SQL_TEXT(offer->entry.id),
           RP_SQL_INT(purchase->count));
    return true;
}

bool rp_shop_equip(rp_database *database, int64_t account, const rp_character *character,
                   const rp_goods *goods, bool is_equipped, rp_refusal *refusal)
{
    if (goods->kind != RP_GOODS_EQUIPMENT)
        return RP_REFUSE(refusal, RP_BAD_FIELD, "'%s' is not equipment", goods->entry.id);
    if (is_equipped && character->possessions[goods->entry.index].count == 0)
        return RP_REFUSE(refusal, RP_NOT_FOUND, "the character has no '%s'", goods->entry.id);
    if (is_equipped && !rp_character_may_use(character, goods))
        return rp_refuse_as_locked(refusal, &goods->entry);

    for (size_t i = 0; is_equipped && i < character->goods->entries.count; i++) {
        const rp_goods *other = rp_character_goods(character, i);
        if (other != goods && strcmp(other->slot, goods->slot) == 0)
            rp_possession_equip(database, account, other, false);
    }
    rp_possession_equip(database, account, goods, is_equipped);
    return true;
}
