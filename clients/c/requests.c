/* The requests that need no more than a reply. */
#include "clients/c/client.h"

rp_map rp_request_begin(rp_client *client, rp_request_type type)
{
    return rp_message_begin(&client->outgoing, rp_request_rules[type].name, ++client->last_request);
}

void rp_request_add(rp_map *request, const rp_pair *pairs)
{
    for (const rp_pair *pair = pairs; pair && pair->key; pair++) {
        if (pair->text) {
            rp_map_text(request, pair->key, pair->text);
        } else if (pair->map) {
            rp_map inner = rp_map_begin(rp_map_key(request, pair->key));
            rp_request_add(&inner, pair->map);
            rp_map_end(&inner);
        } else if (pair->data) {
            rp_map_binary(request, pair->key, (rp_bytes){pair->data, pair->size});
        } else if (pair->is_true) {
            rp_map_bool(request, pair->key, true);
        } else {
            rp_map_int(request, pair->key, pair->number);
        }
    }
}

int64_t rp_request_send(rp_client *client, rp_link *link, rp_map *request)
{
    if (!link || link->stage != RP_LINK_OPEN) return 0;
    rp_link_send(link, rp_message_end(request));
    return client->last_request;
}

static const rp_pack_hash *current_pack(const rp_client *client)
{
    return client->seat.stage >= RP_SEATED ? &client->seat.pack : &client->pack;
}

static rp_link *current_link(const rp_client *client)
{
    return client->seat.stage == RP_SEATED ? rp_seat_link(client) : client->lobby;
}

/* What a seat may ask goes to the room, wherever that is. */
static rp_link *link_for(const rp_client *client, const char *type)
{
    for (const rp_request_rule *rule = rp_request_rules; rule < rp_request_rules + RP_REQUEST_TYPES;
         rule++)
        if (strcmp(rule->name, type) == 0 && rule->phases & RP_PHASE_VISITING)
            return current_link(client);
    return client->lobby;
}

static bool can_ask(const rp_client *client, const rp_link *link)
{
    return client->seat.stage != RP_RESUMING && (link != client->lobby || client->is_ready);
}

int64_t rp_client_request(rp_client *client, const char *type, const rp_pair *pairs)
{
    if (!can_ask(client, link_for(client, type))) return 0;
    rp_map request = rp_message_begin(&client->outgoing, type, ++client->last_request);
    rp_request_add(&request, pairs);
    return rp_request_send(client, link_for(client, type), &request);
}

const char *rp_client_pack_hash(const rp_client *client)
{
    return current_pack(client)->text;
}

int64_t rp_client_fetch_pack(rp_client *client)
{
    if (!can_ask(client, current_link(client)) || client->pack_request) return 0;
    client->wanted_pack = *current_pack(client);
    rp_map request = rp_request_begin(client, RP_REQUEST_PACK);
    rp_map_binary(&request, "hash", (rp_bytes){client->wanted_pack.bytes, RP_HASH_BYTES});
    client->pack_request = rp_request_send(client, current_link(client), &request);
    return client->pack_request;
}

int64_t rp_client_ping(rp_client *client)
{
    return rp_client_request(client, "ping", NULL);
}

int64_t rp_client_list(rp_client *client, const char *rules, int64_t after)
{
    return rp_client_request(
        client, "list",
        (rp_pair[]){{"after", .number = after}, {rules ? "rules" : NULL, .text = rules}, {0}});
}
