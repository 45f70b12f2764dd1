/* Reference data from the folder that RIPOSTE_VECTORS names. */
#pragma once

#include <criterion/criterion.h>
#include <jansson.h>
#include <stdio.h>

/* Both fail the test if the file cannot be read. */
FILE *open_vectors(const char *name);
json_t *load_vectors(const char *name);
