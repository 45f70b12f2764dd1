/* The battle's state as each seat may see it. Of another side, SP and items are hidden, and so are
 * its skills until they have been used. */
#pragma once

#include "server/game/common/mode.h"

void rp_battle_view(const rp_match *match, int seat, rp_view *view);
void rp_battle_own(const rp_match *match, int seat, rp_own *own);
