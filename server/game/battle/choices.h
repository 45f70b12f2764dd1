/* What a player asks for: checking it, and then doing it or saying what it would lead to. */
#pragma once

#include "server/game/battle/state.h"

bool rp_battle_awaits(const rp_battle *battle, int seat);

rp_verdict rp_battle_choose(rp_match *match, int seat, const rp_choice *choice);

/* Gives the ids of the fighters whose turns would come, the actor first. It makes no roll. */
rp_verdict rp_battle_preview(const rp_match *match, int seat, const rp_choice *choice,
                             rp_preview *preview);
