/* What the C library puts up with. The server's loop does not turn, so it seems to have hung. */
#include "clients/c/client.h"
#include "tests/limits/support/rig.h"

E2E_SUITE(client_limits);

/* After a short read the link skips one look at the socket, hence twice. */
static bool is_open_after(peer *client, int64_t ms)
{
    clock_pass_ns(ms * RP_NS_PER_MS);
    peer_poll(client);
    return peer_poll(client);
}

static void assert_bears_silence(peer *client, int64_t ms)
{
    cr_assert(is_open_after(client, ms));
    cr_assert_not(is_open_after(client, 1));
    cr_assert_str_eq(client->link->failure.code, "timed_out");
}

Test(client_limits, of_the_servers_silence)
{
    peer *seated = peer_guest(rig_start(), TCP);
    seated->link->has_seat = true;
    assert_bears_silence(seated, 20000);
    assert_bears_silence(peer_guest(&rig.host, TCP), 40000);
}

Test(client_limits, of_what_waits_to_be_sent)
{
    enum { MESSAGE_BYTES = 100, FRAME_BYTES = 2 + MESSAGE_BYTES + RP_NOISE_TAG_BYTES };
    static const uint8_t message[MESSAGE_BYTES];
    rp_link *link = peer_connect(rig_start(), TCP)->link;
    while (link->stage == RP_LINK_OPEN) rp_link_send(link, (rp_bytes){message, sizeof message});
    ASSERT_CONTAINS(link->failure.why.text, "has stopped reading");
    cr_assert_gt(link->output.size, 1 << 20);
    cr_assert_leq(link->output.size - FRAME_BYTES, 1 << 20);
}

Test(client_limits, of_trying_to_reconnect)
{
    rp_client *client = rp_client_new();
    int64_t patience_ms = client->patience_ms;
    rp_client_free(client);
    const rp_failure lost = {"disconnected"};
    rp_retry retry = {0};
    cr_assert(rp_retry_plan(&retry, &lost, patience_ms, 1));
    cr_assert(rp_retry_plan(&retry, &lost, patience_ms, 1 + 299999));
    cr_assert_not(rp_retry_plan(&retry, &lost, patience_ms, 1 + 300000));
}
