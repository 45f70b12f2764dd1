/* Changes that libFuzzer's own would seldom hit on, because they know the body's notation. */
#pragma once

#include "tests/fuzz/fuzz.h"

typedef struct {
    uint8_t *data;
    size_t size, size_max;
} fuzz_body;

/* `body` is the input's own, with its room to grow. */
void fuzz_mutate(fuzz_body *body, const fuzz_input *input, const fuzz_seeds *seeds);
