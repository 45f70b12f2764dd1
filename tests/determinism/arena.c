#include "server/game/arena/schema.h"
#include "tests/determinism/recording.h"

const recording recorded_match = {
    "arena", play_arena, 1, 1 << RP_EVENT_WAVE, {0xe54cd85f7515bcb7, 0xf3c41c0fd2317112}};
