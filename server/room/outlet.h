/* All that a room knows of a connection. */
#pragma once

#include "base/buffer.h"

typedef struct {
    bool (*is_congested)(void *player);
    void (*send)(void *player, rp_bytes message);
    /* The seat is no longer this player's to use. */
    void (*dismiss)(void *player);
} rp_outlet;
