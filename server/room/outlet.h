/* All that a room knows of a connection. */
#pragma once

#include "proto/datagram.h"

typedef struct {
    bool (*is_congested)(void *player);
    void (*send)(void *player, rp_bytes message);
    /* The seat is no longer this player's to use. */
    void (*dismiss)(void *player);

    /* All three or none, for a connection that may have a fast lane. */

    /* Inputs that have been left waiting are wanted now. They may be for any seat of any room. */
    void (*collect)(void *player);
    /* Whether the lane works. Either way, gives the last receipt that came by it. */
    bool (*can_post)(void *player, rp_receipt *receipt);
    /* The update may be lost, repeated or overtaken. */
    void (*post)(void *player, uint32_t epoch, rp_bytes update);
} rp_outlet;
