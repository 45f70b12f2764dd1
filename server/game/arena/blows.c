/* Applying a tick's blows: first all damage and pushes, then who earned each kill, then deaths. */
#include "server/game/arena/step.h"
#include "server/game/arena/triggers.h"

static rp_tally *tally_of(rp_arena *arena, const rp_identity *who, rp_tally *for_npcs)
{
    return who->player == RP_NO_PLAYER ? for_npcs : &arena->players.items[who->player].tally;
}

/* Past its peak an attack has nothing left to cancel, and its recovery still has to be served. */
static void interrupt(rp_arena *arena, rp_body *body)
{
    rp_attack *attack = &body->life.attack;
    attack->combo_step = 0;
    if (attack->peak_at <= arena->match.tick) return;
    RP_EMIT(&arena->match, RP_EVENT_INTERRUPT, body->who.id, body->last_swung->entry.index);
    attack->peak_at = 0;
}

static void stun(rp_arena *arena, rp_body *body, int32_t ticks)
{
    rp_life *life = &body->life;
    int32_t now = arena->match.tick;
    bool is_immune = now >= life->stunned_until && now < life->stun_immune_until;
    int32_t until = now + 1 + ticks; /* this tick's actions are already over */
    if (ticks == 0 || is_immune || until <= life->stunned_until) return;

    life->stunned_until = until;
    life->stun_immune_until = until + arena->rules->stun_immunity_ticks;
    life->dodge_ends_at = 0;
    RP_EMIT(&arena->match, RP_EVENT_STUN, body->who.id, ticks);
    interrupt(arena, body);
}

static void knock_back(rp_arena *arena, const rp_blow *blow)
{
    rp_body *target = blow->target;
    if (!blow->landed || blow->force->knockback == 0 || target->life.health == 0) return;
    double metres =
        rp_metres(blow->force->knockback) * (100 - target->type->knockback_resistance) / 100;
    rp_mover_push(&target->life.mover, rp_point_of(rp_vec_scale(blow->direction, metres)),
                  arena->rules->knockback_ticks);
    stun(arena, target, blow->force->stun_ticks);
}

void rp_body_wound(rp_arena *arena, rp_body *body, int32_t damage)
{
    int32_t before = body->life.health;
    body->life.health = RP_MAX(before - damage, 0);
    tally_of(arena, &body->who, &(rp_tally){0})->damage_taken += damage;
    if (rp_script_awaits(&arena->match, RP_WHEN_HEALTH))
        rp_script_note_wound(&arena->match, rp_actor_of_body(arena, body), before,
                             body->life.health, body->health_max);
}

static int32_t damage_of(const rp_arena *arena, const rp_blow *blow)
{
    enum { DAMAGE_MAX = 1000000000 };
    const rp_weapon *weapon = blow->weapon;
    const rp_character *attacker = rp_character_behind(arena, &blow->attacker);
    const rp_character *target = rp_character_behind(arena, &blow->target->who);
    int32_t dealt = rp_damage_dealt(blow->force->damage, weapon->damage_type, weapon->penetration,
                                    &blow->target->type->resistances);
    if (attacker) dealt = rp_raised_by(dealt, attacker->bonus.damage, DAMAGE_MAX);
    if (!target) return dealt;
    int64_t divisor = 100 + target->bonus.defence;
    return (int32_t)RP_CLAMP((dealt * INT64_C(100) + divisor / 2) / divisor, dealt > 0, DAMAGE_MAX);
}

static void land(rp_arena *arena, rp_blow *blow)
{
    const rp_weapon *weapon = blow->weapon;
    rp_body *target = blow->target;
    rp_point at = rp_point_of(blow->contact.point);
    bool can_hurt = rp_can_hurt(arena, &blow->attacker, target);
    if (!can_hurt || rp_body_is_safe(arena, target)) {
        RP_EMIT(&arena->match, can_hurt ? RP_EVENT_EVADE : RP_EVENT_TOUCH, blow->attacker.id,
                target->who.id, weapon->entry.index, RP_GRID_XYZ(at));
        return;
    }

    blow->landed = true;
    blow->dealt = damage_of(arena, blow);
    rp_body_wound(arena, target, blow->dealt);
    tally_of(arena, &blow->attacker, &(rp_tally){0})->damage_dealt += blow->dealt;
    RP_EMIT(&arena->match, RP_EVENT_HIT, blow->attacker.id, target->who.id, weapon->entry.index,
            RP_GRID_XYZ(at), blow->dealt, weapon->damage_type->entry.index, target->life.health,
            blow->projectile);
}

/* The larger blow, then the nearer, then a draw in which each equal blow has the same chance. */
static void claim_kill(rp_arena *arena, const rp_blow *blow)
{
    rp_body *target = blow->target;
    if (!blow->landed || target->life.health > 0) return;
    const rp_blow *best = target->killing_blow;
    int advantage = best ? RP_COMPARE(blow->dealt, best->dealt) : 1;
    if (advantage == 0) advantage = RP_COMPARE(best->distance, blow->distance);
    if (advantage < 0) return;
    target->equal_blows = advantage > 0 ? 1 : target->equal_blows + 1;
    if (rp_random_between(&arena->random, 1, target->equal_blows) == 1) target->killing_blow = blow;
}

static int32_t respawn_time(const rp_arena *arena, const rp_body *body)
{
    const rp_arena_rules *rules = arena->rules;
    if (rp_body_is_player(body)) return arena->match.tick + rules->respawn_ticks;
    return body->from_wave || rules->npc_respawn_ticks == 0
               ? RP_NEVER
               : arena->match.tick + rules->npc_respawn_ticks;
}

void rp_body_kill(rp_arena *arena, rp_body *body, const rp_identity *killer,
                  const rp_weapon *weapon)
{
    bool is_earned = killer->player != RP_NO_PLAYER && killer->side != body->who.side;
    int32_t score = is_earned ? body->type->bounty : 0;
    if (is_earned) {
        rp_tally *tally = &arena->players.items[killer->player].tally;
        tally->kills++;
        tally->score += score;
        if (arena->rules->sides == RP_SIDES_TEAMS) arena->team_scores[killer->side] += score;
    }
    tally_of(arena, &body->who, &(rp_tally){0})->deaths++;
    if (!rp_body_is_player(body) && body->type == arena->rules->boss) arena->boss_is_slain = true;

    interrupt(arena, body);
    body->life.attack.peak_at = 0;
    body->alive = false;
    body->killing_blow = NULL;
    body->respawn_at = respawn_time(arena, body);
    rp_bodies_changed(arena);
    RP_EMIT(&arena->match, RP_EVENT_DEATH, body->who.id, killer->id, rp_index_of(weapon),
            RP_GRID_XYZ(rp_body_feet(body)), score);
    arena->has_wave_thinned |= body->from_wave;
    rp_script_note_death(&arena->match, rp_actor_of_body(arena, body),
                         (rp_actor){killer->id, rp_seat_of(arena, killer)},
                         rp_body_is_player(body) && !is_earned ? NULL : body->type->drops);
}

void rp_blows_apply(rp_arena *arena)
{
    RP_EACH (rp_blow, blow, &arena->blows) land(arena, blow);
    RP_EACH (rp_blow, blow, &arena->blows) knock_back(arena, blow);
    RP_EACH (rp_blow, blow, &arena->blows) claim_kill(arena, blow);
    RP_EACH (rp_blow, blow, &arena->blows)
        if (blow->target->killing_blow == blow)
            rp_body_kill(arena, blow->target, &blow->attacker, blow->weapon);
    arena->blows.count = 0;
}
