#include "server/room/alarm.h"

#include "base/memory.h"

struct rp_alarm {
    uv_timer_t timer;
    void (*ring)(void *context);
};

rp_alarm *rp_alarm_new(uv_loop_t *loop, void (*ring)(void *context), void *context)
{
    rp_alarm *alarm = rp_alloc(sizeof *alarm);
    uv_timer_init(loop, &alarm->timer);
    alarm->timer.data = context;
    alarm->ring = ring;
    return alarm;
}

static void on_closed(uv_handle_t *timer)
{
    free(timer);
}

void rp_alarm_free(rp_alarm *alarm)
{
    if (alarm) uv_close((uv_handle_t *)&alarm->timer, on_closed);
}

static void on_timer(uv_timer_t *timer)
{
    ((rp_alarm *)timer)->ring(timer->data);
}

void rp_alarm_set(rp_alarm *alarm, int64_t delay_ms)
{
    uv_timer_start(&alarm->timer, on_timer, (uint64_t)delay_ms, 0);
}
