#include "server/room/rematches.h"
#include "server/room/picks.h"
#include "server/room/rooms.h"

#include <assert.h>
#include <stdio.h>

enum { KEPT_MS = 120000, KEPT_MAX = 16384, WAIT_FOR_OTHERS_MS = 20000 };
/* Those who had to play apart may be far from done. */
enum { WAIT_FOR_REUNION_MS = 60000, SETUP_VALUES = 1 + 2 * RP_PICKS_MAX };

static void forget_oldest(rp_rematches *rematches)
{
    rp_past_match *oldest = rematches->by_id;
    assert(!oldest->hh.prev);
    HASH_DEL(rematches->by_id, oldest);
    rp_buffer_free(&oldest->setup);
    free(oldest);
}

static void forget_stale(rp_rematches *rematches, int64_t now_ms)
{
    while (rematches->by_id && now_ms - rematches->by_id->ended_at_ms > KEPT_MS)
        forget_oldest(rematches);
}

void rp_rematches_free(rp_rematches *rematches)
{
    while (rematches->by_id) forget_oldest(rematches);
}

static void note_winners(rp_past_match *past, const rp_match *match)
{
    rp_result result;
    match->rules->mode->result(match, &result);
    RP_EACH (const rp_standing, standing, &result.standings) {
        rp_past_player *player = (rp_past_player *)rp_past_player_of(past, standing->account);
        if (player) player->has_won = standing->outcome == RP_OUTCOME_WIN;
    }
    rp_result_free(&result);
}

/* It is whoever was there, unless the room could not hold them all. */
static rp_company company_of(const rp_room *room)
{
    rp_company company = room->facts.company;
    if (!company.first_room) company.first_room = room->id;
    if (company.size <= room->match->seat_count) company.size = rp_room_people(room);
    return company;
}

void rp_rematches_note(rp_rematches *rematches, const rp_room *finished)
{
    forget_stale(rematches, rp_room_now_ms(finished));
    if (rp_room_people(finished) == 0) return;
    if (HASH_COUNT(rematches->by_id) == KEPT_MAX) forget_oldest(rematches);
    rp_past_match *past =
        rp_alloc(sizeof *past + (size_t)rp_room_people(finished) * sizeof(rp_past_player));
    past->id = finished->id;
    past->ended_at_ms = rp_room_now_ms(finished);
    snprintf(past->rules, sizeof past->rules, "%s", finished->rules->entry.id);
    memcpy(past->pack, finished->pack->hash, sizeof past->pack);
    rp_picks_write(&past->setup, &finished->rules->mode->schema->setup, finished->rules->catalog,
                   &finished->match->setup);
    past->company = company_of(finished);
    past->code = finished->facts.code;
    past->ai_players = finished->ai_players;
    for (int i = 0; i < finished->rules->players_max; i++) {
        const rp_seat *seat = finished->seats[i];
        if (seat && !rp_account_is_ai(seat->account.id))
            past->players[past->player_count++] = (rp_past_player){seat->account.id, seat->loadout};
    }
    note_winners(past, finished->match);
    HASH_ADD(hh, rematches->by_id, id, sizeof past->id, past);
}

const rp_past_player *rp_past_player_of(const rp_past_match *past, int64_t account)
{
    for (int i = 0; past && i < past->player_count; i++)
        if (past->players[i].account == account) return &past->players[i];
    return NULL;
}

rp_picks rp_past_setup(const rp_past_match *past, const rp_rules *rules)
{
    rp_decoder decoder;
    rp_decoder_init(&decoder, SETUP_VALUES);
    rp_refusal refusal;
    rp_picks setup;
    if (!rp_setup_read(rp_decode(&decoder, rp_buffer_bytes(&past->setup), SETUP_VALUES, &refusal),
                       rules, &setup, &refusal))
        setup = rp_no_picks;
    rp_decoder_free(&decoder);
    return setup;
}

rp_picks rp_past_loadout(const rp_past_match *past, const rp_pack *pack,
                         const rp_past_player *player)
{
    return memcmp(past->pack, pack->hash, sizeof past->pack) == 0 ? player->loadout : rp_no_picks;
}

rp_past_match *rp_rematches_find(rp_rematches *rematches, int64_t id, int64_t now_ms)
{
    forget_stale(rematches, now_ms);
    rp_past_match *past;
    HASH_FIND(hh, rematches->by_id, &id, sizeof id, past);
    return past;
}

static void prepare(const rp_past_match *past, rp_room *room, int32_t players, int64_t wait_ms)
{
    /* The same code if it is free, so that a link that was shared goes on working. */
    bool keeps_code =
        past->code.text[0] && !rp_rooms_find_by_code(room->host, rp_bytes_of_text(past->code.text));
    room->facts.code = keeps_code ? past->code : rp_code_draw();
    room->facts.is_gathering = true;
    room->facts.company = past->company;
    room->facts.expected_players = RP_MIN(players, room->match->seat_count);
    room->facts.wanted_ai_players = past->ai_players;
    room->expects_until_ms = rp_room_now_ms(room) + wait_ms;
}

void rp_rematch_prepare(rp_past_match *past, rp_room *room)
{
    prepare(past, room, past->player_count, WAIT_FOR_OTHERS_MS);
    past->next_room = room->id;
}

void rp_sequel_prepare(const rp_past_match *past, rp_room *room)
{
    int32_t winners = 0;
    for (int i = 0; i < past->player_count; i++) winners += past->players[i].has_won;
    if (past->company.size > past->player_count) {
        prepare(past, room, past->company.size, WAIT_FOR_REUNION_MS);
    } else {
        prepare(past, room, winners, WAIT_FOR_OTHERS_MS);
        room->facts.company.size = winners;
    }
}

rp_room *rp_sequel_find(const rp_past_match *past, const rp_rooms *rooms, const rp_rules *rules,
                        const rp_picks *setup, int64_t account)
{
    RP_EACH (rp_room *const, each, &rooms->all) {
        rp_room *room = *each;
        if (room->facts.company.first_room != past->company.first_room ||
            strcmp(room->rules->entry.id, rules->entry.id) != 0 ||
            (room->rules == rules && !rp_picks_satisfy(&room->match->setup, setup)))
            continue;
        if (rp_room_seat_of(room, account) ||
            rp_room_admits(room, account, RP_ROLE_PLAYER, &(rp_refusal){0}))
            return room;
    }
    return NULL;
}
