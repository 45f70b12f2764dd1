#include "server/room/ticker.h"

#include "base/clock.h"
#include "base/memory.h"
#include "proto/motion/vector.h"
#include "server/metrics/metrics.h"

/* Catching up on more would play the match fast-forward while nobody's input can arrive. */
enum { CATCH_UP_TICKS_MAX = 6 };
/* The longest that a crowded server keeps a request waiting. */
enum { DOZE_MS_MAX = 4 };

static void on_timer(uv_timer_t *timer);

static int64_t next_deadline_ns(const rp_ticker *ticker)
{
    return ticker->origin_ns + (ticker->ticks_since_origin + 1) * RP_NS_PER_S / RP_TICK_HZ;
}

/* A crowd's work makes updates uneven enough, so its timer is set early, and the last fraction of a
 * millisecond is slept. For a few players that is not worth another wake-up. */
static void arm(rp_ticker *ticker)
{
    uv_update_time(ticker->timer.loop);
    int64_t wait_ns = next_deadline_ns(ticker) - rp_clock_ns();
    int64_t wait_ms = (wait_ns + (ticker->is_crowded ? 0 : RP_NS_PER_MS - 1)) / RP_NS_PER_MS;
    /* With 0, libuv would run the timer again without ever looking at a socket. */
    uv_timer_start(&ticker->timer, on_timer, (uint64_t)RP_MAX(wait_ms, 1), 0);
}

static void run_one(rp_ticker *ticker)
{
    if (++ticker->ticks_since_origin == RP_TICK_HZ) {
        ticker->origin_ns += RP_NS_PER_S;
        ticker->ticks_since_origin = 0;
    }
    int64_t start_ns = rp_clock_ns();
    ticker->tick(ticker->context);
    int64_t spent_ns = rp_clock_ns() - start_ns;
    rp_metric_observe(RP_METRIC_TICK, 0, spent_ns);
    ticker->busy_ns += spent_ns;
    ticker->worst_ns = RP_MAX(ticker->worst_ns, spent_ns);

    if (++ticker->stats.ticks % RP_TICK_HZ != 0) return;
    ticker->stats.mean_ms = (double)ticker->busy_ns / RP_TICK_HZ / RP_NS_PER_MS;
    ticker->stats.worst_ms = (double)ticker->worst_ns / RP_NS_PER_MS;
    ticker->busy_ns = ticker->worst_ns = 0;
}

static void on_timer(uv_timer_t *timer)
{
    rp_ticker *ticker = timer->data;
    int64_t delay_ns = rp_clock_ns() - next_deadline_ns(ticker);
    if (ticker->is_crowded && delay_ns < 0) nanosleep(&(struct timespec){0, -delay_ns}, NULL);
    rp_metric_observe(RP_METRIC_TICK_DELAY, 0, delay_ns);
    int64_t excess = delay_ns / (RP_NS_PER_S / RP_TICK_HZ) - CATCH_UP_TICKS_MAX;
    if (excess > 0) {
        ticker->origin_ns += excess * (RP_NS_PER_S / RP_TICK_HZ);
        ticker->stats.dropped += (uint64_t)excess;
    }
    /* One at a time, so that sockets are read between the ticks that catch up. */
    run_one(ticker);
    if (ticker->is_running) arm(ticker);
}

/* Waking for each input costs more than all that is then done with it, and none is wanted before
 * the next tick. So after reading, a crowded loop lets more gather. It looks once more just before
 * the tick, so that inputs are no later for it. */
static void doze(uv_check_t *after_input)
{
    const rp_ticker *ticker = after_input->data;
    if (!ticker->is_crowded) return;
    uv_update_time(after_input->loop);
    int idle_ms = uv_backend_timeout(after_input->loop);
    if (idle_ms > 0) uv_sleep((unsigned)RP_CLAMP(idle_ms - 1, 1, DOZE_MS_MAX));
}

void rp_ticker_init(rp_ticker *ticker, uv_loop_t *loop, void (*tick)(void *context), void *context)
{
    *ticker = (rp_ticker){.tick = tick, .context = context};
    uv_timer_init(loop, &ticker->timer);
    uv_check_init(loop, &ticker->after_input);
    ticker->timer.data = ticker->after_input.data = ticker;
}

void rp_ticker_start(rp_ticker *ticker)
{
    if (ticker->is_running) return;
    ticker->is_running = true;
    ticker->origin_ns = rp_clock_ns();
    ticker->ticks_since_origin = 0;
    uv_check_start(&ticker->after_input, doze);
    arm(ticker);
}

void rp_ticker_stop(rp_ticker *ticker)
{
    ticker->is_running = false;
    ticker->stats.mean_ms = ticker->stats.worst_ms = 0;
    uv_check_stop(&ticker->after_input);
    uv_timer_stop(&ticker->timer);
}

void rp_ticker_close(rp_ticker *ticker)
{
    uv_close((uv_handle_t *)&ticker->after_input, NULL);
    uv_close((uv_handle_t *)&ticker->timer, NULL);
}
