#include "server/room/rewind.h"

#include "proto/motion/vector.h"

enum {
    US_PER_MS = 1000,
    MS_PER_S = 1000,
    /* A longer one earns nothing more, and should not take long to forget. */
    SAMPLE_US_MAX = RP_REWIND_CAP_MS_MAX * US_PER_MS,
    /* A client buffers against jitter in both directions. */
    DEVIATIONS_ALLOWED = 4,
};

void rp_round_trip_note(rp_round_trip *trip, int64_t sample_us)
{
    int32_t sample = (int32_t)RP_CLAMP(sample_us, 0, SAMPLE_US_MAX);
    if (!trip->is_measured) {
        *trip = (rp_round_trip){true, sample, sample / 2};
        return;
    }
    trip->deviation_us += (abs(sample - trip->mean_us) - trip->deviation_us) / 4;
    trip->mean_us += (sample - trip->mean_us) / 8;
}

int32_t rp_rewind_allowance(int32_t cap_ms, const rp_round_trip *trip)
{
    int32_t allowed_ms = RP_CLAMP(cap_ms, 0, RP_REWIND_CAP_MS_MAX);
    int32_t plausible_ms = (trip->mean_us + DEVIATIONS_ALLOWED * trip->deviation_us) / US_PER_MS +
                           RP_REWIND_INTERPOLATION_MS + RP_REWIND_TOLERANCE_MS;
    if (trip->is_measured) allowed_ms = RP_MIN(allowed_ms, plausible_ms);
    return allowed_ms * RP_TICK_HZ / MS_PER_S;
}

void rp_rewind_bound(rp_input *input, int32_t allowance_ticks)
{
    input->seen_tick = RP_CLAMP(input->seen_tick, input->tick - allowance_ticks, input->tick);
}
