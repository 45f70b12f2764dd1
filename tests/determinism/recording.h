/* A seeded match and its hashes, which must come out alike with every compiler and at every level
 * of optimisation. When a rule changes on purpose, raise the mode's version and record the hashes
 * that its program prints. */
#pragma once

#include "tests/support/busy.h"

typedef struct {
    uint64_t events, states;
} hashes;

typedef struct {
    const char *rules;
    busy_player *player;
    uint64_t seed;
    uint64_t absent_events; /* a bit for each kind that these rules cannot lead to */
    hashes recorded;
} recording;

extern const recording recorded_match;
