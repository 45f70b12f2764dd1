/* The course of a battle: its start, one turn after another, and its end. */
#pragma once

#include "server/game/battle/state.h"

/* The ticks to wait for a choice: 0 if nobody is asked, or RP_NO_DEADLINE. */
int32_t rp_turn_patience(const rp_battle *battle);

/* Plays the turn of a fighter who is able to act, and begins the next. */
void rp_turn_play(rp_battle *battle, const rp_action *action);

/* Does what is due when nobody chooses: the start, a lost turn, the AI's, or an absent player's. */
void rp_battle_step(rp_match *match);

/* How many of the player's choices could be taken back now. */
int32_t rp_battle_undoable(const rp_battle *battle);
/* Takes back the player's last choice, and all that followed it. */
void rp_battle_undo(rp_battle *battle);
/* The same for the fighters and the world alone: no event, and the forecast is left stale. */
void rp_battle_rewind(rp_battle *battle);

/* Ends the battle as it stands, against that side unless it is decided already. */
void rp_battle_concede(rp_battle *battle, int32_t side);
void rp_battle_end(rp_battle *battle, rp_battle_ending ending, int32_t winner);

void rp_battle_result(const rp_match *match, rp_result *result);
