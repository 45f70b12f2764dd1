#include "server/game/battle/choices.h"

#include "server/game/battle/action.h"
#include "server/game/battle/fighters.h"
#include "server/game/battle/order.h"
#include "server/game/battle/turns.h"

#define ILLEGAL(sentence) RP_OBJECTION(RP_ILLEGAL_CHOICE, sentence)

bool rp_battle_awaits(const rp_battle *battle, int seat)
{
    return battle->world.actor != RP_NO_ACTOR &&
           battle->fighters[battle->world.actor].side == seat + 1;
}

static rp_verdict read_skill(const rp_fighter *actor, int32_t index, rp_action *action)
{
    for (size_t slot = 0; slot < actor->type->skills.count; slot++) {
        action->skill = actor->type->skills.items[slot];
        action->slot = (int32_t)slot;
        if (action->skill->entry.index != index) continue;
        return action->skill->sp_cost <= actor->now.sp
                   ? RP_ACCEPTED
                   : ILLEGAL("the fighter has too little SP for that skill");
    }
    return ILLEGAL("the fighter does not have that skill");
}

static rp_verdict read_item(const rp_battle *battle, int32_t side, int32_t index, rp_action *action)
{
    action->slot = rp_side_find_item(battle, side, index);
    if (action->slot < 0) return ILLEGAL("the party has none of that item");
    action->skill = battle->sides[side - 1].party->items.items[action->slot].item;
    return RP_ACCEPTED;
}

static rp_verdict read_target(const rp_battle *battle, const rp_fighter *actor, int32_t id,
                              rp_action *action)
{
    action->targets = rp_fighters_in_reach(battle, actor, action->skill);
    if (!action->targets) return ILLEGAL("no ally has fallen");
    if (!rp_skill_takes_target(action->skill)) return RP_ACCEPTED;
    if (id == RP_UNPICKED)
        return __builtin_popcount(action->targets) == 1 ? RP_ACCEPTED
                                                        : ILLEGAL("that action needs a target");

    int32_t index = id - RP_FIRST_FIGHTER_ID;
    action->targets &=
        index >= 0 && index < battle->fighter_count ? rp_fighter_bit(&battle->fighters[index]) : 0;
    if (action->targets) return RP_ACCEPTED;
    if (action->skill->reach == RP_AT_FALLEN_ALLY)
        return ILLEGAL("the target must be a fallen ally");
    return action->skill->reach == RP_AT_ALLY
               ? ILLEGAL("the target must be an ally who stands")
               : ILLEGAL("the target must be an opponent who stands");
}

static rp_verdict read_action(const rp_battle *battle, int seat, const rp_choice *choice,
                              rp_action *action)
{
    if (battle->world.actor == RP_NO_ACTOR)
        return RP_OBJECTION(RP_OUT_OF_TURN, "your party has fallen; undo, or give up");
    if (!rp_battle_awaits(battle, seat))
        return RP_OBJECTION(RP_OUT_OF_TURN, "it is the other side's turn");

    const rp_fighter *actor = &battle->fighters[battle->world.actor];
    int32_t which = choice->picks.fields[RP_BATTLE_PICK_SKILL_OR_ITEM];
    *action = (rp_action){.kind = (rp_action_kind)choice->kind};
    rp_verdict verdict = RP_ACCEPTED;
    switch (choice->kind) {
    case RP_ACTION_ATTACK: action->skill = actor->type->basic_attack; break;
    case RP_ACTION_SKILL: verdict = read_skill(actor, which, action); break;
    case RP_ACTION_ITEM: verdict = read_item(battle, actor->side, which, action); break;
    case RP_ACTION_GUARD: return RP_ACCEPTED;
    case RP_ACTION_FLEE:
        return battle->rules->flee_chance > 0 ? RP_ACCEPTED
                                              : ILLEGAL("there is no fleeing from this battle");
    default: return ILLEGAL("that is not an action");
    }
    if (verdict.objection) return verdict;
    return read_target(battle, actor, choice->picks.fields[RP_BATTLE_PICK_TARGET], action);
}

static rp_verdict undo(rp_battle *battle)
{
    if (!battle->rules->is_practice) return ILLEGAL("only a practice battle has undo");
    if (battle->moves == 0) return ILLEGAL("there is nothing to undo");
    if (rp_battle_undoable(battle) == 0) return ILLEGAL("this battle has used up its undos");
    rp_battle_undo(battle);
    return RP_ACCEPTED;
}

rp_verdict rp_battle_choose(rp_match *match, int seat, const rp_choice *choice)
{
    rp_battle *battle = (rp_battle *)match;
    if (choice->kind == RP_BATTLE_CHOICE_UNDO) return undo(battle);
    if (choice->kind == RP_BATTLE_CHOICE_GIVE_UP) {
        rp_battle_concede(battle, seat + 1);
        return RP_ACCEPTED;
    }

    rp_action action;
    rp_verdict verdict = read_action(battle, seat, choice, &action);
    if (verdict.objection) return verdict;
    battle->sides[seat].absences = 0;
    battle->moves += battle->rules->is_practice;
    /* Every turn changes the world. */
    rp_past_keep(&battle->world_past, battle->moves, &battle->world, sizeof battle->world);
    rp_turn_play(battle, &action);
    return RP_ACCEPTED;
}

rp_verdict rp_battle_preview(const rp_match *match, int seat, const rp_choice *choice,
                             rp_preview *preview)
{
    rp_action action;
    rp_verdict verdict = read_action((const rp_battle *)match, seat, choice, &action);
    if (verdict.objection) return verdict;

    /* A copy that keeps no past, and whose events nobody hears. */
    rp_battle trial = *(const rp_battle *)match;
    rp_events unheard = {0};
    trial.match.events = &unheard;
    trial.match.script = NULL;
    trial.moves = 0;
    for (int32_t i = 0; i < trial.fighter_count; i++) trial.fighters[i].past = (rp_past){0};

    rp_fighter *actor = &trial.fighters[trial.world.actor];
    rp_action_suppose(&trial, actor, &action);
    rp_order_forecast(&trial);
    free(unheard.items);

    preview->count = (size_t)trial.rules->forecast_length;
    preview->items[0] = rp_fighter_id(actor);
    for (size_t i = 1; i < preview->count; i++)
        preview->items[i] = rp_fighter_id(&trial.fighters[trial.order[i - 1]]);
    return RP_ACCEPTED;
}
