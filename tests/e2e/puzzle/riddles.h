#pragma once

#include "tests/e2e/support/peer.h"

#define RIDDLES SMALL_PACK "/../puzzle/pack"
#define SERVE_RIDDLES() SERVER_START("--pack", (RIDDLES))

/* `with` is JSON text, as for ASK. */
#define CHOOSE(client, sequence, choice, with)                                                     \
    ASK(client, "{'type': 'choose', 'sequence': %d, 'choice': '%s', 'with': %s}", sequence,        \
        choice, with)
