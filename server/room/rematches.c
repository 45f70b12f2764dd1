#include "server/room/rematches.h"

#include <assert.h>
#include <stdio.h>

enum { KEPT_MS = 120000, KEPT_MAX = 16384, WAIT_FOR_OTHERS_MS = 20000 };

static void forget_oldest(rp_rematches *rematches)
{
    rp_past_match *oldest = rematches->by_id;
    assert(!oldest->hh.prev);
    HASH_DEL(rematches->by_id, oldest);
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
    rp_past_match *past =
        rp_alloc(sizeof *past + (size_t)rp_room_people(finished) * sizeof(rp_past_player));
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
            past->players[past->player_count++] = (rp_past_player){seat->account.id, seat->loadout};
    }
    HASH_ADD(hh, rematches->by_id, id, sizeof past->id, past);
}

const rp_past_player *rp_past_player_of(const rp_past_match *past, int64_t account)
{
    for (int i = 0; past && i < past->player_count; i++)
        if (past->players[i].account == account) return &past->players[i];
    return NULL;
}

const rp_picks *rp_past_picks(const rp_past_match *past, const rp_pack *pack, const rp_picks *picks)
{
    return memcmp(past->pack, pack->hash, sizeof past->pack) == 0 ? picks : &rp_no_picks;
}

rp_past_match *rp_rematches_find(rp_rematches *rematches, int64_t id, int64_t now_ms)
{
    forget_stale(rematches, now_ms);
    rp_past_match *past;
    HASH_FIND(hh, rematches->by_id, &id, sizeof id, past);
    return past;
}

void rp_rematch_prepare(rp_past_match *past, rp_room *room)
{
    /* The same code, so that a link that was shared goes on working. */
    room->facts.code = past->code.text[0] ? past->code : rp_code_draw();
    room->facts.is_gathering = true;
    room->facts.expected_players = past->player_count;
    room->wanted_ai_players = past->ai_players;
    room->expects_until_ms = rp_room_now_ms(room) + WAIT_FOR_OTHERS_MS;
    past->next_room = room->id;
}
