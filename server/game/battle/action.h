/* Carrying out what a fighter has chosen: resolve, prepare, act and apply. */
#pragma once

#include "server/game/battle/state.h"

/* The status that keeps the fighter from using this skill, or with NULL from doing anything at all;
 * RP_NO_ENTRY if there is none. */
int32_t rp_inhibition_of(const rp_battle *battle, const rp_fighter *fighter, const rp_skill *skill);

/* An inhibited action has the normal rank. */
int32_t rp_action_rank(const rp_battle *battle, const rp_fighter *actor, const rp_action *action);

/* Returns whether the actor's side has fled. */
bool rp_action_perform(rp_battle *battle, rp_fighter *actor, const rp_action *action);

/* Does to the turn order what the action would, if all of it landed and nothing were reflected. */
void rp_action_suppose(rp_battle *battle, rp_fighter *actor, const rp_action *action);
