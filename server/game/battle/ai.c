#include "server/game/battle/ai.h"

#include "server/game/battle/fighters.h"

static bool is_below(const rp_fighter *fighter, int32_t percent)
{
    return percent == 0 || fighter->now.hp * 100 < fighter->type->hp * percent;
}

static bool is_in_the_mood(const rp_fighter *actor, const rp_tactic *tactic)
{
    return !(actor->now.statuses & tactic->barred_by) && is_below(actor, tactic->hp_below) &&
           actor->now.hp * 100 > actor->type->hp * tactic->hp_above &&
           (tactic->every == 0 || (actor->now.turns_taken + 1) % tactic->every == 0);
}

static bool is_fit_target(const rp_fighter *target, const rp_tactic *tactic)
{
    return !(target->now.statuses & tactic->target_barred_by) &&
           is_below(target, tactic->target_hp_below);
}

static bool would_matter(const rp_skill *skill, const rp_fighter *target)
{
    const rp_condition *now = &target->now;
    if (skill->cured & now->statuses || skill->given & ~now->statuses & ~target->type->immune_to)
        return true;
    switch (skill->effect) {
    case RP_SKILL_HEALS: return now->hp < target->type->hp;
    case RP_SKILL_RESTORES_SP: return now->sp < target->type->sp;
    case RP_SKILL_AFFECTS: return false;
    default: return true;
    }
}

static int32_t slot_of(const rp_fighter *actor, const rp_skill *skill)
{
    for (size_t slot = 0; slot < actor->type->skills.count; slot++)
        if (actor->type->skills.items[slot] == skill) return (int32_t)slot;
    return -1; /* it is locked */
}

/* Returns whether the tactic applies. The action's targets are then those worth its while. */
static bool consider(const rp_battle *battle, const rp_fighter *actor, const rp_tactic *tactic,
                     rp_action *action)
{
    if (!is_in_the_mood(actor, tactic)) return false;
    *action = (rp_action){.kind = tactic->action};
    switch (tactic->action) {
    case RP_ACTION_ATTACK: action->skill = actor->type->basic_attack; break;
    case RP_ACTION_SKILL:
        action->skill = tactic->skill;
        action->slot = slot_of(actor, tactic->skill);
        if (action->slot < 0 || tactic->skill->sp_cost > actor->now.sp) return false;
        break;
    case RP_ACTION_ITEM:
        action->skill = tactic->item;
        action->slot = rp_side_find_item(battle, actor->side, tactic->item->entry.index);
        if (action->slot < 0) return false;
        break;
    case RP_ACTION_FLEE: return battle->rules->flee_chance > 0;
    default: return true;
    }
    RP_EACH_BIT (i, rp_fighters_in_reach(battle, actor, action->skill)) {
        const rp_fighter *target = &battle->fighters[i];
        if (is_fit_target(target, tactic) && would_matter(action->skill, target))
            action->targets |= rp_fighter_bit(target);
    }
    return action->targets != 0;
}

/* Those with the least or the most HP. */
static rp_fighter_set narrow(const rp_battle *battle, rp_fighter_set among, rp_prey prey)
{
    if (prey == RP_PREY_ANY) return among;
    rp_fighter_set best = 0;
    int32_t least = INT32_MAX;
    RP_EACH_BIT (i, among) {
        int32_t hp = battle->fighters[i].now.hp;
        int32_t measure = prey == RP_PREY_WEAKEST ? hp : -hp;
        if (measure < least) best = 0;
        if (measure <= least) best |= rp_fighter_bit(&battle->fighters[i]);
        least = RP_MIN(least, measure);
    }
    return best;
}

static rp_action take_aim(rp_battle *battle, const rp_fighter *actor, rp_action action,
                          rp_prey prey)
{
    if (!action.skill) return action;
    action.targets =
        rp_skill_takes_target(action.skill)
            ? rp_fighter_bit(rp_fighter_draw(battle, narrow(battle, action.targets, prey)))
            : rp_fighters_in_reach(battle, actor, action.skill);
    return action;
}

rp_action rp_ai_attack(rp_battle *battle, const rp_fighter *actor)
{
    const rp_skill *skill = actor->type->basic_attack;
    rp_action action = {RP_ACTION_ATTACK, skill,
                        .targets = rp_fighters_in_reach(battle, actor, skill)};
    return take_aim(battle, actor, action, RP_PREY_ANY);
}

rp_action rp_ai_choose(rp_battle *battle, const rp_fighter *actor)
{
    struct {
        const rp_tactic *tactic;
        rp_action action;
    } options[RP_FIGHTER_TACTICS_MAX];
    size_t count = 0;
    int32_t total_weight = 0;
    RP_EACH (const rp_tactic, tactic, &actor->type->tactics) {
        if (!consider(battle, actor, tactic, &options[count].action)) continue;
        options[count++].tactic = tactic;
        total_weight += tactic->weight;
    }

    int32_t roll = rp_random_between(&battle->world.random, 1, total_weight);
    for (size_t i = 0; i < count; i++) {
        roll -= options[i].tactic->weight;
        if (roll <= 0) return take_aim(battle, actor, options[i].action, options[i].tactic->prey);
    }
    return rp_ai_attack(battle, actor);
}
