/* idle ADDRESS COUNT. Logs that many guests in, says so, and then only answers keepalives. */
#include "base/clock.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/text.h"
#include "clients/c/riposte.h"

#include <stdio.h>
#include <unistd.h>

enum { LOGGING_IN_AT_ONCE = 200, ROUND_MS = 500, LIFETIME_MS = 120000 };

/* Returns whether it has just logged in. */
static bool attend(rp_client *client)
{
    bool is_ready = false;
    for (const rp_notice *notice; (notice = rp_client_poll(client));) {
        is_ready |= notice->kind == RP_NOTICE_READY;
        if (!notice->code[0]) continue;
        fprintf(stderr, "idle: %s\n", notice->message);
        exit(EXIT_FAILURE);
    }
    return is_ready;
}

int main(int argc, char **argv)
{
    int64_t count;
    if (argc != 3 ||
        !rp_text_to_integer(argv[2], 1, (int64_t)rp_raise_descriptor_limit() - 16, &count)) {
        fputs("idle: give an address, and a count that the limit on open files allows\n", stderr);
        return EXIT_FAILURE;
    }
    rp_client **clients = rp_alloc((size_t)count * sizeof(void *));
    int64_t ends_at_ms = rp_clock_ms() + LIFETIME_MS;
    for (int64_t started = 0, ready = 0; ready < count;) {
        for (; started < RP_MIN(count, ready + LOGGING_IN_AT_ONCE); started++) {
            clients[started] = rp_client_new();
            rp_client_remember_keys_in(clients[started], NULL);
            rp_client_connect(clients[started], argv[1], NULL);
        }
        for (int64_t i = 0; i < started; i++) ready += attend(clients[i]);
    }
    puts("idle");
    fflush(stdout);

    /* Evenly, as independent clients would. */
    for (int64_t turn = 0; rp_clock_ms() < ends_at_ms; turn++) {
        for (int64_t i = turn % ROUND_MS; i < count; i += ROUND_MS) attend(clients[i]);
        usleep(1000);
    }
    for (int64_t i = 0; i < count; i++) rp_client_free(clients[i]);
    free(clients);
    return EXIT_SUCCESS;
}
