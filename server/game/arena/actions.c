#include "server/game/arena/step.h"

#include "proto/motion/angle.h"

static bool was_pressed(const rp_body *body, int32_t button)
{
    return body->intent[RP_IN_PRESSED] & button;
}

static void regenerate(rp_body *body)
{
    int32_t full = body->type->energy * RP_TICK_HZ;
    body->life.energy_sixtieths =
        RP_MIN(body->life.energy_sixtieths + body->type->energy_per_second, full);
}

/* Pays all of a cost or none of it. */
static bool pay(rp_body *body, int32_t energy, int32_t health)
{
    if (!rp_body_is_player(body)) return true;
    if (!rp_body_can_pay(body, energy, health)) return false;
    body->life.energy_sixtieths -= energy * RP_TICK_HZ;
    body->life.health -= health;
    return true;
}

/* A switch asked for in mid-attack waits until the hands are free. */
static void note_wanted_slot(rp_body *body)
{
    for (int32_t slot = 0; slot < RP_SLOTS_MAX; slot++)
        if (was_pressed(body, RP_BUTTON_SLOT_1 << slot) && body->life.weapons[slot])
            body->life.wanted_slot = slot;
}

static void switch_weapon(rp_arena *arena, rp_body *body)
{
    rp_life *life = &body->life;
    if (life->wanted_slot == life->slot) return;
    life->slot = life->wanted_slot;
    life->attack.combo_step = 0;
    RP_EMIT(&arena->match, RP_EVENT_SWITCH, body->who.id, rp_index_of(rp_body_weapon(body)));
}

static bool start_dodge(rp_arena *arena, rp_body *body)
{
    const rp_dodge *dodge = body->type->dodge;
    rp_life *life = &body->life;
    int32_t now = arena->match.tick;
    if (!dodge || now < life->dodge_ready_at || !pay(body, dodge->energy_cost, 0)) return false;

    bool is_walking = body->intent[RP_IN_PACE] > 0;
    life->dodge_heading =
        is_walking ? body->intent[RP_IN_HEADING] : (life->facing + RP_HALF_TURN) % RP_TURN;
    life->dodge_ends_at = now + dodge->ticks;
    life->dodge_ready_at = life->dodge_ends_at + dodge->cooldown_ticks;
    life->safe_until = RP_MAX(life->safe_until, now + dodge->safe_ticks);
    RP_EMIT(&arena->match, RP_EVENT_DODGE, body->who.id, life->dodge_heading);
    return true;
}

static bool start_attack(rp_arena *arena, rp_body *body)
{
    const rp_weapon *weapon = rp_body_weapon(body);
    rp_attack *attack = &body->life.attack;
    int32_t now = arena->match.tick;
    if (!weapon || now < attack->ends_at || !pay(body, weapon->energy_cost, weapon->health_cost))
        return false;

    *attack = (rp_attack){
        .weapon = weapon,
        .peak_at = now + (weapon->attack_ticks + 1) / 2,
        .ends_at = now + weapon->attack_ticks,
        .combo_step = attack->combo_step % weapon->combo_length + 1,
    };
    body->life.safe_until = 0; /* nobody strikes from behind a spawn's protection */
    if (body->who.player != RP_NO_PLAYER) {
        rp_tally *tally = &arena->players.items[body->who.player].tally;
        tally->longest_combo = RP_MAX(tally->longest_combo, attack->combo_step);
    }
    RP_EMIT(&arena->match, RP_EVENT_SWING, body->who.id, weapon->entry.index, attack->combo_step);
    return true;
}

static void act(rp_arena *arena, rp_body *body)
{
    rp_attack *attack = &body->life.attack;
    bool is_held = body->intent[RP_IN_HELD] & RP_BUTTON_ATTACK;
    regenerate(body);
    note_wanted_slot(body);
    if (attack->weapon && arena->match.tick >= attack->ends_at) {
        attack->weapon = NULL;
        if (!is_held) attack->combo_step = 0;
    }
    if (rp_body_state_of(arena, body) != RP_STATE_FREE) return;

    rp_body_face(arena, body, body->intent[RP_IN_FACING]);
    switch_weapon(arena, body);
    bool dodges = was_pressed(body, RP_BUTTON_DODGE) && start_dodge(arena, body);
    bool attacks =
        !dodges && (is_held || was_pressed(body, RP_BUTTON_ATTACK)) && start_attack(arena, body);
    if (!attacks) attack->combo_step = 0;
}

void rp_bodies_act(rp_arena *arena)
{
    RP_EACH (rp_body, body, &arena->bodies)
        if (body->alive) act(arena, body);
}
