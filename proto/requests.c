#include "proto/requests.h"

#include "proto/protocol.h"

enum {
    ANY_PHASE = 0xff,
    LOGGED_IN = RP_PHASE_LOBBY | RP_PHASE_PLAYING,
    SEATED = RP_PHASE_PLAYING | RP_PHASE_VISITING,
    SMALL = 256,
};

#define REQUIRED true
#define OPTIONAL false

/* clang-format off */
#define ID(name, need) {name, RP_PARAMETER_ID, 0, need}
#define NAME(name, need) {name, RP_PARAMETER_TEXT, RP_NAME_BYTES_MAX, need}
#define TEXT(name, bytes_max, need) {name, RP_PARAMETER_TEXT, bytes_max, need}
#define BINARY(name, bytes_max) {name, RP_PARAMETER_BINARY, bytes_max, REQUIRED}
#define MAP(name) {name, RP_PARAMETER_MAP, 0, OPTIONAL}

/* The name, the phases, the size, {milliseconds between uses, burst}, and the parameters. */
const rp_request_rule rp_request_rules[RP_REQUEST_TYPES] = {
    [RP_REQUEST_INPUT] = {"input", SEATED, 2048, {8, 240}},
    [RP_REQUEST_KEEPALIVE] = {"keepalive", ANY_PHASE, SMALL, {500, 20}},
    [RP_REQUEST_PING] = {"ping", ANY_PHASE, SMALL, {100, 20}},
    [RP_REQUEST_LOGIN] = {"login", RP_PHASE_ANONYMOUS, 1024, {1000, 5},
        {TEXT("token", RP_TOKEN_BYTES_MAX, OPTIONAL)}},
    [RP_REQUEST_PACK] = {"pack", LOGGED_IN | SEATED, SMALL, {5000, 4},
        {BINARY("hash", RP_HASH_BYTES)}},
    [RP_REQUEST_LIST] = {"list", LOGGED_IN, 512, {200, 50},
        {NAME("mode", OPTIONAL), NAME("rules", OPTIONAL), ID("after", OPTIONAL)}},
    [RP_REQUEST_CREATE] = {"create", RP_PHASE_LOBBY, 1024, {1000, 10},
        {NAME("rules", REQUIRED), MAP("setup"), MAP("loadout")}},
    [RP_REQUEST_JOIN] = {"join", RP_PHASE_LOBBY, 1024, {200, 20},
        {ID("room", OPTIONAL), NAME("rules", OPTIONAL), MAP("setup"), MAP("loadout")}},
    [RP_REQUEST_SEAT] = {"seat", RP_PHASE_ANONYMOUS | RP_PHASE_LOBBY, 1024, {200, 20},
        {BINARY("ticket", RP_TICKET_BYTES_MAX)}},
    [RP_REQUEST_CHOOSE] = {"choose", SEATED, 512, {10, 200},
        {ID("sequence", REQUIRED), NAME("choice", REQUIRED), MAP("with")}},
    [RP_REQUEST_PREVIEW] = {"preview", SEATED, 512, {20, 100},
        {ID("sequence", REQUIRED), NAME("choice", REQUIRED), MAP("with")}},
    [RP_REQUEST_RESYNC] = {"resync", SEATED, SMALL, {1000, 5}},
    [RP_REQUEST_LEAVE] = {"leave", SEATED, SMALL, {200, 20}},
    [RP_REQUEST_ADMIN] = {"admin", RP_PHASE_ADMIN, RP_CLIENT_MESSAGE_BYTES_MAX, {1, 1000},
        {{"words", RP_PARAMETER_TEXTS, RP_COMMAND_WORDS_MAX, REQUIRED}}},
};
/* clang-format on */

static const char *describe_phase(rp_phase phase)
{
    switch (phase) {
    case RP_PHASE_ANONYMOUS: return "before logging in";
    case RP_PHASE_LOGGING_IN: return "while a login is under way";
    case RP_PHASE_LOBBY: return "in the lobby";
    case RP_PHASE_PLAYING: return "while seated";
    case RP_PHASE_VISITING: return "while seated without a login";
    case RP_PHASE_ADMIN: break;
    }
    return "on the admin socket";
}

const rp_object *rp_request_get(const rp_request *request, const char *name)
{
    const rp_object *value = rp_object_get(request->body, name);
    return rp_object_is_absent(value) ? NULL : value;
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
