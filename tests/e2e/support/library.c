#include "tests/e2e/support/library.h"

static void release(void *client)
{
    rp_client_free(client);
}

rp_client *new_client(void)
{
    return keep(rp_client_new(), release);
}

const rp_notice *await(rp_client *client, rp_notice_kind kind)
{
    for (int64_t began_ms = rp_clock_ms();; pause_or_give_up(began_ms, "a notice")) {
        for (const rp_notice *notice; (notice = rp_client_poll(client));) {
            if (notice->kind == kind) return notice;
            REQUIRE(!notice->code[0] && notice->kind != RP_NOTICE_DESYNC, "notice %d: %s",
                    notice->kind, notice->message);
        }
    }
}

rp_client *ready_client(const char *address)
{
    rp_client *client = new_client();
    rp_client_connect(client, address, NULL);
    await(client, RP_NOTICE_READY);
    return client;
}
