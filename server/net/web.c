#include "server/net/web.h"

#include "base/log.h"
#include "proto/websocket.h"
#include "server/metrics/metrics.h"
#include "server/pages/pages.h"

#include <stdio.h>
#include <strings.h>

typedef struct {
    const char *status;
    const char *text;
    const char *header; /* one more, with its line ending; or NULL */
    const char *type;   /* NULL for plain text */
} response;

static void write_response(rp_buffer *out, response answer, bool with_body)
{
    rp_buffer_printf(
        out,
        "HTTP/1.1 %s\r\n%sContent-Type: %s\r\nContent-Length: %zu\r\n"
        "X-Content-Type-Options: nosniff\r\nCache-Control: no-store\r\nConnection: close\r\n\r\n",
        answer.status, answer.header ? answer.header : "",
        answer.type ? answer.type : "text/plain; charset=utf-8", strlen(answer.text) + 1);
    if (with_body) rp_buffer_printf(out, "%s\n", answer.text);
}

static bool is_listed(const rp_option_values *list, const char *value)
{
    for (size_t i = 0; i < list->count; i++)
        if (strcasecmp(list->items[i], value) == 0) return true;
    return false;
}

/* Any other name could be one that a hostile page has pointed at this machine. */
static bool is_own_host(const rp_net_config *config, const char *host)
{
    rp_address address;
    return host && rp_address_parse(host, 0, &address, &(rp_error){0}) &&
           (rp_address_is_numeric(&address) || rp_address_is_loopback(&address) ||
            is_listed(&config->hosts, address.host));
}

static bool is_allowed_origin(const rp_net_config *config, const rp_http_head *request)
{
    const char *origin = rp_http_header(request, "Origin");
    if (!origin || is_listed(&config->origins, origin)) return true;
    const char *authority = strstr(origin, "://");
    return authority && strcasecmp(authority + strlen("://"), rp_http_header(request, "Host")) == 0;
}

static rp_bytes path_of(const rp_http_head *request)
{
    const char *target = rp_http_target(request);
    return (rp_bytes){(const uint8_t *)target, strcspn(target, "?")};
}

static bool asks_for(const rp_http_head *request, const char *path)
{
    return rp_bytes_equal(path_of(request), rp_bytes_of_text(path));
}

static bool wants_body(const rp_http_head *request)
{
    return strcmp(rp_http_method(request), "HEAD") != 0;
}

/* A response with no status means that nothing is wrong. */
static response check_request(const rp_http_head *request, const rp_net_config *config)
{
    if (!is_own_host(config, rp_http_header(request, "Host")))
        return (response){"403 Forbidden",
                          "This server does not go by that name. Start it with --allow-host NAME."};
    if (!is_allowed_origin(config, request))
        return (response){
            "403 Forbidden",
            "Pages from that origin may not connect. Start the server with --allow-origin URL."};
    if (strcmp(rp_http_method(request), "GET") != 0 && strcmp(rp_http_method(request), "HEAD") != 0)
        return (response){"405 Method Not Allowed", "Only GET and HEAD are served.",
                          "Allow: GET, HEAD\r\n"};
    return (response){0};
}

static response check_upgrade(const rp_http_head *request)
{
    const char *key = rp_http_header(request, "Sec-WebSocket-Key");
    if (!rp_http_header_lists(request, "Upgrade", "websocket") ||
        !rp_http_header_lists(request, "Connection", "upgrade") ||
        !rp_http_header_lists(request, "Sec-WebSocket-Version", "13"))
        return (response){"426 Upgrade Required", "This path is for WebSocket, version 13.",
                          "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"};
    if (!key || strlen(key) != RP_WEBSOCKET_KEY_CHARS ||
        strcmp(rp_http_method(request), "GET") != 0)
        return (response){
            "400 Bad Request",
            "An upgrade must be a GET with a Sec-WebSocket-Key of 16 bytes in base64."};
    if (rp_http_header(request, "Sec-WebSocket-Protocol") &&
        !rp_http_header_lists(request, "Sec-WebSocket-Protocol", RP_WEBSOCKET_PROTOCOL))
        return (response){"400 Bad Request",
                          "This server speaks the subprotocol " RP_WEBSOCKET_PROTOCOL "."};
    return (response){0};
}

static void write_upgrade(rp_buffer *out, const rp_http_head *request)
{
    bool names_protocol = rp_http_header(request, "Sec-WebSocket-Protocol");
    rp_buffer_printf(out,
                     "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: "
                     "Upgrade\r\nSec-WebSocket-Accept: %s\r\n%s\r\n",
                     rp_websocket_accept_key(rp_http_header(request, "Sec-WebSocket-Key")).text,
                     names_protocol ? "Sec-WebSocket-Protocol: " RP_WEBSOCKET_PROTOCOL "\r\n" : "");
}

/* A policy has no way to spell an IPv6 address. */
static void allow_sockets_to(rp_buffer *out, const char *host)
{
    if (!strchr(host, ':')) rp_buffer_printf(out, " ws://%s:* wss://%s:*", host, host);
}

/* Nothing is loaded from elsewhere, and no string becomes code or markup. A ticket may name another
 * port, or another of this server's names. */
static void write_policy(rp_buffer *out, const rp_http_head *request, const rp_net_config *config)
{
    rp_buffer_printf(out, "Content-Security-Policy: default-src 'none'; script-src 'self'; "
                          "style-src 'self'; img-src 'self' data:; base-uri 'none'; "
                          "form-action 'none'; frame-ancestors 'none'; "
                          "require-trusted-types-for 'script'; connect-src 'self'");
    rp_address own;
    if (rp_address_parse(rp_http_header(request, "Host"), 0, &own, &(rp_error){0}) &&
        !is_listed(&config->hosts, own.host))
        allow_sockets_to(out, own.host);
    for (size_t i = 0; i < config->hosts.count; i++) allow_sockets_to(out, config->hosts.items[i]);
    rp_buffer_printf(out, "\r\n");
}

/* A browser must ask again at each load, so that it never runs an old page against a new server. */
static void write_page(rp_buffer *out, const rp_http_head *request, const rp_net_config *config,
                       const rp_page *page)
{
    bool is_cached = rp_http_header_lists(request, "If-None-Match", page->tag);
    rp_buffer_printf(out,
                     "HTTP/1.1 %s\r\nETag: %s\r\nCache-Control: no-cache\r\n"
                     "Vary: Accept-Encoding\r\nX-Content-Type-Options: nosniff\r\n"
                     "Referrer-Policy: same-origin\r\nConnection: close\r\n",
                     is_cached ? "304 Not Modified" : "200 OK", page->tag);
    write_policy(out, request, config);
    if (is_cached) {
        rp_buffer_printf(out, "\r\n");
        return;
    }
    bool takes_gzip = rp_http_header_lists(request, "Accept-Encoding", "gzip");
    rp_bytes body = takes_gzip ? page->gzipped : page->plain;
    rp_buffer_printf(out, "Content-Type: %s\r\nContent-Length: %zu\r\n%s\r\n", page->type,
                     body.size, takes_gzip ? "Content-Encoding: gzip\r\n" : "");
    if (wants_body(request)) rp_buffer_append(out, body);
}

static response report_health(const rp_net_handler *handler)
{
    const char *trouble = handler->trouble(handler->context);
    return trouble ? (response){"503 Service Unavailable", trouble} : (response){"200 OK", "ok"};
}

/* The text lasts as long as `body`. */
static response report_metrics(const rp_net *net, rp_buffer *body)
{
    rp_metric_set(RP_METRIC_HEALTHY, 0, !net->handler->trouble(net->handler->context));
    rp_metric_set(RP_METRIC_CONNECTIONS, 0, (int64_t)net->stats.connections);
    rp_metric_set(RP_METRIC_CONNECTIONS_MAX, 0, net->config->connections_max);
    rp_metric_set(RP_METRIC_LANES, 0, (int64_t)net->stats.lanes);
    rp_metric_set(RP_METRIC_BYTES_IN, 0, (int64_t)net->stats.bytes_in);
    rp_metric_set(RP_METRIC_BYTES_OUT, 0, (int64_t)net->stats.bytes_out);
    rp_metric_set(RP_METRIC_DATAGRAMS_REFUSED, 0, (int64_t)net->stats.datagrams_refused);
    net->handler->measure(net->handler->measured);
    rp_metrics_write(body);
    body->data[body->size - 1] = '\0'; /* a response brings its own last line feed */
    return (response){"200 OK", (const char *)body->data, .type = RP_METRICS_CONTENT_TYPE};
}

static bool may_see_metrics(const rp_connection *connection)
{
    const rp_net_config *config = connection->net->config;
    if (config->side_addresses[RP_LISTENER_METRICS].host[0])
        return rp_connection_came_to(connection, RP_LISTENER_METRICS);
    return config->is_private &&
           rp_remote_of_request(connection->request, connection->remote.ip, &config->proxies)
               .is_local;
}

/* A response with no status means the upgrade. */
static response find_text(const rp_connection *connection, bool is_for_players, rp_buffer *body)
{
    const rp_http_head *request = connection->request;
    if (is_for_players && asks_for(request, RP_WEBSOCKET_PATH)) return check_upgrade(request);
    if (is_for_players && asks_for(request, "/"))
        return (response){
            "200 OK",
            "Riposte " RP_VERSION
            ", built without its pages. Clients connect to this port with the native stream, or "
            "with WebSocket at " RP_WEBSOCKET_PATH "."};
    if (asks_for(request, "/healthz")) return report_health(connection->net->handler);
    if (!asks_for(request, "/metrics"))
        return (response){"404 Not Found", "There is no such page."};
    return may_see_metrics(connection)
               ? report_metrics(connection->net, body)
               : (response){"404 Not Found", "Metrics are served on the --metrics-listen address."};
}

static response check_listener(const rp_connection *connection)
{
    const rp_net *net = connection->net;
    if (connection->listener == &net->listener &&
        net->config->side_addresses[RP_LISTENER_HTTP].host[0])
        return (response){"404 Not Found", "This port is only for the native stream."};
    return check_request(connection->request, net->config);
}

static void log_refusal(const rp_connection *connection, const char *status)
{
    const char *host = rp_http_header(connection->request, "Host");
    rp_bytes path = path_of(connection->request);
    RP_LOG_DEBUG("%s asked for %.*s of %.100s: %s", rp_ip_format(connection->remote.ip).text,
                 (int)RP_MIN(path.size, 100U), (const char *)path.data, host ? host : "no host",
                 status);
}

bool rp_web_answer(const rp_connection *connection, rp_http_status status, rp_buffer *out)
{
    if (status != RP_HTTP_COMPLETE) {
        const response too_large = {"431 Request Header Fields Too Large",
                                    "The request's head is over 8 KiB."};
        const response malformed = {
            "400 Bad Request",
            "This is neither HTTP nor Riposte's native stream. For TLS, use a reverse proxy."};
        write_response(out, status == RP_HTTP_TOO_LARGE ? too_large : malformed, true);
        return false;
    }
    const rp_http_head *request = connection->request;
    bool is_for_players = !rp_connection_came_to(connection, RP_LISTENER_METRICS);
    response answer = check_listener(connection);
    rp_page page;
    if (!answer.status && is_for_players && rp_page_find(path_of(request), &page)) {
        write_page(out, request, connection->net->config, &page);
        return false;
    }
    rp_buffer body = {0};
    if (!answer.status) answer = find_text(connection, is_for_players, &body);
    if (answer.status)
        write_response(out, answer, wants_body(request));
    else
        write_upgrade(out, request);
    if (answer.status && answer.status[0] == '4') log_refusal(connection, answer.status);
    rp_buffer_free(&body);
    return !answer.status;
}
