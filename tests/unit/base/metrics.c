#include "server/metrics/metrics.h"
#include "proto/requests.h"
#include "tests/support/expect.h"

#include <uv.h>

enum { OBSERVATIONS = 100000 };

SUITE(metrics);

static const char *written(void)
{
    rp_buffer out = {0};
    rp_metrics_write(&out);
    const char *text = format_text("%s", (const char *)out.data);
    rp_buffer_free(&out);
    return text;
}

Test(metrics, a_bucket_holds_all_up_to_and_with_its_bound)
{
    rp_metric_observe(RP_METRIC_TICK, 0, RP_NS_PER_MS);
    rp_metric_observe(RP_METRIC_TICK, 0, RP_NS_PER_MS + 1);
    rp_metric_observe(RP_METRIC_TICK, 0, 3 * RP_NS_PER_S);
    EXPECT_CONTAINS(written(), "riposte_tick_seconds_bucket{le=\"0.0005\"} 0\n"
                               "riposte_tick_seconds_bucket{le=\"0.001\"} 1\n"
                               "riposte_tick_seconds_bucket{le=\"0.002\"} 2\n");
    EXPECT_CONTAINS(written(), "riposte_tick_seconds_bucket{le=\"0.25\"} 2\n"
                               "riposte_tick_seconds_bucket{le=\"+Inf\"} 3\n"
                               "riposte_tick_seconds_sum 3.002000001\n"
                               "riposte_tick_seconds_count 3\n");
}

Test(metrics, a_counter_starts_with_every_label_and_a_histogram_with_none)
{
    rp_metric_count(RP_METRIC_MATCHES, rp_label_of_mode("puzzle"));
    EXPECT_CONTAINS(written(), "riposte_matches_finished_total{mode=\"battle\"} 0\n"
                               "riposte_matches_finished_total{mode=\"puzzle\"} 1\n#");
    EXPECT_CONTAINS(written(), "# TYPE riposte_request_seconds histogram\n#");
    rp_metric_observe(RP_METRIC_REQUEST, RP_REQUEST_PING, 1);
    EXPECT_CONTAINS(written(), "riposte_request_seconds_bucket{request=\"ping\",le=\"+Inf\"} 1\n");
}

static void observe_commits(void *unused)
{
    (void)unused;
    for (int i = 0; i < OBSERVATIONS; i++)
        rp_metric_observe(RP_METRIC_COMMIT, RP_LABEL_ROOMS_DATABASE, 1);
}

Test(metrics, two_threads_lose_no_observation)
{
    uv_thread_t other;
    cr_assert_eq(uv_thread_create(&other, observe_commits, NULL), 0);
    observe_commits(NULL);
    uv_thread_join(&other);
    EXPECT_CONTAINS(written(), format_text("riposte_commit_seconds_count{database=\"rooms\"} %d\n",
                                           2 * OBSERVATIONS));
}
