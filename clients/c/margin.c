#include "clients/c/margin.h"

#include "base/memory.h"

#include <math.h>

enum {
    /* The worst of the samples are ignored: one for each of this many. */
    SAMPLES_PER_OUTLIER = 50,
    OUTLIERS_MAX = RP_MARGIN_SAMPLES / SAMPLES_PER_OUTLIER,
    /* Above the best of late. Even a calm link hiccups; but a buffer that outlasted a stall would
     * put the view further behind than a server rewinds. */
    BUFFER_TICKS_MIN = 1,
    BUFFER_TICKS_MAX = 5,
    LATE_SAMPLES = 16,
    /* A few samples show little of the jitter. */
    YOUNG_SAMPLES = 64,
    YOUNG_SLACK_TICKS = 4,
    GLIDE_TICKS = 32,
};

/* Of real time. Nobody notices the least. */
static const double GLIDE_RATE_MIN = 1.0 / 16;
static const double GLIDE_RATE_MAX = 0.5;

static double sample_at(const rp_margin *margin, int64_t age)
{
    return margin->samples[(margin->sample_count - 1 - age) % RP_MARGIN_SAMPLES];
}

static double need_of(const rp_margin *margin)
{
    int64_t count = RP_MIN(margin->sample_count, RP_MARGIN_SAMPLES);
    double worst[OUTLIERS_MAX + 1];
    for (size_t i = 0; i < RP_COUNT(worst); i++) worst[i] = -INFINITY;
    for (const double *sample = margin->samples; sample < margin->samples + count; sample++) {
        for (int i = OUTLIERS_MAX; i >= 0 && *sample > worst[i]; i--) {
            if (i < OUTLIERS_MAX) worst[i + 1] = worst[i];
            worst[i] = *sample;
        }
    }
    double best = INFINITY;
    for (int64_t age = 0; age < RP_MIN(count, LATE_SAMPLES); age++)
        best = RP_MIN(best, sample_at(margin, age));
    return RP_CLAMP(worst[count / SAMPLES_PER_OUTLIER], best + BUFFER_TICKS_MIN,
                    best + BUFFER_TICKS_MAX);
}

void rp_margin_note(rp_margin *margin, double needed, double slack)
{
    margin->samples[margin->sample_count++ % RP_MARGIN_SAMPLES] = needed;
    double need = need_of(margin);
    slack += YOUNG_SLACK_TICKS * RP_MAX(1 - (double)margin->sample_count / YOUNG_SAMPLES, 0);
    margin->aim = RP_CLAMP(margin->aim, ceil(need), ceil(need + slack));
}

void rp_margin_glide(rp_margin *margin, double elapsed_ticks)
{
    double distance = fabs(margin->aim - margin->ticks);
    double step = elapsed_ticks * RP_CLAMP(distance / GLIDE_TICKS, GLIDE_RATE_MIN, GLIDE_RATE_MAX);
    margin->ticks = RP_CLAMP(margin->aim, margin->ticks - step, margin->ticks + step);
}
