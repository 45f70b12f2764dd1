/* Bytes spelled in hexadecimal, with spaces or dashes wherever they help. */
#pragma once

#include "base/buffer.h"

/* Both results last until the test ends. */
rp_bytes from_hex(const char *hex);
const char *to_hex(rp_bytes bytes);

#define EXPECT_BYTES(bytes, hex)                                                                   \
    cr_assert(rp_bytes_equal(bytes, from_hex(hex)), "expected %s, got %s", hex, to_hex(bytes))
