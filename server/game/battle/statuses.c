#include "server/game/battle/statuses.h"

static int32_t percent_of(int32_t whole, int32_t percent)
{
    return (int32_t)(((int64_t)whole * percent + 50) / 100);
}

static int32_t changed_by(int32_t attribute, int32_t percent)
{
    int32_t changed = percent_of(attribute, 100 + percent);
    return RP_CLAMP(changed, 1, RP_ATTRIBUTE_MAX);
}

rp_traits rp_traits_of(const rp_battle *battle, const rp_fighter_type *type, rp_status_set statuses)
{
    rp_traits traits = {type->attributes};
    rp_attributes *attributes = &traits.attributes;
    rp_attributes percent = {0};
    RP_EACH_BIT (i, statuses) {
        const rp_status *status = rp_status_at(battle, i);
        traits.effects |= 1U << status->effect;
        percent.attack += status->changes.attack;
        percent.defence += status->changes.defence;
        percent.magic += status->changes.magic;
        percent.speed += status->changes.speed;
        attributes->accuracy += status->changes.accuracy;
        attributes->evasion += status->changes.evasion;
        attributes->critical += status->changes.critical;
    }
    attributes->attack = changed_by(attributes->attack, percent.attack);
    attributes->defence = changed_by(attributes->defence, percent.defence);
    attributes->magic = changed_by(attributes->magic, percent.magic);
    attributes->speed = changed_by(attributes->speed, percent.speed);
    traits.delay = (battle->rules->tempo + attributes->speed - 1) / attributes->speed;
    return traits;
}

rp_status_set rp_statuses_with(const rp_battle *battle, const rp_fighter *fighter,
                               rp_status_effect effect)
{
    rp_status_set found = 0;
    RP_EACH_BIT (i, rp_fighter_has(fighter, effect) ? fighter->now.statuses : 0)
        found |= (rp_status_set)(rp_status_at(battle, i)->effect == effect) << i;
    return found;
}

rp_status_set rp_statuses_after(const rp_fighter *fighter, int32_t turns)
{
    rp_status_set lasting = 0;
    RP_EACH_BIT (i, fighter->now.statuses) {
        int32_t left = fighter->now.status_turns[i];
        lasting |= (rp_status_set)(left == 0 || left > turns) << i;
    }
    return lasting;
}

void rp_statuses_remove(rp_battle *battle, rp_fighter *fighter, rp_status_set statuses,
                        rp_status_end cause)
{
    statuses &= fighter->now.statuses;
    if (!statuses) return;
    RP_EACH_BIT (i, statuses)
        RP_EMIT(&battle->match, RP_BATTLE_EVENT_STATUS_OFF, rp_fighter_id(fighter), (int32_t)i,
                (int32_t)cause);
    rp_condition *condition = rp_fighter_change(battle, fighter);
    condition->statuses &= ~statuses;
    condition->traits = rp_traits_of(battle, fighter->type, condition->statuses);
}

void rp_statuses_wake(rp_battle *battle, rp_fighter *fighter)
{
    rp_statuses_remove(battle, fighter, rp_statuses_with(battle, fighter, RP_STATUS_SLEEP),
                       RP_STATUS_WOKEN);
}

static rp_status_set opposites_of(const rp_battle *battle, const rp_fighter *fighter,
                                  const rp_status *status)
{
    if (status->effect == RP_STATUS_HASTE) return rp_statuses_with(battle, fighter, RP_STATUS_SLOW);
    return status->effect == RP_STATUS_SLOW ? rp_statuses_with(battle, fighter, RP_STATUS_HASTE)
                                            : 0;
}

static void give(rp_battle *battle, rp_fighter *fighter, const rp_status *status,
                 const rp_fighter *giver)
{
    int32_t index = status->entry.index;
    if (fighter->type->immune_to & rp_status_bit(status)) {
        RP_EMIT(&battle->match, RP_BATTLE_EVENT_IMMUNE, rp_fighter_id(fighter), index);
        return;
    }
    rp_status_set opposites = opposites_of(battle, fighter, status);
    if (opposites) {
        rp_statuses_remove(battle, fighter, opposites, RP_STATUS_CANCELLED);
        return;
    }

    rp_condition *condition = rp_fighter_change(battle, fighter);
    condition->statuses |= rp_status_bit(status);
    condition->status_turns[index] = (uint8_t)status->turns;
    condition->status_givers[index] = (uint8_t)giver->index;
    condition->traits = rp_traits_of(battle, fighter->type, condition->statuses);
    if (fighter->index == battle->world.actor) battle->fresh_statuses |= rp_status_bit(status);
    RP_EMIT(&battle->match, RP_BATTLE_EVENT_STATUS_ON, rp_fighter_id(fighter), index,
            status->turns);
}

void rp_statuses_give(rp_battle *battle, rp_fighter *fighter, rp_status_set statuses,
                      const rp_fighter *giver)
{
    RP_EACH_BIT (i, statuses) give(battle, fighter, rp_status_at(battle, i), giver);
}

void rp_statuses_give_innate(rp_battle *battle, rp_fighter *fighter)
{
    RP_EACH (const rp_status *const, status, &fighter->type->statuses)
        rp_statuses_give(battle, fighter, rp_status_bit(*status), fighter);
}

static int32_t dose_of(const rp_fighter *fighter, const rp_status *status)
{
    int32_t dose = percent_of(fighter->type->hp, status->hp_percent);
    return RP_MAX(dose, 1);
}

static void regenerate(rp_battle *battle, rp_fighter *fighter, const rp_status *status)
{
    int32_t dose = dose_of(fighter, status);
    int32_t healed = RP_MIN(dose, fighter->type->hp - fighter->now.hp);
    rp_fighter_change(battle, fighter)->hp += healed;
    RP_EMIT(&battle->match, RP_BATTLE_EVENT_REGENERATE, rp_fighter_id(fighter), status->entry.index,
            healed, fighter->now.hp);
}

static void poison(rp_battle *battle, rp_fighter *fighter, const rp_status *status)
{
    const rp_fighter *giver = &battle->fighters[fighter->now.status_givers[status->entry.index]];
    int32_t dealt = rp_damage_dealt(dose_of(fighter, status), status->damage_type, 0,
                                    &fighter->type->resistances);
    rp_fighter_hurt(battle, fighter, dealt, giver);
    RP_EMIT(&battle->match, RP_BATTLE_EVENT_POISON, rp_fighter_id(fighter), status->entry.index,
            dealt, fighter->now.hp, rp_fighter_id(giver));
    if (fighter->now.hp == 0)
        rp_fighter_knock_out(battle, fighter, giver);
    else if (dealt > 0)
        rp_statuses_wake(battle, fighter);
}

/* Healing comes first, so that the order of the pack's entries decides nobody's life. */
void rp_statuses_act(rp_battle *battle, rp_fighter *actor)
{
    rp_status_set due = ~battle->fresh_statuses;
    RP_EACH_BIT (i, rp_statuses_with(battle, actor, RP_STATUS_REGENERATION) & due)
        regenerate(battle, actor, rp_status_at(battle, i));
    RP_EACH_BIT (i, rp_statuses_with(battle, actor, RP_STATUS_POISON) & due)
        if (actor->now.hp > 0) poison(battle, actor, rp_status_at(battle, i));
}

void rp_statuses_count_down(rp_battle *battle, rp_fighter *actor)
{
    rp_status_set expired = 0;
    RP_EACH_BIT (i, actor->now.statuses & ~battle->fresh_statuses) {
        uint8_t *turns = &rp_fighter_change(battle, actor)->status_turns[i];
        if (*turns > 0 && --*turns == 0) expired |= (rp_status_set)1 << i;
    }
    rp_statuses_remove(battle, actor, expired, RP_STATUS_EXPIRED);
}
