#include "server/commands/parts.h"

#include "server/lobby/gains.h"
#include "server/progress/orphans.h"
#include "server/store/data_folder.h"

enum { SECONDS_PER_DAY = 24 * 3600, REPORT_VALUES_EXPECTED = 32 };

static bool has_accounts(const rp_parts *parts)
{
    return parts->settings->role != RP_NODE;
}

static bool has_rooms(const rp_parts *parts)
{
    return parts->settings->role != RP_HUB;
}

static bool open_bus(rp_parts *parts, rp_error *error)
{
    return parts->settings->role == RP_ALONE ||
           (parts->bus = rp_bus_new(parts->loop, &parts->settings->bus, error));
}

static bool open_store(rp_parts *parts, rp_error *error)
{
    if (!has_accounts(parts)) return true;
    parts->store = rp_store_open(parts->loop, parts->settings->data.text, error);
    parts->ledger = (rp_ledger){parts->store, &parts->reloader->pack};
    parts->sites = (rp_sites){parts->loop, parts->store, &parts->reloader->pack};
    return parts->store != NULL;
}

static void prepare_rooms(rp_parts *parts, const rp_key *secret)
{
    const rp_settings *settings = parts->settings;
    bool is_node = settings->role == RP_NODE;
    parts->rooms = (rp_rooms){
        .loop = parts->loop,
        .results = is_node ? rp_node_sink(&parts->node) : rp_ledger_sink(&parts->ledger),
        .pack = &parts->reloader->pack,
        .secrets.key = rp_secret_key_derive(secret),
        .grace_ms = settings->grace_s * 1000,
        .keeps_replays = settings->replay_mib > 0 && settings->replay_days > 0,
    };
    parts->own_address = rp_address_format(&settings->address);
    const char *address = settings->room_address ? settings->room_address : parts->own_address.text;
    parts->desk = (rp_desk){
        .rooms = &parts->rooms,
        .name = settings->node_name ? settings->node_name : address,
        .address = is_node ? address : settings->room_address,
        .url = settings->room_url,
        .key = settings->net.key.public,
    };
    rp_desk_open(&parts->desk);
    if (!is_node) return;
    parts->node = (rp_cluster_node){parts->bus, &parts->desk, rp_signer_derive(secret)};
    rp_node_open(&parts->node, parts->loop);
}

static void carry_to_own_desk(void *desk, const rp_site *site, rp_bytes order,
                              rp_order_done *answered, void *asker)
{
    (void)site;
    rp_desk_take(desk, order, answered, asker);
}

static bool open_sites(rp_parts *parts, rp_error *error)
{
    if (parts->settings->role == RP_NODE) return true;
    if (parts->settings->role == RP_HUB) {
        parts->hub = (rp_hub){parts->bus, &parts->sites, rp_ledger_sink(&parts->ledger)};
        rp_hub_open(&parts->hub);
        return rp_sites_open(&parts->sites, NULL, error);
    }
    parts->sites.carrier = (rp_carrier){carry_to_own_desk, &parts->desk};
    rp_buffer report = {0};
    rp_decoder decoder;
    rp_desk_report(&parts->desk, &report);
    rp_decoder_init(&decoder, REPORT_VALUES_EXPECTED);
    bool is_open = rp_sites_open(
        &parts->sites, rp_decode(&decoder, rp_buffer_bytes(&report), report.size, &(rp_refusal){0}),
        error);
    rp_decoder_free(&decoder);
    rp_buffer_free(&report);
    return is_open;
}

static void start(rp_parts *parts)
{
    const rp_settings *settings = parts->settings;
    rp_sites *sites = has_accounts(parts) ? &parts->sites : NULL;
    rp_desk *desk = has_rooms(parts) ? &parts->desk : NULL;
    parts->admin = (rp_admin){
        .loop = parts->loop,
        .net = parts->net,
        .rooms = &parts->rooms,
        .health = {parts->store, desk ? &parts->rooms : NULL, parts->bus},
        .sites = sites,
        .desk = desk,
        .reloader = parts->reloader,
        .address = settings->address,
        .key = settings->net.key.public,
        .database = rp_path_join(settings->data.text, "riposte.db"),
        .started_at_ms = (int64_t)uv_now(parts->loop),
    };
    parts->lobby = (rp_lobby){
        .loop = parts->loop,
        .store = parts->store,
        .sites = sites,
        .desk = desk,
        .admin = &parts->admin,
        .reloader = parts->reloader,
        .key = &settings->net.key,
        .accounts_config = &settings->accounts,
    };
    rp_lobby_init(&parts->lobby);
    parts->ledger.on_gains = rp_lobby_announce_gains;
    parts->ledger.context = &parts->lobby;
    if (desk)
        rp_retention_start(&parts->retention, parts->loop, parts->rooms.saves,
                           (rp_retention_limits){settings->replay_mib << 20,
                                                 settings->replay_days * SECONDS_PER_DAY});
    if (sites) rp_sites_spread_notices(sites);
    if (sites) rp_store_find_orphans(parts->store, parts->reloader->pack, NULL, NULL);
    if (parts->bus) rp_bus_start(parts->bus);
}

static void leave_cluster(rp_parts *parts)
{
    if (parts->bus) rp_bus_close(parts->bus);
    if (parts->hub.bus) rp_hub_close(&parts->hub);
    if (parts->node.bus) rp_node_close(&parts->node);
    parts->admin.health.bus = NULL;
}

bool rp_parts_open(rp_parts *parts, rp_error *error)
{
    const char *folder = parts->settings->data.text;
    rp_key secret;
    bool is_open = open_bus(parts, error) && open_store(parts, error) &&
                   rp_data_folder_secret(folder, &secret, error) &&
                   rp_net_listen_for_admin(parts->net, folder, error);
    if (is_open) parts->settings->net.key = rp_keypair_from_secret(secret);
    if (is_open && has_rooms(parts)) prepare_rooms(parts, &secret);
    /* Sites first: restoring rooms may give the store its first job. */
    if (is_open && open_sites(parts, error) &&
        (!has_rooms(parts) || rp_rooms_open(&parts->rooms, folder, error))) {
        start(parts);
        return true;
    }
    leave_cluster(parts);
    if (parts->store) rp_store_close(parts->store);
    return false;
}

bool rp_parts_close(rp_parts *parts)
{
    parts->admin.is_stopping = true;
    rp_lobby_stop(&parts->lobby);
    rp_sites_close(&parts->sites);
    if (has_rooms(parts)) rp_retention_stop(&parts->retention);
    bool are_rooms_stored = !has_rooms(parts) || rp_rooms_close(&parts->rooms);
    leave_cluster(parts);
    rp_net_stop(parts->net);
    return (!parts->store || rp_store_close(parts->store)) && are_rooms_stored;
}

void rp_parts_free(rp_parts *parts)
{
    if (parts->lobby.loop) rp_lobby_free(&parts->lobby);
    rp_desk_free(&parts->desk);
    rp_sites_free(&parts->sites);
}
