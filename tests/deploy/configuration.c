#include "base/files.h"
#include "tests/deploy/support.h"
#include "tests/e2e/support/peer.h"

#include <unistd.h>

#define REGENERATE "is out of step with the option table; run ./dev schemas"

E2E_SUITE(configuration);
E2E_SUITE(logging);

Test(configuration, a_server_obeys_its_file_its_variables_and_its_flags_in_that_order)
{
    write_file("etc/riposte.yaml", "\xef\xbb\xbflisten: 127.0.0.1:0\r\ndata: state\r\n"
                                   "allow-host: [file.example]\r\nmax-connections: 7\r\n");
    setenv("RIPOSTE_SERVE_CONFIG", "etc/riposte.yaml", true);
    setenv("RIPOSTE_SERVE_ALLOW_HOST", "variable.example", true);
    setenv("RIPOSTE_SERVE_MAX_CONNECTIONS", "8", true);
    server *host =
        server_launch((launch){WORDS(SERVER_PROGRAM, "serve", "--max-connections", "1")});

    cr_assert_str_eq(host->data, "etc/state");
    peer_connect(host, TCP);
    ASSERT_REFUSED(peer_receive(peer_open(host, TCP, NULL)), "server_full");
    ASSERT_CONTAINS(server_exchange(host, "GET / HTTP/1.0\r\nHost: variable.example\r\n\r\n"),
                    "200 OK");
    ASSERT_CONTAINS(server_exchange(host, "GET / HTTP/1.0\r\nHost: file.example\r\n\r\n"), "403");
}

Test(configuration, a_fault_stops_the_start_before_anything_is_made)
{
    write_file("a.yaml", "grace: 5\nlistn: 127.0.0.1:1\n");
    ASSERT_FAILS(RUN(SERVE, "--config", "a.yaml"), 1,
                 "a.yaml:2:1: there is no setting 'listn'; did you mean 'listen'?");
    write_file("a.yaml", "trust-proxy:\n  - 10.0.0.1\n  - proxy.example\n");
    ASSERT_FAILS(RUN(SERVE, "--config", "a.yaml"), 1, "a.yaml:3:5: 'trust-proxy': ");
    ASSERT_FAILS(RUN(SERVE, "--config", "b.yaml"), 1, "b.yaml: cannot be read: No such file");
    ASSERT_FAILS(RUN(SERVE, "--allow-host", "https://a.example"), 2, "only a name");
    ASSERT_FAILS(RUN(SERVE, "--allow-origin", "https://a.example/"), 2, "no path");
    setenv("RIPOSTE_SERVE_GRAZE", "5", true);
    ASSERT_FAILS(RUN(SERVE), 1, "did you mean 'RIPOSTE_SERVE_GRACE'?");
    cr_assert_neq(access("data", F_OK), 0);
}

Test(configuration, config_checks_the_pack_too_and_prints_settings_that_load_again)
{
    write_file("a.yaml", "grace: 5\n");
    setenv("RIPOSTE_REWIND", "1", true);
    process *check = RUN(SERVER_PROGRAM, "config", "a.yaml", "--no-udp");
    const char *printed = ASSERT_SUCCEEDS(check);
    ASSERT_CONTAINS(check->err, "RIPOSTE_REWIND is ignored; did you mean RIPOSTE_SERVE_REWIND?");
    unsetenv("RIPOSTE_REWIND");
    ASSERT_CONTAINS(printed, "\ngrace: 5 ");
    ASSERT_CONTAINS(printed, "\nrewind: 350\n");
    ASSERT_CONTAINS(printed, "/share/riposte\"\n");

    write_file("again/b.yaml",
               formatted("# yaml-language-server: $schema=" SCHEMA_FOLDER "/config.schema.json\n%s",
                         printed));
    ASSERT_CONTAINS(ASSERT_SUCCEEDS(RUN(SERVER_PROGRAM, "config", "--config", "again/b.yaml")),
                    "\nno-udp: true ");
    ASSERT_SUCCEEDS(RUN(PYTHON_PROGRAM, VALIDATE_SCRIPT, "again"));
    write_file("again/b.yaml", replaced(read_file("again/b.yaml"), "grace: 5", "grace: -5"));
    ASSERT_CONTAINS(RUN(PYTHON_PROGRAM, VALIDATE_SCRIPT, "again")->out, "grace: -5 is less");

    ASSERT_FAILS(RUN(SERVER_PROGRAM, "config", "--pack", "nowhere"), 1, "nowhere");
}

Test(configuration, the_manual_and_the_schema_have_every_setting)
{
    const char *table = ASSERT_SUCCEEDS(
        RUN("/bin/sh", DEPLOY "/manuals/write.sh", "markdown", SERVER_PROGRAM, "serve"));
    ASSERT_CONTAINS(table, "| `grace` | `SECONDS`, 0 to 3600 | `30` |");
    cr_assert(strstr(read_file(SOURCE_FOLDER "/docs/configuration.md"), table),
              "docs/configuration.md " REGENERATE);
    cr_assert_str_eq(ASSERT_SUCCEEDS(RUN(SERVER_PROGRAM, "schema", "config")),
                     read_file(SCHEMA_FOLDER "/config.schema.json"),
                     "schema/config.schema.json " REGENERATE);
}

static int bind_to(int descriptor, const struct sockaddr_un *address)
{
    return bind(descriptor, (const struct sockaddr *)address, sizeof *address);
}

static const char *next_notice(int descriptor)
{
    char text[64];
    ssize_t size;
    WAIT_UNTIL((size = recv(descriptor, text, sizeof text, MSG_DONTWAIT)) > 0);
    return formatted("%.*s", (int)size, text);
}

Test(configuration, a_service_manager_is_told_when_the_server_is_ready_and_when_it_stops)
{
    int manager = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    cr_assert(rp_socket_in_folder(manager, ".", "manager", bind_to));
    setenv("NOTIFY_SOCKET", "manager", true);
    server *host = server_start();
    cr_assert_str_eq(next_notice(manager), "READY=1");
    server_stop(host, SIGTERM);
    cr_assert_str_eq(next_notice(manager), "STOPPING=1");
    close(manager);
}

/* Returns the messages, each on a line after its level. */
static const char *read_json_log(const char *log)
{
    const char *lines = "";
    for (const char *end; (end = strchr(log, '\n')); log = end + 1) {
        json_t *line = value_parse(formatted("%.*s", (int)(end - log), log));
        lines = formatted("%s%s %s\n", lines, text_at(line, "level"), text_at(line, "message"));
    }
    return lines;
}

Test(logging, as_json_every_line_is_an_object_and_even_debugging_shows_no_secret)
{
    const server *at = listener_at(reserve_address());
    process *child = process_start((launch){WORDS(SERVE, "--listen", at->at, "--log-format", "json",
                                                  "--log-level", "debug", "--password-memory=1")});
    WAIT_UNTIL(strstr(read_file(child->err_path), "listening on"));
    peer *guest = peer_guest(at, WS);
    ASSERT_MATCHES(ASK(guest, "{'type': 'register', 'name': 'Ada', 'password': 'hidden words'}"),
                   "{'type': 'reply'}");
    server_exchange(at, "GET /a\"b?token=hidden HTTP/1.0\r\nHost: elsewhere.example\r\n\r\n");
    peer_hang_up(guest);
    cr_assert_str_empty(ASSERT_SUCCEEDS(process_stop(child, SIGTERM)));

    const char *log = read_json_log(child->err);
    ASSERT_CONTAINS(log, "debug 127.0.0.1 asked for /a\"b of elsewhere.example: 403 Forbidden\n");
    ASSERT_CONTAINS(log, "info stopping on SIGTERM\n");
    cr_assert(!strstr(log, "hidden") && !strstr(log, text_at(guest->login, "token")), "%s", log);
}

Test(logging, as_json_a_failure_to_start_is_an_error)
{
    write_file("broken/pack.yaml", "pack: [\n");
    process *child = RUN(SERVE, "--log-format", "json", "--pack", "broken");
    cr_assert_eq(child->status, 1);
    ASSERT_CONTAINS(read_json_log(child->err), "error broken/pack.yaml:");
}

Test(logging, a_level_silences_those_below_it)
{
    server *host = SERVER_START("--log-level", "warning");
    server_stop(host, SIGTERM);
    cr_assert_null(strstr(host->process->err, "stopping"));
}
