/* Turning a file as an editor saved it into UTF-8 that libyaml reads as its author meant. */
#pragma once

#include "base/files.h"
#include "server/content/faults.h"

/* Lines keep their numbers. On failure, adds a fault at the first byte that is not text. */
bool rp_encoding_normalise(const rp_file *file, rp_buffer *out, rp_faults *faults);

/* YAML forbids a tab in indentation, and libyaml also counts one on a line that holds nothing, or
 * only a comment. Editors leave those without anyone seeing them, so this makes them spaces. */
void rp_encoding_forgive_idle_tabs(rp_buffer *text);

/* The place of a byte in UTF-8 text. */
rp_place rp_place_of_offset(const char *file, rp_bytes text, size_t offset);
