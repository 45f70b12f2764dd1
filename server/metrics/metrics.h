/* The process's counters, gauges and histograms, which metrics.def declares. Any thread may record,
 * and that neither locks nor allocates. */
#pragma once

#include "base/buffer.h"
#include "base/clock.h"

typedef enum {
#define RP_METRIC(ID, ...) RP_METRIC_##ID,
#include "server/metrics/metrics.def"
    RP_METRICS
} rp_metric;

/* A `label` below is 0 for a metric with none. Otherwise it is one of these, an rp_level, an
 * rp_request_type, an rp_refusal_code or an rp_label_of_mode. No client's text becomes a label. */
enum { RP_LABEL_NATIVE, RP_LABEL_WEBSOCKET };
enum { RP_LABEL_MAIN_DATABASE, RP_LABEL_ROOMS_DATABASE };
enum { RP_LABEL_MODES_MAX = 8 };

size_t rp_label_of_mode(const char *name);

void rp_metric_count(rp_metric metric, size_t label);
/* For a gauge, or a counter that is kept elsewhere. */
void rp_metric_set(rp_metric metric, size_t label, int64_t value);
void rp_metric_observe(rp_metric metric, size_t label, int64_t ns);

static inline void rp_metric_observe_since(rp_metric metric, size_t label, int64_t start_ns)
{
    rp_metric_observe(metric, label, rp_clock_ns() - start_ns);
}

#define RP_METRICS_CONTENT_TYPE "text/plain; version=0.0.4; charset=utf-8"

/* Appends all of them in Prometheus's text format. */
void rp_metrics_write(rp_buffer *out);
