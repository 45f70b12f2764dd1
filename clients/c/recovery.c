/* Getting a lost connection back, and the seat with it. The lobby's link and a room's own are each
 * tried again by themselves; the user hears only whether the one in use is there. */
#include "clients/c/client.h"

#include "base/clock.h"

void rp_client_set_patience(rp_client *client, int64_t milliseconds)
{
    client->patience_ms = milliseconds;
}

bool rp_recovery_plan(rp_client *client, rp_link *link, rp_retry *retry)
{
    if (!rp_retry_plan(retry, &client->failure, client->patience_ms, rp_clock_ms())) return false;
    rp_link_take_down(link);
    client->interruption = client->failure;
    if (link == rp_seat_link(client)) client->pack_request = 0;
    if (link == rp_seat_link(client) && client->seat.stage == RP_SEATED) {
        client->seat.stage = RP_RESUMING;
        rp_datagrams_close(client);
    }
    return true;
}

bool rp_recovery_is_waiting(rp_client *client, rp_link **link, rp_retry *retry)
{
    if (!retry->due_at_ms) return false;
    if (rp_clock_ms() < retry->due_at_ms) return true;
    rp_link *next = rp_client_adopt_link(client, rp_link_connect_again(*link));
    rp_client_drop_link(client, link);
    *link = next;
    retry->due_at_ms = 0;
    return false;
}

static bool is_interrupted(const rp_client *client)
{
    return client->seat.stage == RP_RESUMING ||
           (client->seat.stage != RP_SEATED && client->lobby_retry.lost_at_ms);
}

const rp_notice *rp_recovery_news(rp_client *client, const rp_object *seat_reply)
{
    if (is_interrupted(client) == client->is_known_interrupted) return NULL;
    client->is_known_interrupted = !client->is_known_interrupted;
    if (!client->is_known_interrupted) return rp_notify(client, RP_NOTICE_RESUMED, 0, seat_reply);
    client->failure = client->interruption;
    return rp_notify_failure(client, RP_NOTICE_INTERRUPTED, 0);
}
