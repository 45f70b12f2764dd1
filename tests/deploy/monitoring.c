#include "tests/deploy/support.h"
#include "tests/e2e/support/peer.h"

#include <regex.h>

E2E_SUITE(monitoring);

static const char *scrape(const char *at)
{
    const char *response = http_get(at, "/metrics", "");
    ASSERT_CONTAINS(response, "200 OK\r\nContent-Type: text/plain; version=0.0.4");
    return strstr(response, "\r\n\r\n") + strlen("\r\n\r\n");
}

static double sample(const char *metrics, const char *series)
{
    const char *line = strstr(metrics, formatted("\n%s ", series));
    REQUIRE(line, "there is no %s in:\n%s", series, metrics);
    return strtod(line + 1 + strlen(series), NULL);
}

Test(monitoring, metrics_follow_a_match_and_satisfy_promtool)
{
    server *host = server_start();
    play_a_match(host, BOT_PROGRAM, host->at, "ws");
    peer *player = peer_player(host, TCP, "scuffle");
    ASSERT_REFUSED(ASK(player, "{'type': 'dance'}"), "unknown_type");
    const char *metrics;
    WAIT_UNTIL(peer_poll(player) &&
               sample(metrics = scrape(host->at), "riposte_round_trip_seconds_count") > 0 &&
               sample(metrics, "riposte_players{mode=\"arena\"}") == 1);

    ASSERT_SUCCEEDS(process_finish(
        process_start((launch){WORDS(tool("promtool"), "check", "metrics"), .input = metrics})));
    cr_assert_eq(sample(metrics, "riposte_sessions_opened_total{transport=\"websocket\"}"), 4);
    cr_assert_eq(sample(metrics, "riposte_sessions_opened_total{transport=\"native\"}"), 1);
    cr_assert_eq(sample(metrics, "riposte_request_seconds_count{request=\"login\"}"), 5);
    cr_assert_geq(sample(metrics, "riposte_request_seconds_count{request=\"seat\"}"), 5);
    cr_assert_eq(sample(metrics, "riposte_requests_refused_total{code=\"unknown_type\"}"), 1);
    cr_assert_gt(sample(metrics, "riposte_commit_seconds_sum{database=\"main\"}"), 0);
    cr_assert_gt(sample(metrics, "riposte_commit_seconds_sum{database=\"rooms\"}"), 0);
    cr_assert_eq(sample(metrics, "riposte_rooms{mode=\"battle\"}"), 0);
    cr_assert_geq(sample(metrics, "riposte_tick_seconds_count"), 60);
    cr_assert_lt(sample(metrics, "riposte_update_seconds_sum"),
                 sample(metrics, "riposte_tick_seconds_sum"));
    for (const char *const *series =
             WORDS("riposte_healthy", "riposte_rooms{mode=\"arena\"}", "riposte_connections",
                   "riposte_matches_finished_total{mode=\"arena\"}", "riposte_update_seconds_sum",
                   "riposte_tick_delay_seconds_count", "riposte_loop_idle_seconds_total",
                   "riposte_sent_bytes_total", "riposte_received_bytes_total",
                   "riposte_disk_free_bytes", "process_cpu_seconds_total",
                   "process_resident_memory_bytes", "process_start_time_seconds");
         *series; series++)
        cr_assert_gt(sample(metrics, *series), 0, "%s is 0", *series);
}

Test(monitoring, metrics_are_not_served_where_others_may_reach_them)
{
    server *host = server_start();
    ASSERT_CONTAINS(http_get(host->at, "/metrics", "X-Forwarded-For: 192.0.2.1\r\n"), "404");
    server_kill(host);
    const char *const *options = WORDS("--allow-host=a.example", "--allow-origin=https://a.example",
                                       "--trust-proxy=127.0.0.1", "--metrics-listen=127.0.0.1:0");
    for (; *options; options++) {
        host = SERVER_START(*options);
        ASSERT_CONTAINS(http_get(host->at, "/metrics", ""), "404 Not Found");
        server_kill(host);
    }
}

Test(monitoring, their_own_address_serves_nothing_else_and_answers_a_full_server)
{
    const char *at = reserve_address();
    server *host = SERVER_START("--metrics-listen", at, "--max-connections", "1");
    ASSERT_SERVED(peer_guest(host, TCP));
    ASSERT_REFUSED(peer_receive(peer_open(host, TCP, NULL)), "server_full");
    for (int i = 0; i < 40; i++) server_socket(host);

    const char *metrics = scrape(at);
    cr_assert_eq(sample(metrics, "riposte_connections_limit"), 1);
    cr_assert_eq(sample(metrics, "riposte_connections_closed_total{code=\"server_full\"}"), 1);
    ASSERT_CONTAINS(http_get(at, "/healthz", ""), "200 OK");
    ASSERT_CONTAINS(http_get(at, "/ws", ""), "404");
    ASSERT_CONTAINS(http_get(at, "/", ""), "404");
}

/* Calls `check` with each match of the pattern, and returns how many there were. */
static int each_match(const char *text, const char *pattern, const char *context,
                      void (*check)(const char *match, const char *context))
{
    regex_t compiled;
    REQUIRE(regcomp(&compiled, pattern, REG_EXTENDED) == 0, "a bad pattern");
    int count = 0;
    for (regmatch_t at; regexec(&compiled, text, 1, &at, 0) == 0; text += at.rm_eo, count++)
        check(formatted("%.*s", (int)(at.rm_eo - at.rm_so), text + at.rm_so), context);
    regfree(&compiled);
    return count;
}

static void check_is_served(const char *name, const char *metrics)
{
    const char *last = strrchr(name, '_');
    bool is_part = strstr("_bucket _count _sum ", formatted("%s ", last));
    ASSERT_CONTAINS(metrics, is_part ? formatted("# TYPE %.*s histogram", (int)(last - name), name)
                                     : formatted("# TYPE %s ", name));
}

static void check_is_described(const char *type_line, const char *page)
{
    ASSERT_CONTAINS(page, formatted("`%s`", type_line + strlen("# TYPE ")));
}

Test(monitoring, the_dashboard_the_alerts_and_the_manual_name_the_metrics_that_are_served)
{
    const char *metrics = scrape(server_start()->at);
    const char *page = read_file(SOURCE_FOLDER "/docs/monitoring.md");
    const char *const *texts = WORDS(read_file(DEPLOY "/monitoring/dashboard.json"),
                                     read_file(DEPLOY "/monitoring/alerts.yml"), page);
    for (; *texts; texts++)
        cr_assert_gt(each_match(*texts, "(riposte|process)_[a-z_]+", metrics, check_is_served), 10);
    cr_assert_gt(each_match(metrics, "# TYPE [a-z_]+", page, check_is_described), 10);
}

Test(monitoring, every_query_of_the_dashboard_is_sound_promql)
{
    json_t *dashboard = value_parse(read_file(DEPLOY "/monitoring/dashboard.json"));
    const char *rules = "groups:\n- name: dashboard\n  rules:\n";
    size_t i, j, count = 0;
    json_t *panel, *target;
    json_array_foreach (json_object_get(dashboard, "panels"), i, panel)
        json_array_foreach (json_object_get(panel, "targets"), j, target)
            rules = formatted("%s  - record: query%zu\n    expr: >\n      %s\n", rules, ++count,
                              text_at(target, "expr"));
    write_file("rules.yml", replaced(rules, "$__rate_interval", "1m"));
    ASSERT_CONTAINS(ASSERT_SUCCEEDS(RUN(tool("promtool"), "check", "rules", "rules.yml")),
                    formatted("%zu rules found", count));
}

Test(monitoring, the_alerts_fire_when_they_should_and_not_before)
{
    const char *promtool = tool("promtool");
    ASSERT_SUCCEEDS(RUN(promtool, "check", "config", DEPLOY "/monitoring/prometheus.yml"));
    ASSERT_SUCCEEDS(RUN(promtool, "check", "rules", DEPLOY "/monitoring/alerts.yml"));
    ASSERT_SUCCEEDS(RUN(promtool, "test", "rules", SOURCE_FOLDER "/tests/deploy/alerts.yml"));
}
