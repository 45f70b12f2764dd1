#include "server/game/arena/triggers.h"

#include "server/game/arena/doors.h"
#include "server/game/arena/referee.h"
#include "server/game/arena/seats.h"
#include "server/game/arena/spawns.h"
#include "server/game/arena/step.h"

static bool is_within(const rp_box *box, rp_point at)
{
    return at.x >= box->min.x && at.x <= box->max.x && at.y >= box->min.y && at.y <= box->max.y &&
           at.z >= box->min.z && at.z <= box->max.z;
}

void rp_zones_note_arrival(rp_arena *arena, const rp_body *body, const rp_point *from)
{
    if (!rp_script_awaits(&arena->match, RP_WHEN_ENTER)) return;
    const rp_arena_map *map = arena->rules->map;
    RP_EACH (const rp_zone, zone, &map->zones)
        if (is_within(&zone->box, rp_body_feet(body)) && !(from && is_within(&zone->box, *from)))
            rp_script_note(&arena->match, RP_WHEN_ENTER, rp_actor_of_body(arena, body),
                           (int32_t)(zone - map->zones.items));
}

void rp_arena_react(rp_match *match)
{
    rp_arena *arena = (rp_arena *)match;
    if (!arena->has_wave_thinned) return;
    arena->has_wave_thinned = false;
    RP_EACH (const rp_body, body, &arena->bodies)
        if (body->alive && body->from_wave) return;
    rp_script_note_clearing(match, arena->waves_sent);
}

void rp_arena_run_triggers(rp_arena *arena)
{
    rp_arena_react(&arena->match);
    rp_script_pass_time(arena->match.script);
    rp_script_run(arena->match.script);
    if (arena->doors.closing) rp_doors_close(arena, 0);
}

static void summon(rp_arena *arena, const rp_effect *effect)
{
    const rp_arena_map *map = arena->rules->map;
    rp_npc_group group = {(const rp_body_type *)effect->entry, effect->amount};
    int32_t players = rp_arena_seated_count(arena); /* 0 in the step after the last has left */
    rp_npcs_summon(arena, &group, RP_MAX(players, 1),
                   effect->thing == RP_ANYTHING ? NULL : &map->zones.items[effect->thing]);
}

/* Resistances are for weapons; only one who is safe is spared. */
static void harm(rp_arena *arena, rp_body *body, int32_t amount)
{
    if (rp_body_is_safe(arena, body)) return;
    rp_body_wound(arena, body, amount);
    RP_SCRIPT_EMIT(&arena->match, RP_SCRIPT_HARM, body->who.id, amount, body->life.health);
    if (body->life.health == 0)
        rp_body_kill(arena, body, &(rp_identity){.player = RP_NO_PLAYER}, NULL);
}

static void heal(rp_arena *arena, rp_body *body, int32_t amount)
{
    int32_t healed = RP_MIN(amount, body->health_max - body->life.health);
    body->life.health += healed;
    RP_SCRIPT_EMIT(&arena->match, RP_SCRIPT_HEAL, body->who.id, healed, body->life.health);
}

static void touch_bodies(rp_arena *arena, const rp_effect *effect, const rp_reach *reach)
{
    RP_EACH (rp_body, body, &arena->bodies)
        if (body->alive && rp_reach_covers(reach, rp_actor_of_body(arena, body)))
            (effect->verb == RP_DO_HEAL ? heal : harm)(arena, body, effect->amount);
}

void rp_arena_enact(rp_match *match, const rp_effect *effect, const rp_reach *reach)
{
    rp_arena *arena = (rp_arena *)match;
    switch (effect->verb) {
    case RP_DO_SPAWN: summon(arena, effect); break;
    case RP_DO_OPEN: rp_doors_open(arena, effect->thing); break;
    case RP_DO_CLOSE: rp_doors_close(arena, effect->thing); break;
    case RP_DO_WIN:
    case RP_DO_LOSE: rp_referee_declare(arena, effect->verb == RP_DO_WIN, reach->one.seat); break;
    default: touch_bodies(arena, effect, reach);
    }
}
