#include "server/game/arena/schema.h"
#include "tests/determinism/recording.h"

const recording recorded_match = {
    "arena", play_arena, 1, 1 << RP_EVENT_WAVE, {0x3b7c032880f91ef0, 0x93a680ca32f9627d}};
