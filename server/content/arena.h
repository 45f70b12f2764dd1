/* The arena's part of the pack format. */
#pragma once

#include "server/content/format.h"

extern const rp_mode_format rp_arena_format;

extern const rp_record rp_weapon_record, rp_body_record, rp_pickup_record; /* arena_fighters.c */
extern const rp_record rp_map_record;                                      /* arena_maps.c */

enum { RP_SECONDS_MAX = 3600 };
