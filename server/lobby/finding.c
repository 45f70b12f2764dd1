/* Finding a game: the pack, the list of rooms, and a ticket to one of them. */
#include "server/lobby/rematches.h"
#include "server/lobby/seating.h"
#include "server/lobby/watching.h"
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
    if (!pack && session->playback) {
        rp_session_send_recorded_pack(session, request);
        return true;
    }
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
    return !room->facts.code.text[0] &&
           room->id > rp_object_int_or(rp_request_get(request, "after"), 0) &&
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

void rp_session_add_ticket(const rp_session *session, rp_map *message, const rp_room *room,
                           const rp_reservation *reservation, const rp_picks *loadout)
{
    const rp_lobby *lobby = session->lobby;
    rp_ticket ticket = {
        .room = room->id,
        .account = session->account,
        .reservation = reservation->id,
        .expires_at = time(NULL) + RP_TICKET_SECONDS,
        .loadout = *loadout,
    };
    rp_buffer signed_ticket = {0};
    rp_ticket_write(&signed_ticket, &ticket, &lobby->ticket_keys);
    rp_map_int(message, "room", room->id);
    rp_map_binary(message, "ticket", rp_buffer_bytes(&signed_ticket));
    if (lobby->room_address) {
        rp_map_text(message, "address", lobby->room_address);
        rp_map_text(message, "key", rp_key_format(&lobby->key->public).text);
    }
    rp_buffer_free(&signed_ticket);
}

void rp_reply_with_ticket(const rp_session *session, int64_t request_id, const rp_room *room,
                          const rp_reservation *reservation, const rp_picks *loadout)
{
    rp_map reply = rp_reply_begin(session, request_id);
    rp_session_add_ticket(session, &reply, room, reservation, loadout);
    rp_reply_send(session, &reply);
}

const rp_rules *rp_lobby_rules(const rp_lobby *lobby, rp_bytes id, rp_refusal *refusal)
{
    const rp_rules *rules = rp_pack_rules(lobby->reloader->pack, id);
    if (!rules)
        RP_REFUSAL_SET(refusal, RP_NOT_FOUND, "the pack has no rule set '%.*s'", (int)id.size,
                       id.size ? (const char *)id.data : "");
    return rules;
}

static bool enter_by_rules(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    const rp_lobby *lobby = session->lobby;
    const rp_rules *rules =
        rp_lobby_rules(lobby, rp_object_bytes(rp_request_get(request, "rules")), refusal);
    rp_picks setup;
    rp_picks loadout;
    if (!rules || !rp_setup_read(rp_request_get(request, "setup"), rules, &setup, refusal) ||
        !rp_loadout_read(rp_request_get(request, "loadout"), rules, &loadout, refusal))
        return false;

    bool creates = request->type == RP_REQUEST_CREATE;
    int64_t account = session->account.id;
    rp_room *room = creates ? NULL : rp_rooms_find_open(lobby->rooms, rules, &setup, account);
    if (!room) room = rp_rooms_create(lobby->rooms, lobby->reloader->pack, rules, &setup, refusal);
    if (!room) return false;
    if (creates && rp_request_flag(request, "private")) room->facts.code = rp_code_draw();
    if (creates) room->facts.is_gathering = rp_request_flag(request, "ready_up");
    rp_reply_with_ticket(session, request->id, room, rp_room_reserve(room, account, RP_ROLE_PLAYER),
                         &loadout);
    return true;
}

bool rp_handle_create(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    return enter_by_rules(session, request, refusal);
}

static bool enter_room(rp_session *session, const rp_request *request, rp_room *room,
                       rp_refusal *refusal)
{
    rp_role role = rp_request_flag(request, "spectate") ? RP_ROLE_SPECTATOR : RP_ROLE_PLAYER;
    rp_picks loadout;
    if (!rp_room_admits(room, session->account.id, role, refusal) ||
        !rp_loadout_read(rp_request_get(request, "loadout"), room->rules, &loadout, refusal))
        return false;
    rp_reply_with_ticket(session, request->id, room,
                         rp_room_reserve(room, session->account.id, role), &loadout);
    return true;
}

/* Ids can be guessed, so to a stranger a private room is as if it were not there. */
static bool enter_by_id(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    int64_t id = rp_object_int_or(rp_request_get(request, "room"), 0);
    rp_room *room = rp_rooms_find(session->lobby->rooms, id);
    if (room && (!room->facts.code.text[0] || rp_room_seat_of(room, session->account.id)))
        return enter_room(session, request, room, refusal);
    if (rp_request_flag(request, "spectate"))
        return RP_REFUSE(refusal, RP_NOT_FOUND, "there is no such room");
    rp_session_join_suspended(session, request, id);
    return true;
}

bool rp_handle_join(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    const rp_object *id = rp_request_get(request, "room");
    const rp_object *code = rp_request_get(request, "code");
    const rp_object *rules = rp_request_get(request, "rules");
    const rp_object *rematch = rp_request_get(request, "rematch");
    if (!!id + !!code + !!rules + !!rematch != 1)
        return RP_REFUSE(refusal, RP_BAD_FIELD,
                         "'join' takes one of 'room', 'code', 'rules' and 'rematch'");
    if (id) return enter_by_id(session, request, refusal);
    if (code) {
        rp_room *room = rp_rooms_find_by_code(session->lobby->rooms, rp_object_bytes(code));
        return room ? enter_room(session, request, room, refusal)
                    : RP_REFUSE(refusal, RP_NOT_FOUND, "no room has that code");
    }
    if (rp_request_flag(request, "spectate"))
        return RP_REFUSE(refusal, RP_BAD_FIELD, "'spectate' goes with 'room' or 'code'");
    return rules ? enter_by_rules(session, request, refusal)
                 : rp_rematches_enter(&session->lobby->rematches, session, request, refusal);
}
