/* The way through a game: what follows a win, and what is still locked. */
#pragma once

#include "server/game/common/mode.h"

/* The rules that follow a win with this set-up, which is changed to theirs; or NULL at the end. */
const rp_rules *rp_campaign_next(const rp_rules *rules, rp_picks *setup);

/* If the set-up names no level, this sees to it that the character, which may be NULL, gets one
 * that it has unlocked; where the rules have an order, the furthest. */
void rp_campaign_resume(const rp_rules *rules, const rp_character *character, rp_picks *setup);

/* The rule set, map or level whose requirement keeps the character out; or NULL. */
const rp_entry *rp_campaign_lock(const rp_rules *rules, const rp_picks *setup,
                                 const rp_character *character);
