/* A whole server inside the test, on real sockets and databases, with the clock stopped. Its loop
 * turns whenever the test waits, so the peers of the end-to-end tests work here too. */
#pragma once

#include "server/commands/parts.h"
#include "server/net/connection.h"
#include "tests/e2e/console/staff.h"
#include "tests/limits/support/clock.h"

typedef struct {
    server host; /* as peers know it */
    uv_loop_t loop;
    rp_settings settings;
    rp_reloader reloader;
    rp_net_handler handler;
    rp_parts parts;
    bool lets_time_pass; /* a millisecond in each turn, except while a query or a backup runs */
} test_rig;

extern test_rig rig;

/* With the pack of write_game, and otherwise the settings that ship. The teardown stops it. */
const server *rig_launch(const char *const *options);
#define RIG_START(...) rig_launch(WORDS("serve", __VA_ARGS__))
const server *rig_start(void);
void rig_restart(void);

/* Moves the clock, and runs the timers that are then due. */
void rig_pass_ms(int64_t ms);
/* Turns the loop until the stores have nothing left to do. */
void rig_settle(void);

/* The server's end of the connection that it accepted last. */
rp_connection *rig_newest_connection(void);
