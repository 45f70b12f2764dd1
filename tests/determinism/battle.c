#include "server/game/battle/schema.h"
#include "tests/determinism/recording.h"
#include "tests/support/busy_battle.h"

const recording recorded_match = {"battle",
                                  play_battle,
                                  2,
                                  1 << RP_BATTLE_EVENT_TIMEOUT | 1 << RP_BATTLE_EVENT_ARRIVE,
                                  {0x368cfde13ba6bcc6, 0xb79ccca09da7fdf4}};
