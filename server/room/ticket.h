/* What the lobby gives a player to show to a room. It is signed and complete in itself, so that the
 * two need not be in one process. The room's reservation is what makes it good only once. */
#pragma once

#include "proto/noise.h"
#include "proto/view.h"
#include "server/store/account.h"

enum { RP_TICKET_SECONDS = 10 };

typedef struct {
    int64_t room;
    rp_key site_key; /* of the process that has the room */
    rp_account account;
    int64_t reservation;
    int64_t expires_at; /* seconds since 1970 */
    rp_picks loadout;
    rp_bytes character; /* as rp_character_save wrote it, or none; borrowed */
} rp_ticket;

typedef struct {
    rp_key public;
    uint8_t secret[64];
} rp_ticket_keys;

rp_ticket_keys rp_ticket_keys_derive(const rp_key *server_secret);

void rp_ticket_write(rp_buffer *out, const rp_ticket *ticket, const rp_ticket_keys *keys);
bool rp_ticket_read(rp_bytes bytes, const rp_key *signer, int64_t now, rp_ticket *ticket,
                    rp_refusal *refusal);
