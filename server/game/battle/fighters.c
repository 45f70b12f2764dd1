#include "server/game/battle/fighters.h"

#include "server/game/battle/retinue.h"
#include "server/game/battle/statuses.h"
#include "server/game/battle/triggers.h"

static rp_fighter *enlist(rp_battle *battle, int32_t side, const rp_fighter_type *type)
{
    int32_t index = battle->fighter_count++;
    rp_fighter *fighter = &battle->fighters[index];
    *fighter = (rp_fighter){
        .index = index,
        .side = side,
        .lot = index,
        .type = type,
        .now = {.hp = type->hp, .sp = type->sp, .traits = rp_traits_of(battle, type, 0)},
    };
    battle->members[side - 1] |= rp_fighter_bit(fighter);
    return fighter;
}

void rp_fighters_line_up(rp_battle *battle)
{
    for (int32_t side = 1; side <= RP_BATTLE_SIDES; side++) {
        rp_retinue_muster(battle, &battle->sides[side - 1]);
        const rp_party *party = battle->sides[side - 1].party;
        RP_EACH (const rp_fighter_type *const, type, &party->fighters) enlist(battle, side, *type);
        for (size_t slot = 0; slot < party->items.count; slot++)
            battle->world.stock[side - 1][slot] = party->items.items[slot].count;
    }
    RP_EACH (const rp_fighter_type *const, type, &battle->rules->reserves) {
        rp_condition *reserve = &enlist(battle, RP_BATTLE_SIDES, *type)->now;
        reserve->is_absent = true;
        reserve->hp = 0;
    }
}

rp_fighter_set rp_fighters_standing(const rp_battle *battle, int32_t side)
{
    rp_fighter_set standing = 0;
    RP_EACH_BIT (i, battle->members[side - 1])
        standing |= (rp_fighter_set)(battle->fighters[i].now.hp > 0) << i;
    return standing;
}

bool rp_battle_is_decided(const rp_battle *battle)
{
    return !rp_fighters_standing(battle, 1) || !rp_fighters_standing(battle, 2);
}

rp_fighter_set rp_fighters_in_reach(const rp_battle *battle, const rp_fighter *user,
                                    const rp_skill *skill)
{
    if (rp_skill_is_hostile(skill)) return rp_fighters_standing(battle, rp_other_side(user->side));
    if (skill->reach == RP_AT_USER) return rp_fighter_bit(user);
    rp_fighter_set allies = rp_fighters_standing(battle, user->side);
    if (skill->reach != RP_AT_FALLEN_ALLY) return allies;
    rp_fighter_set fallen = 0;
    RP_EACH_BIT (i, battle->members[user->side - 1] & ~allies)
        fallen |= (rp_fighter_set)!battle->fighters[i].now.is_absent << i;
    return fallen;
}

rp_fighter *rp_fighter_draw(rp_battle *battle, rp_fighter_set among)
{
    int32_t skipped = rp_random_between(&battle->world.random, 0, __builtin_popcount(among) - 1);
    for (; skipped > 0; skipped--) among &= among - 1;
    return &battle->fighters[__builtin_ctz(among)];
}

int32_t rp_side_find_item(const rp_battle *battle, int32_t side, int32_t item_index)
{
    const rp_party *party = battle->sides[side - 1].party;
    for (size_t slot = 0; slot < party->items.count; slot++)
        if (party->items.items[slot].item->entry.index == item_index &&
            rp_side_stock(battle, side, slot) > 0)
            return (int32_t)slot;
    return -1;
}

void rp_fighter_hurt(rp_battle *battle, rp_fighter *fighter, int32_t amount,
                     const rp_fighter *source)
{
    rp_condition *condition = rp_fighter_change(battle, fighter);
    int32_t before = condition->hp;
    condition->hp = RP_MAX(before - amount, 0);
    if (rp_script_awaits(&battle->match, RP_WHEN_HEALTH))
        rp_script_note_wound(&battle->match, rp_actor_of_fighter(battle, fighter), before,
                             condition->hp, fighter->type->hp);
    rp_tally_of(battle, fighter)->damage_taken += amount;
    if (source->side != fighter->side) rp_tally_of(battle, source)->damage_dealt += amount;
}

void rp_fighter_knock_out(rp_battle *battle, rp_fighter *fighter, const rp_fighter *source)
{
    rp_statuses_remove(battle, fighter, fighter->now.statuses, RP_STATUS_FALLEN);
    rp_fighter_change(battle, fighter)->is_guarding = false;

    bool is_earned = source && source->side != fighter->side;
    int32_t score = is_earned ? fighter->type->bounty : 0;
    rp_tally_of(battle, fighter)->deaths++;
    if (is_earned) {
        rp_tally_of(battle, source)->kills++;
        rp_tally_of(battle, source)->score += score;
    }
    RP_EMIT(&battle->match, RP_BATTLE_EVENT_KNOCKOUT, rp_fighter_id(fighter),
            source ? rp_fighter_id(source) : 0, score);
    if (!battle->match.script) return;
    rp_actor fallen = rp_actor_of_fighter(battle, fighter);
    bool has_loot = fallen.seat == RP_NO_SEAT || (is_earned && battle->match.seat_count > 1);
    battle->has_enemy_fallen |= fallen.seat == RP_NO_SEAT;
    rp_script_note_death(&battle->match, fallen,
                         source ? rp_actor_of_fighter(battle, source) : RP_NOBODY,
                         has_loot ? fighter->type->drops : NULL);
}
