/* What a player does to their character between matches. Both refuse before they change anything.
 */
#pragma once

#include "proto/refusal.h"
#include "server/progress/characters.h"

enum { RP_PURCHASE_COUNT_MAX = 10000 };

typedef struct {
    const rp_offer *offer;
    int64_t count;
    /* One more than the account's last. With the last one's number it is a repeat, and does
     * nothing.
     */
    int64_t number;
} rp_purchase;

bool rp_shop_buy(rp_database *database, const rp_character *character, const rp_purchase *purchase,
                 rp_gain *gain, rp_refusal *refusal);

/* Takes off whatever else is in its slot. */
bool rp_shop_equip(rp_database *database, int64_t account, const rp_character *character,
                   const rp_goods *goods, bool is_equipped, rp_refusal *refusal);

/* Whether the character has so many to lose, or room for so many more. */
bool rp_shop_allows_change(const rp_character *character, const rp_entry *goods, int64_t change,
                           rp_refusal *refusal);
