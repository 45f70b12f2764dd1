#include "server/commands/welcome.h"

#include "base/log.h"
#include "proto/protocol.h"
#include "proto/websocket.h"
#include "server/pages/pages.h"

#include <stdio.h>

static rp_address_text from_here(const rp_address *address)
{
    rp_address reachable = *address;
    if (rp_address_is_everywhere(address))
        snprintf(reachable.host, sizeof reachable.host, "127.0.0.1");
    return rp_address_format(&reachable);
}

/* Which of this machine's networks a friend is on, only its owner knows. */
static void print_links_for_friends(uint16_t port)
{
    uv_interface_address_t *interfaces;
    int count;
    if (uv_interface_addresses(&interfaces, &count) != 0) return;
    for (int i = 0; i < count; i++) {
        const struct sockaddr *found = (const struct sockaddr *)&interfaces[i].address;
        if (interfaces[i].is_internal || found->sa_family != AF_INET) continue;
        rp_address address = rp_address_of_socket(found);
        address.port = port;
        printf("  With friends   http://%s/  (%s)\n", rp_address_format(&address).text,
               interfaces[i].name);
    }
    uv_free_interface_addresses(interfaces, count);
}

void rp_welcome_print(const rp_settings *settings, const char *pack_id)
{
    if (settings->logs_json) {
        RP_LOG_INFO("Riposte %s is listening on %s, with the pack '%s' and the key %s", RP_VERSION,
                    rp_address_format(&settings->address).text, pack_id,
                    rp_key_format(&settings->net.key.public).text);
        return;
    }
    const rp_address *http = rp_settings_http_address(settings);
    const rp_address *metrics = &settings->net.side_addresses[RP_LISTENER_METRICS];
    rp_address_text at = from_here(&settings->address), http_at = from_here(http);
    bool has_default_address = strcmp(at.text, RP_DEFAULT_ADDRESS) == 0;

    printf("Riposte %s is listening on %s, with the pack '%s'.\n\n", RP_VERSION,
           rp_address_format(&settings->address).text, pack_id);
    printf("  Native stream  %s\n", at.text);
    printf("  Server key     %s\n", rp_key_format(&settings->net.key.public).text);
    printf("  WebSocket      ws://%s" RP_WEBSOCKET_PATH "\n", http_at.text);
    printf("  Health         http://%s/healthz\n", http_at.text);
    if (metrics->host[0] || settings->net.is_private)
        printf("  Metrics        http://%s/metrics\n",
               from_here(metrics->host[0] ? metrics : http).text);
    printf("  Data           %s\n\n", settings->data.text);
    if (settings->role == RP_NODE) {
        printf("This is a node. Players and the console go to its hub.\n");
        fflush(stdout);
        return;
    }
    printf("  Bots           riposte-bot%s%s --mode arena --bots 64 --seconds 30\n",
           has_default_address ? "" : " --server ", has_default_address ? "" : at.text);
    printf("  Look           riposte-admin%s%s sql \"select * from matches\"\n\n",
           settings->has_default_data ? "" : " --data ",
           settings->has_default_data ? "" : settings->data.text);
    if (rp_page_files.count > 0) {
        printf("  Play           http://%s/\n", http_at.text);
        if (rp_address_is_everywhere(http)) print_links_for_friends(http->port);
        printf("\n");
    }
    fflush(stdout);
}
