/* Asking about fighters and sides, and hurting them. */
#pragma once

#include "server/game/battle/state.h"

/* Walks the indices in a set, lowest first. */
#define RP_EACH_BIT(index, set)                                                                    \
    for (uint64_t index##_left = (set), index;                                                     \
         index##_left && (index = (uint64_t)__builtin_ctzll(index##_left), true);                  \
         index##_left &= index##_left - 1)

static inline int32_t rp_fighter_id(const rp_fighter *fighter)
{
    return RP_FIRST_FIGHTER_ID + fighter->index;
}

static inline rp_fighter_set rp_fighter_bit(const rp_fighter *fighter)
{
    return (rp_fighter_set)1 << fighter->index;
}

static inline bool rp_fighter_has(const rp_fighter *fighter, rp_status_effect effect)
{
    return fighter->now.traits.effects >> effect & 1;
}

static inline rp_condition *rp_fighter_change(const rp_battle *battle, rp_fighter *fighter)
{
    rp_past_keep(&fighter->past, battle->moves, &fighter->now, sizeof fighter->now);
    return &fighter->now;
}

static inline rp_tally *rp_tally_of(rp_battle *battle, const rp_fighter *fighter)
{
    return &battle->world.tallies[fighter->side - 1];
}

static inline int32_t rp_other_side(int32_t side)
{
    return RP_BATTLE_SIDES + 1 - side;
}

/* The AI plays the others: a rule set's enemies, and seats whose account is below 0. */
static inline bool rp_side_is_human(const rp_battle *battle, int32_t side)
{
    return battle->sides[side - 1].account > 0;
}

/* Puts both parties on the field, unhurt and without their statuses. */
void rp_fighters_line_up(rp_battle *battle);

rp_fighter_set rp_fighters_standing(const rp_battle *battle, int32_t side);
bool rp_battle_is_decided(const rp_battle *battle);

/* Those whom this skill could touch. */
rp_fighter_set rp_fighters_in_reach(const rp_battle *battle, const rp_fighter *user,
                                    const rp_skill *skill);

/* One of a set that is not empty. */
rp_fighter *rp_fighter_draw(rp_battle *battle, rp_fighter_set among);

/* The slot of an item that the side still has, or -1. */
int32_t rp_side_find_item(const rp_battle *battle, int32_t side, int32_t item_index);

void rp_fighter_hurt(rp_battle *battle, rp_fighter *fighter, int32_t amount,
                     const rp_fighter *source);
/* For one whom rp_fighter_hurt has left with no HP. `source` is NULL if a trigger did it. */
void rp_fighter_knock_out(rp_battle *battle, rp_fighter *fighter, const rp_fighter *source);
