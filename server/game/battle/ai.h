/* How fighters choose when no player does. */
#pragma once

#include "server/game/battle/state.h"

/* Draws by weight among the tactics that apply; with none, it attacks. */
rp_action rp_ai_choose(rp_battle *battle, const rp_fighter *actor);

/* The basic attack, on an opponent drawn at random if it takes a target. */
rp_action rp_ai_attack(rp_battle *battle, const rp_fighter *actor);
