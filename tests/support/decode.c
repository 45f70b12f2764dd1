#include "tests/support/decode.h"

#include <criterion/criterion.h>

enum { VALUES_MAX = 100000 };

const rp_object *decode(rp_bytes message)
{
    static rp_decoder decoder;
    static bool is_ready;
    if (!is_ready) rp_decoder_init(&decoder, VALUES_MAX);
    is_ready = true;
    rp_refusal refusal;
    const rp_object *object = rp_decode(&decoder, message, VALUES_MAX, &refusal);
    if (!object) cr_assert_fail("the guard refused the message: %s", refusal.why.text);
    return object;
}
