#include "server/game/arena/step.h"
#include "server/game/arena/triggers.h"

static rp_kit kit_of(const rp_arena *arena, const rp_body *body)
{
    const rp_body_type *type = body->type;
    rp_kit kit = {
        .energy = type->energy,
        .energy_per_second = type->energy_per_second,
        .speed = type->speed,
        .jump_height = type->jump_height,
        .dodge = type->dodge,
        .pays = rp_body_is_player(body),
        .plane = arena->world->plane,
    };
    for (int slot = 0; slot < RP_SLOTS_MAX; slot++) {
        const rp_weapon *weapon = body->weapons[slot];
        if (!weapon) continue;
        kit.weapons[slot] = (rp_handling){weapon->attack_ticks, weapon->combo_length,
                                          weapon->energy_cost, weapon->health_cost};
    }
    return kit;
}

static void swing(rp_arena *arena, rp_body *body)
{
    int32_t combo_step = body->life.attack.combo_step;
    body->last_swung = rp_body_weapon(body);
    if (rp_body_is_player(body)) {
        rp_tally *tally = &arena->players.items[body->who.player].tally;
        tally->longest_combo = RP_MAX(tally->longest_combo, combo_step);
        if (body->last_swung->health_cost > 0)
            rp_script_note_wound(&arena->match, rp_actor_of_body(arena, body),
                                 body->life.health + body->last_swung->health_cost,
                                 body->life.health, body->health_max);
    }
    RP_EMIT(&arena->match, RP_EVENT_SWING, body->who.id, body->last_swung->entry.index, combo_step);
}

static void plan(rp_arena *arena, rp_body *body, rp_stride stride)
{
    rp_mover *mover = &body->life.mover;
    int32_t rise_before = mover->rise;
    body->plan = rp_mover_plan(mover, arena->world, body->type->size, stride);
    if (rise_before <= 0 && body->plan.climb > 0)
        RP_EMIT(&arena->match, RP_EVENT_JUMP, body->who.id);
}

static void act(rp_arena *arena, rp_body *body)
{
    rp_kit kit = kit_of(arena, body);
    rp_action action = rp_life_act(&body->life, &kit, body->intent, arena->match.tick);
    if (action.switches)
        RP_EMIT(&arena->match, RP_EVENT_SWITCH, body->who.id, rp_index_of(rp_body_weapon(body)));
    if (action.dodges)
        RP_EMIT(&arena->match, RP_EVENT_DODGE, body->who.id, body->life.dodge_heading);
    if (action.swings) swing(arena, body);
    plan(arena, body, action.stride);
}

void rp_bodies_act(rp_arena *arena)
{
    arena->rewind_max = 0;
    RP_EACH (rp_body, body, &arena->bodies) {
        if (body->alive) act(arena, body);
        body->intent[RP_IN_PRESSED] = 0;
        arena->rewind_max = RP_MAX(arena->rewind_max, body->rewind_ticks);
    }
}
