#include "tests/e2e/support/server.h"

#include "base/memory.h"

#include <errno.h>
#include <netinet/in.h>
#include <stdio.h>
#include <unistd.h>

/* Criterion has given its verdict before the teardown, so only a crash can still fail the run. */
static void release(void *thing)
{
    server *host = thing;
    process *child = host->process;
    if (!host->is_stopped) {
        if (child->pid) kill(child->pid, SIGTERM);
        WAIT_UNTIL(process_has_ended(child));
        if (child->ending != 0) {
            fprintf(stderr, "the server did not stop cleanly:\n%s", read_file(child->err_path));
            abort();
        }
    }
    free(host);
}

static const char *word_after(const char *text, const char *label)
{
    const char *found = strstr(text, label);
    REQUIRE(found, "the server did not print \"%s\":\n%s", label, text);
    found += strlen(label);
    found += strspn(found, " ");
    return formatted("%.*s", (int)strcspn(found, ", \n"), found);
}

server *server_launch(launch how)
{
    process *child = process_start(how);
    WAIT_UNTIL(process_has_ended(child) || strchr(read_file(child->out_path), '\n'));
    REQUIRE(child->pid, "the server did not start:\n%s", read_file(child->err_path));

    const char *welcome = read_file(child->out_path);
    server started = {.process = child,
                      .at = word_after(welcome, "listening on"),
                      .data = word_after(welcome, "  Data"),
                      .key = word_after(welcome, "Server key")};
    rp_error error;
    REQUIRE(rp_address_parse(started.at, 0, &started.address, &error), "%s", error.text);
    server *host = keep(rp_alloc(sizeof *host), release);
    *host = started;
    return host;
}

server *server_start(void)
{
    return SERVER_START("--pack", SMALL_PACK);
}

void server_stop(server *host, int signal_number)
{
    host->is_stopped = true;
    ASSERT_SUCCEEDS(process_stop(host->process, signal_number));
}

void server_kill(server *host)
{
    host->is_stopped = true;
    REQUIRE(!process_has_ended(host->process), "the server had already ended:\n%s",
            read_file(host->process->err_path));
    process_kill(host->process);
}

long long server_figure(const server *host, const char *name)
{
    return int_at(ADMIN_JSON(host, "status"), name);
}

static void close_socket(void *descriptor)
{
    close(*(int *)descriptor);
    free(descriptor);
}

static int new_socket(void)
{
    int descriptor = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    REQUIRE(descriptor >= 0, "cannot make a socket: %s", strerror(errno));
    *(int *)keep(rp_alloc(sizeof descriptor), close_socket) = descriptor;
    return descriptor;
}

static struct sockaddr_in loopback(uint16_t port)
{
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

const char *reserve_address(void)
{
    int holder = new_socket();
    struct sockaddr_in address = loopback(0);
    REQUIRE(setsockopt(holder, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
                bind(holder, (struct sockaddr *)&address, sizeof address) == 0 &&
                getsockname(holder, (struct sockaddr *)&address, &(socklen_t){sizeof address}) == 0,
            "cannot reserve a port: %s", strerror(errno));
    return formatted("127.0.0.1:%u", ntohs(address.sin_port));
}

int server_socket(const server *host)
{
    int descriptor = new_socket();
    struct sockaddr_in address = loopback(host->address.port);
    struct timeval patience = {.tv_sec = PATIENCE_MS / 1000};
    setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    REQUIRE(connect(descriptor, (struct sockaddr *)&address, sizeof address) == 0,
            "cannot connect to %s: %s", host->at, strerror(errno));
    return descriptor;
}

const char *server_exchange(const server *host, const char *request)
{
    int descriptor = server_socket(host);
    REQUIRE(send(descriptor, request, strlen(request), MSG_NOSIGNAL) == (ssize_t)strlen(request),
            "cannot send: %s", strerror(errno));
    rp_buffer answer = {0};
    uint8_t part[4096];
    ssize_t size;
    while ((size = recv(descriptor, part, sizeof part, 0)) > 0)
        rp_buffer_append(&answer, (rp_bytes){part, (size_t)size});
    *rp_buffer_extend(&answer, 1) = '\0';
    keep(answer.data, free);
    REQUIRE(size == 0, "the server did not hang up: %s", strerror(errno));
    return (const char *)answer.data;
}

const char *server_trouble(const server *host)
{
    const char *answer = server_exchange(host, "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n");
    return strstr(answer, "HTTP/1.1 503") ? answer : NULL;
}
