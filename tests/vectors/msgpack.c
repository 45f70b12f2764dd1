#include "proto/read.h"
#include "proto/requests.h"
#include "tests/support/hex.h"
#include "tests/vectors/vectors.h"

#include <math.h>

TestSuite(msgpack, .timeout = 60);

/* Compares the kinds of value that the protocol reads. */
static bool has_value(const rp_object *object, const json_t *example)
{
    const json_t *text = json_object_get(example, "string");
    const json_t *binary = json_object_get(example, "binary");
    const json_t *number = json_object_get(example, "number");
    double value = json_number_value(number);
    if (text) return rp_object_is_text(object, json_string_value(text));
    if (binary) return rp_bytes_equal(rp_object_bytes(object), from_hex(json_string_value(binary)));
    return !number || value != trunc(value) ||
           rp_object_int_or(object, INT64_MIN) == (int64_t)value;
}

static void check_encoding(rp_decoder *decoder, const char *hex, const json_t *example)
{
    rp_bytes bytes = from_hex(hex);
    rp_refusal refusal;
    const rp_object *object = rp_decode(decoder, bytes, RP_REQUEST_VALUES_MAX, &refusal);
    cr_assert(object, "%s was refused: %s", hex, refusal.why.text);
    cr_assert(has_value(object, example), "%s was read as another value", hex);
    while (bytes.size-- > 0)
        if (rp_decode(decoder, bytes, RP_REQUEST_VALUES_MAX, &refusal))
            cr_assert_fail("the first %zu bytes of %s were accepted", bytes.size, hex);
}

Test(msgpack, the_guard_accepts_every_encoding_and_none_cut_short)
{
    json_t *root = load_vectors("msgpack-suite.json");
    rp_decoder decoder;
    rp_decoder_init(&decoder, RP_REQUEST_VALUES_MAX);
    int checked = 0;
    const char *name;
    json_t *group;
    json_object_foreach (root, name, group) {
        for (size_t i = 0; i < json_array_size(group); i++) {
            const json_t *example = json_array_get(group, i);
            const json_t *encodings = json_object_get(example, "msgpack");
            for (size_t j = 0; j < json_array_size(encodings); j++, checked++)
                check_encoding(&decoder, json_string_value(json_array_get(encodings, j)), example);
        }
    }
    rp_decoder_free(&decoder);
    json_decref(root);
    cr_assert_gt(checked, 0, "msgpack-suite.json has no encodings");
    cr_log_info("%d encodings", checked);
}
