#include "server/metrics/metrics.h"

#include "base/log.h"
#include "proto/refusal.h"
#include "proto/requests.h"
#include "server/content/sections.h"

#include <assert.h>
#include <inttypes.h>
#include <stdatomic.h>

/* Kinds. A histogram's series has a cell for each bound, one for what is beyond, and its sum. */

enum { BOUNDS = 14, SUM = BOUNDS + 1, HISTOGRAM_CELLS };

/* A tick has 16.667 ms, so work has a bound there. */
static const int64_t work_us[BOUNDS] = {10,   25,   50,   100,   250,   500,   1000,
                                        2000, 4000, 8000, 12000, 16667, 50000, 250000};
static const int64_t wait_us[BOUNDS] = {25,    100,   250,    1000,   2500,   5000,    10000,
                                        25000, 50000, 100000, 250000, 500000, 1000000, 5000000};
static const int64_t travel_us[BOUNDS] = {5000,   10000,  20000,  35000,  50000,  75000,   100000,
                                          150000, 200000, 250000, 350000, 500000, 1000000, 2000000};

#define COUNTER(series)                                                                            \
    "counter", NULL, (_Atomic int64_t[series])                                                     \
    {                                                                                              \
        0                                                                                          \
    }
#define GAUGE(series)                                                                              \
    "gauge", NULL, (_Atomic int64_t[series])                                                       \
    {                                                                                              \
        0                                                                                          \
    }
#define HISTOGRAM(bounds, series)                                                                  \
    "histogram", bounds, (_Atomic int64_t[(series)*HISTOGRAM_CELLS])                               \
    {                                                                                              \
        0                                                                                          \
    }
#define WORK(series) HISTOGRAM(work_us, series)
#define WAIT(series) HISTOGRAM(wait_us, series)
#define TRAVEL(series) HISTOGRAM(travel_us, series)

/* Labels */

typedef enum {
    BY_NONE,
    BY_VERSION,
    BY_LEVEL,
    BY_MODE,
    BY_TRANSPORT,
    BY_CODE,
    BY_REQUEST,
    BY_DATABASE
} label_kind;

enum {
    NONE_SERIES = 1,
    VERSION_SERIES = 1,
    LEVEL_SERIES = RP_LEVELS,
    MODE_SERIES = RP_LABEL_MODES_MAX,
    TRANSPORT_SERIES = 2,
    CODE_SERIES = RP_REFUSAL_CODES,
    REQUEST_SERIES = RP_REQUEST_TYPES,
    DATABASE_SERIES = 2,
};

typedef struct {
    const char *name, *value; /* no value: the series is not in use */
} label_pair;

static label_pair spell_label(label_kind kind, size_t index)
{
    rp_mode_formats modes = rp_modes_list();
    switch (kind) {
    case BY_NONE: break;
    case BY_VERSION: return (label_pair){"version", RP_VERSION};
    case BY_LEVEL: return (label_pair){"level", rp_level_names[index]};
    case BY_MODE:
        return (label_pair){"mode", index < modes.count ? modes.items[index]->mode->name : NULL};
    case BY_TRANSPORT:
        return (label_pair){"transport", index == RP_LABEL_NATIVE ? "native" : "websocket"};
    case BY_CODE: return (label_pair){"code", rp_refusal_name((rp_refusal_code)index)};
    case BY_REQUEST: return (label_pair){"request", rp_request_rules[index].name};
    case BY_DATABASE:
        return (label_pair){"database", index == RP_LABEL_MAIN_DATABASE ? "main" : "rooms"};
    }
    return (label_pair){NULL, ""};
}

size_t rp_label_of_mode(const char *name)
{
    rp_mode_formats modes = rp_modes_list();
    size_t index = 0;
    while (index + 1 < modes.count && strcmp(modes.items[index]->mode->name, name) != 0) index++;
    return index;
}

/* Recording */

typedef struct {
    const char *name, *help;
    label_kind label;
    size_t series;
    const char *type;
    const int64_t *bounds_us;
    _Atomic int64_t *cells;
} family;

static const family families[RP_METRICS] = {
#define RP_METRIC(ID, KIND, LABEL, name, help)                                                     \
    {name, help, BY_##LABEL, LABEL##_SERIES, KIND(LABEL##_SERIES)},
#include "server/metrics/metrics.def"
};

static _Atomic int64_t *cells_of(const family *metric, size_t label)
{
    assert(label < metric->series);
    return &metric->cells[label * (metric->bounds_us ? HISTOGRAM_CELLS : 1)];
}

void rp_metric_count(rp_metric metric, size_t label)
{
    atomic_fetch_add_explicit(cells_of(&families[metric], label), 1, memory_order_relaxed);
}

void rp_metric_set(rp_metric metric, size_t label, int64_t value)
{
    atomic_store_explicit(cells_of(&families[metric], label), value, memory_order_relaxed);
}

void rp_metric_observe(rp_metric metric, size_t label, int64_t ns)
{
    const int64_t *bounds_us = families[metric].bounds_us;
    size_t bucket = 0;
    while (bucket < BOUNDS && ns > bounds_us[bucket] * 1000) bucket++;
    _Atomic int64_t *cells = cells_of(&families[metric], label);
    atomic_fetch_add_explicit(&cells[bucket], 1, memory_order_relaxed);
    atomic_fetch_add_explicit(&cells[SUM], RP_MAX(ns, 0), memory_order_relaxed);
}

/* Writing */

/* Up to its value. `bound` may be NULL. */
static void begin_sample(rp_buffer *out, const family *metric, const char *suffix, label_pair label,
                         const char *bound)
{
    rp_buffer_printf(out, "%s%s", metric->name, suffix);
    if (label.name) rp_buffer_printf(out, "{%s=\"%s\"", label.name, label.value);
    if (bound) rp_buffer_printf(out, "%cle=\"%s\"", label.name ? ',' : '{', bound);
    rp_buffer_printf(out, label.name || bound ? "} " : " ");
}

static void end_sample(rp_buffer *out, int64_t value, bool is_time)
{
    if (is_time)
        rp_buffer_printf(out, "%" PRId64 ".%09" PRId64 "\n", value / RP_NS_PER_S,
                         value % RP_NS_PER_S);
    else
        rp_buffer_printf(out, "%" PRId64 "\n", value);
}

/* Most kinds of request are rare, so a labelled series appears with its first observation. */
static void write_histogram(rp_buffer *out, const family *metric, label_pair label,
                            const _Atomic int64_t *cells)
{
    int64_t within[BOUNDS + 1];
    for (size_t i = 0; i <= BOUNDS; i++) within[i] = (i > 0 ? within[i - 1] : 0) + cells[i];
    if (label.name && within[BOUNDS] == 0) return;

    for (size_t i = 0; i <= BOUNDS; i++) {
        char bound[24] = "+Inf";
        if (i < BOUNDS) snprintf(bound, sizeof bound, "%g", (double)metric->bounds_us[i] / 1e6);
        begin_sample(out, metric, "_bucket", label, bound);
        end_sample(out, within[i], false);
    }
    begin_sample(out, metric, "_sum", label, NULL);
    end_sample(out, cells[SUM], true);
    begin_sample(out, metric, "_count", label, NULL);
    end_sample(out, within[BOUNDS], false);
}

void rp_metrics_write(rp_buffer *out)
{
    for (const family *metric = families; metric < families + RP_METRICS; metric++) {
        rp_buffer_printf(out, "# HELP %s %s\n# TYPE %s %s\n", metric->name, metric->help,
                         metric->name, metric->type);
        for (size_t i = 0; i < metric->series; i++) {
            label_pair label = spell_label(metric->label, i);
            if (!label.value) continue;
            if (metric->bounds_us) {
                write_histogram(out, metric, label, cells_of(metric, i));
                continue;
            }
            begin_sample(out, metric, "", label, NULL);
            end_sample(out, *cells_of(metric, i), strstr(metric->name, "_seconds"));
        }
    }
}
