#include "server/room/ticket.h"

#include "proto/write.h"
#include "server/room/picks.h"

#include <sodium.h>

enum { FORMAT_VERSION = 1 };
enum {
    VERSION,
    ROOM,
    SITE_KEY,
    ACCOUNT,
    NAME,
    COSTUME,
    RESERVATION,
    EXPIRES_AT,
    LOADOUT,
    CHARACTER,
    ITEMS
};
enum { VALUES = 1 + ITEMS + RP_PICKS_MAX };

rp_ticket_keys rp_ticket_keys_derive(const rp_key *server_secret)
{
    uint8_t seed[crypto_sign_SEEDBYTES];
    crypto_kdf_derive_from_key(seed, sizeof seed, FORMAT_VERSION, "rpticket", server_secret->bytes);
    rp_ticket_keys keys;
    crypto_sign_seed_keypair(keys.public.bytes, keys.secret, seed);
    sodium_memzero(seed, sizeof seed);
    return keys;
}

void rp_ticket_write(rp_buffer *out, const rp_ticket *ticket, const rp_ticket_keys *keys)
{
    size_t start = out->size;
    rp_write_array(out, ITEMS);
    rp_write_int(out, FORMAT_VERSION);
    rp_write_int(out, ticket->room);
    rp_write_binary(out, (rp_bytes){ticket->site_key.bytes, sizeof ticket->site_key.bytes});
    rp_write_int(out, ticket->account.id);
    rp_write_text(out, ticket->account.name);
    rp_write_text(out, ticket->account.costume);
    rp_write_int(out, ticket->reservation);
    rp_write_int(out, ticket->expires_at);
    rp_picks_pack(out, &ticket->loadout);
    rp_write_binary(out, ticket->character);
    size_t size = out->size - start;
    uint8_t *signature = rp_buffer_extend(out, crypto_sign_BYTES);
    crypto_sign_detached(signature, NULL, out->data + start, size, keys->secret);
}

static bool read_items(rp_bytes body, rp_ticket *ticket, rp_refusal *refusal)
{
    rp_decoder decoder;
    rp_decoder_init(&decoder, VALUES);
    const rp_object *items = rp_decode(&decoder, body, VALUES, refusal);
    ticket->room = rp_object_int_or(rp_object_at(items, ROOM), 0);
    ticket->account.id = rp_object_int_or(rp_object_at(items, ACCOUNT), 0);
    ticket->reservation = rp_object_int_or(rp_object_at(items, RESERVATION), 0);
    ticket->expires_at = rp_object_int_or(rp_object_at(items, EXPIRES_AT), 0);
    ticket->loadout = rp_picks_unpack(rp_object_at(items, LOADOUT));
    ticket->character = rp_object_bytes(rp_object_at(items, CHARACTER));
    bool is_read = rp_object_int_or(rp_object_at(items, VERSION), 0) == FORMAT_VERSION &&
                   rp_object_copy_binary(rp_object_at(items, SITE_KEY), ticket->site_key.bytes,
                                         RP_KEY_BYTES) &&
                   rp_object_copy_text(rp_object_at(items, NAME), ticket->account.name,
                                       sizeof ticket->account.name) &&
                   rp_object_copy_text(rp_object_at(items, COSTUME), ticket->account.costume,
                                       sizeof ticket->account.costume);
    rp_decoder_free(&decoder);
    return is_read;
}

bool rp_ticket_read(rp_bytes bytes, const rp_key *signer, int64_t now, rp_ticket *ticket,
                    rp_refusal *refusal)
{
    rp_bytes body =
        rp_bytes_take(&bytes, bytes.size > crypto_sign_BYTES ? bytes.size - crypto_sign_BYTES : 0);
    if (body.size == 0 || sodium_is_zero(signer->bytes, sizeof signer->bytes) ||
        crypto_sign_verify_detached(bytes.data, body.data, body.size, signer->bytes) != 0 ||
        !read_items(body, ticket, refusal))
        return RP_REFUSE(refusal, RP_BAD_TICKET, "this server did not issue that ticket");
    return now <= ticket->expires_at ||
           RP_REFUSE(refusal, RP_BAD_TICKET, "the ticket has expired; join again");
}
