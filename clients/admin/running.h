/* Running one command and printing what comes of it. */
#pragma once

#include "clients/admin/print.h"
#include "clients/admin/server.h"

typedef struct {
    rp_server server;
    rp_format format;
    bool follows; /* `top` and `tail` go on until Ctrl-C */
} rp_console;

/* Returns the exit status. There is at least one word. */
int rp_console_run(rp_console *console, const char *const *words, size_t count);

/* Splits a line in place, as a shell would but without escapes. A query or an announcement stays
 * one word, as typed, and a bare query gets its "sql". */
void rp_line_split(char *line, rp_words *words);
