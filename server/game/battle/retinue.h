/* A party as a character leads it: stronger, without the skills that are locked, and with the items
 * that the character carries. It is a party like any other, so no rule needs to know. */
#pragma once

#include "server/game/battle/state.h"

typedef struct rp_retinue rp_retinue;

/* Replaces the side's party, if its player has brought a character. Release it with free(). */
void rp_retinue_muster(const rp_battle *battle, rp_battle_side *side);

/* One of the skills that it has come without, or NULL after the last. */
const rp_skill *rp_fighter_locked_skill(const rp_battle *battle, const rp_fighter *fighter,
                                        size_t index);

/* Of the item in a slot of its party: the party's own, and then the character's. */
int32_t rp_side_stock(const rp_battle *battle, int32_t side, size_t slot);
void rp_side_use_up(rp_battle *battle, int32_t side, size_t slot);
