/* The battle's side of triggers: what it tells them, and what they do to it. */
#pragma once

#include "server/game/battle/fighters.h"
#include "server/game/common/script.h"

static inline rp_actor rp_actor_of_fighter(const rp_battle *battle, const rp_fighter *fighter)
{
    /* A retinue's types are copies. */
    const rp_entry *kind =
        rp_catalog_at(battle->match.rules->catalog, "fighters", fighter->type->entry.index);
    return (rp_actor){rp_fighter_id(fighter),
                      fighter->side <= battle->match.seat_count ? fighter->side - 1 : RP_NO_SEAT,
                      kind};
}

void rp_battle_enact(rp_match *match, const rp_effect *effect, const rp_reach *reach);
void rp_battle_react(rp_match *match);
