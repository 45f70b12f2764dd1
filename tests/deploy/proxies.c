/* The recipe in deploy/proxy, with the real Caddy and nginx, on loopback.
 *
 *   bot --ws--> tunnel --wss--> the proxy under test --ws--> server
 *
 * The C client has no TLS, so a second nginx is the tunnel. It checks the certificate, and comes
 * from an address of its own, as a browser elsewhere would. */
#include "tests/deploy/support.h"
#include "tests/e2e/support/peer.h"

#include <unistd.h>

#define NAME "game.example.com"

E2E_SUITE(proxies);

typedef struct {
    const char *https_at; /* the proxy's */
    const char *http_at;  /* the server's, which also stands in for a node's */
    const char *here;
} route;

static bool is_listening(const char *at)
{
    struct addrinfo *found = rp_address_resolve(&listener_at(at)->address, &(rp_error){0});
    int probe = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    bool is_accepted =
        found && probe >= 0 && connect(probe, found->ai_addr, found->ai_addrlen) == 0;
    if (probe >= 0) close(probe);
    freeaddrinfo(found);
    return is_accepted;
}

static void await_listener(process *child, const char *at)
{
    WAIT_UNTIL(process_has_ended(child) || is_listening(at));
    REQUIRE(child->pid, "it did not start:\n%s", read_file(child->err_path));
}

/* As one process, which keeps every file in its folder. */
static void start_nginx(const route *r, const char *folder, const char *sites, const char *at)
{
    write_file(formatted("%s/nginx.conf", folder),
               formatted("daemon off; master_process off; pid pid; events {}\n"
                         "http { access_log off; client_body_temp_path t; proxy_temp_path t;\n"
                         "fastcgi_temp_path t; scgi_temp_path t; uwsgi_temp_path t;\n%s}\n",
                         sites));
    await_listener(process_start((launch){WORDS(tool("nginx"), "-e", "stderr", "-c", "nginx.conf",
                                                "-p", formatted("%s/%s", r->here, folder))}),
                   at);
}

/* Returns its address. */
static const char *start_tunnel(const route *r, const char *from, const char *path_prefix)
{
    const char *at = reserve_address();
    start_nginx(r, from,
                formatted("server { listen %s; location / {\n"
                          "proxy_pass https://%s%s/; proxy_bind %s; proxy_http_version 1.1;\n"
                          "proxy_ssl_verify on; proxy_ssl_trusted_certificate %s/fullchain.pem;\n"
                          "proxy_ssl_server_name on; proxy_ssl_name " NAME ";\n"
                          "proxy_set_header Host " NAME ";\n"
                          "proxy_set_header Upgrade $http_upgrade;\n"
                          "proxy_set_header Connection $http_connection; } }\n",
                          at, r->https_at, path_prefix, from, r->here),
                at);
    return at;
}

static const char *aimed_at_server(const route *r, const char *file)
{
    return replaced(replaced(read_file(file), "127.0.0.1:7781", r->http_at), "178[0-9][0-9]",
                    port_of(r->http_at));
}

static void start_shipped_nginx(const route *r)
{
    const char *sites = aimed_at_server(r, DEPLOY "/proxy/nginx.conf");
    sites = replaced(sites, "listen 80;", formatted("listen %s;", reserve_address()));
    sites = replaced(sites, "listen 443 ", formatted("listen %s ", r->https_at));
    sites = replaced(sites, "listen [::]", "# listen [::]");
    sites = replaced(sites, "/etc/letsencrypt/live/" NAME, r->here);
    start_nginx(r, "nginx", sites, r->https_at);
}

/* Without its admin port, and with our certificate in place of one that it would ask for. */
static void start_shipped_caddy(const route *r)
{
    const char *site = replaced(aimed_at_server(r, DEPLOY "/proxy/Caddyfile"), NAME " {",
                                NAME " {\nbind 127.0.0.1\ntls fullchain.pem privkey.pem");
    write_file("Caddyfile",
               formatted("{\nadmin off\nauto_https off\nhttps_port %s\n"
                         "servers {\nprotocols h1 h2\n}\n}\n%s",
                         port_of(r->https_at), replaced(site, NAME " {", "https://" NAME " {")));
    setenv("XDG_CONFIG_HOME", r->here, true);
    await_listener(process_start((launch){WORDS(tool("caddy"), "run", "--config", "Caddyfile")}),
                   r->https_at);
}

static json_t *new_guest(const char *tunnel, const char *header)
{
    peer *client = peer_open(listener_at(tunnel), WS, header);
    ASSERT_MATCHES(peer_await(client, "hello"), "{'passwords': true}");
    return ASK(client, "{'type': 'login'}");
}

static void follow_the_recipe(void (*start_proxy)(const route *r))
{
    route r = {reserve_address(), reserve_address(), keep(getcwd(NULL, 0), free)};
    ASSERT_SUCCEEDS(SHELL("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes "
                          "-subj /CN=" NAME " -addext subjectAltName=DNS:" NAME
                          " -keyout privkey.pem -out fullchain.pem"));
    server *host = SERVER_START("--config", DEPLOY "/proxy/riposte.yaml", "--http-listen",
                                r.http_at, "--metrics-listen", "127.0.0.1:0", "--pack", SMALL_PACK,
                                "--guests-per-hour", "4");
    start_proxy(&r);
    const char *tunnel = start_tunnel(&r, "127.0.0.2", "");

    play_a_match(host, BOT_PROGRAM, tunnel, "ws");
    ASSERT_CONTAINS(http_get(tunnel, "/", ""), "200 OK");
    ASSERT_CONTAINS(http_get(tunnel, "/healthz", "Origin: https://" NAME "\r\n"), "200 OK");
    ASSERT_CONTAINS(http_get(tunnel, "/healthz", "Origin: https://example.org\r\n"), "403");
    ASSERT_CONTAINS(http_get(tunnel, "/metrics", ""), "404 Not Found");

    /* The bots were all the guests that their address may have, whatever it claims to be. */
    ASSERT_REFUSED(new_guest(tunnel, "X-Forwarded-For: 192.0.2.1"), "rate_limited");
    const char *to_node = start_tunnel(&r, "127.0.0.3", formatted("/nodes/%s", port_of(r.http_at)));
    ASSERT_MATCHES(new_guest(to_node, "Origin: https://" NAME), "{'type': 'reply'}");
    ASSERT_SERVED(peer_guest(host, TCP));
}

Test(proxies, bots_play_through_caddy_with_tls_and_each_address_has_its_own_limits)
{
    follow_the_recipe(start_shipped_caddy);
}

Test(proxies, bots_play_through_nginx_with_tls_and_each_address_has_its_own_limits)
{
    follow_the_recipe(start_shipped_nginx);
}

Test(proxies, an_address_for_http_leaves_the_main_port_to_the_native_stream)
{
    const char *http_at = reserve_address();
    server *host = SERVER_START("--http-listen", http_at);
    ASSERT_CONTAINS(read_file(host->process->out_path), formatted("ws://%s/ws", http_at));
    ASSERT_SERVED(peer_guest(listener_at(http_at), WS));
    ASSERT_SERVED(peer_guest(host, TCP));
    ASSERT_CONTAINS(http_get(http_at, "/metrics", ""), "200 OK");
    for (const char *const *path = WORDS("/", "/ws", "/metrics"); *path; path++)
        ASSERT_CONTAINS(http_get(host->at, *path, ""), "only for the native stream");
    ASSERT_FAILS(BOTS_RUN(listener_at(http_at), "--bots", "1"), 1, http_at);
    ASSERT_FAILS(RUN(SERVE, "--data", "other", "--http-listen", http_at), 1,
                 "choose another with --http-listen");
}
