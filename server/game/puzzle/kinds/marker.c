/* A marker does nothing. It gives cells a name, by which triggers watch them and spawn on them. */
#include "server/game/puzzle/board.h"

const rp_puzzle_behaviour rp_puzzle_marker = {.is_fixture = true, .begin = rp_puzzle_begin_flat};
