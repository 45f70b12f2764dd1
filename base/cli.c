#include "base/cli.h"

#include "base/log.h"

#include <assert.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { CALL_COLUMNS = 26, HELP = 256, VERSION, FIRST_OPTION };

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

static void print_option(const rp_option *option)
{
    rp_buffer line = {0};
    rp_buffer_printf(&line, "--%s %s", option->name, option->argument ? option->argument : "");
    int padding = RP_MAX(CALL_COLUMNS - (int)line.size, 2);
    rp_buffer_printf(&line, "%*s%s%s", padding, "", option->help,
                     option->otherwise || option->otherwise_text ? " (" : "");
    if (rp_option_append_default(option, &line)) rp_buffer_printf(&line, ")");
    printf("  %s\n", (const char *)line.data);
    rp_buffer_free(&line);
}

static noreturn void print_help(const rp_command *command)
{
    printf("Usage: %s %s\n\n%s\n\nOptions:\n", command->name, command->usage, command->about);
    print_option(&(rp_option){"help", NULL, "print this text"});
    print_option(&(rp_option){"version", NULL, "print the version"});
    RP_EACH (const rp_option, option, &command->options) {
        if (option->heading) printf("\n%s:\n", option->heading);
        print_option(option);
    }
    exit(EXIT_SUCCESS);
}

/* With tabs between them: name, argument, help, default, least, most, heading. */
static noreturn void print_table(const rp_command *command)
{
    rp_buffer table = {0};
    RP_EACH (const rp_option, option, &command->options) {
        rp_buffer_printf(&table, "%s\t%s\t%s\t", option->name,
                         option->argument ? option->argument : "", option->help);
        rp_option_append_default(option, &table);
        if (option->integer)
            rp_buffer_printf(&table, "\t%" PRId64 "\t%" PRId64, option->min, option->max);
        else
            rp_buffer_printf(&table, "\t\t");
        rp_buffer_printf(&table, "\t%s\n", option->heading ? option->heading : "");
    }
    if (table.size > 0) fwrite(table.data, 1, table.size, stdout);
    rp_buffer_free(&table);
    exit(EXIT_SUCCESS);
}

static noreturn void print_version(const rp_command *command)
{
    printf("%.*s %s\n", (int)strcspn(command->name, " "), command->name, RP_VERSION);
    exit(EXIT_SUCCESS);
}

static void store(const rp_command *command, size_t index, const char *value)
{
    const rp_option *option = &command->options.items[index];
    char label[64];
    snprintf(label, sizeof label, "--%s", option->name);
    rp_error error;
    if (!rp_option_accepts(option, label, value, &error))
        rp_cli_wrong_call(command, "%s", error.text);
    if (option->texts && option->texts->count == RP_OPTION_REPEATS_MAX)
        rp_cli_wrong_call(command, "%s can be given at most %d times", label,
                          RP_OPTION_REPEATS_MAX);
    rp_option_set(option, value);
    if (command->given) command->given[index] = true;
}

/* getopt would take a word such as -5 for an option, so its sign is hidden meanwhile. */
enum { HIDDEN_SIGN = '\x1f' };

static void change_signs(char **words, int count, char from, char to)
{
    for (int i = 0; i < count; i++)
        if (words[i][0] == from && words[i][1] >= '0' && words[i][1] <= '9') words[i][0] = to;
}

int rp_cli_parse(const rp_command *command, int argc, char **argv)
{
    assert(command->options.count <= RP_OPTIONS_MAX);
    struct option table[RP_OPTIONS_MAX + 3] = {{"help", optional_argument, NULL, HELP},
                                               {"version", no_argument, NULL, VERSION}};
    for (size_t i = 0; i < command->options.count; i++) {
        const rp_option *option = &command->options.items[i];
        /* A flag takes "=false", to undo what a configuration file says. */
        int argument = option->flag ? optional_argument : required_argument;
        table[i + 2] = (struct option){option->name, argument, NULL, FIRST_OPTION + (int)i};
        rp_option_set_default(option);
    }

    change_signs(argv, argc, '-', HIDDEN_SIGN);
    int found;
    while ((found = getopt_long(argc, argv, ":h", table, NULL)) != -1) {
        if (optarg) change_signs(&optarg, 1, HIDDEN_SIGN, '-');
        if (found == HELP && optarg && strcmp(optarg, "table") == 0) print_table(command);
        if (found == HELP || found == 'h') print_help(command);
        if (found == VERSION) print_version(command);
        if (found == ':') rp_cli_wrong_call(command, "%s needs a value", argv[optind - 1]);
        if (found == '?' && optopt > 0 && optopt < HELP)
            rp_cli_wrong_call(command, "unknown option '-%c'", optopt);
        if (found == '?') rp_cli_wrong_call(command, "unknown option '%s'", argv[optind - 1]);
        store(command, (size_t)(found - FIRST_OPTION), optarg ? optarg : "true");
    }
    change_signs(argv, argc, HIDDEN_SIGN, '-');
    if ((size_t)(argc - optind) > command->operands_max)
        rp_cli_wrong_call(command, "unexpected argument '%s'",
                          argv[(size_t)optind + command->operands_max]);
    return optind;
}
