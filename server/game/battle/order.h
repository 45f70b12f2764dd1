/* Who acts when. There are no rounds: the lowest counter acts, and then grows. */
#pragma once

#include "server/game/battle/state.h"

/* Those of the pack's statuses that change how long their bearer waits. */
rp_status_set rp_order_pace_statuses(const rp_battle *battle);

/* Draws the order that breaks ties, and sets the counters. */
void rp_order_begin(rp_battle *battle);

/* Makes the actor wait for an action of this rank. */
void rp_order_advance(rp_battle *battle, rp_fighter *actor, int32_t rank);

/* A revived fighter waits as it did at the start, counted from the actor's turn. */
void rp_order_rejoin(rp_battle *battle, rp_fighter *fighter);
/* The same between turns, for one who does not stand yet. */
void rp_order_admit(rp_battle *battle, rp_fighter *fighter);

/* Fills battle->order, supposing that every action is of the normal rank. Someone must stand. */
void rp_order_forecast(rp_battle *battle);
