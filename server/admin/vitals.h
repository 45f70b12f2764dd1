/* How this process is doing. */
#pragma once

#include "server/room/desk.h"

typedef struct rp_admin rp_admin;

/* Counters, and how they moved over the last second. */
typedef struct {
    uv_timer_t timer;
    int64_t taken_at_ms, cpu_us, bytes_in, bytes_out;
    int64_t cpu_percent, bytes_in_per_s, bytes_out_per_s;
} rp_pulse;

void rp_pulse_start(rp_admin *admin);
void rp_pulse_stop(rp_admin *admin);

/* Adds the keys of a row of live_nodes. */
void rp_vitals_write(const rp_admin *admin, rp_map *row);

/* Its context is the admin. */
rp_clerk rp_clerk_vitals;
