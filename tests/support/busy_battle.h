/* The busy pack has the rule sets `battle`, which is practice, and `battle_duel`. */
#pragma once

#include "tests/support/busy.h"

/* Any action on any target, so more often than not an illegal one. */
rp_choice any_battle_action(const rp_match *match, rp_random *whims);

/* Acts, undoes and lets deadlines pass. */
busy_player play_battle;
