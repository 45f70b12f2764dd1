/* Who is at the far end of a connection, when a reverse proxy may stand between. */
#pragma once

#include "base/address.h"
#include "base/cli.h"
#include "proto/http.h"

/* Those whose headers are believed. */
typedef struct {
    rp_subnet items[RP_OPTION_REPEATS_MAX];
    size_t count;
} rp_proxies;

bool rp_proxies_include(const rp_proxies *proxies, rp_ip ip);

typedef struct {
    rp_ip ip;
    bool is_local; /* on this machine, and not passing on somebody else's request */
    bool has_tls;  /* by a trusted proxy's word */
} rp_remote;

rp_remote rp_remote_of_peer(rp_ip peer);
rp_remote rp_remote_of_request(const rp_http_head *request, rp_ip peer, const rp_proxies *proxies);
