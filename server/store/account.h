/* A player, as rooms and other players know them. */
#pragma once

#include "proto/requests.h"

typedef struct {
    int64_t id;
    char name[RP_NAME_BYTES_MAX + 1];
    char costume[RP_NAME_BYTES_MAX + 1]; /* its id in the pack; "" for none */
} rp_account;
