#include "server/game/battle/action.h"

#include "server/game/battle/order.h"
#include "server/game/battle/resolve.h"
#include "server/game/battle/retinue.h"
#include "server/game/battle/statuses.h"

int32_t rp_inhibition_of(const rp_battle *battle, const rp_fighter *fighter, const rp_skill *skill)
{
    if (!fighter->now.statuses) return RP_NO_ENTRY;
    rp_status_set causes = rp_statuses_with(battle, fighter, RP_STATUS_STUN) |
                           rp_statuses_with(battle, fighter, RP_STATUS_SLEEP);
    if (skill && skill->is_spell) causes |= rp_statuses_with(battle, fighter, RP_STATUS_SILENCE);
    return causes ? __builtin_ctzll(causes) : RP_NO_ENTRY;
}

int32_t rp_action_rank(const rp_battle *battle, const rp_fighter *actor, const rp_action *action)
{
    const rp_skill *skill = action->skill;
    if (action->kind == RP_ACTION_GUARD) return battle->rules->guard_rank;
    bool has_own_rank =
        skill && skill->rank > 0 && rp_inhibition_of(battle, actor, skill) == RP_NO_ENTRY;
    return has_own_rank ? skill->rank : battle->rules->normal_rank;
}

static int32_t skill_index(const rp_action *action)
{
    return action->kind == RP_ACTION_ITEM ? RP_NO_ENTRY : rp_index_of(action->skill);
}

static int32_t item_index(const rp_action *action)
{
    return action->kind == RP_ACTION_ITEM ? rp_index_of(action->skill) : RP_NO_ENTRY;
}

static void announce(rp_battle *battle, int32_t event, const rp_fighter *actor,
                     const rp_action *action)
{
    RP_EMIT(&battle->match, event, rp_fighter_id(actor), (int32_t)action->kind, skill_index(action),
            item_index(action));
}

/* Returns whether the action goes on. */
static bool prepare(rp_battle *battle, rp_fighter *actor, const rp_action *action)
{
    int32_t inhibition = rp_inhibition_of(battle, actor, action->skill);
    if (inhibition != RP_NO_ENTRY) {
        RP_EMIT(&battle->match, RP_BATTLE_EVENT_INHIBITED, rp_fighter_id(actor), inhibition);
        return false;
    }
    if (action->kind == RP_ACTION_SKILL)
        rp_fighter_change(battle, actor)->sp -= action->skill->sp_cost;
    if (action->kind == RP_ACTION_ITEM) rp_side_use_up(battle, actor->side, (size_t)action->slot);
    announce(battle, RP_BATTLE_EVENT_CAST, actor, action);
    return true;
}

static void act(rp_battle *battle, const rp_resolution *resolution)
{
    RP_EACH_BIT (i, resolution->reflectors)
        RP_EMIT(&battle->match, RP_BATTLE_EVENT_REFLECT, rp_fighter_id(&battle->fighters[i]));
    for (size_t i = 0; i < resolution->strike_count; i++) {
        const rp_strike *strike = &resolution->strikes[i];
        RP_EMIT(&battle->match, RP_BATTLE_EVENT_STRIKE, rp_fighter_id(strike->source),
                rp_fighter_id(strike->target), strike->is_returned, strike->lands);
    }
}

static void land(rp_battle *battle, const rp_skill *skill, const rp_strike *strike)
{
    rp_fighter *target = strike->target;
    rp_condition *condition = rp_fighter_change(battle, target);
    if (skill->effect == RP_SKILL_DAMAGES)
        rp_fighter_hurt(battle, target, strike->amount, strike->source);
    if (skill->effect == RP_SKILL_RESTORES_SP)
        condition->sp = RP_MIN(condition->sp + strike->amount, target->type->sp);
    if (skill->effect == RP_SKILL_REVIVES) rp_order_rejoin(battle, target);
    condition->hp = strike->hp;
}

static void apply_results(rp_battle *battle, const rp_action *action,
                          const rp_resolution *resolution)
{
    const rp_skill *skill = action->skill;
    for (size_t i = 0; i < resolution->strike_count; i++) {
        const rp_strike *strike = &resolution->strikes[i];
        if (strike->lands) land(battle, skill, strike);
        RP_EMIT(&battle->match, RP_BATTLE_EVENT_RESULT, rp_fighter_id(strike->source),
                rp_fighter_id(strike->target), strike->is_returned,
                strike->lands ? (int32_t)skill->effect : RP_OUTCOME_MISSED, strike->amount,
                strike->is_critical, strike->hp, rp_index_of(skill->damage_type),
                skill_index(action), item_index(action), strike->is_guarded);
    }
}

/* Waking comes before giving, so that one skill can both hurt and put to sleep. */
static void apply_statuses(rp_battle *battle, const rp_resolution *resolution)
{
    for (int32_t i = 0; i < battle->fighter_count; i++) {
        const rp_prospect *prospect = &resolution->prospects[i];
        rp_fighter *fighter = &battle->fighters[i];
        if (prospect->hits == 0 || prospect->hp == 0) continue;
        if (prospect->is_hurt) rp_statuses_wake(battle, fighter);
        rp_statuses_remove(battle, fighter, resolution->skill->cured, RP_STATUS_CURED);
        rp_statuses_give(battle, fighter, prospect->statuses, prospect->giver);
    }
}

static void apply_knock_outs(rp_battle *battle, const rp_resolution *resolution)
{
    for (size_t i = 0; i < resolution->strike_count; i++) {
        const rp_strike *strike = &resolution->strikes[i];
        if (strike->hp == 0) rp_fighter_knock_out(battle, strike->target, strike->source);
    }
}

/* A returned hit is its reflector's, and part of nobody's combo. */
static void give_credit(rp_battle *battle, const rp_resolution *resolution)
{
    RP_EACH_BIT (i, resolution->reflectors)
        rp_tally_of(battle, &battle->fighters[i])->reflections++;
    for (size_t i = 0; i < resolution->strike_count; i++) {
        const rp_strike *strike = &resolution->strikes[i];
        if (strike->source->side == strike->target->side) continue;
        rp_tally *tally = rp_tally_of(battle, strike->source);
        tally->criticals += strike->is_critical;
        int32_t combo = strike->is_returned ? 0 : resolution->prospects[strike->target->index].hits;
        tally->longest_combo = RP_MAX(tally->longest_combo, combo);
    }
}

static void use_skill(rp_battle *battle, rp_fighter *actor, const rp_action *action)
{
    rp_resolution resolution;
    rp_resolve(battle, actor, action, &resolution);
    if (!prepare(battle, actor, action)) return;
    act(battle, &resolution);
    apply_results(battle, action, &resolution);
    apply_statuses(battle, &resolution);
    apply_knock_outs(battle, &resolution);
    give_credit(battle, &resolution);
}

bool rp_action_perform(rp_battle *battle, rp_fighter *actor, const rp_action *action)
{
    announce(battle, RP_BATTLE_EVENT_ACTION, actor, action);
    if (action->kind == RP_ACTION_SKILL)
        rp_fighter_change(battle, actor)->shown_skills |= 1U << action->slot;
    if (action->skill) {
        use_skill(battle, actor, action);
        return false;
    }

    announce(battle, RP_BATTLE_EVENT_CAST, actor, action);
    if (action->kind == RP_ACTION_GUARD) {
        rp_fighter_change(battle, actor)->is_guarding = true;
        RP_EMIT(&battle->match, RP_BATTLE_EVENT_GUARD, rp_fighter_id(actor));
        return false;
    }
    bool escapes = rp_random_chance(&battle->world.random, battle->rules->flee_chance);
    RP_EMIT(&battle->match, RP_BATTLE_EVENT_FLEE, rp_fighter_id(actor), escapes);
    return escapes;
}

void rp_action_suppose(rp_battle *battle, rp_fighter *actor, const rp_action *action)
{
    const rp_skill *skill = action->skill;
    int32_t rank = rp_action_rank(battle, actor, action);
    bool has_known_targets = skill && skill->reach != RP_AT_RANDOM_OPPONENT &&
                             rp_inhibition_of(battle, actor, skill) == RP_NO_ENTRY;
    RP_EACH_BIT (i, has_known_targets ? action->targets : 0) {
        rp_fighter *target = &battle->fighters[i];
        if (skill->effect == RP_SKILL_REVIVES)
            land(battle, skill, &(rp_strike){actor, target, .hp = 1});
        rp_statuses_remove(battle, target, skill->cured, RP_STATUS_CURED);
        rp_statuses_give(battle, target, skill->given, actor);
    }
    rp_order_advance(battle, actor, rank);
    rp_statuses_count_down(battle, actor);
}
