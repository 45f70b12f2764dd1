/* The arena's part of the pack format. */
#pragma once

#include "server/content/format.h"
#include "server/game/arena/content.h"

extern const rp_mode_format rp_arena_format;

extern const rp_record rp_weapon_record, rp_body_record, rp_pickup_record; /* arena_fighters.c */
extern const rp_record rp_map_record;                                      /* arena_maps.c */

enum { RP_SECONDS_MAX = 3600 };

/* arena_rules.c: reports at `node` if the body has no room at one of them. */
void rp_spawns_check_fit(rp_loader *loader, rp_node *node, const rp_arena_map *map,
                         const rp_spawns *spawns, const rp_body_type *body);

/* arena_triggers.c. Returns whether they have no faults. */
bool rp_arena_triggers_bind(rp_loader *loader, rp_node *node, rp_arena_rules *rules);
