/* HTTP and WebSocket: the server's answer to a request, whom it takes the client for, and frames at
 * either end. Each input is read both whole and a few bytes at a time. */
#include "server/net/web.h"
#include "server/pages/pages.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/wrap.h"

#define PROXY "10.0.0.1"
#define STRANGER "203.0.113.9"

/* So that there is a page, even in a build without the browser game. */
WRAP(bool, rp_page_find, rp_bytes path, rp_page *page)
{
    if (!rp_bytes_equal(path, rp_bytes_of_text("/page"))) return REAL(rp_page_find)(path, page);
    *page = (rp_page){.type = "text/html", .tag = "\"1\"", .plain = path, .gzipped = path};
    return true;
}

/* Frames */

/* Appends each message and each answer to `log`. Returns whether there was a message. */
static bool read_frames(bool is_server, rp_bytes bytes, size_t chunk_size, rp_buffer *log)
{
    rp_websocket *websocket = rp_websocket_new(is_server);
    rp_buffer masked = {0}; /* at random, so never the same twice */
    rp_refusal fault;
    rp_read read = {.output = is_server ? log : &masked, .fault = &fault};
    bool has_message = false;
    rp_read_status status = RP_READ_MORE;
    while (status == RP_READ_MESSAGE || (status == RP_READ_MORE && bytes.size > 0)) {
        if (status == RP_READ_MORE) read.input = rp_bytes_take(&bytes, chunk_size);
        status = rp_websocket_read(websocket, &read);
        FUZZ_REQUIRE(status != RP_READ_MORE || read.input.size == 0);
        if (status != RP_READ_MESSAGE) continue;
        has_message = true;
        rp_buffer_printf(log, "%zu:", read.message.size);
        rp_buffer_append(log, read.message);
    }
    rp_buffer_free(&masked);
    rp_websocket_free(websocket);
    return has_message;
}

static size_t chunk_size_of(const fuzz_input *input)
{
    return 1 + input->body.size % 7;
}

static bool run_frames(const fuzz_input *input)
{
    bool is_server = strcmp(input->arguments[0], "server") == 0;
    rp_buffer whole = {0};
    rp_buffer cut = {0};
    bool has_message = read_frames(is_server, input->body, SIZE_MAX, &whole);
    read_frames(is_server, input->body, chunk_size_of(input), &cut);
    FUZZ_REQUIRE(rp_bytes_equal(rp_buffer_bytes(&whole), rp_buffer_bytes(&cut)));
    rp_buffer_free(&whole);
    rp_buffer_free(&cut);
    return has_message;
}

/* Heads */

static rp_http_status read_head(rp_http_head *head, rp_bytes *bytes, size_t chunk_size)
{
    rp_http_status status = RP_HTTP_MORE;
    while (status == RP_HTTP_MORE && bytes->size > 0) {
        rp_bytes chunk = {bytes->data, RP_MIN(bytes->size, chunk_size)};
        size_t size = chunk.size;
        status = rp_http_head_read(head, &chunk);
        FUZZ_REQUIRE(status != RP_HTTP_MORE || chunk.size == 0);
        rp_bytes_take(bytes, size - chunk.size);
    }
    return status;
}

static bool run_response(const fuzz_input *input)
{
    rp_http_head *head = rp_http_head_new(false);
    rp_bytes rest = input->body;
    bool is_upgrade = read_head(head, &rest, chunk_size_of(input)) == RP_HTTP_COMPLETE &&
                      rp_http_header(head, "Sec-WebSocket-Accept") &&
                      rp_http_header_lists(head, "Connection", "upgrade");
    rp_http_head_free(head);
    return is_upgrade;
}

/* Returns the status. Nothing of the request may have become a header, or a policy's directive. */
static unsigned check_answer(rp_bytes answer)
{
    rp_http_head *head = rp_http_head_new(false);
    FUZZ_REQUIRE(read_head(head, &answer, SIZE_MAX) == RP_HTTP_COMPLETE);
    const char *policy = rp_http_header(head, "Content-Security-Policy");
    FUZZ_REQUIRE(!policy || !strpbrk(strstr(policy, "connect-src"), ";,"));
    const char *length = rp_http_header(head, "Content-Length");
    FUZZ_REQUIRE(answer.size == 0 || (length && strtoul(length, NULL, 10) == answer.size));
    unsigned status = rp_http_status_code(head);
    rp_http_head_free(head);
    return status;
}

static void check_remote(const rp_connection *connection)
{
    const rp_proxies *proxies = &connection->net->config->proxies;
    rp_remote peer = connection->remote;
    rp_remote remote = rp_remote_of_request(connection->request, peer.ip, proxies);
    FUZZ_REQUIRE(peer.is_local || !remote.is_local);
    if (rp_proxies_include(proxies, peer.ip)) return;
    FUZZ_REQUIRE(!remote.has_tls && memcmp(&remote.ip, &peer.ip, sizeof peer.ip) == 0);
}

static const char *find_no_trouble(void *context)
{
    (void)context;
    return NULL;
}

static void measure_nothing(const void *measured)
{
    (void)measured;
}

static rp_net *make_net(void)
{
    static rp_net_config config = {
        .is_private = true,
        .hosts = {{"game.example"}, 1},
        .origins = {{"https://site.example"}, 1},
        .proxies.count = 1,
    };
    static const rp_net_handler handler = {.trouble = find_no_trouble, .measure = measure_nothing};
    static rp_net net = {.config = &config, .handler = &handler};
    rp_subnet_parse(PROXY "/24", config.proxies.items, &(rp_error){0});
    return &net;
}

/* Returns the status, or 0 while the head is incomplete. */
static unsigned answer(const fuzz_input *input, size_t chunk_size)
{
    rp_ip peer = {0};
    rp_ip_parse(input->arguments[0], &peer);
    rp_connection connection = {
        .net = make_net(), .remote = rp_remote_of_peer(peer), .request = rp_http_head_new(true)};
    connection.listener = &connection.net->listener;

    rp_buffer out = {0};
    rp_bytes rest = input->body;
    rp_http_status status = read_head(connection.request, &rest, chunk_size);
    bool is_upgraded = status != RP_HTTP_MORE && rp_web_answer(&connection, status, &out);
    unsigned code = status == RP_HTTP_MORE ? 0 : check_answer(rp_buffer_bytes(&out));
    FUZZ_REQUIRE(is_upgraded == (code == 101));
    if (status == RP_HTTP_COMPLETE) check_remote(&connection);
    if (is_upgraded) read_frames(true, rest, chunk_size, &out);
    rp_http_head_free(connection.request);
    rp_buffer_free(&out);
    return code;
}

static bool run_request(const fuzz_input *input)
{
    answer(input, chunk_size_of(input));
    unsigned status = answer(input, SIZE_MAX);
    return status > 0 && status < 400;
}

/* Seeds */

static void write_frames(bool is_for_server, rp_buffer *out)
{
    static const uint8_t message[200] = {0x80};
    rp_websocket *sender = rp_websocket_new(!is_for_server);
    const uint8_t first_bytes[] = {0x02, 0x89, 0x80}; /* a first part, a ping, and the rest */
    for (size_t i = 0; i < RP_COUNT(first_bytes); i++) {
        size_t start = out->size;
        rp_websocket_write(sender, (rp_bytes){message, 3}, out);
        out->data[start] = first_bytes[i];
    }
    rp_websocket_write(sender, (rp_bytes){message, sizeof message}, out);
    rp_websocket_write_close(sender, RP_WEBSOCKET_NORMAL, out);
    rp_websocket_free(sender);
}

static void sow(fuzz_seeds *seeds)
{
    static const char *const peers[] = {"127.0.0.1", PROXY, STRANGER};
    static const char *const requests[] = {
        "GET /healthz HTTP/1.1\r\nHost: [::1]:7780\r\n\r\n",
        "HEAD /?a=b HTTP/1.0\r\nHost: 127.0.0.1\r\nOrigin: http://127.0.0.1\r\n\r\n",
        "GET /metrics HTTP/1.1\r\nHost: localhost\r\n\r\n",
        "GET /page HTTP/1.1\r\nHost: localhost:80\r\nAccept-Encoding: br, gzip\r\n"
        "If-None-Match: \"2\"\r\n\r\n",
        "GET " RP_WEBSOCKET_PATH " HTTP/1.1\r\nHost: game.example\r\nUpgrade: websocket\r\n"
        "Connection: keep-alive, Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nOrigin: https://site.example\r\n"
        "Sec-WebSocket-Protocol: " RP_WEBSOCKET_PROTOCOL "\r\nX-Forwarded-Proto: https\r\n"
        "X-Forwarded-For: [2001:db8::1]:9, " STRANGER "\r\nX-Forwarded-For: " PROXY "\r\n\r\n",
    };
    rp_buffer body = {0};
    for (size_t i = 0; i < RP_COUNT(peers) * RP_COUNT(requests); i++) {
        const char *request = requests[i / RP_COUNT(peers)];
        rp_buffer_printf(&body, "%s", request);
        if (strstr(request, "Upgrade")) write_frames(true, &body);
        fuzz_seed(seeds, &body, "request %s", peers[i % RP_COUNT(peers)]);
    }
    rp_buffer_printf(&body, "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n"
                            "Connection: Upgrade\r\nSec-WebSocket-Accept: A\r\n\r\n");
    fuzz_seed(seeds, &body, "response");
    write_frames(true, &body);
    fuzz_seed(seeds, &body, "frames server");
    write_frames(false, &body);
    fuzz_seed(seeds, &body, "frames client");
    fuzz_words(seeds, "\r\n \r\n\t :// ::ffff: .localhost 127. null wss POST CONNECT Forwarded: "
                      "X-Real-IP: X-Forwarded-Host: Content-Length: Transfer-Encoding: chunked");
}

static const fuzz_form forms[] = {
    {"request", FUZZ_BYTES, run_request},
    {"response", FUZZ_BYTES, run_response},
    {"frames", FUZZ_BYTES, run_frames},
};

const fuzz_target fuzz_web = {"web", RP_SLICE_OF(forms), sow};
