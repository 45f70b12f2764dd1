#include "proto/requests.h"
#include "proto/protocol.h"
#include "proto/write.h"
#include "tests/support/decode.h"
#include "tests/support/expect.h"
#include "tests/support/hex.h"

#define FOR_EACH_RULE(rule)                                                                        \
    for (const rp_request_rule *rule = rp_request_rules;                                           \
         rule < rp_request_rules + RP_REQUEST_TYPES; rule++)

#define FOR_EACH_PARAMETER(parameter, rule)                                                        \
    for (const rp_parameter *parameter = (rule)->parameters;                                       \
         parameter < (rule)->parameters + RP_COUNT((rule)->parameters) && parameter->name;         \
         parameter++)

enum { REQUEST_ID = 7 };

static rp_decoder decoder;
static rp_buffer message;
static rp_request request;
static rp_refusal refusal;

static void set_up(void)
{
    rp_decoder_init(&decoder, RP_REQUEST_VALUES_MAX);
}

static void tear_down(void)
{
    rp_decoder_free(&decoder);
    rp_buffer_free(&message);
}

SUITE(request, .init = set_up, .fini = tear_down);

static void write_value(rp_buffer *out, rp_parameter_type type, size_t size)
{
    rp_map map = rp_map_begin(out);
    switch (type) {
    case RP_PARAMETER_ID: rp_write_int(out, RP_ID_MAX); break;
    case RP_PARAMETER_NUMBER: rp_write_float(out, 0.5); break;
    case RP_PARAMETER_FLAG: rp_write_bool(out, true); break;
    case RP_PARAMETER_TEXT: rp_write_text(out, repeat_text("x", size)); break;
    case RP_PARAMETER_BINARY: rp_write_binary(out, rp_bytes_of_text(repeat_text("x", size))); break;
    case RP_PARAMETER_MAP: rp_map_end(&map); break;
    case RP_PARAMETER_TEXTS:
        rp_write_array(out, size);
        while (size-- > 0) rp_write_text(out, "x");
        break;
    }
}

/* Begins a request with every parameter but `left_out` at its largest. */
static rp_map begin_request(const rp_request_rule *rule, const rp_parameter *left_out)
{
    rp_map map = rp_message_begin(&message, rule->name, REQUEST_ID);
    FOR_EACH_PARAMETER (parameter, rule)
        if (parameter != left_out)
            write_value(rp_map_key(&map, parameter->name), parameter->type, parameter->size_max);
    return map;
}

/* `padding` bytes go where a later version might put something. */
static rp_bytes sound_request(const rp_request_rule *rule, size_t padding)
{
    if (rule == &rp_request_rules[RP_REQUEST_INPUT]) {
        message.size = 0;
        rp_buffer_append(&message, from_hex("95 01 01 00 9190"));
    } else {
        rp_map map = begin_request(rule, NULL);
        rp_map_key(&map, "later");
        rp_map_end(&map);
    }
    rp_buffer_append(&message,
                     from_hex(format_text("c5 %04zx %s", padding, repeat_text("00", padding))));
    return rp_buffer_bytes(&message);
}

static const char *verdict_at(rp_bytes bytes, unsigned phase, rp_request_allowance *allowance,
                              int64_t now_ms)
{
    return rp_request_admit(&request, &decoder, bytes, (rp_phase)phase, allowance, now_ms, &refusal)
               ? "admitted"
               : rp_refusal_name(refusal.code);
}

static const char *verdict_in(rp_bytes bytes, unsigned phase)
{
    return verdict_at(bytes, phase, &(rp_request_allowance){0}, 0);
}

static unsigned first_phase_of(const rp_request_rule *rule)
{
    return rule->phases & -rule->phases;
}

static void expect_verdict(const rp_request_rule *rule, const char *verdict, const char *wanted)
{
    if (strcmp(verdict, wanted) != 0)
        cr_assert_fail("'%s' is %s, not %s (%s)", rule->name, verdict, wanted, refusal.why.text);
}

Test(request, each_is_admitted_in_its_phases_and_no_other)
{
    FOR_EACH_RULE (rule) {
        for (unsigned phase = 1; phase <= RP_PHASE_ADMIN; phase <<= 1) {
            expect_verdict(rule, verdict_in(sound_request(rule, 0), phase),
                           rule->phases & phase ? "admitted" : "out_of_phase");
            EXPECT_EQ(request.type, rule - rp_request_rules);
        }
    }
}

Test(request, play_needs_a_seat_the_lobby_a_login_and_the_console_its_socket)
{
    static const struct {
        rp_request_type type;
        unsigned phases;
    } limits[] = {
        {RP_REQUEST_INPUT, RP_PHASE_PLAYING | RP_PHASE_VISITING},
        {RP_REQUEST_LOGIN, RP_PHASE_ANONYMOUS},
        {RP_REQUEST_CREATE, RP_PHASE_LOBBY},
        {RP_REQUEST_JOIN, RP_PHASE_LOBBY},
        {RP_REQUEST_ADMIN, RP_PHASE_ADMIN},
    };
    for (size_t i = 0; i < RP_COUNT(limits); i++)
        EXPECT_EQ(rp_request_rules[limits[i].type].phases, limits[i].phases);
}

Test(request, each_may_be_as_large_as_its_limit_and_no_larger)
{
    FOR_EACH_RULE (rule) {
        size_t room = rule->bytes_max - sound_request(rule, 0).size;
        unsigned phase = first_phase_of(rule);
        expect_verdict(rule, verdict_in(sound_request(rule, room), phase), "admitted");
        expect_verdict(rule, verdict_in(sound_request(rule, room + 1), phase), "too_large");
    }
}

static const char *verdict_on_values(size_t count)
{
    enum { OTHERS = 10 }; /* the map, `words` and its word, and three more pairs */
    rp_map map = rp_message_begin(&message, "admin", REQUEST_ID);
    write_value(rp_map_key(&map, "words"), RP_PARAMETER_TEXTS, 1);
    write_value(rp_map_key(&map, "later"), RP_PARAMETER_TEXTS, count - OTHERS);
    return verdict_in(rp_message_end(&map), RP_PHASE_ADMIN);
}

Test(request, the_values_in_one_are_limited)
{
    EXPECT_TEXT(verdict_on_values(1024), "admitted");
    EXPECT_TEXT(verdict_on_values(1025), "too_large");
}

Test(request, each_has_a_burst_and_then_a_rate_of_its_own)
{
    rp_request_allowance allowance = {0};
    FOR_EACH_RULE (rule) {
        rp_bytes bytes = sound_request(rule, 0);
        unsigned phase = first_phase_of(rule);
        int64_t rested = rule->rate.interval_ms;
        for (int sent = 0; sent < rule->rate.burst; sent++)
            expect_verdict(rule, verdict_at(bytes, phase, &allowance, 0), "admitted");
        expect_verdict(rule, verdict_at(bytes, phase, &allowance, rested - 1), "rate_limited");
        expect_verdict(rule, verdict_at(bytes, phase, &allowance, rested), "admitted");
        expect_verdict(rule, verdict_at(bytes, phase, &allowance, rested), "rate_limited");
    }
}

static void expect_bad_field(const rp_request_rule *rule, const rp_parameter *parameter,
                             rp_map *map)
{
    expect_verdict(rule, verdict_in(rp_message_end(map), first_phase_of(rule)), "bad_field");
    EXPECT_CONTAINS(refusal.why.text, format_text("'%s'", parameter->name));
    EXPECT_EQ(request.id, REQUEST_ID);
}

Test(request, a_required_field_must_be_there_and_an_optional_one_may_be_nil)
{
    FOR_EACH_RULE (rule) {
        FOR_EACH_PARAMETER (parameter, rule) {
            for (int is_nil = 0; is_nil <= 1; is_nil++) {
                rp_map map = begin_request(rule, parameter);
                if (is_nil) rp_write_nil(rp_map_key(&map, parameter->name));
                if (parameter->required)
                    expect_bad_field(rule, parameter, &map);
                else
                    expect_verdict(rule, verdict_in(rp_message_end(&map), first_phase_of(rule)),
                                   "admitted");
            }
        }
    }
}

Test(request, a_field_of_another_type_or_over_its_size_is_named)
{
    FOR_EACH_RULE (rule) {
        FOR_EACH_PARAMETER (parameter, rule) {
            for (rp_parameter_type type = 0; type <= RP_PARAMETER_MAP; type++) {
                bool is_own = type == parameter->type;
                if (is_own && parameter->size_max == 0) continue;
                rp_map map = begin_request(rule, parameter);
                write_value(rp_map_key(&map, parameter->name), type,
                            is_own ? parameter->size_max + 1 : 1);
                expect_bad_field(rule, parameter, &map);
            }
        }
    }
}

static const char *verdict_on_id(const char *hex)
{
    return verdict_in(from_hex(format_text("82 a474797065 a470696e67 a26964 %s", hex)),
                      RP_PHASE_LOBBY);
}

Test(request, an_id_is_a_whole_positive_number_that_javascript_can_hold)
{
    EXPECT_TEXT(verdict_on_id("cf 001fffffffffffff"), "admitted");
    EXPECT_TEXT(verdict_on_id("cb 4000000000000000"), "admitted");
    EXPECT_EQ(request.id, 2);
    static const char *const wrong[] = {"00",
                                        "ff",
                                        "cf 0020000000000000",
                                        "cf ffffffffffffffff",
                                        "ca 3fc00000",
                                        "cb 7fefffffffffffff",
                                        "a131"};
    for (size_t i = 0; i < RP_COUNT(wrong); i++) EXPECT_TEXT(verdict_on_id(wrong[i]), "bad_field");
}

Test(request, a_message_that_is_no_request_is_named_as_such)
{
    EXPECT_TEXT(verdict_in(from_hex("01"), RP_PHASE_LOBBY), "malformed");
    EXPECT_TEXT(verdict_in(from_hex("80"), RP_PHASE_LOBBY), "malformed");
    EXPECT_TEXT(verdict_in(from_hex("81 a474797065 01"), RP_PHASE_LOBBY), "malformed");
    EXPECT_TEXT(verdict_in(from_hex("90"), RP_PHASE_PLAYING), "unknown_type");
    EXPECT_TEXT(verdict_in(from_hex("91 02"), RP_PHASE_PLAYING), "unknown_type");
}

Test(request, the_error_for_a_long_unknown_type_is_still_a_sound_message)
{
    rp_map map = rp_message_begin(&message, repeat_text("\u20ac", 400), REQUEST_ID);
    EXPECT_TEXT(verdict_in(rp_message_end(&map), RP_PHASE_LOBBY), "unknown_type");
    rp_refusal_write(&message, request.id, &refusal);
    const rp_object *error = decode(rp_buffer_bytes(&message));
    cr_assert(rp_object_is_text(rp_object_get(error, "code"), "unknown_type"));
    EXPECT_EQ(rp_object_int_or(rp_object_get(error, "id"), 0), REQUEST_ID);
}

Test(request, every_refusal_has_a_name)
{
    for (rp_refusal_code code = 0; code < RP_REFUSAL_CODES; code++)
        cr_assert_not_null(rp_refusal_name(code), "code %d", (int)code);
}
