#include "server/lobby/rematches.h"

#include "server/lobby/seating.h"
#include "server/room/picks.h"

#include <stdio.h>
#include <uthash.h>

enum { KEPT_MS = 120000, KEPT_MAX = 16384, WAIT_FOR_OTHERS_MS = 20000 };

typedef struct {
    int64_t account;
    rp_picks loadout;
} past_player;

typedef struct rp_past_match {
    int64_t id, ended_at_ms;
    char rules[RP_NAME_BYTES_MAX + 1];
    uint8_t pack[RP_HASH_BYTES]; /* that the picks are indexes into */
    rp_picks setup;
    rp_code code;
    int ai_players;
    int64_t next_room; /* 0 until someone asks */
    UT_hash_handle hh;
    int player_count;
    past_player players[];
} past_match;

static void forget_oldest(rp_rematches *rematches)
{
    past_match *oldest = rematches->by_id;
    HASH_DEL(rematches->by_id, oldest); /* NOLINT(clang-analyzer-unix.Malloc): it moves the head */
    free(oldest);
}

static void forget_stale(rp_rematches *rematches, int64_t now_ms)
{
    while (rematches->by_id && (HASH_COUNT(rematches->by_id) >= KEPT_MAX ||
                                now_ms - rematches->by_id->ended_at_ms > KEPT_MS))
        forget_oldest(rematches);
}

void rp_rematches_free(rp_rematches *rematches)
{
    while (rematches->by_id) forget_oldest(rematches);
}

void rp_rematches_note(rp_rematches *rematches, const rp_room *finished)
{
    forget_stale(rematches, rp_room_now_ms(finished));
    if (rp_room_people(finished) == 0) return;
    past_match *past =
        rp_alloc(sizeof *past + (size_t)rp_room_people(finished) * sizeof(past_player));
    past->id = finished->id;
    past->ended_at_ms = rp_room_now_ms(finished);
    snprintf(past->rules, sizeof past->rules, "%s", finished->rules->entry.id);
    memcpy(past->pack, finished->pack->hash, sizeof past->pack);
    past->setup = finished->match->setup;
    past->code = finished->facts.code;
    past->ai_players = finished->ai_players;
    for (int i = 0; i < finished->rules->players_max; i++) {
        const rp_seat *seat = finished->seats[i];
        if (seat && !rp_account_is_ai(seat->account.id))
            past->players[past->player_count++] = (past_player){seat->account.id, seat->loadout};
    }
    HASH_ADD(hh, rematches->by_id, id, sizeof past->id, past);
}

static const past_player *find_player(const past_match *past, int64_t account)
{
    for (int i = 0; past && i < past->player_count; i++)
        if (past->players[i].account == account) return &past->players[i];
    return NULL;
}

static const rp_picks *picks_for(const past_match *past, const rp_pack *pack, const rp_picks *picks)
{
    return memcmp(past->pack, pack->hash, sizeof past->pack) == 0 ? picks : &rp_no_picks;
}

static void invite_others(const past_match *past, const rp_session *asker)
{
    rp_lobby *lobby = asker->lobby;
    rp_map invitation = rp_message_begin(&lobby->reply, "rematch", 0);
    rp_map_int(&invitation, "room", past->id);
    rp_map_int(&invitation, "account", asker->account.id);
    rp_map_text(&invitation, "name", asker->account.name);
    rp_bytes message = rp_message_end(&invitation);
    for (int i = 0; i < past->player_count; i++)
        if (past->players[i].account != asker->account.id)
            rp_presence_push(&lobby->presence, past->players[i].account, message);
}

/* It is never ranked, or two friends could feed each other points. */
static rp_room *open_room(past_match *past, const rp_session *asker, rp_refusal *refusal)
{
    const rp_lobby *lobby = asker->lobby;
    rp_pack *pack = lobby->reloader->pack;
    const rp_rules *rules = rp_lobby_rules(lobby, rp_bytes_of_text(past->rules), refusal);
    rp_room *room = rules ? rp_rooms_create(lobby->rooms, pack, rules,
                                            picks_for(past, pack, &past->setup), refusal)
                          : NULL;
    if (!room) return NULL;
    /* The same code, so that a link that was shared goes on working. */
    room->facts.code = past->code.text[0] ? past->code : rp_code_draw();
    room->facts.is_gathering = true;
    room->facts.expected_players = past->player_count;
    room->wanted_ai_players = past->ai_players;
    room->expects_until_ms = rp_room_now_ms(room) + WAIT_FOR_OTHERS_MS;
    past->next_room = room->id;
    invite_others(past, asker);
    return room;
}

bool rp_rematches_enter(rp_rematches *rematches, rp_session *session, const rp_request *request,
                        rp_refusal *refusal)
{
    forget_stale(rematches, rp_session_now_ms(session));
    int64_t id = rp_object_int_or(rp_request_get(request, "rematch"), 0);
    int64_t account = session->account.id;
    past_match *past;
    HASH_FIND(hh, rematches->by_id, &id, sizeof id, past);
    const past_player *player = find_player(past, account);
    if (!player)
        return RP_REFUSE(refusal, RP_NOT_FOUND,
                         "you were not in that match when it ended, or that is too long ago");

    rp_room *room = rp_rooms_find(session->lobby->rooms, past->next_room);
    if (!room && !(room = open_room(past, session, refusal))) return false;
    const rp_object *picked = rp_request_get(request, "loadout");
    rp_picks loadout = *picks_for(past, room->pack, &player->loadout);
    if (!rp_room_admits(room, account, RP_ROLE_PLAYER, refusal) ||
        (picked && !rp_loadout_read(picked, room->rules, &loadout, refusal)))
        return false;
    rp_reservation *reservation = rp_room_reserve(room, account, RP_ROLE_PLAYER);
    reservation->arrives_ready = true;
    rp_reply_with_ticket(session, request->id, room, reservation, &loadout);
    return true;
}
