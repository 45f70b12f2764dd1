#include "server/game/arena/schema.h"
#include "tests/determinism/recording.h"

const recording recorded_match = {
    "arena", play_arena, 1, 1 << RP_EVENT_WAVE, {0x5eb6e0517fc361ad, 0x0ef1086e812e699e}};
