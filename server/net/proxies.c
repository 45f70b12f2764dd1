#include "server/net/proxies.h"

#include <stdio.h>

bool rp_proxies_include(const rp_proxies *proxies, rp_ip ip)
{
    for (size_t i = 0; i < proxies->count; i++)
        if (rp_subnet_contains(&proxies->items[i], ip)) return true;
    return false;
}

static bool is_forwarded(const rp_http_head *request)
{
    static const char *const signs[] = {"Forwarded", "X-Forwarded-For", "X-Forwarded-Host",
                                        "X-Forwarded-Proto", "X-Real-IP"};
    for (size_t i = 0; i < RP_COUNT(signs); i++)
        if (rp_http_header(request, signs[i])) return true;
    return false;
}

/* Some proxies add the port. */
static bool read_hop(const rp_http_items *hop, rp_ip *ip)
{
    char text[64];
    snprintf(text, sizeof text, "%.*s", (int)hop->size, hop->text);
    rp_address address;
    return rp_ip_parse(text, ip) ||
           (rp_address_parse(text, 0, &address, &(rp_error){0}) && rp_ip_parse(address.host, ip));
}

/* Each proxy appends the address that it was reached from. So the client is the last that is not a
 * trusted proxy, and all before that is the client's own invention. */
static rp_ip find_client(const rp_http_head *request, rp_ip peer, const rp_proxies *proxies)
{
    rp_ip client = peer;
    bool is_first = true;
    for (rp_http_items hops = rp_http_items_of(request, "X-Forwarded-For");
         rp_http_items_next(&hops); is_first = false) {
        rp_ip hop;
        if (!read_hop(&hops, &hop))
            client = peer;
        else if (is_first || !rp_proxies_include(proxies, hop))
            client = hop;
    }
    return client;
}

/* Every value must say so, since a proxy may append to what the client sent. */
static bool was_tls(const rp_http_head *request)
{
    bool has_any = false;
    for (rp_http_items schemes = rp_http_items_of(request, "X-Forwarded-Proto");
         rp_http_items_next(&schemes); has_any = true)
        if (!rp_http_item_is(&schemes, "https") && !rp_http_item_is(&schemes, "wss")) return false;
    return has_any;
}

rp_remote rp_remote_of_peer(rp_ip peer)
{
    return (rp_remote){.ip = peer, .is_local = rp_ip_is_loopback(peer)};
}

rp_remote rp_remote_of_request(const rp_http_head *request, rp_ip peer, const rp_proxies *proxies)
{
    if (!is_forwarded(request)) return rp_remote_of_peer(peer);
    if (!rp_proxies_include(proxies, peer)) return (rp_remote){.ip = peer};
    return (rp_remote){.ip = find_client(request, peer, proxies), .has_tls = was_tls(request)};
}
