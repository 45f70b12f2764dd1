#include "server/game/common/damage.h"

int32_t rp_damage_dealt(int32_t amount, const rp_damage_type *type, int32_t penetration,
                        const rp_resistances *resistances)
{
    int32_t resistance = resistances->percent[type->entry.index];
    if (resistance > 0 && resistance < RP_IMMUNE) resistance = RP_MAX(resistance - penetration, 0);
    return (int32_t)(((int64_t)amount * (100 - resistance) + 50) / 100);
}
