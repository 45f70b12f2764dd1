/* Why something failed, as one sentence for a person. */
#pragma once

#include <stdbool.h>

typedef struct {
    char text[512];
} rp_error;

void rp_error_set(rp_error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Sets the error and gives false, for `return RP_FAIL(error, ...)`. */
#define RP_FAIL(error, ...) (rp_error_set(error, __VA_ARGS__), false)
