/* What a connection may ask for. */
#pragma once

#include "server/accounts/accounts.h"
#include "server/admin/admin.h"
#include "server/hints/hints.h"
#include "server/lobby/presence.h"
#include "server/lobby/queue.h"
#include "server/replays/playback.h"
#include "server/room/desk.h"
#include "server/sites/sites.h"

/* Fill the first part, then call rp_lobby_init. */
typedef struct {
    uv_loop_t *loop;
    rp_store *store; /* NULL on a node, where nobody logs in */
    rp_sites *sites; /* likewise */
    rp_desk *desk;   /* of this process's own rooms; NULL on a hub */
    rp_admin *admin;
    const rp_reloader *reloader;
    const rp_keypair *key;
    const rp_accounts_config *accounts_config;

    rp_accounts *accounts;
    struct rp_session *sessions; /* those with a connection */
    rp_ticket_keys ticket_keys;
    rp_presence presence;
    rp_hints hints;
    rp_queue queue;
    rp_playbacks playbacks;
    struct rp_viewing *viewings;
    rp_decoder decoder;
    rp_buffer reply;
} rp_lobby;

void rp_lobby_init(rp_lobby *lobby);
/* Call it before the store closes: from here on, account requests start no more work. */
void rp_lobby_stop(rp_lobby *lobby);
void rp_lobby_free(rp_lobby *lobby);

/* Tells everyone who is connected which pack new rooms get. */
void rp_lobby_announce_pack(rp_lobby *lobby);

rp_net_handler rp_lobby_handler(rp_lobby *lobby);
