#include "tests/support/hex.h"

#include "base/memory.h"

#include <criterion/criterion.h>
#include <sodium.h>

static rp_pool results;

rp_bytes from_hex(const char *hex)
{
    size_t size = strlen(hex) / 2;
    uint8_t *bytes = rp_pool_alloc(&results, size);
    if (sodium_hex2bin(bytes, size, hex, strlen(hex), " -", &size, NULL) != 0)
        cr_assert_fail("'%s' is not hexadecimal", hex);
    return (rp_bytes){bytes, size};
}

const char *to_hex(rp_bytes bytes)
{
    size_t size = 2 * bytes.size + 1;
    return sodium_bin2hex(rp_pool_alloc(&results, size), size, bytes.data, bytes.size);
}
