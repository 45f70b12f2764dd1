/* Ticks at a fixed rate. libuv's timers count whole milliseconds, so a repeating one would run at
 * 58 or 62 Hz; this one is set afresh each time from an absolute deadline. */
#pragma once

#include <stdbool.h>
#include <uv.h>

typedef struct {
    uint64_t ticks;
    uint64_t dropped;         /* given up on, after a stall too long to catch up */
    double mean_ms, worst_ms; /* the work of a tick, over the last whole second */
} rp_tick_stats;

typedef struct {
    uv_timer_t timer;
    uv_check_t after_input;
    void (*tick)(void *context);
    void *context;
    bool is_running;
    bool is_crowded; /* its owner's to set: the loop is then to read input in batches */
    int64_t origin_ns, ticks_since_origin;
    int64_t busy_ns, worst_ns; /* in the present second */
    rp_tick_stats stats;
} rp_ticker;

void rp_ticker_init(rp_ticker *ticker, uv_loop_t *loop, void (*tick)(void *context), void *context);

/* Starting one that runs does nothing. Both may be called from within a tick. */
void rp_ticker_start(rp_ticker *ticker);
void rp_ticker_stop(rp_ticker *ticker);

/* The ticker must stay in memory until the loop has run once more. */
void rp_ticker_close(rp_ticker *ticker);
