/* Command lines. One table gives a program its parsing, its --help, and through --help=table its
 * manual page and shell completion. */
#pragma once

#include "base/option.h"

#include <stdnoreturn.h>

enum { RP_EXIT_USAGE = 2 };

typedef struct {
    const char *name; /* as typed: "riposte serve" */
    const char *usage;
    const char *about;
    RP_SLICE(rp_option) options;
    size_t operands_max;
    bool *given; /* NULL, or a place for each option, to say which were on the command line */
} rp_command;

/* Fills the options' destinations and returns the index in `argv` of the first operand. Exits on
 * --help, --version and a wrong call. */
int rp_cli_parse(const rp_command *command, int argc, char **argv);

noreturn void rp_cli_wrong_call(const rp_command *command, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
