#include "server/game/battle/triggers.h"

#include "server/game/battle/order.h"
#include "server/game/battle/statuses.h"
#include "server/game/battle/turns.h"

void rp_battle_react(rp_match *match)
{
    rp_battle *battle = (rp_battle *)match;
    if (battle->has_enemy_fallen && !rp_fighters_standing(battle, 2))
        rp_script_note(match, RP_WHEN_CLEARED, RP_NOBODY, 0);
    battle->has_enemy_fallen = false;
}

static void call_up(rp_battle *battle, rp_fighter *fighter)
{
    rp_order_admit(battle, fighter);
    rp_condition *condition = rp_fighter_change(battle, fighter);
    condition->is_absent = false;
    condition->hp = fighter->type->hp;
    condition->sp = fighter->type->sp;
    RP_EMIT(&battle->match, RP_BATTLE_EVENT_ARRIVE, rp_fighter_id(fighter),
            fighter->type->entry.index, condition->hp);
    rp_statuses_give_innate(battle, fighter);
}

/* Those who have yet to come, or if there are none, those who have fallen. */
static void summon(rp_battle *battle, const rp_entry *kind, int32_t count)
{
    rp_fighter *end = battle->fighters + battle->fighter_count;
    for (int is_absent = 1; is_absent >= 0; is_absent--) {
        for (rp_fighter *reserve = end - battle->rules->reserves.count; reserve < end; reserve++) {
            if (&reserve->type->entry != kind || reserve->now.hp > 0 ||
                reserve->now.is_absent != is_absent || count == 0)
                continue;
            call_up(battle, reserve);
            count--;
        }
    }
}

static void harm(rp_battle *battle, rp_fighter *fighter, int32_t amount)
{
    rp_fighter_hurt(battle, fighter, amount, fighter);
    RP_SCRIPT_EMIT(&battle->match, RP_SCRIPT_HARM, rp_fighter_id(fighter), amount, fighter->now.hp);
    if (fighter->now.hp == 0)
        rp_fighter_knock_out(battle, fighter, NULL);
    else
        rp_statuses_wake(battle, fighter);
}

static void heal(rp_battle *battle, rp_fighter *fighter, int32_t amount)
{
    int32_t healed = RP_MIN(amount, fighter->type->hp - fighter->now.hp);
    rp_fighter_change(battle, fighter)->hp += healed;
    RP_SCRIPT_EMIT(&battle->match, RP_SCRIPT_HEAL, rp_fighter_id(fighter), healed, fighter->now.hp);
}

static void declare(rp_battle *battle, bool is_won, int32_t seat)
{
    int32_t side = battle->match.seat_count == 1 ? 1 : seat + 1;
    if (side != RP_NO_SIDE)
        rp_battle_end(battle, RP_BATTLE_TRIGGER, is_won ? side : rp_other_side(side));
}

void rp_battle_enact(rp_match *match, const rp_effect *effect, const rp_reach *reach)
{
    rp_battle *battle = (rp_battle *)match;
    if (effect->verb == RP_DO_SPAWN) {
        summon(battle, effect->entry, effect->amount);
    } else if (effect->verb == RP_DO_WIN || effect->verb == RP_DO_LOSE) {
        declare(battle, effect->verb == RP_DO_WIN, reach->one.seat);
    } else {
        for (rp_fighter *each = battle->fighters; each < battle->fighters + battle->fighter_count;
             each++)
            if (each->now.hp > 0 && rp_reach_covers(reach, rp_actor_of_fighter(battle, each)))
                (effect->verb == RP_DO_HEAL ? heal : harm)(battle, each, effect->amount);
    }
}
