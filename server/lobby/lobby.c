/* Starting and stopping the parts that sessions share. */
#include "server/accounts/privacy.h"
#include "server/lobby/login.h"
#include "server/lobby/revoking.h"
#include "server/lobby/viewings.h"
#include "server/sites/revocation.h"

/* A deletion has stored its own notice, in its own transaction. */
static void on_revoked(void *context, const rp_token_choice *tokens, const char *why)
{
    rp_lobby *lobby = context;
    rp_lobby_close_revoked(lobby, tokens, why);
    if (strcmp(why, RP_WHY_DELETED) == 0)
        rp_sites_spread_notices(lobby->sites);
    else if (!tokens->only)
        rp_sites_revoke(lobby->sites, tokens->account, RP_REVOKE_SECRETS, why);
}

void rp_lobby_init(rp_lobby *lobby)
{
    lobby->ticket_keys = rp_ticket_keys_derive(&lobby->key->secret);
    lobby->hints.loop = lobby->loop;
    rp_decoder_init(&lobby->decoder, RP_REQUEST_VALUES_MAX);
    if (lobby->store)
        lobby->accounts =
            rp_accounts_new(lobby->loop, lobby->store, lobby->accounts_config, on_revoked, lobby);
    rp_admin_open(lobby->admin, lobby->accounts);
    if (!lobby->desk) return;
    lobby->playbacks.rooms = lobby->desk->rooms;
    rp_desk_offer(lobby->desk, "revoke", rp_clerk_revoke, lobby);
    rp_desk_offer(lobby->desk, "viewing", rp_clerk_viewing, lobby);
}

void rp_lobby_stop(rp_lobby *lobby)
{
    rp_admin_stop(lobby->admin);
    if (lobby->accounts) rp_accounts_stop(lobby->accounts);
    rp_hints_stop(&lobby->hints);
    rp_queue_stop(&lobby->queue);
}

void rp_lobby_free(rp_lobby *lobby)
{
    rp_admin_free(lobby->admin);
    if (lobby->accounts) rp_accounts_free(lobby->accounts);
    rp_hints_free(&lobby->hints);
    rp_viewings_free(lobby);
    rp_decoder_free(&lobby->decoder);
    rp_buffer_free(&lobby->reply);
}
