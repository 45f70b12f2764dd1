#include "proto/requests.h"

#include "proto/protocol.h"

enum {
    ANY_PHASE = 0xff,
    LOGGED_IN = RP_PHASE_LOBBY | RP_PHASE_PLAYING | RP_PHASE_WATCHING,
    SEATED = RP_PHASE_PLAYING | RP_PHASE_VISITING,
    IN_REPLAY = RP_PHASE_WATCHING | RP_PHASE_VIEWING,
    SMALL = 256,
};

#define REQUIRED true
#define OPTIONAL false

/* clang-format off */
#define ID(name, need) {name, RP_PARAMETER_ID, 0, need}
#define NUMBER(name) {name, RP_PARAMETER_NUMBER, 0, OPTIONAL}
#define FLAG(name) {name, RP_PARAMETER_FLAG, 0, OPTIONAL}
#define NAME(name, need) {name, RP_PARAMETER_TEXT, RP_NAME_BYTES_MAX, need}
#define TEXT(name, bytes_max, need) {name, RP_PARAMETER_TEXT, bytes_max, need}
#define BINARY(name, bytes_max) {name, RP_PARAMETER_BINARY, bytes_max, REQUIRED}
#define MAP(name) {name, RP_PARAMETER_MAP, 0, OPTIONAL}

const rp_request_rule rp_request_rules[RP_REQUEST_TYPES] = {
#define RP_REQUEST(TYPE, name, ...) {#name, __VA_ARGS__},
#include "proto/requests/all.def"
};
/* clang-format on */

static const char *describe_phase(rp_phase phase)
{
    switch ((rp_phase)(phase & ~(unsigned)RP_PHASE_ADMIN)) {
    case RP_PHASE_ANONYMOUS: return "before logging in";
    case RP_PHASE_LOGGING_IN: return "while a login is under way";
    case RP_PHASE_LOBBY: return "in the lobby";
    case RP_PHASE_PLAYING: return "while seated";
    case RP_PHASE_VISITING: return "while seated without a login";
    case RP_PHASE_WATCHING: return "while watching a replay";
    case RP_PHASE_VIEWING: return "while watching a replay without a login";
    case RP_PHASE_ADMIN: break;
    }
    return "on the admin socket";
}

const rp_object *rp_request_get(const rp_request *request, const char *name)
{
    const rp_object *value = rp_object_get(request->body, name);
    return rp_object_is_absent(value) ? NULL : value;
}

static bool is_float(const rp_object *value)
{
    return rp_object_is(value, MSGPACK_OBJECT_FLOAT32) ||
           rp_object_is(value, MSGPACK_OBJECT_FLOAT64);
}

double rp_request_number_or(const rp_request *request, const char *name, double otherwise)
{
    const rp_object *number = rp_request_get(request, name);
    if (!number) return otherwise;
    return is_float(number) ? number->via.f64 : (double)rp_object_int_or(number, 0);
}

bool rp_request_flag(const rp_request *request, const char *name)
{
    const rp_object *flag = rp_request_get(request, name);
    return flag && flag->via.boolean;
}

bool rp_request_flag_or_true(const rp_request *request, const char *name)
{
    return !rp_request_get(request, name) || rp_request_flag(request, name);
}

static bool identify(rp_request *request, rp_refusal *refusal)
{
    if (rp_object_is(request->body, MSGPACK_OBJECT_ARRAY)) {
        if (rp_object_int_or(rp_object_at(request->body, 0), 0) != RP_ARRAY_INPUT)
            return RP_REFUSE(refusal, RP_UNKNOWN_TYPE, "an array must begin with %d, for an input",
                             RP_ARRAY_INPUT);
        request->type = RP_REQUEST_INPUT;
        return true;
    }

    const rp_object *id = rp_request_get(request, "id");
    if (id && !rp_object_to_int(id, 1, RP_ID_MAX, &request->id))
        return RP_REFUSE(refusal, RP_BAD_FIELD, "'id' must be a positive integer below 2^53");
    const rp_object *type = rp_request_get(request, "type");
    if (!rp_object_is(type, MSGPACK_OBJECT_STR))
        return RP_REFUSE(refusal, RP_MALFORMED,
                         "a message must be an array, or a map with a string 'type'");
    for (rp_request_type known = RP_REQUEST_INPUT + 1; known < RP_REQUEST_TYPES; known++) {
        if (!rp_object_is_text(type, rp_request_rules[known].name)) continue;
        request->type = known;
        return true;
    }
    return RP_REFUSE(refusal, RP_UNKNOWN_TYPE, "there is no message of type '%.*s'",
                     (int)type->via.str.size, type->via.str.ptr);
}

static bool are_texts(const rp_object *array, size_t count_max)
{
    for (size_t i = 0; i < rp_object_count(array); i++)
        if (!rp_object_is(rp_object_at(array, i), MSGPACK_OBJECT_STR)) return false;
    return rp_object_count(array) >= 1 && rp_object_count(array) <= count_max;
}

static bool check_parameter(const rp_parameter *parameter, const rp_object *value,
                            rp_refusal *refusal)
{
    const char *name = parameter->name;
    size_t size_max = parameter->size_max;
    if (!value)
        return !parameter->required || RP_REFUSE(refusal, RP_BAD_FIELD, "'%s' is missing", name);

    bool fits = rp_object_bytes(value).size <= size_max;
    switch (parameter->type) {
    case RP_PARAMETER_ID:
        return rp_object_to_int(value, 0, RP_ID_MAX, &(int64_t){0}) ||
               RP_REFUSE(refusal, RP_BAD_FIELD, "'%s' must be an integer from 0 to 2^53 - 1", name);
    case RP_PARAMETER_NUMBER:
        return is_float(value) || rp_object_to_int(value, INT32_MIN, INT32_MAX, &(int64_t){0}) ||
               RP_REFUSE(refusal, RP_BAD_FIELD, "'%s' must be a float or a 32-bit integer", name);
    case RP_PARAMETER_FLAG:
        return rp_object_is(value, MSGPACK_OBJECT_BOOLEAN) ||
               RP_REFUSE(refusal, RP_BAD_FIELD, "'%s' must be true or false", name);
    case RP_PARAMETER_TEXT:
        return (rp_object_is(value, MSGPACK_OBJECT_STR) && fits) ||
               RP_REFUSE(refusal, RP_BAD_FIELD, "'%s' must be a string of at most %zu bytes", name,
                         size_max);
    case RP_PARAMETER_BINARY:
        return (rp_object_is(value, MSGPACK_OBJECT_BIN) && fits) ||
               RP_REFUSE(refusal, RP_BAD_FIELD, "'%s' must be a binary of at most %zu bytes", name,
                         size_max);
    case RP_PARAMETER_MAP:
        return rp_object_is(value, MSGPACK_OBJECT_MAP) ||
               RP_REFUSE(refusal, RP_BAD_FIELD, "'%s' must be a map", name);
    case RP_PARAMETER_TEXTS: break;
    }
    return are_texts(value, size_max) ||
           RP_REFUSE(refusal, RP_BAD_FIELD, "'%s' must be an array of 1 to %zu strings", name,
                     size_max);
}

bool rp_request_admit(rp_request *request, rp_decoder *decoder, rp_bytes message, rp_phase phase,
                      rp_request_allowance *allowance, int64_t now_ms, rp_refusal *refusal)
{
    *request = (rp_request){.type = RP_REQUEST_TYPES};
    request->body = rp_decode(decoder, message, RP_REQUEST_VALUES_MAX, refusal);
    if (!request->body || !identify(request, refusal)) return false;

    const rp_request_rule *rule = &rp_request_rules[request->type];
    if (!(rule->phases & phase) && rule->phases == RP_PHASE_ADMIN)
        return RP_REFUSE(refusal, RP_OUT_OF_PHASE,
                         "'%s' is not allowed without a login to an account that has a role",
                         rule->name);
    if (!(rule->phases & phase))
        return RP_REFUSE(refusal, RP_OUT_OF_PHASE, "'%s' is not allowed %s", rule->name,
                         describe_phase(phase));
    if (message.size > rule->bytes_max)
        return RP_REFUSE(refusal, RP_TOO_LARGE, "'%s' may be at most %zu bytes", rule->name,
                         rule->bytes_max);
    if (!rp_rate_take(rule->rate, &allowance->rested_at_ms[request->type], now_ms))
        return RP_REFUSE(refusal, RP_RATE_LIMITED,
                         "'%s' may be sent once in %d ms, in bursts of up to %d", rule->name,
                         rule->rate.interval_ms, rule->rate.burst);
    for (size_t i = 0; i < RP_COUNT(rule->parameters) && rule->parameters[i].name; i++)
        if (!check_parameter(&rule->parameters[i],
                             rp_request_get(request, rule->parameters[i].name), refusal))
            return false;
    return true;
}
