#include "proto/noise.h"
#include "tests/support/hex.h"
#include "tests/vectors/vectors.h"

TestSuite(noise, .timeout = 60);

static const char *text_of(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static rp_bytes bytes_of(const json_t *object, const char *key)
{
    return from_hex(text_of(object, key));
}

static rp_keypair keypair_of(const json_t *vector, const char *key)
{
    rp_key secret;
    cr_assert(rp_key_parse(text_of(vector, key), &secret));
    return rp_keypair_from_secret(secret);
}

static const json_t *message_at(const json_t *vector, size_t index)
{
    return json_array_get(json_object_get(vector, "messages"), index);
}

static void expect_and_empty(rp_buffer *out, const json_t *message, const char *key)
{
    EXPECT_BYTES(rp_buffer_bytes(out), text_of(message, key));
    out->size = 0;
}

static void shake_as_client(const json_t *vector, rp_handshake *handshake, rp_buffer *out)
{
    const json_t *hello = message_at(vector, 0);
    const json_t *answer = message_at(vector, 1);
    rp_keypair ephemeral = keypair_of(vector, "init_ephemeral");
    rp_handshake_init(handshake, bytes_of(vector, "init_prologue"), &ephemeral);
    rp_handshake_write_hello(handshake, bytes_of(hello, "payload"), out);
    expect_and_empty(out, hello, "ciphertext");

    rp_key learned;
    cr_assert(rp_handshake_read_answer(handshake, bytes_of(answer, "ciphertext"), &learned, out));
    expect_and_empty(out, answer, "payload");
    rp_keypair server = keypair_of(vector, "resp_static");
    cr_assert_arr_eq(learned.bytes, server.public.bytes, RP_KEY_BYTES);
}

static void shake_as_server(const json_t *vector, rp_handshake *handshake, rp_buffer *out)
{
    const json_t *hello = message_at(vector, 0);
    const json_t *answer = message_at(vector, 1);
    rp_keypair ephemeral = keypair_of(vector, "resp_ephemeral");
    rp_handshake_init(handshake, bytes_of(vector, "resp_prologue"), &ephemeral);
    cr_assert(rp_handshake_read_hello(handshake, bytes_of(hello, "ciphertext"), out));
    expect_and_empty(out, hello, "payload");

    rp_keypair server = keypair_of(vector, "resp_static");
    cr_assert(rp_handshake_write_answer(handshake, &server, bytes_of(answer, "payload"), out));
    expect_and_empty(out, answer, "ciphertext");
}

static void play(const json_t *vector, bool is_server)
{
    rp_handshake handshake;
    rp_buffer out = {0};
    (is_server ? shake_as_server : shake_as_client)(vector, &handshake, &out);
    const char *hash = text_of(vector, "handshake_hash");
    if (hash) EXPECT_BYTES(((rp_bytes){handshake.hash, RP_HASH_BYTES}), hash);

    rp_cipher to_server;
    rp_cipher to_client;
    rp_handshake_finish(&handshake, &to_server, &to_client);
    const json_t *message;
    for (size_t i = 2; (message = message_at(vector, i)); i++) {
        bool is_from_server = i % 2;
        rp_cipher *cipher = is_from_server ? &to_client : &to_server;
        if (is_from_server == is_server) {
            rp_cipher_seal(cipher, bytes_of(message, "payload"), &out);
            expect_and_empty(&out, message, "ciphertext");
        } else {
            cr_assert(rp_cipher_open(cipher, bytes_of(message, "ciphertext"), &out));
            expect_and_empty(&out, message, "payload");
        }
    }
    rp_buffer_free(&out);
}

static void play_all(bool is_server)
{
    json_t *root = load_vectors("noise.json");
    int played = 0;
    size_t index;
    const json_t *vector;
    json_array_foreach (json_object_get(root, "vectors"), index, vector) {
        const char *name = text_of(vector, "protocol_name");
        if (strcmp(name ? name : text_of(vector, "name"), "Noise_NX_25519_ChaChaPoly_SHA256") != 0)
            continue;
        play(vector, is_server);
        played++;
    }
    json_decref(root);
    cr_assert_gt(played, 0, "noise.json has no NX entry");
    cr_log_info("%d handshakes", played);
}

Test(noise, the_client_matches_every_published_exchange)
{
    play_all(false);
}

Test(noise, the_server_matches_every_published_exchange)
{
    play_all(true);
}
