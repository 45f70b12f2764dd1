#include "server/game/arena/doors.h"
#include "server/game/arena/referee.h"
#include "server/game/arena/save.h"
#include "server/game/arena/seats.h"
#include "server/game/arena/step.h"
#include "server/game/arena/triggers.h"
#include "server/game/arena/view.h"

#include <assert.h>

static rp_match *create(const rp_match *base, const rp_seed *seed)
{
    const rp_arena_rules *rules = (const rp_arena_rules *)base->rules;
    rp_arena *arena = rp_alloc(sizeof *arena);
    *arena = (rp_arena){
        .match = *base,
        .rules = rules,
        .world = &rules->map->world,
        .random.seed = *seed,
        .next_id = rp_first_body_id(rules->map),
        .winner = RP_NO_WINNER,
    };
    for (int32_t seat = 0; seat < base->seat_count; seat++) *RP_LIST_ADD(&arena->seat_bodies) = 0;
    for (size_t i = 0; i < rules->map->pickups.count; i++)
        *RP_LIST_ADD(&arena->pickups_back_at) = 0;
    rp_doors_init(arena);
    rp_script_open(&arena->match, seed, NULL, NULL);
    return &arena->match;
}

static void destroy(rp_match *match)
{
    rp_arena *arena = (rp_arena *)match;
    free(arena->bodies.items);
    free(arena->projectiles.items);
    free(arena->players.items);
    free(arena->seat_bodies.items);
    free(arena->pickups_back_at.items);
    rp_doors_free(&arena->doors);
    rp_history_free(&arena->history);
    rp_grid_free(&arena->body_grid);
    rp_grid_free(&arena->player_grid);
    rp_grid_free(&arena->walker_grid);
    free(arena->blows.items);
    free(arena->chosen.items);
    free(arena->walkers.items);
    free(arena->sorted_walkers.items);
    free(arena);
}

static void input(rp_match *match, int seat, const rp_input *next)
{
    rp_body *body = rp_body_of_seat((rp_arena *)match, seat);
    assert(body);
    memcpy(body->intent, next->fields, sizeof body->intent);
    body->rewind_ticks = RP_CLAMP(next->tick - next->seen_tick, 0, RP_REWIND_TICKS_MAX);
}

static void step(rp_match *match)
{
    rp_arena *arena = (rp_arena *)match;
    rp_referee_open(arena);

    rp_npcs_think(arena);
    rp_bodies_act(arena);
    rp_bodies_move(arena);
    rp_strikes_gather(arena);
    rp_projectiles_gather(arena);
    rp_blows_apply(arena);
    if (match->stage == RP_STAGE_PLAYING) rp_pickups_collect(arena);

    bool has_triggers = match->script && match->stage == RP_STAGE_PLAYING;
    if (has_triggers) rp_arena_run_triggers(arena);
    if (!has_triggers || match->stage != RP_STAGE_OVER) rp_referee_judge(arena);
    /* For those who have just spawned: no note outlasts its step. */
    if (has_triggers) rp_script_run(match->script);
}

static const rp_deed deeds[] = {
    {"swing", "body"}, {"hit", "attacker", "damage"}, {"death", "killer", .is_kill = true}};

const rp_mode rp_arena_mode = {
    .name = "arena",
    .version = 2,
    .schema = &rp_arena_schema,
    .deeds = RP_SLICE_OF(deeds),
    .check_loadout = rp_arena_check_loadout,
    .create = create,
    .destroy = destroy,
    .admits = rp_arena_admits,
    .occupant = rp_arena_occupant,
    .seat = rp_arena_seat,
    .leave = rp_arena_leave,
    .input = input,
    .step = step,
    .view = rp_arena_view,
    .own = rp_arena_own,
    .locate = rp_arena_locate,
    .focus = rp_arena_focus,
    .archive = rp_arena_archive,
    .result = rp_arena_result,
    .enact = rp_arena_enact,
    .react = rp_arena_react,
};
