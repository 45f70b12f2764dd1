/* Giving a seat its prediction, and the pack that this needs. */
#include "clients/c/client.h"

#include "base/clock.h"
#include "clients/c/prediction/layout.h"

static void update(rp_client *client)
{
    rp_client_seat *seat = &client->seat;
    client->counters[RP_COUNTER_CORRECTIONS] +=
        rp_prediction_update(seat->prediction, seat->mirror, &seat->pacer);
}

static bool begin(rp_client *client, const rp_value *pack)
{
    rp_client_seat *seat = &client->seat;
    seat->awaits_pack = false;
    seat->prediction = rp_prediction_new(pack, seat->rules, seat->mirror);
    if (seat->prediction && seat->mirror->has_baseline) update(client);
    return seat->prediction != NULL;
}

static bool is_seats_pack(const rp_client *client, const rp_pack_hash *hash)
{
    return memcmp(hash->bytes, client->seat.pack.bytes, sizeof hash->bytes) == 0;
}

/* Another request may be in the way for now, or ours lost with a connection. */
static void ask_for_pack(rp_client *client)
{
    rp_client_seat *seat = &client->seat;
    if (!seat->awaits_pack || seat->has_asked_for_pack) return;
    rp_client_fetch_pack(client);
    seat->has_asked_for_pack = client->pack_request && is_seats_pack(client, &client->wanted_pack);
}

bool rp_client_predict(rp_client *client, const rp_value *pack)
{
    rp_client_seat *seat = &client->seat;
    if (seat->prediction) return true;
    if (seat->stage < RP_SEATED || !rp_layout_find(&(rp_layout){0}, seat->mirror)) return false;
    if (!pack && is_seats_pack(client, &client->kept_pack.hash)) pack = client->kept_pack.value;
    if (pack) return begin(client, pack);
    seat->awaits_pack = true;
    seat->has_asked_for_pack = false;
    ask_for_pack(client);
    return true;
}

bool rp_scene_on_pack(rp_client *client, rp_bytes pack)
{
    if (!client->seat.awaits_pack || !is_seats_pack(client, &client->wanted_pack)) return true;
    rp_value_free(client->kept_pack.value);
    client->kept_pack.value = rp_value_decode(pack.data, pack.size);
    client->kept_pack.hash = client->wanted_pack;
    return begin(client, client->kept_pack.value);
}

void rp_scene_on_new_mirror(rp_client *client)
{
    rp_client_seat *seat = &client->seat;
    seat->has_asked_for_pack = false;
    if (!seat->prediction || rp_prediction_restart(seat->prediction, seat->mirror)) return;
    rp_prediction_free(seat->prediction);
    seat->prediction = NULL;
}

void rp_scene_on_update(rp_client *client)
{
    if (client->seat.prediction) update(client);
    ask_for_pack(client);
}

const rp_scene *rp_client_scene(rp_client *client)
{
    rp_client_seat *seat = &client->seat;
    if (!seat->prediction) return NULL;
    rp_pacer_advance(&seat->pacer, rp_clock_ns());
    return rp_prediction_scene(seat->prediction, &seat->pacer);
}

double rp_client_seen_tick(rp_client *client)
{
    rp_pacer_advance(&client->seat.pacer, rp_clock_ns());
    return client->seat.pacer.seen_time;
}
