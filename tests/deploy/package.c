/* The real package, made from the build under test and unpacked into root/. */
#include "tests/deploy/support.h"

#include <poll.h>

enum { POLL_MS = 50 };

E2E_SUITE(package);

static void require_program(const char *name)
{
    if (SHELL("command -v %s", name)->status != 0) cr_skip_test("there is no %s here", name);
}

static void make_and_unpack(void)
{
    require_program("dpkg-shlibdeps");
    process *making =
        process_start((launch){WORDS("/bin/sh", DEPLOY "/debian/package.sh", BUILD_FOLDER, ".")});
    /* On a busy machine this outlasts the usual patience, so only the suite's limit applies. */
    while (!process_has_ended(making)) poll(NULL, 0, POLL_MS);
    ASSERT_SUCCEEDS(process_finish(making));
    const char *control = ASSERT_SUCCEEDS(SHELL("dpkg-deb --field riposte_%s_*.deb", RP_VERSION));
    ASSERT_CONTAINS(control, "Version: " RP_VERSION "\n");
    ASSERT_CONTAINS(control, " libsodium");
    ASSERT_SUCCEEDS(SHELL("dpkg-deb --raw-extract *.deb root; cd root; md5sum -c DEBIAN/md5sums"));
    ASSERT_CONTAINS(read_file("root/DEBIAN/conffiles"), "/etc/riposte/riposte.yaml\n");
}

static void play_with_its_programs(void)
{
    server *host = server_launch(
        (launch){WORDS("root/usr/bin/riposte", "serve", "--config", "root/etc/riposte/riposte.yaml",
                       "--listen", "127.0.0.1:0", "--data", "data", "--pack", SMALL_PACK)});
    play_a_match(host, "root/usr/bin/riposte-bot", host->at, "tcp");
    ASSERT_CONTAINS(ASSERT_SUCCEEDS(RUN("root/usr/bin/riposte-admin", "--data", "data", "status")),
                    host->key);

    ASSERT_SUCCEEDS(SHELL("export PKG_CONFIG_SYSROOT_DIR=$PWD/root "
                          "PKG_CONFIG_LIBDIR=$(echo root/usr/lib/*/pkgconfig); "
                          "cp '%s/clients/c/example.c' .; "
                          "%s example.c $(pkg-config --cflags --libs riposte) -o example",
                          SOURCE_FOLDER, COMPILER));
    ASSERT_CONTAINS(ASSERT_SUCCEEDS(SHELL("LD_LIBRARY_PATH=$(echo root/usr/lib/*-linux-*) "
                                          "./example %s quick",
                                          host->at)),
                    "The match ended: time.");
}

static const char *manual_page(const char *name)
{
    return ASSERT_SUCCEEDS(SHELL("gzip -dc root/usr/share/man/man1/%s.1.gz", name));
}

/* What bash offers at the end of the line. */
static const char *completions(const char *program, const char *line)
{
    write_file("complete.bash", formatted("source root/usr/share/bash-completion/completions/%s\n"
                                          "COMP_WORDS=(%s %s)\n"
                                          "COMP_CWORD=$((${#COMP_WORDS[@]} - 1))\n"
                                          "$(complete -p %s | cut -d' ' -f3)\n"
                                          "echo -n \"${COMPREPLY[@]}\"\n",
                                          program, program, line, program));
    return ASSERT_SUCCEEDS(SHELL("bash complete.bash"));
}

static void read_its_manuals(void)
{
    ASSERT_CONTAINS(manual_page("riposte"), "serve");
    ASSERT_CONTAINS(manual_page("riposte-serve"), "From 1 to 1000000. The default is 16384.");
    ASSERT_CONTAINS(manual_page("riposte-bot"), "\\-\\-transport");
    ASSERT_CONTAINS(manual_page("riposte-admin"), "\\-\\-json");
    cr_assert_str_eq(completions("riposte", "ser"), "serve");
    cr_assert_str_eq(completions("riposte", "serve --max-con"), "--max-connections");
    cr_assert_str_eq(completions("riposte", "serve --log-format ''"), "text json");
    cr_assert_str_eq(completions("riposte", "serve --pack ro"), "root");
    cr_assert_str_eq(completions("riposte-bot", "--transport w"), "ws");
    cr_assert_str_eq(completions("riposte-admin", "stat"), "status");
}

/* One test, because making the package is most of the time. */
Test(package, holds_programs_a_library_manuals_and_settings_that_all_work)
{
    make_and_unpack();
    play_with_its_programs();
    read_its_manuals();
    ASSERT_CONTAINS(ASSERT_SUCCEEDS(RUN(PYTHON_PROGRAM, VALIDATE_SCRIPT, "root/etc")), "2 files");
}

Test(package, systemd_finds_no_fault_in_the_units_and_little_exposed)
{
    require_program("systemd-analyze");
    for (const char *const *unit = WORDS("riposte.service", "riposte-node@.service"); *unit;
         unit++) {
        write_file(formatted("units/%s", *unit),
                   replaced(read_file(formatted(DEPLOY "/systemd/%s", *unit)),
                            "ExecStart=/usr/bin/riposte", "ExecStart=" SERVER_PROGRAM));
        process *check = SHELL("systemd-analyze verify --man=no units/%s", *unit);
        ASSERT_SUCCEEDS(check);
        cr_assert_null(strstr(check->err, "riposte"), "%s", check->err);
        ASSERT_SUCCEEDS(
            SHELL("systemd-analyze security --offline=true --threshold=15 units/%s", *unit));
    }
}

Test(package, the_node_template_gives_settings_that_a_node_accepts)
{
    const char *line = strstr(read_file(DEPLOY "/systemd/riposte-node@.service"), "\nExecStart=");
    cr_assert_not_null(line);
    line = formatted("%.*s", (int)(strstr(line, "\nStateDirectory") - line), line);
    line = replaced(line, "ExecStart=/usr/bin/riposte serve", "'" SERVER_PROGRAM "' config");
    line = replaced(line, "/etc/riposte", "'" DEPLOY "/debian/etc'");
    line = replaced(replaced(line, "%i", "7803"), "%l", "host");
    const char *settings = ASSERT_SUCCEEDS(
        SHELL(". '%s/debian/etc/node.env'%s --nats nats://127.0.0.1:4222", DEPLOY, line));
    ASSERT_CONTAINS(settings, "http-listen: \"127.0.0.1:17803\"");
    ASSERT_CONTAINS(settings, "room-url: \"wss://game.example.com/nodes/17803/ws\"");
}

Test(package, the_compose_file_gives_settings_that_each_server_accepts)
{
    json_t *services = value_parse(ASSERT_SUCCEEDS(RUN(
        PYTHON_PROGRAM, "-c",
        "import json, sys, yaml; print(json.dumps(yaml.safe_load(open(sys.argv[1]))['services']))",
        DEPLOY "/container/compose.yaml")));
    for (const char *const *name = WORDS("hub", "node-1", "node-2"); *name; name++) {
        const char *script = "DOMAIN=game.example.com;", *key;
        json_t *value;
        json_object_foreach (json_object_get(json_object_get(services, *name), "environment"), key,
                             value)
            script = formatted("%s %s=\"%s\"", script, key, json_string_value(value));
        ASSERT_CONTAINS(ASSERT_SUCCEEDS(SHELL("%s '%s' config", script, SERVER_PROGRAM)),
                        formatted("\nrole: \"%.3s", *name));
    }
}
