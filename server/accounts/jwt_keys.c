#include "server/accounts/jwt_keys.h"

#include "base/files.h"

#include <errno.h>
#include <jansson.h>

#define BLANKS " \t\r\n"
#define PEM_BEGIN "-----BEGIN PUBLIC KEY-----"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { FILE_BYTES_MAX = 64 * 1024, KEY_BYTES = crypto_sign_PUBLICKEYBYTES };

static bool add(rp_jwt_keys *keys, const uint8_t *key, rp_error *error)
{
    if (!crypto_core_ed25519_is_valid_point(key))
        return RP_FAIL(error, "its 32 bytes are not an Ed25519 public key");
    if (keys->count == RP_JWT_KEYS_MAX)
        return RP_FAIL(error, "there may be at most %d keys in all", RP_JWT_KEYS_MAX);
    memcpy(keys->items[keys->count++], key, KEY_BYTES);
    return true;
}

/* In either alphabet, padded or not. It must fill `out`. */
static bool decode_base64(const char *text, size_t text_size, uint8_t *out, size_t out_size)
{
    int variant = memchr(text, '-', text_size) || memchr(text, '_', text_size)
                      ? sodium_base64_VARIANT_URLSAFE_NO_PADDING
                      : sodium_base64_VARIANT_ORIGINAL_NO_PADDING;
    size_t size;
    return sodium_base642bin(out, out_size, text, text_size, BLANKS "=", &size, NULL, variant) ==
               0 &&
           size == out_size;
}

static bool refuse_private(rp_error *error)
{
    return RP_FAIL(error, "it is a private key, which only your backend should have; "
                          "'openssl pkey -pubout' gives the public one");
}

static bool read_pem(rp_jwt_keys *keys, const char *text, rp_error *error)
{
    /* DER has one spelling of "an Ed25519 key follows" (RFC 8410). */
    static const uint8_t head[] = {0x30, 0x2a, 0x30, 0x05, 0x06, 0x03,
                                   0x2b, 0x65, 0x70, 0x03, 0x21, 0x00};
    while ((text = strstr(text, PEM_BEGIN))) {
        text += strlen(PEM_BEGIN);
        uint8_t der[sizeof head + KEY_BYTES];
        if (!decode_base64(text, strcspn(text, "-"), der, sizeof der) ||
            memcmp(der, head, sizeof head) != 0)
            return RP_FAIL(error, "it holds a key that is not Ed25519; "
                                  "'openssl genpkey -algorithm ed25519' makes one that is");
        if (!add(keys, der + sizeof head, error)) return false;
    }
    return true;
}

/* A set may also hold keys of other kinds, for other readers. */
static bool read_jwk(rp_jwt_keys *keys, json_t *jwk, rp_error *error)
{
    const char *curve, *x;
    if (json_object_get(jwk, "d")) return refuse_private(error);
    if (json_unpack(jwk, "{s:s, s:s}", "crv", &curve, "x", &x) != 0 ||
        strcmp(curve, "Ed25519") != 0)
        return true;
    uint8_t key[KEY_BYTES];
    if (!decode_base64(x, strlen(x), key, sizeof key))
        return RP_FAIL(error, "its 'x' is not 32 bytes in base64");
    return add(keys, key, error);
}

static bool read_json(rp_jwt_keys *keys, const char *text, rp_error *error)
{
    json_error_t fault;
    json_t *root = json_loads(text, 0, &fault);
    if (!root) return RP_FAIL(error, "its JSON breaks off or goes wrong on line %d", fault.line);
    const json_t *set = json_object_get(root, "keys");
    bool is_read = read_jwk(keys, root, error);
    for (size_t i = 0; is_read && i < json_array_size(set); i++)
        is_read = read_jwk(keys, json_array_get(set, i), error);
    json_decref(root);
    return is_read;
}

static bool read_bare(rp_jwt_keys *keys, const char *text, rp_error *error)
{
    uint8_t key[KEY_BYTES];
    size_t size;
    bool is_hex = sodium_hex2bin(key, sizeof key, text, strlen(text), BLANKS, &size, NULL) == 0 &&
                  size == sizeof key;
    if (!is_hex && !decode_base64(text, strlen(text), key, sizeof key)) return true;
    return add(keys, key, error);
}

bool rp_jwt_keys_read(rp_jwt_keys *keys, const char *text, rp_error *error)
{
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        text += strlen(BYTE_ORDER_MARK);
    if (strstr(text, "PRIVATE KEY-----")) return refuse_private(error);

    size_t count_before = keys->count;
    bool is_read = text[strspn(text, BLANKS)] == '{' ? read_json(keys, text, error)
                   : strstr(text, PEM_BEGIN)         ? read_pem(keys, text, error)
                                                     : read_bare(keys, text, error);
    if (!is_read) return false;
    return keys->count > count_before ||
           RP_FAIL(error, "it holds no Ed25519 public key as PEM, JWK, hex or base64");
}

bool rp_jwt_keys_load(rp_jwt_keys *keys, const char *path, rp_error *error)
{
    rp_buffer content = {0};
    bool is_loaded =
        rp_file_read(path, FILE_BYTES_MAX, &content) || RP_FAIL(error, "%s", strerror(errno));
    *rp_buffer_extend(&content, 1) = '\0';
    is_loaded = is_loaded && rp_jwt_keys_read(keys, (const char *)content.data, error);
    rp_buffer_free(&content);
    return is_loaded;
}
