/* The battle's part of the pack format. */
#pragma once

#include "server/content/format.h"

extern const rp_mode_format rp_battle_format;

extern const rp_record rp_status_record, rp_skill_record, rp_item_record; /* battle_skills.c */
extern const rp_record rp_fighter_record, rp_party_record;                /* battle_fighters.c */
