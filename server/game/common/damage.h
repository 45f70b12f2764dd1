/* The damage rule of every mode. */
#pragma once

#include "server/game/common/content.h"

enum { RP_DAMAGE_TYPES_MAX = 32, RP_IMMUNE = 100 };

typedef struct {
    rp_entry entry;
} rp_damage_type;

/* By damage type. Below 0 is a weakness; RP_IMMUNE is the most. */
typedef struct {
    int32_t percent[RP_DAMAGE_TYPES_MAX];
} rp_resistances;

int32_t rp_damage_dealt(int32_t amount, const rp_damage_type *type, int32_t penetration,
                        const rp_resistances *resistances);
