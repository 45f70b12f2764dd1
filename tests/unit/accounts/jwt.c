#include "server/accounts/jwt.h"
#include "tests/support/backend.h"
#include "tests/support/expect.h"
#include "tests/support/hex.h"

enum { NOW = 10000, KEY = 1, NEXT_KEY = 2, STRANGERS_KEY = 3 };

#define PARTIES "'iss': 'studio', 'aud': 'game'"
#define SOUND "{" PARTIES ", 'sub': 'u1', 'exp': 10060}"

static rp_jwt_config config = {.issuer = "studio", .audience = "game", .lifetime_s_max = 900};
static rp_jwt_claims claims;

static void set_up(void)
{
    const char *both = format_text("%s%s", backend_pem(KEY).text, backend_pem(NEXT_KEY).text);
    cr_assert(rp_jwt_keys_read(&config.keys, both, &(rp_error){0}));
}

SUITE(jwt, .init = set_up);

static const char *verdict_on(const char *jwt)
{
    static rp_refusal refusal;
    return rp_jwt_verify(&config, rp_bytes_of_text(jwt), NOW, &claims, &refusal) ? "accepted"
                                                                                 : refusal.why.text;
}

static void expect_claims(const char *json, const char *verdict)
{
    EXPECT_CONTAINS(verdict_on(backend_sign(KEY, json).text), verdict);
}

Test(jwt, must_be_signed_with_one_of_the_keys)
{
    EXPECT_TEXT(verdict_on(backend_sign(KEY, SOUND).text), "accepted");
    EXPECT_TEXT(verdict_on(backend_sign(NEXT_KEY, SOUND).text), "accepted");
    EXPECT_TEXT(claims.subject, "u1");
    EXPECT_CONTAINS(verdict_on(backend_sign(STRANGERS_KEY, SOUND).text), "not signed with a key");
}

Test(jwt, with_any_character_changed_or_cut_short_is_refused)
{
    const backend_text sound = backend_sign(KEY, SOUND);
    int accepted = 0;
    for (size_t i = 0; sound.text[i]; i++) {
        backend_text altered = sound;
        altered.text[i] = sound.text[i] == 'A' ? 'B' : 'A';
        accepted += strcmp(verdict_on(altered.text), "accepted") == 0;
        altered.text[i] = '\0';
        accepted += strcmp(verdict_on(altered.text), "accepted") == 0;
    }
    EXPECT_EQ(accepted, 0);
    EXPECT_CONTAINS(verdict_on(format_text("%s.x", sound.text)), "three parts");
}

Test(jwt, of_another_algorithm_or_with_extensions_is_refused)
{
    static const char *const headers[] = {"{'alg': 'none'}",
                                          "{'alg': 'HS256'}",
                                          "{'alg': 'eddsa'}",
                                          "{}",
                                          "[]",
                                          "{'alg': 'none', 'alg': 'EdDSA'}"};
    for (size_t i = 0; i < RP_COUNT(headers); i++)
        EXPECT_CONTAINS(verdict_on(backend_sign_as(KEY, headers[i], SOUND).text), "'alg' must be");
    EXPECT_CONTAINS(
        verdict_on(backend_sign_as(KEY, "{'alg': 'EdDSA', 'crit': ['b64']}", SOUND).text),
        "'crit'");
    EXPECT_TEXT(verdict_on(backend_sign_as(KEY, "{'alg': 'EdDSA', 'kid': 'any'}", SOUND).text),
                "accepted");
}

Test(jwt, must_be_from_the_issuer_and_for_the_audience)
{
    static const char *const cases[][2] = {
        {"'iss': 'studio', 'aud': ['shop', 'game']", "accepted"},
        {"'iss': 'studio', 'aud': ['shop']", "'aud'"},
        {"'iss': 'studio', 'aud': 'games'", "'aud'"},
        {"'iss': 'studio'", "'aud'"},
        {"'iss': 'Studio', 'aud': 'game'", "'iss'"},
        {"'aud': 'game'", "'iss'"},
        {"'iss': 'other', " PARTIES, "repeat"},
    };
    for (size_t i = 0; i < RP_COUNT(cases); i++)
        expect_claims(format_text("{%s, 'sub': 'u1', 'exp': 10060}", cases[i][0]), cases[i][1]);
    expect_claims("[]", "not a JSON object");
}

Test(jwt, must_be_current_and_short_lived_give_or_take_the_skew)
{
    static const char *const cases[][2] = {
        {"'iat': 10000", "no 'exp'"},
        {"'exp': '10060'", "must be a number"},
        {"'exp': 10060.5", "accepted"},
        {"'exp': 9971", "accepted"},
        {"'exp': 9970", "expired"},
        {"'exp': 10930", "accepted"},
        {"'exp': 10931", "longer than 900 s"},
        {"'exp': 1e300", "longer than 900 s"},
        {"'exp': 10060, 'iat': 9160", "accepted"},
        {"'exp': 10060, 'iat': 9159", "longer than 900 s"},
        {"'exp': 10060, 'iat': 10030, 'nbf': 10030", "accepted"},
        {"'exp': 10060, 'iat': 10031", "future"},
        {"'exp': 10060, 'nbf': 10031", "future"},
    };
    for (size_t i = 0; i < RP_COUNT(cases); i++)
        expect_claims(format_text("{" PARTIES ", 'sub': 'u1', %s}", cases[i][0]), cases[i][1]);
}

static void expect_player(const char *json, const char *verdict)
{
    expect_claims(format_text("{" PARTIES ", 'exp': 10060, %s}", json), verdict);
}

Test(jwt, needs_a_subject_and_may_have_a_name)
{
    expect_player("'name': 'Ada'", "'sub'");
    expect_player("'sub': ''", "'sub'");
    expect_player("'sub': 17", "'sub' must be a string");
    expect_player("'sub': 'u1\\u0000x'", "not a JSON object");
    expect_player(format_text("'sub': '%s'", repeat_text("u", 256)), "'sub'");
    expect_player(format_text("'sub': '%s', 'name': 'Zo\\u00eb'", repeat_text("u", 255)),
                  "accepted");
    cr_assert(claims.has_name);
    EXPECT_TEXT(claims.name.text, "Zoë");
    expect_player("'sub': 'u1', 'name': 'Guest 4'", "accepted");
    cr_assert_not(claims.has_name);
}

static const char *in_base64(rp_bytes bytes, int variant)
{
    return format_text("%s", backend_base64(bytes, variant).text);
}

Test(jwt, keys_load_in_the_forms_that_people_have)
{
    const backend_keys pair = backend_keys_of(KEY);
    const rp_bytes key = {pair.public, sizeof pair.public};
    const char *plain = in_base64(key, sodium_base64_VARIANT_ORIGINAL);
    const char *for_urls = in_base64(key, sodium_base64_VARIANT_URLSAFE_NO_PADDING);
    const char *jwk =
        format_text("{\"kty\": \"OKP\", \"crv\": \"Ed25519\", \"x\": \"%s\"}", for_urls);
    const char *const forms[] = {
        format_text("\xef\xbb\xbfSince May\r\n-----BEGIN PUBLIC KEY-----\r\n  MCowBQYDK2VwAyEA\r\n"
                    "%s\r\n-----END PUBLIC KEY-----",
                    plain),
        format_text("\xef\xbb\xbf\n%s\n", jwk),
        format_text("{\"keys\": [{\"kty\": \"RSA\", \"n\": \"AQAB\"}, %s]}", jwk),
        format_text("%s\r\n", to_hex(key)),
        format_text("%s\n", plain),
        for_urls,
    };
    for (size_t i = 0; i < RP_COUNT(forms); i++) {
        rp_jwt_keys keys = {0};
        rp_error error = {0};
        cr_assert(rp_jwt_keys_read(&keys, forms[i], &error), "%s: %s", forms[i], error.text);
        EXPECT_EQ(keys.count, 1);
        cr_assert_arr_eq(keys.items[0], key.data, key.size);
    }
}

Test(jwt, keys_that_will_not_do_are_refused_with_the_cause)
{
    const char *const cases[][2] = {
        {"", "no Ed25519 public key"},
        {"my shared secret", "no Ed25519 public key"},
        {"{\"keys\": []}", "no Ed25519 public key"},
        {"{\n\"keys\": [", "line 2"},
        {"{\"crv\": \"Ed25519\", \"x\": \"AAAA\"}", "32 bytes"},
        {"{\"crv\": \"Ed25519\", \"d\": \"AAAA\"}", "private key"},
        {"-----BEGIN PRIVATE KEY-----\nAAAA\n-----END PRIVATE KEY-----\n", "private key"},
        {"-----BEGIN PUBLIC KEY-----\nMIIBIjANBgkq\n-----END PUBLIC KEY-----\n", "not Ed25519"},
        {repeat_text("00", 32), "not an Ed25519 public key"},
        {repeat_text(backend_pem(KEY).text, RP_JWT_KEYS_MAX + 1), "at most 8 keys"},
    };
    rp_error error;
    for (size_t i = 0; i < RP_COUNT(cases); i++) {
        cr_assert_not(rp_jwt_keys_read(&(rp_jwt_keys){0}, cases[i][0], &error));
        EXPECT_CONTAINS(error.text, cases[i][1]);
    }
    cr_assert(rp_jwt_keys_read(&(rp_jwt_keys){0},
                               repeat_text(backend_pem(KEY).text, RP_JWT_KEYS_MAX), &error));
}
