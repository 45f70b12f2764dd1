#include "proto/noise.h"

#include <assert.h>
#include <sodium.h>

static const char protocol_name[] = "Noise_NX_25519_ChaChaPoly_SHA256";
static_assert(sizeof protocol_name - 1 == RP_HASH_BYTES, "a name of this length is its own hash");

rp_keypair rp_keypair_from_secret(rp_key secret)
{
    rp_keypair pair = {.secret = secret};
    crypto_scalarmult_base(pair.public.bytes, secret.bytes);
    return pair;
}

rp_keypair rp_keypair_generate(void)
{
    rp_key secret;
    randombytes_buf(secret.bytes, sizeof secret.bytes);
    return rp_keypair_from_secret(secret);
}

rp_key_text rp_key_format(const rp_key *key)
{
    rp_key_text out;
    sodium_bin2hex(out.text, sizeof out.text, key->bytes, sizeof key->bytes);
    return out;
}

bool rp_key_parse(const char *hex, rp_key *key)
{
    size_t size;
    return sodium_hex2bin(key->bytes, sizeof key->bytes, hex, strlen(hex), NULL, &size, NULL) ==
               0 &&
           size == sizeof key->bytes;
}

static rp_bytes bytes_of(const rp_key *key)
{
    return (rp_bytes){key->bytes, sizeof key->bytes};
}

typedef struct {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} nonce;

static nonce nonce_of(const rp_cipher *cipher)
{
    nonce out = {0};
    for (int i = 0; i < 8; i++) out.bytes[4 + i] = (uint8_t)(cipher->nonce >> 8 * i);
    return out;
}

static void seal(rp_cipher *cipher, rp_bytes associated, rp_bytes plain, rp_buffer *out)
{
    nonce once = nonce_of(cipher);
    uint8_t *sealed = rp_buffer_extend(out, plain.size + RP_NOISE_TAG_BYTES);
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed, NULL, plain.data, plain.size, associated.data,
                                              associated.size, NULL, once.bytes, cipher->key.bytes);
    cipher->nonce++;
}

static bool unseal(rp_cipher *cipher, rp_bytes associated, rp_bytes sealed, rp_buffer *out)
{
    if (sealed.size < RP_NOISE_TAG_BYTES) return false;
    nonce once = nonce_of(cipher);
    size_t size = sealed.size - RP_NOISE_TAG_BYTES;
    uint8_t *plain = rp_buffer_extend(out, size);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(plain, NULL, NULL, sealed.data, sealed.size,
                                                  associated.data, associated.size, once.bytes,
                                                  cipher->key.bytes) != 0) {
        out->size -= size;
        return false;
    }
    cipher->nonce++;
    return true;
}

void rp_cipher_seal(rp_cipher *cipher, rp_bytes plain, rp_buffer *out)
{
    seal(cipher, (rp_bytes){0}, plain, out);
}

bool rp_cipher_open(rp_cipher *cipher, rp_bytes sealed, rp_buffer *out)
{
    return unseal(cipher, (rp_bytes){0}, sealed, out);
}

static rp_key hmac(const rp_key *key, rp_bytes first, rp_bytes second)
{
    rp_key out;
    crypto_auth_hmacsha256_state state;
    crypto_auth_hmacsha256_init(&state, key->bytes, sizeof key->bytes);
    crypto_auth_hmacsha256_update(&state, first.data, first.size);
    crypto_auth_hmacsha256_update(&state, second.data, second.size);
    crypto_auth_hmacsha256_final(&state, out.bytes);
    return out;
}

static void hkdf(const rp_key *chaining_key, rp_bytes material, rp_key *first, rp_key *second)
{
    rp_key extracted = hmac(chaining_key, material, (rp_bytes){0});
    *first = hmac(&extracted, (rp_bytes){0}, rp_bytes_of_text("\x01"));
    *second = hmac(&extracted, bytes_of(first), rp_bytes_of_text("\x02"));
    sodium_memzero(&extracted, sizeof extracted);
}

static void mix_hash(rp_handshake *handshake, rp_bytes data)
{
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, handshake->hash, sizeof handshake->hash);
    crypto_hash_sha256_update(&state, data.data, data.size);
    crypto_hash_sha256_final(&state, handshake->hash);
}

/* Fails for a public key of small order, which would make the result known to everyone. */
static bool mix_exchange(rp_handshake *handshake, const rp_key *secret, const rp_key *public)
{
    rp_key shared;
    if (crypto_scalarmult(shared.bytes, secret->bytes, public->bytes) != 0) return false;
    hkdf(&handshake->chaining_key, bytes_of(&shared), &handshake->chaining_key,
         &handshake->cipher.key);
    handshake->cipher.nonce = 0;
    sodium_memzero(&shared, sizeof shared);
    return true;
}

static void seal_and_hash(rp_handshake *handshake, rp_bytes plain, rp_buffer *out)
{
    size_t start = out->size;
    seal(&handshake->cipher, (rp_bytes){handshake->hash, sizeof handshake->hash}, plain, out);
    mix_hash(handshake, (rp_bytes){out->data + start, out->size - start});
}

static bool unseal_and_hash(rp_handshake *handshake, rp_bytes sealed, rp_buffer *out)
{
    if (!unseal(&handshake->cipher, (rp_bytes){handshake->hash, sizeof handshake->hash}, sealed,
                out))
        return false;
    mix_hash(handshake, sealed);
    return true;
}

static void write_ephemeral(rp_handshake *handshake, rp_buffer *out)
{
    rp_buffer_append(out, bytes_of(&handshake->ephemeral.public));
    mix_hash(handshake, bytes_of(&handshake->ephemeral.public));
}

static bool read_ephemeral(rp_handshake *handshake, rp_bytes *message)
{
    if (message->size < RP_KEY_BYTES) return false;
    memcpy(handshake->remote_ephemeral.bytes, rp_bytes_take(message, RP_KEY_BYTES).data,
           RP_KEY_BYTES);
    mix_hash(handshake, bytes_of(&handshake->remote_ephemeral));
    return true;
}

void rp_handshake_init(rp_handshake *handshake, rp_bytes prologue, const rp_keypair *ephemeral)
{
    *handshake = (rp_handshake){.ephemeral = *ephemeral};
    memcpy(handshake->hash, protocol_name, RP_HASH_BYTES);
    memcpy(handshake->chaining_key.bytes, protocol_name, RP_HASH_BYTES);
    mix_hash(handshake, prologue);
}

void rp_handshake_write_hello(rp_handshake *handshake, rp_bytes payload, rp_buffer *out)
{
    write_ephemeral(handshake, out);
    rp_buffer_append(out, payload);
    mix_hash(handshake, payload);
}

bool rp_handshake_read_hello(rp_handshake *handshake, rp_bytes message, rp_buffer *payload)
{
    if (!read_ephemeral(handshake, &message)) return false;
    rp_buffer_append(payload, message);
    mix_hash(handshake, message);
    return true;
}

bool rp_handshake_write_answer(rp_handshake *handshake, const rp_keypair *server, rp_bytes payload,
                               rp_buffer *out)
{
    write_ephemeral(handshake, out);
    if (!mix_exchange(handshake, &handshake->ephemeral.secret, &handshake->remote_ephemeral))
        return false;
    seal_and_hash(handshake, bytes_of(&server->public), out);
    if (!mix_exchange(handshake, &server->secret, &handshake->remote_ephemeral)) return false;
    seal_and_hash(handshake, payload, out);
    return true;
}

bool rp_handshake_read_answer(rp_handshake *handshake, rp_bytes message, rp_key *server_key,
                              rp_buffer *payload)
{
    enum { SEALED_KEY_BYTES = RP_KEY_BYTES + RP_NOISE_TAG_BYTES };
    if (!read_ephemeral(handshake, &message) || message.size < SEALED_KEY_BYTES ||
        !mix_exchange(handshake, &handshake->ephemeral.secret, &handshake->remote_ephemeral) ||
        !unseal_and_hash(handshake, rp_bytes_take(&message, SEALED_KEY_BYTES), payload))
        return false;
    payload->size -= RP_KEY_BYTES;
    memcpy(server_key->bytes, payload->data + payload->size, RP_KEY_BYTES);
    return mix_exchange(handshake, &handshake->ephemeral.secret, server_key) &&
           unseal_and_hash(handshake, message, payload);
}

void rp_handshake_finish(rp_handshake *handshake, rp_cipher *to_server, rp_cipher *to_client)
{
    *to_server = *to_client = (rp_cipher){0};
    hkdf(&handshake->chaining_key, (rp_bytes){0}, &to_server->key, &to_client->key);
    sodium_memzero(handshake, sizeof *handshake);
}
