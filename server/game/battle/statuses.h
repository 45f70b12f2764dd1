/* Statuses: gaining them, losing them, and what they do at the end of their bearer's turn. */
#pragma once

#include "server/game/battle/fighters.h"

static inline const rp_status *rp_status_at(const rp_battle *battle, size_t index)
{
    return (const rp_status *)battle->statuses->entries.items[index];
}

rp_traits rp_traits_of(const rp_battle *battle, const rp_fighter_type *type,
                       rp_status_set statuses);

/* Those of the fighter's statuses that have this effect. */
rp_status_set rp_statuses_with(const rp_battle *battle, const rp_fighter *fighter,
                               rp_status_effect effect);
/* Those that it will still have after this many more turns of its own. */
rp_status_set rp_statuses_after(const rp_fighter *fighter, int32_t turns);

void rp_statuses_give(rp_battle *battle, rp_fighter *fighter, rp_status_set statuses,
                      const rp_fighter *giver);
/* Those that its type starts with. */
void rp_statuses_give_innate(rp_battle *battle, rp_fighter *fighter);
/* Passes over those that the fighter does not have. */
void rp_statuses_remove(rp_battle *battle, rp_fighter *fighter, rp_status_set statuses,
                        rp_status_end cause);
void rp_statuses_wake(rp_battle *battle, rp_fighter *fighter);

/* The end of the actor's turn, in this order. Neither touches a status given in that turn. */
void rp_statuses_act(rp_battle *battle, rp_fighter *actor);
void rp_statuses_count_down(rp_battle *battle, rp_fighter *actor);
