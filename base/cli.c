#include "base/cli.h"

#include "base/log.h"
#include "base/text.h"

#include <assert.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { OPTIONS_MAX = 32, HELP = 256, VERSION, FIRST_OPTION };

void rp_cli_wrong_call(const rp_command *command, const char *format, ...)
{
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    rp_complain(command->name, "%s (see '%s --help')", text, command->name);
    exit(RP_EXIT_USAGE);
}

static void print_option(const char *name, const char *argument, const char *help)
{
    char call[64];
    snprintf(call, sizeof call, "--%s %s", name, argument ? argument : "");
    printf("  %-26s%s\n", call, help);
}

static noreturn void print_help(const rp_command *command)
{
    printf("Usage: %s %s\n\n%s\n\nOptions:\n", command->name, command->usage, command->about);
    RP_EACH (const rp_option, option, &command->options)
        print_option(option->name, option->argument, option->help);
    print_option("help", NULL, "print this text");
    print_option("version", NULL, "print the version");
    exit(EXIT_SUCCESS);
}

static noreturn void print_version(const rp_command *command)
{
    printf("%.*s %s\n", (int)strcspn(command->name, " "), command->name, RP_VERSION);
    exit(EXIT_SUCCESS);
}

static void store(const rp_command *command, const rp_option *option, const char *value)
{
    if (option->flag) {
        *option->flag = true;
    } else if (!value[0]) {
        rp_cli_wrong_call(command, "--%s needs a value", option->name);
    } else if (option->text) {
        *option->text = value;
    } else if (option->texts) {
        if (option->texts->count == RP_OPTION_REPEATS_MAX)
            rp_cli_wrong_call(command, "--%s can be given at most %d times", option->name,
                              RP_OPTION_REPEATS_MAX);
        option->texts->items[option->texts->count++] = value;
    } else if (!rp_text_to_integer(value, option->min, option->max, option->integer)) {
        rp_cli_wrong_call(command,
                          "--%s takes a whole number from %" PRId64 " to %" PRId64 ", not '%s'",
                          option->name, option->min, option->max, value);
    }
}

int rp_cli_parse(const rp_command *command, int argc, char **argv)
{
    assert(command->options.count <= OPTIONS_MAX);
    struct option table[OPTIONS_MAX + 3] = {{"help", no_argument, NULL, HELP},
                                            {"version", no_argument, NULL, VERSION}};
    for (size_t i = 0; i < command->options.count; i++) {
        const rp_option *option = &command->options.items[i];
        table[i + 2] = (struct option){option->name, option->flag ? no_argument : required_argument,
                                       NULL, FIRST_OPTION + (int)i};
    }

    int found;
    while ((found = getopt_long(argc, argv, ":h", table, NULL)) != -1) {
        if (found == HELP || found == 'h') print_help(command);
        if (found == VERSION) print_version(command);
        if (found == ':') rp_cli_wrong_call(command, "%s needs a value", argv[optind - 1]);
        if (found == '?' && optopt > 0 && optopt < HELP)
            rp_cli_wrong_call(command, "unknown option '-%c'", optopt);
        if (found == '?') rp_cli_wrong_call(command, "unknown option '%s'", argv[optind - 1]);
        store(command, &command->options.items[found - FIRST_OPTION], optarg);
    }
    if ((size_t)(argc - optind) > command->operands_max)
        rp_cli_wrong_call(command, "unexpected argument '%s'",
                          argv[(size_t)optind + command->operands_max]);
    return optind;
}
