/* "Did you mean...?": the nearest of the words that were allowed. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *written;
    const char *nearest; /* NULL while nothing is near enough */
    size_t distance;
    char text[96];
} rp_spelling;

void rp_spelling_consider(rp_spelling *spelling, const char *allowed);

/* "; did you mean 'word'?", or "". */
const char *rp_spelling_hint(rp_spelling *spelling);
