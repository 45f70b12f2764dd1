/* Finding a game: the pack, the list of rooms, and a ticket to one of them. */
#include "server/lobby/seating.h"
#include "server/room/picks.h"

#include <time.h>

enum { ROOMS_PER_PAGE = 100 };

static bool has_hash(const rp_pack *pack, rp_bytes hash)
{
    return rp_bytes_equal(hash, (rp_bytes){pack->public_hash, RP_HASH_BYTES});
}

/* The present pack, or an earlier one that a room still plays. */
static const rp_pack *find_pack(const rp_lobby *lobby, rp_bytes hash)
{
    if (has_hash(lobby->reloader->pack, hash)) return lobby->reloader->pack;
    RP_EACH (rp_room *const, room, &lobby->rooms->all)
        if (has_hash((*room)->pack, hash)) return (*room)->pack;
    return NULL;
}

bool rp_handle_pack(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    const rp_pack *pack =
        find_pack(session->lobby, rp_object_bytes(rp_request_get(request, "hash")));
    if (!pack) return RP_REFUSE(refusal, RP_NOT_FOUND, "the server has no pack with that hash");
    rp_map reply = rp_reply_begin(session, request->id);
    rp_map_binary(&reply, "pack", rp_buffer_bytes(&pack->public_part));
    rp_reply_send(session, &reply);
    return true;
}

static bool is_wanted(const rp_room *room, const rp_request *request)
{
    const rp_object *mode = rp_request_get(request, "mode");
    const rp_object *rules = rp_request_get(request, "rules");
    return room->id > rp_object_int_or(rp_request_get(request, "after"), 0) &&
           (!mode || rp_object_is_text(mode, room->rules->mode->name)) &&
           (!rules || rp_object_is_text(rules, room->rules->entry.id));
}

bool rp_handle_list(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    (void)refusal;
    rp_map reply = rp_reply_begin(session, request->id);
    rp_array page = rp_array_begin(rp_map_key(&reply, "rooms"));
    bool has_more = false;
    RP_EACH (rp_room *const, room, &session->lobby->rooms->all) {
        if (!is_wanted(*room, request)) continue;
        has_more = page.count == ROOMS_PER_PAGE;
        if (has_more) break;
        rp_map description = rp_map_begin(rp_array_item(&page));
        rp_room_describe(*room, &description);
        rp_map_end(&description);
    }
    rp_array_end(&page);
    rp_map_bool(&reply, "more", has_more);
    rp_reply_send(session, &reply);
    return true;
}

void rp_reply_with_ticket(rp_session *session, int64_t request_id, rp_room *room,
                              const rp_picks *loadout)
{
    const rp_lobby *lobby = session->lobby;
    rp_ticket ticket = {
        .room = room->id,
        .account = session->account,
        .reservation =
            rp_room_reserve(room, session->account.id,
                            rp_session_now_ms(session) + RP_TICKET_SECONDS * INT64_C(1000)),
        .expires_at = time(NULL) + RP_TICKET_SECONDS,
        .loadout = *loadout,
    };
    rp_buffer signed_ticket = {0};
    rp_ticket_write(&signed_ticket, &ticket, &lobby->ticket_keys);

    rp_map reply = rp_reply_begin(session, request_id);
    rp_map_int(&reply, "room", room->id);
    rp_map_binary(&reply, "ticket", rp_buffer_bytes(&signed_ticket));
    if (lobby->room_address) {
        rp_map_text(&reply, "address", lobby->room_address);
        rp_map_text(&reply, "key", rp_key_format(&lobby->key->public).text);
    }
    rp_reply_send(session, &reply);
    rp_buffer_free(&signed_ticket);
}

static bool enter_by_rules(rp_session *session, const rp_request *request, bool may_share,
                           rp_refusal *refusal)
{
    const rp_lobby *lobby = session->lobby;
    rp_bytes id = rp_object_bytes(rp_request_get(request, "rules"));
    rp_pack *pack = lobby->reloader->pack;
    const rp_rules *rules = rp_pack_rules(pack, id);
    if (!rules)
        return RP_REFUSE(refusal, RP_NOT_FOUND, "the pack has no rule set '%.*s'", (int)id.size,
                         (const char *)id.data);
    rp_picks setup;
    rp_picks loadout;
    if (!rp_setup_read(rp_request_get(request, "setup"), rules, &setup, refusal) ||
        !rp_loadout_read(rp_request_get(request, "loadout"), rules, &loadout, refusal))
        return false;
    rp_room *room =
        may_share ? rp_rooms_find_open(lobby->rooms, rules, &setup, session->account.id) : NULL;
    if (!room) room = rp_rooms_create(lobby->rooms, pack, rules, &setup, refusal);
    if (room) rp_reply_with_ticket(session, request->id, room, &loadout);
    return room != NULL;
}

bool rp_handle_create(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    return enter_by_rules(session, request, false, refusal);
}

bool rp_handle_join(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    const rp_object *wanted = rp_request_get(request, "room");
    if (!wanted == !rp_request_get(request, "rules"))
        return RP_REFUSE(refusal, RP_BAD_FIELD, "'join' takes either 'room' or 'rules'");
    if (!wanted) return enter_by_rules(session, request, true, refusal);

    int64_t id = rp_object_int_or(wanted, 0);
    rp_room *room = rp_rooms_find(session->lobby->rooms, id);
    if (!room) {
        rp_session_join_suspended(session, request, id);
        return true;
    }
    rp_picks loadout;
    if (!rp_room_admits(room, session->account.id, refusal) ||
        !rp_loadout_read(rp_request_get(request, "loadout"), room->rules, &loadout, refusal))
        return false;
    rp_reply_with_ticket(session, request->id, room, &loadout);
    return true;
}
