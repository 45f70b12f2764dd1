/* Showing the answer to a command on standard output. Whatever the cells hold stays text. */
#pragma once

#include "proto/read.h"

/* Aligned columns; a record as names and values. */
void rp_print_table(const rp_object *reply);

/* An array of objects; a record as one object. */
void rp_print_json(const rp_object *reply);
