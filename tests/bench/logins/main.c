/* logins ADDRESS register: makes the accounts.
 * logins ADDRESS burst: sends all their logins at once, and prints how it went as JSON. */
#include "base/clock.h"
#include "base/memory.h"
#include "clients/c/link.h"
#include "proto/write.h"

#include <poll.h>
#include <stdio.h>

enum { ACCOUNTS = 20, LOGINS = 200, PATIENCE_MS = 120000 };

static rp_link *links[LOGINS];

static void send_request(size_t index, const char *type, bool with_password)
{
    char name[32];
    snprintf(name, sizeof name, "Fencer %zu", index % ACCOUNTS);
    rp_buffer buffer = {0};
    rp_map request = rp_message_begin(&buffer, type, 1);
    if (with_password) {
        rp_map_text(&request, "name", name);
        rp_map_text(&request, "password", "parry and thrust");
    }
    rp_link_send(links[index], rp_message_end(&request));
    rp_buffer_free(&buffer);
}

/* Reads what has come, and returns how many messages were of that type. Any error is fatal. */
static size_t read_link(rp_link *link, const char *type)
{
    size_t count = 0;
    const rp_object *message;
    for (rp_link_news news; (news = rp_link_poll(link, &message)) != RP_LINK_NOTHING;) {
        if (news == RP_LINK_OPENED) continue;
        const rp_object *found = news == RP_LINK_MESSAGE ? rp_object_get(message, "type") : NULL;
        if (news == RP_LINK_FAILED || rp_object_is_text(found, "error")) {
            if (found) rp_failure_read(&link->failure, message);
            fprintf(stderr, "logins: %s\n", link->failure.why.text);
            exit(EXIT_FAILURE);
        }
        count += rp_object_is_text(found, type);
    }
    return count;
}

/* Returns once each of the first `count` links has had a message of that type. */
static void await_all(size_t count, const char *type)
{
    int64_t give_up_at_ms = rp_clock_ms() + PATIENCE_MS;
    for (size_t heard = 0; heard < count;) {
        struct pollfd sockets[LOGINS];
        for (size_t i = 0; i < count; i++)
            sockets[i] = (struct pollfd){links[i]->socket,
                                         rp_link_wants_write(links[i]) ? POLLIN | POLLOUT : POLLIN};
        if (poll(sockets, count, PATIENCE_MS) <= 0 || rp_clock_ms() > give_up_at_ms) {
            fprintf(stderr, "logins: only %zu of %zu got a '%s'\n", heard, count, type);
            exit(EXIT_FAILURE);
        }
        for (size_t i = 0; i < count; i++)
            if (sockets[i].revents) heard += read_link(links[i], type);
    }
}

static void ask_all(size_t count, const char *type, bool with_password)
{
    for (size_t i = 0; i < count; i++) send_request(i, type, with_password);
    await_all(count, "reply");
}

int main(int argc, char **argv)
{
    rp_address address;
    if (argc != 3 || !rp_address_parse(argv[1], 0, &address, &(rp_error){0})) {
        fprintf(stderr, "Usage: logins HOST:PORT register|burst\n");
        return 2;
    }
    bool is_burst = strcmp(argv[2], "burst") == 0;
    size_t count = is_burst ? LOGINS : ACCOUNTS;
    int64_t began_ms = rp_clock_ms();
    for (size_t i = 0; i < count; i++) links[i] = rp_link_connect(&address, false);
    await_all(count, "hello");
    ask_all(count, "login", is_burst);
    if (is_burst)
        printf("{\"logins\": %zu, \"seconds\": %.1f}\n", count,
               (double)(rp_clock_ms() - began_ms) / 1000);
    else
        ask_all(count, "register", true);
    for (size_t i = 0; i < count; i++) rp_link_free(links[i]);
    return EXIT_SUCCESS;
}
