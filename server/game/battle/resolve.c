#include "server/game/battle/resolve.h"

/* Far above any HP, and low enough for the worst weakness to multiply. */
enum { AMOUNT_MAX = 100000000 };

/* Once for each target, however often the action comes back to it. */
static rp_fate fate_of(rp_battle *battle, rp_resolution *resolution, const rp_fighter *target)
{
    const rp_skill *skill = resolution->skill;
    rp_fate *fate = &resolution->prospects[target->index].fate;
    if (!rp_skill_is_hostile(skill)) return RP_FATE_HIT;
    if (*fate != RP_FATE_UNROLLED) return *fate;

    int32_t chance = skill->accuracy + resolution->user->now.traits.attributes.accuracy -
                     target->now.traits.attributes.evasion;
    if (!rp_random_chance(&battle->world.random, chance)) return *fate = RP_FATE_MISSED;
    bool reflects = skill->is_reflectable && rp_fighter_has(target, RP_STATUS_REFLECT);
    return *fate = reflects ? RP_FATE_REFLECTS : RP_FATE_HIT;
}

/* Power x offence / defence x variance x critical x guard, rounded once. */
static int32_t roll_amount(rp_battle *battle, const rp_resolution *resolution,
                           const rp_strike *strike)
{
    const rp_battle_rules *rules = battle->rules;
    const rp_skill *skill = resolution->skill;
    const rp_attributes *user = &resolution->user->now.traits.attributes;
    const rp_attributes *target = &strike->target->now.traits.attributes;
    bool damages = skill->effect == RP_SKILL_DAMAGES;

    int64_t above = skill->power;
    int64_t below = 100 * 100 * 100;
    if (skill->scaling != RP_WITH_NOTHING) {
        above *= skill->scaling == RP_WITH_ATTACK ? user->attack : user->magic;
        below *= damages ? target->defence : rules->heal_divisor;
    }
    above *= 100 + rp_random_between(&battle->world.random, -skill->variance, skill->variance);
    above *= strike->is_critical ? rules->critical_percent : 100;
    above *= strike->is_guarded ? rules->guard_percent : 100;
    int64_t amount = (above + below / 2) / below;
    return (int32_t)RP_MIN(amount, AMOUNT_MAX);
}

static void work_out_effect(rp_battle *battle, const rp_resolution *resolution, rp_strike *strike)
{
    const rp_skill *skill = resolution->skill;
    const rp_fighter_type *type = strike->target->type;
    switch (skill->effect) {
    case RP_SKILL_DAMAGES:
        strike->is_guarded = strike->target->now.is_guarding;
        strike->is_critical = skill->can_be_critical &&
                              rp_random_chance(&battle->world.random,
                                               resolution->user->now.traits.attributes.critical);
        strike->amount =
            rp_damage_dealt(roll_amount(battle, resolution, strike), skill->damage_type,
                            skill->penetration, &type->resistances);
        strike->hp = RP_MAX(strike->hp - strike->amount, 0);
        break;
    case RP_SKILL_HEALS:
        strike->amount = roll_amount(battle, resolution, strike);
        strike->amount = RP_MIN(strike->amount, type->hp - strike->hp);
        strike->hp += strike->amount;
        break;
    case RP_SKILL_REVIVES:
        strike->hp = strike->amount = RP_MAX((type->hp * skill->power + 50) / 100, 1);
        break;
    /* In full, since what it is cut down to would give away the target's SP. */
    case RP_SKILL_RESTORES_SP: strike->amount = roll_amount(battle, resolution, strike); break;
    case RP_SKILL_AFFECTS: break;
    }
}

static void queue(rp_battle *battle, rp_resolution *resolution, rp_strike blow)
{
    const rp_skill *skill = resolution->skill;
    rp_prospect *prospect = &resolution->prospects[blow.target->index];
    bool has_fallen = prospect->hp == 0;
    if (has_fallen != (skill->effect == RP_SKILL_REVIVES)) return;

    rp_strike *strike = &resolution->strikes[resolution->strike_count++];
    *strike = blow;
    strike->hp = prospect->hp;
    if (!strike->lands) return;

    work_out_effect(battle, resolution, strike);
    prospect->hits++;
    prospect->is_hurt |= strike->hp < prospect->hp;
    prospect->hp = strike->hp;
    RP_EACH (const rp_affliction, affliction, &skill->gives) {
        if (!rp_random_chance(&battle->world.random, affliction->chance)) continue;
        prospect->statuses |= rp_status_bit(affliction->status);
        prospect->giver = strike->source;
    }
}

static void aim(rp_battle *battle, rp_resolution *resolution, rp_fighter *target)
{
    rp_fate fate = fate_of(battle, resolution, target);
    if (fate == RP_FATE_REFLECTS)
        resolution->reflectors |= rp_fighter_bit(target);
    else
        queue(battle, resolution,
              (rp_strike){resolution->user, target, .lands = fate == RP_FATE_HIT});
}

static void aim_at_random(rp_battle *battle, rp_resolution *resolution, rp_fighter_set standing,
                          int32_t hits)
{
    for (; hits > 0 && standing; hits--) {
        rp_fighter *target = rp_fighter_draw(battle, standing);
        aim(battle, resolution, target);
        if (resolution->prospects[target->index].hp == 0) standing &= ~rp_fighter_bit(target);
    }
}

void rp_resolve(rp_battle *battle, rp_fighter *user, const rp_action *action,
                rp_resolution *resolution)
{
    const rp_skill *skill = action->skill;
    resolution->skill = skill;
    resolution->user = user;
    resolution->reflectors = 0;
    resolution->strike_count = 0;
    for (int32_t i = 0; i < battle->fighter_count; i++)
        resolution->prospects[i] = (rp_prospect){.hp = battle->fighters[i].now.hp};

    int32_t hits = rp_random_between(&battle->world.random, skill->hits_min, skill->hits_max);
    if (skill->reach == RP_AT_RANDOM_OPPONENT) {
        aim_at_random(battle, resolution, action->targets, hits);
    } else {
        RP_EACH_BIT (i, action->targets)
            for (int32_t hit = 0; hit < hits; hit++) aim(battle, resolution, &battle->fighters[i]);
    }

    /* One hit comes back from each reflector, however many were aimed at it. */
    RP_EACH_BIT (i, resolution->reflectors)
        queue(battle, resolution,
              (rp_strike){&battle->fighters[i], user, .is_returned = true, .lands = true});
}
