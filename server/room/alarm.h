/* A one-shot timer that its owner can free at any moment, even while it rings. */
#pragma once

#include <stdint.h>
#include <uv.h>

typedef struct rp_alarm rp_alarm;

rp_alarm *rp_alarm_new(uv_loop_t *loop, void (*ring)(void *context), void *context);
void rp_alarm_free(rp_alarm *alarm);

/* Replaces any earlier time. With 0 it rings once the present callbacks are done. */
void rp_alarm_set(rp_alarm *alarm, int64_t delay_ms);
