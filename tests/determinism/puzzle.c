#include "tests/determinism/recording.h"
#include "tests/support/busy_puzzle.h"

const recording recorded_match = {
    "puzzle", play_puzzle, 1, 0, {0xac6085674504ca8d, 0xba131cc8c46c6d38}};
