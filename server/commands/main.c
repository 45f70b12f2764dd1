#include "base/cli.h"
#include "server/commands/commands.h"

#include <sodium.h>

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
} commands[] = {
    {"serve", rp_command_serve},   {"config", rp_command_config}, {"init", rp_command_init},
    {"check", rp_command_check},   {"sim", rp_command_sim},       {"replay", rp_command_replay},
    {"schema", rp_command_schema},
};

static const rp_command program = {
    .name = "riposte",
    .usage = "COMMAND [OPTIONS]",
    .about = "An authoritative game server for combat.\n\n"
             "Commands, each with a --help of its own:\n"
             "  serve                     host matches\n"
             "  config [FILE]             check the settings for serve, and print them\n"
             "  init DIR                  write the starter pack, to make a game of your own\n"
             "  check DIR                 check a pack and its scenarios\n"
             "  sim SCENARIO              play a scenario, with no network\n"
             "  replay verify MATCH       play a stored match again, and compare\n"
             "  schema KIND               print a JSON Schema, for editors",
};

int main(int argc, char **argv)
{
    if (sodium_init() < 0) return EXIT_FAILURE;
    for (size_t i = 0; argc > 1 && i < RP_COUNT(commands); i++)
        if (strcmp(argv[1], commands[i].name) == 0) return commands[i].run(argc - 1, argv + 1);
    if (argc > 1 && argv[1][0] != '-')
        rp_cli_wrong_call(&program, "there is no command '%s'", argv[1]);
    rp_cli_parse(&program, argc, argv);
    rp_cli_wrong_call(&program, "a command is needed, such as 'serve'");
}
