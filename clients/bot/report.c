#include "clients/bot/report.h"

#include "base/clock.h"
#include "base/text.h"

#include <inttypes.h>
#include <jansson.h>
#include <math.h>

void rp_report_gap(rp_report *report, int64_t gap_ns)
{
    report->gaps[RP_MIN(gap_ns * RP_GAP_BINS_PER_MS / RP_NS_PER_MS, RP_GAP_BINS - 1)]++;
}

/* A match's players all hear of it at about the same time, so it is near the end if it is there. */
void rp_report_match(rp_report *report, int64_t room)
{
    for (size_t i = report->matches_finished.count; i-- > 0;)
        if (report->matches_finished.items[i] == room) return;
    *RP_LIST_ADD(&report->matches_finished) = room;
}

static double gap_p99_ms(const rp_report *report)
{
    uint64_t total = 0;
    for (int bin = 0; bin < RP_GAP_BINS; bin++) total += report->gaps[bin];
    int bin = 0;
    for (uint64_t seen = report->gaps[0]; seen * 100 < total * 99;) seen += report->gaps[++bin];
    return (double)bin / RP_GAP_BINS_PER_MS;
}

static double per_player_second(const rp_report *report, int64_t count)
{
    double player_seconds = (double)report->joined * report->seconds;
    return player_seconds > 0 ? round((double)count / player_seconds * 100) / 100 : 0;
}

void rp_report_clear_progress(void)
{
    fputs("\r\033[K", stderr);
}

void rp_report_progress(const rp_report *report, int64_t seconds_planned)
{
    rp_report_clear_progress();
    if (report->seconds == 0)
        fprintf(stderr, "joining: %" PRId64 " of %" PRId64, report->joined, report->bots);
    else
        fprintf(stderr,
                "%.0f/%" PRId64 " s  %" PRId64 " bots  %.1f updates/s  %" PRId64
                " hits  %zu matches  %" PRId64 " errors",
                report->seconds, seconds_planned, report->joined,
                per_player_second(report, report->updates), report->hits,
                report->matches_finished.count, report->errors + report->desyncs);
}

void rp_report_print(const rp_report *report, const char *rules)
{
    rp_buffer name = {0};
    rp_text_append_printable(&name, rp_bytes_of_text(rules));
    printf("%" PRId64 " of %" PRId64 " bots played '%.*s' for %.1f s.\n\n", report->joined,
           report->bots, (int)name.size, name.size ? (char *)name.data : "", report->seconds);
    rp_buffer_free(&name);
    printf("  matches finished   %zu\n", report->matches_finished.count);
    if (report->is_of_campaign)
        printf("  reached the end    %" PRId64 " bots\n", report->campaigns_finished);
    printf("  hits landed        %" PRId64 "\n", report->hits);
    printf("  actions            %" PRId64 " acknowledged, %" PRId64 " lost\n",
           report->actions_acknowledged, report->actions_lost);
    printf("  updates            %.2f a second for each bot; p99 gap %.1f ms\n",
           per_player_second(report, report->updates), gap_p99_ms(report));
    if (report->udp_updates) printf("  updates over UDP   %" PRId64 "\n", report->udp_updates);
    printf("  payload            %.0f bytes a second for each bot\n",
           per_player_second(report, report->payload_bytes));
    printf("  desyncs            %" PRId64 " in %" PRId64 " checks\n", report->desyncs,
           report->checksums + report->desyncs);
    printf("  errors             %" PRId64 "\n", report->errors);
}

void rp_report_print_json(const rp_report *report, const char *rules)
{
    json_t *summary = json_object();
    json_object_set_new(summary, "rules", json_string(rules));
    json_object_set_new(summary, "seconds", json_real(round(report->seconds * 100) / 100));
    json_object_set_new(summary, "joined", json_integer(report->joined));
    json_object_set_new(summary, "errors", json_integer(report->errors));
    json_object_set_new(summary, "desyncs", json_integer(report->desyncs));
    json_object_set_new(summary, "checksums", json_integer(report->checksums));
    json_object_set_new(summary, "resumed", json_integer(report->resumed));
    json_object_set_new(summary, "hits", json_integer(report->hits));
    json_object_set_new(summary, "matches_finished",
                        json_integer((json_int_t)report->matches_finished.count));
    json_object_set_new(summary, "campaigns_finished", json_integer(report->campaigns_finished));
    json_object_set_new(summary, "actions_acknowledged",
                        json_integer(report->actions_acknowledged));
    json_object_set_new(summary, "actions_lost", json_integer(report->actions_lost));
    json_object_set_new(summary, "updates_per_player_second",
                        json_real(per_player_second(report, report->updates)));
    json_object_set_new(summary, "turns_per_player_second",
                        json_real(per_player_second(report, report->turns)));
    json_object_set_new(summary, "udp_updates", json_integer(report->udp_updates));
    json_object_set_new(summary, "update_gap_p99_ms", json_real(gap_p99_ms(report)));
    json_object_set_new(summary, "payload_bytes_per_player_second",
                        json_real(per_player_second(report, report->payload_bytes)));
    json_dumpf(summary, stdout, JSON_REAL_PRECISION(12));
    putchar('\n');
    json_decref(summary);
}
