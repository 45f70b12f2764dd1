/* The MessagePack guard, and the checks of a request that follow it. */
#include "proto/guard.h"
#include "base/text.h"
#include "proto/input.h"
#include "proto/requests.h"
#include "proto/write.h"
#include "tests/fuzz/support/examples.h"
#include "tests/fuzz/support/play.h"

#include <math.h>

/* Requires what the guard promises, and returns how many values there are. */
static size_t check_value(const rp_object *value, int depth)
{
    size_t count = 1;
    bool is_map = rp_object_is(value, MSGPACK_OBJECT_MAP);
    if (is_map || rp_object_is(value, MSGPACK_OBJECT_ARRAY)) FUZZ_REQUIRE(depth < RP_DEPTH_MAX);
    if (rp_object_is(value, MSGPACK_OBJECT_STR))
        FUZZ_REQUIRE(rp_text_is_valid(rp_object_bytes(value)));
    if (rp_object_is(value, MSGPACK_OBJECT_FLOAT32) || rp_object_is(value, MSGPACK_OBJECT_FLOAT64))
        FUZZ_REQUIRE(isfinite(value->via.f64));
    for (size_t i = 0; i < rp_object_count(value); i++)
        count += check_value(rp_object_at(value, i), depth + 1);
    for (size_t i = 0; is_map && i < value->via.map.size; i++) {
        const msgpack_object_kv *pairs = value->via.map.ptr;
        FUZZ_REQUIRE(rp_object_is(&pairs[i].key, MSGPACK_OBJECT_STR));
        for (size_t earlier = 0; earlier < i; earlier++)
            FUZZ_REQUIRE(!msgpack_object_equal(pairs[earlier].key, pairs[i].key));
        count += check_value(&pairs[i].key, depth + 1) + check_value(&pairs[i].val, depth + 1);
    }
    return count;
}

static bool run_value(const fuzz_input *input)
{
    rp_bytes bytes = input->body;
    rp_refusal refusal;
    if (!rp_guard(bytes, RP_REQUEST_VALUES_MAX, &refusal)) return false;

    msgpack_unpacked decoded;
    size_t used = 0;
    msgpack_unpacked_init(&decoded);
    FUZZ_REQUIRE(msgpack_unpack_next(&decoded, (const char *)bytes.data, bytes.size, &used) ==
                 MSGPACK_UNPACK_SUCCESS);
    FUZZ_REQUIRE(used == bytes.size);
    size_t count = check_value(&decoded.data, 0);
    FUZZ_REQUIRE(rp_guard(bytes, count, &refusal) && !rp_guard(bytes, count - 1, &refusal));

    rp_buffer again = {0};
    rp_object_write(&again, &decoded.data);
    FUZZ_REQUIRE(rp_guard(rp_buffer_bytes(&again), count, &refusal));
    rp_buffer_free(&again);
    msgpack_unpacked_destroy(&decoded);
    return true;
}

static const rp_schema *real_time_schema(void)
{
    return rp_pack_rules(fuzz_example_named("busy")->pack, rp_bytes_of_text("arena"))->mode->schema;
}

/* A refusal quotes the request, and must itself pass the client's guard. */
static bool run_request(const fuzz_input *input)
{
    rp_decoder decoder;
    rp_decoder_init(&decoder, 16);
    rp_request request;
    rp_refusal refusal;
    bool is_admitted =
        rp_request_admit(&request, &decoder, input->body, (rp_phase)UINT8_MAX,
                         &(rp_request_allowance){0}, 0, &refusal) &&
        (request.type != RP_REQUEST_INPUT ||
         rp_inputs_read(request.body, real_time_schema(), &(rp_inputs){0}, &refusal));
    if (!is_admitted) {
        rp_buffer error = {0};
        rp_refusal_write(&error, request.id, &refusal);
        FUZZ_REQUIRE(rp_guard(rp_buffer_bytes(&error), error.size, &refusal));
        rp_buffer_free(&error);
    }
    rp_decoder_free(&decoder);
    return is_admitted;
}

static void write_parameter(rp_buffer *out, rp_parameter_type type)
{
    switch (type) {
    case RP_PARAMETER_ID: rp_write_int(out, 70000); break;
    case RP_PARAMETER_NUMBER: rp_write_float(out, 0.1); break;
    case RP_PARAMETER_FLAG: rp_write_bool(out, true); break;
    case RP_PARAMETER_BINARY: rp_write_binary(out, rp_bytes_of_text("\xff")); break;
    case RP_PARAMETER_MAP: rp_buffer_append(out, rp_bytes_of_text("\x81\xa1k\xc0")); break;
    case RP_PARAMETER_TEXTS: rp_buffer_append(out, rp_bytes_of_text("\x92\xa1v\xa1w")); break;
    default: rp_write_text(out, "\u00e9p\u00e9e \U0001F5E1");
    }
}

static void sow(fuzz_seeds *seeds)
{
    rp_buffer body = {0};
    for (rp_request_type type = RP_REQUEST_INPUT + 1; type < RP_REQUEST_TYPES; type++) {
        const rp_request_rule *rule = &rp_request_rules[type];
        rp_map request = rp_message_begin(&body, rule->name, 1);
        for (size_t i = 0; i < RP_COUNT(rule->parameters) && rule->parameters[i].name; i++) {
            write_parameter(rp_map_key(&request, rule->parameters[i].name),
                            rule->parameters[i].type);
            fuzz_words(seeds, rule->parameters[i].name);
        }
        rp_map_end(&request);
        fuzz_seed(seeds, &body, "request");
    }
    rp_input input = fuzz_any_input(real_time_schema());
    input.tick = 1;
    rp_inputs_write(&body, &input, 1);
    fuzz_seed(seeds, &body, "request");

    rp_write_array(&body, RP_PARAMETER_MAP + 1);
    for (rp_parameter_type type = 0; type <= RP_PARAMETER_MAP; type++) write_parameter(&body, type);
    fuzz_seed(seeds, &body, "value");
    memset(rp_buffer_extend(&body, RP_DEPTH_MAX), 0x91, RP_DEPTH_MAX);
    rp_write_int(&body, INT64_MIN);
    fuzz_seed(seeds, &body, "value");
}

static const fuzz_form forms[] = {
    {"value", FUZZ_BYTES, run_value},
    {"request", FUZZ_MESSAGEPACK, run_request},
};

const fuzz_target fuzz_guard = {"guard", RP_SLICE_OF(forms), sow};
