/* Whether the parts that this process has are working. */
#pragma once

#include "server/cluster/bus.h"
#include "server/room/rooms.h"

/* Each is NULL in a role that lacks it. */
typedef struct {
    const rp_store *store;
    const rp_rooms *rooms;
    const rp_bus *bus;
} rp_health;

/* NULL while all is well. */
static inline const char *rp_health_trouble(const rp_health *health)
{
    const char *trouble = health->rooms ? rp_rooms_trouble(health->rooms) : NULL;
    if (!trouble && health->store) trouble = rp_store_trouble(health->store);
    if (!trouble && health->bus) trouble = rp_bus_trouble(health->bus);
    return trouble;
}
