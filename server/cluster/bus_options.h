/* The NATS library's options, from ours. */
#pragma once

#include "server/cluster/bus.h"

#include <nats/nats.h>

/* Reads the files that the configuration names. Returns NULL if it is unusable or unsafe. */
natsOptions *rp_bus_options_new(const rp_bus_config *config, rp_error *error);
