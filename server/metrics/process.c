#include "server/metrics/process.h"

#include "base/log.h"
#include "server/metrics/metrics.h"

#include <sys/statvfs.h>

static int64_t read_clock_ns(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * RP_NS_PER_S + now.tv_nsec;
}

void rp_process_begin_measuring(uv_loop_t *loop)
{
    uv_loop_configure(loop, UV_METRICS_IDLE_TIME);
    rp_metric_set(RP_METRIC_BUILD, 0, 1);
    rp_metric_set(RP_METRIC_STARTED, 0, read_clock_ns(CLOCK_REALTIME));
}

void rp_process_measure(uv_loop_t *loop, const char *data_folder)
{
    rp_metric_set(RP_METRIC_LOOP_IDLE, 0, (int64_t)uv_metrics_idle_time(loop));
    rp_metric_set(RP_METRIC_CPU, 0, read_clock_ns(CLOCK_PROCESS_CPUTIME_ID));
    for (rp_level level = 0; level < RP_LEVELS; level++)
        rp_metric_set(RP_METRIC_LOG_LINES, level, (int64_t)rp_log_count(level));

    size_t resident_bytes;
    if (uv_resident_set_memory(&resident_bytes) == 0)
        rp_metric_set(RP_METRIC_MEMORY, 0, (int64_t)resident_bytes);
    /* A local file system answers this from memory. */
    struct statvfs disk;
    if (statvfs(data_folder, &disk) == 0)
        rp_metric_set(RP_METRIC_DISK_FREE, 0, (int64_t)(disk.f_bavail * disk.f_frsize));
}
