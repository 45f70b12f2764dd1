#include "clients/bot/brain.h"

#include "base/list.h"

#include <string.h>

static const rp_brain *const brains[] = {&rp_arena_brain, &rp_battle_brain, &rp_puzzle_brain};

const rp_brain *rp_brain_for(const char *mode)
{
    for (size_t i = 0; i < RP_COUNT(brains); i++)
        if (strcmp(brains[i]->mode, mode) == 0) return brains[i];
    return NULL;
}

const rp_brain *rp_brain_for_rules(const rp_value *rules)
{
    char mode[80];
    rp_value_copy(rp_value_get(rules, "mode"), mode, sizeof mode);
    return rp_brain_for(mode);
}
