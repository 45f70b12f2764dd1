#include "tests/e2e/support/server.h"

E2E_SUITE(command_line);

static void assert_describes_itself(const char *program, const char *name)
{
    process *help = RUN(program, "--help");
    ASSERT_CONTAINS(ASSERT_SUCCEEDS(help), formatted("Usage: %s ", name));
    cr_assert_str_empty(help->err);
    cr_assert_str_eq(ASSERT_SUCCEEDS(RUN(program, "--version")),
                     formatted("%s %s\n", name, RP_VERSION));
}

Test(command_line, every_program_has_help_and_a_version)
{
    assert_describes_itself(SERVER_PROGRAM, "riposte");
    assert_describes_itself(BOT_PROGRAM, "riposte-bot");
    assert_describes_itself(ADMIN_PROGRAM, "riposte-admin");
    ASSERT_CONTAINS(ASSERT_SUCCEEDS(RUN(SERVE, "--help")), "--listen HOST:PORT");
}

Test(command_line, the_server_exits_2_on_a_wrong_call)
{
    ASSERT_FAILS(RUN(SERVER_PROGRAM), 2, "a command is needed");
    ASSERT_FAILS(RUN(SERVER_PROGRAM, "dance"), 2, "there is no command 'dance'");
    ASSERT_FAILS(RUN(SERVER_PROGRAM, "check"), 2, "folder is needed");
    ASSERT_FAILS(RUN(SERVE, "--colour"), 2, "unknown option '--colour'");
    ASSERT_FAILS(RUN(SERVE, "extra"), 2, "unexpected argument 'extra'");
    ASSERT_FAILS(RUN(SERVE, "--pack"), 2, "--pack needs a value");
    ASSERT_FAILS(RUN(SERVE, "--timeout", "0"), 2, "--timeout takes a whole number");
    ASSERT_FAILS(RUN(SERVE, "--listen", "127.0.0.1:70000"), 2, "from 0 to 65535");
}

Test(command_line, check_exits_0_for_a_sound_pack_and_1_for_a_broken_one)
{
    ASSERT_CONTAINS(ASSERT_SUCCEEDS(RUN(SERVER_PROGRAM, "check", SMALL_PACK)), "has no faults");
    write_file("broken/pack.yaml", "pack: [\n");
    process *check = RUN(SERVER_PROGRAM, "check", "broken");
    cr_assert_eq(check->status, 1);
    ASSERT_CONTAINS(check->out, "broken/pack.yaml:");
}

Test(command_line, the_bot_exits_2_on_a_wrong_call_and_1_without_a_server)
{
    const server *nobody = &(server){.at = reserve_address()};
    ASSERT_FAILS(BOTS_RUN(nobody, "--colour"), 2, "unknown option '--colour'");
    ASSERT_FAILS(BOTS_RUN(nobody, "--bots", "many"), 2, "--bots takes a whole number");
    ASSERT_FAILS(BOTS_RUN(nobody, "--mode", "chess"), 2, "'chess'");
    ASSERT_FAILS(BOTS_RUN(nobody, "--transport", "pigeon"), 2, "'pigeon'");
    ASSERT_FAILS(BOTS_RUN(nobody, "--key", "abc"), 2, "64 hex digits");
    ASSERT_FAILS(BOTS_RUN(nobody, "--bots", "1"), 1, formatted("cannot connect to %s", nobody->at));
}

Test(command_line, the_console_exits_2_on_a_wrong_call_and_1_on_a_failure)
{
    ASSERT_FAILS(RUN(ADMIN_PROGRAM, "--data", "nowhere", "status"), 1,
                 "no server is running on the data folder nowhere");
    server *host = server_start();
    ASSERT_FAILS(ADMIN(host, "--colour"), 2, "unknown option '--colour'");
    ASSERT_FAILS(ADMIN(host, "dance"), 2, "there is no command 'dance'");
    ASSERT_FAILS(ADMIN(host, "sql"), 2, "'sql' needs a QUERY");
    ASSERT_FAILS(ADMIN(host, "status", "now"), 2, "takes no argument");
    ASSERT_FAILS(ADMIN(host, "sql", "SELECT '\xff'"), 2, "not UTF-8");
    ASSERT_FAILS(ADMIN(host, "sql", "SELEKT 1"), 1, "syntax error");
}
