#include "server/cluster/envelope.h"

#include <sodium.h>
#include <stdio.h>

rp_signer rp_signer_derive(const rp_key *server_secret)
{
    uint8_t seed[crypto_sign_SEEDBYTES];
    crypto_kdf_derive_from_key(seed, sizeof seed, 1, "rpnodeid", server_secret->bytes);
    rp_signer signer;
    crypto_sign_seed_keypair(signer.identity.bytes, signer.secret, seed);
    sodium_memzero(seed, sizeof seed);
    return signer;
}

void rp_envelope_seal(rp_buffer *out, const rp_signer *signer)
{
    size_t size = out->size;
    rp_buffer_append(out, (rp_bytes){signer->identity.bytes, sizeof signer->identity.bytes});
    uint8_t *signature = rp_buffer_extend(out, crypto_sign_BYTES);
    crypto_sign_detached(signature, NULL, out->data, size, signer->secret);
}

bool rp_envelope_open(rp_bytes *envelope, rp_key *identity)
{
    if (envelope->size <= sizeof identity->bytes + crypto_sign_BYTES) return false;
    envelope->size -= sizeof identity->bytes + crypto_sign_BYTES;
    const uint8_t *seal = envelope->data + envelope->size;
    memcpy(identity->bytes, seal, sizeof identity->bytes);
    return crypto_sign_verify_detached(seal + sizeof identity->bytes, envelope->data,
                                       envelope->size, identity->bytes) == 0;
}

rp_node_topic rp_node_topic_of(const rp_key *identity)
{
    rp_node_topic topic;
    snprintf(topic.text, sizeof topic.text, "nodes.%s", rp_key_format(identity).text);
    return topic;
}
