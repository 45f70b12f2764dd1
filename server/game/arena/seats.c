#include "server/game/arena/seats.h"

#include "server/game/arena/spawns.h"
#include "server/game/arena/triggers.h"
#include "server/game/common/purse.h"

static rp_arena_player *find_player(const rp_arena *arena, int64_t account)
{
    RP_EACH (rp_arena_player, player, &arena->players)
        if (player->account == account) return player;
    return NULL;
}

int32_t rp_arena_seated_count(const rp_arena *arena)
{
    int32_t count = 0;
    RP_EACH (const int32_t, body_id, &arena->seat_bodies) count += *body_id != 0;
    return count;
}

bool rp_arena_admits(const rp_match *match, int64_t account)
{
    const rp_arena *arena = (const rp_arena *)match;
    if (match->stage == RP_STAGE_OVER ||
        (match->stage == RP_STAGE_PLAYING && !arena->rules->late_join))
        return false;
    return arena->players.count < RP_ARENA_PLAYERS_MAX || find_player(arena, account);
}

int64_t rp_arena_occupant(const rp_match *match, int seat)
{
    const rp_arena *arena = (const rp_arena *)match;
    const rp_body *body = rp_body_of_seat(arena, seat);
    return body ? arena->players.items[body->who.player].account : 0;
}

/* The smallest team; of those, the one that is behind. */
static int32_t neediest_team(const rp_arena *arena)
{
    int32_t sizes[RP_TEAMS_MAX + 1] = {0};
    RP_EACH (const rp_arena_player, player, &arena->players)
        sizes[player->side] += player->seat != RP_NO_SEAT;
    int32_t best = 1;
    for (int32_t team = 2; team <= arena->rules->teams; team++)
        if (sizes[team] < sizes[best] ||
            (sizes[team] == sizes[best] && arena->team_scores[team] < arena->team_scores[best]))
            best = team;
    return best;
}

static int32_t choose_side(const rp_arena *arena, int32_t player_index)
{
    switch (arena->rules->sides) {
    case RP_SIDES_FREE_FOR_ALL: return player_index + 1;
    case RP_SIDES_TEAMS: return neediest_team(arena);
    case RP_SIDES_COOP: break;
    }
    return 1;
}

/* Of the weapon that was picked, or -1. */
static int32_t slot_of(const rp_arena_rules *rules, const rp_picks *loadout)
{
    RP_EACH (const rp_weapon *const, weapon, &rules->body->weapons)
        if ((*weapon)->entry.index == loadout->fields[0])
            return (int32_t)(weapon - rules->body->weapons.items);
    return -1;
}

rp_verdict rp_arena_check_loadout(const rp_rules *rules, const rp_picks *loadout)
{
    return loadout->fields[0] == RP_UNPICKED || slot_of((const rp_arena_rules *)rules, loadout) >= 0
               ? RP_ACCEPTED
               : RP_OBJECTION(RP_BAD_FIELD, "this rule set's body does not carry that weapon");
}

void rp_arena_seat(rp_match *match, int seat, int64_t account, const rp_picks *loadout)
{
    rp_arena *arena = (rp_arena *)match;
    rp_arena_player *player = find_player(arena, account);
    if (!player) {
        player = RP_LIST_ADD(&arena->players);
        *player = (rp_arena_player){.account = account, .seat = RP_NO_SEAT};
    }
    int32_t index = (int32_t)(player - arena->players.items);
    bool is_returning = player->has_played;
    if (!is_returning) player->side = choose_side(arena, index);
    player->seat = seat;
    player->first_slot = RP_MAX(slot_of(arena->rules, loadout), 0);
    player->character = rp_character_of_account(match->script, account);
    player->has_played = match->stage == RP_STAGE_PLAYING;

    rp_body *body = rp_body_add(arena, arena->rules->body, player->side, index);
    arena->seat_bodies.items[seat] = body->who.id;
    if (player->character)
        body->health_max =
            rp_raised_by(body->health_max, player->character->bonus.health, INT32_MAX);
    /* Leaving and coming back must be no better than dying. */
    if (is_returning)
        body->respawn_at = match->tick + arena->rules->respawn_ticks;
    else
        rp_body_spawn(arena, body);
    if (match->script) rp_script_run(match->script);
}

void rp_arena_leave(rp_match *match, int seat)
{
    rp_arena *arena = (rp_arena *)match;
    rp_body *body = rp_body_of_seat(arena, seat);
    rp_arena_player *player = &arena->players.items[body->who.player];
    player->seat = RP_NO_SEAT;
    player->character = rp_character_of_account(match->script, player->account);
    arena->seat_bodies.items[seat] = 0;
    rp_body_remove(arena, body);
}

void rp_arena_line_up(rp_arena *arena)
{
    /* On its first tick a match has had no warm-up to undo. */
    bool has_warmed_up = arena->match.tick > 1;
    int32_t placed = 0;
    RP_EACH (rp_body, body, &arena->bodies) {
        if (!rp_body_is_player(body)) continue;
        rp_arena_player *player = &arena->players.items[body->who.player];
        player->has_played = true;
        int32_t side = arena->rules->sides == RP_SIDES_TEAMS ? placed++ % arena->rules->teams + 1
                                                             : player->side;
        if (has_warmed_up || side != player->side)
            body->alive = false;
        else
            rp_zones_note_arrival(arena, body, NULL);
        body->who.side = player->side = side;
    }
    rp_bodies_changed(arena);
    RP_EACH (rp_body, body, &arena->bodies)
        if (!body->alive) rp_body_spawn(arena, body);
}
