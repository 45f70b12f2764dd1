/* In a big room the server sends only what has changed in the roster. The user still gets it whole.
 */
#include "clients/c/client.h"

enum { SMALL_ROOM_SEATS_MAX = 32 };

void rp_roster_ask_for_changes(rp_client *client, const rp_object *room)
{
    if (rp_object_int_or(rp_object_get(room, "max_players"), 0) <= SMALL_ROOM_SEATS_MAX) return;
    rp_map request = rp_request_begin(client, RP_REQUEST_ROSTER_CHANGES);
    client->roster_request = rp_request_send(client, rp_seat_link(client), &request);
    client->seat.keeps_roster = true;
}

static int append(void *out, const char *data, size_t size)
{
    rp_buffer_append(out, (rp_bytes){(const uint8_t *)data, size});
    return 0;
}

static void write_object(rp_buffer *out, const rp_object *object)
{
    msgpack_pack_object(&(msgpack_packer){out, append}, *object);
}

static int64_t seat_of(const rp_object *player)
{
    return rp_object_int_or(rp_object_get(player, "seat"), INT64_MAX);
}

/* All three lists are in order of seat. */
static void write_players(rp_buffer *out, const rp_object *before, const rp_object *changed,
                          const rp_object *gone)
{
    rp_array players = rp_array_begin(out);
    for (size_t next_old = 0, next_new = 0, next_gone = 0;;) {
        const rp_object *old = rp_object_at(before, next_old);
        const rp_object *fresh = rp_object_at(changed, next_new);
        if (fresh && seat_of(fresh) <= seat_of(old)) {
            write_object(rp_array_item(&players), fresh);
            next_old += seat_of(fresh) == seat_of(old);
            next_new++;
            continue;
        }
        if (!old) break;
        next_old++;
        while (rp_object_int_or(rp_object_at(gone, next_gone), INT64_MAX) < seat_of(old))
            next_gone++;
        if (rp_object_int_or(rp_object_at(gone, next_gone), -1) != seat_of(old))
            write_object(rp_array_item(&players), old);
    }
    rp_array_end(&players);
}

const rp_notice *rp_roster_take(rp_client *client, const rp_object *message, bool is_change)
{
    rp_client_seat *seat = &client->seat;
    if (!seat->keeps_roster)
        return rp_notify(client, is_change ? RP_NOTICE_MESSAGE : RP_NOTICE_ROSTER, 0, message);
    const rp_object *before = is_change ? (const rp_object *)seat->roster : NULL;
    rp_buffer *out = &client->outgoing;
    rp_map whole = rp_message_begin(out, "roster", 0);
    write_players(rp_map_key(&whole, "players"), rp_object_get(before, "players"),
                  rp_object_get(message, "players"), rp_object_get(message, "gone"));
    for (uint32_t i = 0; i < message->via.map.size; i++) {
        const msgpack_object_kv *pair = &message->via.map.ptr[i];
        if (rp_object_is_text(&pair->key, "type") || rp_object_is_text(&pair->key, "players") ||
            rp_object_is_text(&pair->key, "gone"))
            continue;
        write_object(rp_array_item(&whole.pairs), &pair->key);
        write_object(out, &pair->val);
    }
    rp_map_end(&whole);
    rp_value_free(seat->roster);
    seat->roster = rp_value_decode(out->data, out->size);
    return rp_notify(client, RP_NOTICE_ROSTER, 0, (const rp_object *)seat->roster);
}
