/* Showing the answer to a command. Whatever the cells hold stays text. */
#pragma once

#include "proto/read.h"

#include <stdio.h>

typedef enum {
    RP_FORMAT_TABLE, /* aligned columns; a record as names and values */
    RP_FORMAT_JSON,  /* an array of objects; a record as one object */
    RP_FORMAT_CSV,
} rp_format;

void rp_print(FILE *out, const rp_object *reply, rp_format format);

/* Rows that more may follow: headed only the first time, uncounted, and in JSON one to a line. */
void rp_print_stretch(FILE *out, const rp_object *reply, rp_format format, bool is_first);
