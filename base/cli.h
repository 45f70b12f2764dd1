/* Command lines. One table gives a program its parsing and its --help. */
#pragma once

#include "base/list.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdnoreturn.h>

enum { RP_EXIT_USAGE = 2, RP_OPTION_REPEATS_MAX = 32 };

typedef struct {
    const char *items[RP_OPTION_REPEATS_MAX];
    size_t count;
} rp_option_values;

/* Exactly one of the four destinations is set. */
typedef struct {
    const char *name;
    const char *argument; /* its name in the help; NULL for a flag */
    const char *help;
    bool *flag;
    const char **text;
    rp_option_values *texts;
    int64_t *integer;
    int64_t min, max;
} rp_option;

typedef struct {
    const char *name; /* as typed: "riposte serve" */
    const char *usage;
    const char *about;
    RP_SLICE(rp_option) options;
    size_t operands_max;
} rp_command;

/* Fills the options' destinations and returns the index in `argv` of the first operand. Exits on
 * --help, --version and a wrong call. */
int rp_cli_parse(const rp_command *command, int argc, char **argv);

noreturn void rp_cli_wrong_call(const rp_command *command, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
