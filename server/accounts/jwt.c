#include "server/accounts/jwt.h"

#include <inttypes.h>
#include <jansson.h>

enum { PART_BYTES_MAX = 3072 };

typedef struct {
    uint8_t data[PART_BYTES_MAX];
    size_t size;
} part;

typedef struct {
    part header, payload, signature;
    rp_bytes signed_text;
} parts;

static bool decode(rp_bytes text, part *out)
{
    return sodium_base642bin(out->data, sizeof out->data, (const char *)text.data, text.size, NULL,
                             &out->size, NULL, sodium_base64_VARIANT_URLSAFE_NO_PADDING) == 0;
}

/* Decodes up to the next dot, and passes it. */
static bool take_part(rp_bytes *rest, part *out)
{
    const uint8_t *dot = rest->size ? memchr(rest->data, '.', rest->size) : NULL;
    if (!dot) return false;
    rp_bytes text = rp_bytes_take(rest, (size_t)(dot - rest->data));
    rp_bytes_take(rest, 1);
    return decode(text, out);
}

static bool split(rp_bytes jwt, parts *out, rp_refusal *refusal)
{
    rp_bytes rest = jwt;
    if (!take_part(&rest, &out->header) || !take_part(&rest, &out->payload) ||
        !decode(rest, &out->signature))
        return RP_REFUSE(refusal, RP_BAD_TOKEN,
                         "a JWT is three parts in unpadded base64url, with dots between");
    out->signed_text = (rp_bytes){jwt.data, jwt.size - rest.size - 1};
    return true;
}

static json_t *parse(const part *json)
{
    return json_loadb((const char *)json->data, json->size,
                      JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, NULL);
}

static bool is_text(const json_t *value, const char *text)
{
    return json_is_string(value) && strcmp(json_string_value(value), text) == 0;
}

/* The header chooses nothing: neither the algorithm nor the key. */
static bool check_header(const part *text, rp_refusal *refusal)
{
    json_t *header = parse(text);
    bool is_eddsa = is_text(json_object_get(header, "alg"), "EdDSA");
    bool has_extensions = json_object_get(header, "crit");
    json_decref(header);
    if (!is_eddsa) return RP_REFUSE(refusal, RP_BAD_TOKEN, "the JWT's 'alg' must be EdDSA");
    return !has_extensions ||
           RP_REFUSE(refusal, RP_BAD_TOKEN, "the JWT has a 'crit', and no extension is supported");
}

static bool check_signature(const rp_jwt_keys *keys, const parts *jwt, rp_refusal *refusal)
{
    for (size_t i = 0; i < keys->count && jwt->signature.size == crypto_sign_BYTES; i++)
        if (crypto_sign_verify_detached(jwt->signature.data, jwt->signed_text.data,
                                        jwt->signed_text.size, keys->items[i]) == 0)
            return true;
    return RP_REFUSE(refusal, RP_BAD_TOKEN,
                     "the JWT is not signed with a key that this server has");
}

static bool check_parties(const rp_jwt_config *config, const json_t *payload, rp_refusal *refusal)
{
    if (!is_text(json_object_get(payload, "iss"), config->issuer))
        return RP_REFUSE(refusal, RP_BAD_TOKEN, "the JWT's 'iss' is not '%s'", config->issuer);
    const json_t *audience = json_object_get(payload, "aud");
    bool is_for_us = is_text(audience, config->audience);
    for (size_t i = 0; i < json_array_size(audience); i++)
        is_for_us |= is_text(json_array_get(audience, i), config->audience);
    return is_for_us ||
           RP_REFUSE(refusal, RP_BAD_TOKEN, "the JWT's 'aud' is not '%s'", config->audience);
}

/* Leaves `seconds` as it is if the claim is absent. */
static bool read_time(const json_t *payload, const char *claim, double *seconds,
                      rp_refusal *refusal)
{
    const json_t *value = json_object_get(payload, claim);
    if (value) *seconds = json_number_value(value);
    return !value || json_is_number(value) ||
           RP_REFUSE(refusal, RP_BAD_TOKEN, "the JWT's '%s' must be a number of seconds", claim);
}

static bool check_times(const rp_jwt_config *config, const json_t *payload, double now,
                        rp_refusal *refusal)
{
    if (!json_object_get(payload, "exp"))
        return RP_REFUSE(refusal, RP_BAD_TOKEN, "the JWT has no 'exp'");
    double latest_now = now + RP_JWT_SKEW_S;
    double expires = 0, issued = latest_now, begins = latest_now;
    if (!read_time(payload, "exp", &expires, refusal) ||
        !read_time(payload, "iat", &issued, refusal) ||
        !read_time(payload, "nbf", &begins, refusal))
        return false;
    if (expires <= now - RP_JWT_SKEW_S)
        return RP_REFUSE(refusal, RP_BAD_TOKEN, "the JWT has expired");
    if (issued > latest_now || begins > latest_now)
        return RP_REFUSE(refusal, RP_BAD_TOKEN, "the JWT's 'iat' or 'nbf' is in the future");
    return expires - issued <= (double)config->lifetime_s_max ||
           RP_REFUSE(refusal, RP_BAD_TOKEN, "the JWT lasts longer than %" PRId64 " s",
                     config->lifetime_s_max);
}

static bool read_player(const json_t *payload, rp_jwt_claims *claims, rp_refusal *refusal)
{
    const json_t *subject = json_object_get(payload, "sub");
    size_t size = json_string_length(subject);
    if (size == 0 || size > RP_JWT_SUBJECT_BYTES_MAX)
        return RP_REFUSE(refusal, RP_BAD_TOKEN, "the JWT's 'sub' must be a string of 1 to %d bytes",
                         RP_JWT_SUBJECT_BYTES_MAX);
    memcpy(claims->subject, json_string_value(subject), size + 1);

    /* The backend has its own rules for names, and the player is not to be kept out by ours. */
    const char *name = json_string_value(json_object_get(payload, "name"));
    claims->has_name =
        name && rp_name_read(rp_bytes_of_text(name), &claims->name, &(rp_refusal){0});
    return true;
}

bool rp_jwt_verify(const rp_jwt_config *config, rp_bytes jwt, int64_t now_s, rp_jwt_claims *claims,
                   rp_refusal *refusal)
{
    if (config->keys.count == 0)
        return RP_REFUSE(refusal, RP_BAD_TOKEN,
                         "this server takes no JWT; start it with --jwt-key");
    parts split_jwt;
    if (!split(jwt, &split_jwt, refusal) || !check_header(&split_jwt.header, refusal) ||
        !check_signature(&config->keys, &split_jwt, refusal))
        return false;

    json_t *payload = parse(&split_jwt.payload);
    bool is_valid =
        json_is_object(payload)
            ? check_parties(config, payload, refusal) &&
                  check_times(config, payload, (double)now_s, refusal) &&
                  read_player(payload, claims, refusal)
            : RP_REFUSE(refusal, RP_BAD_TOKEN, "the JWT's claims are not a JSON object, or repeat");
    json_decref(payload);
    return is_valid;
}
