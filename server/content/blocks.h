/* YAML's literal blocks ("key: |"), in which packs draw things. */
#pragma once

#include "base/buffer.h"
#include "server/content/faults.h"

/* YAML takes a block's indentation from its first line. If that line of a drawing starts further
 * right than the next, the block ends there, and a row of '#' after it is a comment. So this states
 * the indentation of each "drawing: |" outright. Lines keep their numbers. It fails, with
 * a fault, at a row that YAML would still drop or shift. */
bool rp_blocks_pin_drawings(rp_buffer *text, const char *file, rp_faults *faults);

/* A place in a file that only moves forward. Start it on line 1. */
typedef struct {
    rp_bytes rest;
    int line;
} rp_line_cursor;

/* From that place on, without the blanks at either end. */
rp_bytes rp_rest_of_line(rp_line_cursor *cursor, rp_place place);

/* How many columns were taken off each line of the block that begins on `line` and holds `text`. */
int rp_block_indent(rp_line_cursor *cursor, int line, const char *text);
