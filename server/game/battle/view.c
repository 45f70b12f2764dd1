#include "server/game/battle/view.h"

#include "server/game/battle/choices.h"
#include "server/game/battle/fighters.h"
#include "server/game/battle/retinue.h"
#include "server/game/battle/turns.h"
#include "server/game/common/script.h"

enum {
    FIRST_SIDE_ID = RP_FIRST_FIGHTER_ID + RP_FIGHTERS_MAX,
    FIRST_TURN_ID = FIRST_SIDE_ID + RP_BATTLE_SIDES,
    FIRST_ITEM_ID = FIRST_TURN_ID + RP_FORECAST_MAX,
    FIRST_SKILL_ID = FIRST_ITEM_ID + RP_PARTY_ITEMS_MAX,
    FIRST_STATUS_ID = FIRST_SKILL_ID + RP_FIGHTERS_MAX * RP_FIGHTER_SKILLS_MAX,
};

static int32_t *add(rp_view *view, int32_t id, int kind)
{
    return rp_view_add(view, &rp_battle_schema, id, kind);
}

static void show_match(const rp_battle *battle, rp_view *view)
{
    int32_t *fields = add(view, RP_BATTLE_MATCH_ID, RP_BATTLE_KIND_MATCH);
    fields[RP_BATTLE_MATCH_STAGE] = (int32_t)battle->match.stage;
    fields[RP_BATTLE_MATCH_TURN] = battle->world.turn;
    if (battle->world.actor != RP_NO_ACTOR)
        fields[RP_BATTLE_MATCH_ACTOR] = rp_fighter_id(&battle->fighters[battle->world.actor]);
}

static void show_fighter(const rp_fighter *fighter, bool is_own, rp_view *view)
{
    int32_t *fields = add(view, rp_fighter_id(fighter), RP_BATTLE_KIND_FIGHTER);
    fields[RP_BATTLE_FIGHTER_HP] = fighter->now.hp;
    fields[RP_BATTLE_FIGHTER_HP_MAX] = fighter->type->hp;
    fields[RP_BATTLE_FIGHTER_SP] = is_own ? fighter->now.sp : RP_BATTLE_HIDDEN;
    fields[RP_BATTLE_FIGHTER_SP_MAX] = is_own ? fighter->type->sp : RP_BATTLE_HIDDEN;
    fields[RP_BATTLE_FIGHTER_GUARDING] = fighter->now.is_guarding;
    fields[RP_BATTLE_FIGHTER_TYPE] = fighter->type->entry.index;
    fields[RP_BATTLE_FIGHTER_SIDE] = fighter->side;
}

static void show_side(const rp_battle *battle, int32_t index, rp_view *view)
{
    int32_t *fields = add(view, FIRST_SIDE_ID + index, RP_BATTLE_KIND_SIDE);
    fields[RP_BATTLE_SIDE_SCORE] = (int32_t)RP_MIN(battle->world.tallies[index].score, INT32_MAX);
    fields[RP_BATTLE_SIDE_ABSENCES] = battle->sides[index].absences;
    fields[RP_BATTLE_SIDE_SIDE] = index + 1;
    fields[RP_BATTLE_SIDE_SEAT] = index < battle->match.seat_count ? index : RP_NO_SEAT;
    fields[RP_BATTLE_SIDE_PARTY] = battle->sides[index].party->entry.index;
}

static void show_order(const rp_battle *battle, rp_view *view)
{
    for (int32_t place = 0; place < battle->rules->forecast_length; place++) {
        int32_t *fields = add(view, FIRST_TURN_ID + place, RP_BATTLE_KIND_TURN);
        fields[RP_BATTLE_TURN_FIGHTER] = rp_fighter_id(&battle->fighters[battle->order[place]]);
        fields[RP_BATTLE_TURN_PLACE] = place;
    }
}

static void show_items(const rp_battle *battle, int seat, rp_view *view)
{
    const rp_party *party = battle->sides[seat].party;
    for (size_t slot = 0; slot < party->items.count; slot++) {
        int32_t *fields = add(view, FIRST_ITEM_ID + (int32_t)slot, RP_BATTLE_KIND_ITEM);
        fields[RP_BATTLE_ITEM_COUNT] = rp_side_stock(battle, seat + 1, slot);
        fields[RP_BATTLE_ITEM_SIDE] = seat + 1;
        fields[RP_BATTLE_ITEM_ITEM] = party->items.items[slot].item->entry.index;
    }
}

static int32_t *add_skill(rp_view *view, int32_t id, const rp_fighter *fighter,
                          const rp_skill *skill)
{
    int32_t *fields = add(view, id, RP_BATTLE_KIND_SKILL);
    fields[RP_BATTLE_SKILL_FIGHTER] = rp_fighter_id(fighter);
    fields[RP_BATTLE_SKILL_SKILL] = skill->entry.index;
    return fields;
}

/* Ids count only what is shown: a gap would tell of a skill that is not. */
static void show_skills(const rp_battle *battle, const rp_fighter *fighter, bool is_own,
                        rp_view *view)
{
    int32_t id = FIRST_SKILL_ID + fighter->index * RP_FIGHTER_SKILLS_MAX;
    for (size_t slot = 0; slot < fighter->type->skills.count; slot++) {
        if (!is_own && !(fighter->now.shown_skills >> slot & 1)) continue;
        const rp_skill *skill = fighter->type->skills.items[slot];
        add_skill(view, id++, fighter, skill)[RP_BATTLE_SKILL_AFFORDABLE] =
            is_own ? skill->sp_cost <= fighter->now.sp : RP_BATTLE_HIDDEN;
    }
    const rp_skill *locked;
    for (size_t i = 0; is_own && (locked = rp_fighter_locked_skill(battle, fighter, i)); i++)
        add_skill(view, id++, fighter, locked)[RP_BATTLE_SKILL_LOCKED] = true;
}

static void show_statuses(const rp_fighter *fighter, rp_view *view)
{
    RP_EACH_BIT (i, fighter->now.statuses) {
        int32_t *fields = add(view, FIRST_STATUS_ID + fighter->index * RP_STATUSES_MAX + (int32_t)i,
                              RP_BATTLE_KIND_STATUS);
        fields[RP_BATTLE_STATUS_TURNS] = fighter->now.status_turns[i];
        fields[RP_BATTLE_STATUS_FIGHTER] = rp_fighter_id(fighter);
        fields[RP_BATTLE_STATUS_STATUS] = (int32_t)i;
    }
}

void rp_battle_view(const rp_match *match, int seat, rp_view *view)
{
    const rp_battle *battle = (const rp_battle *)match;
    const rp_fighter *fighters = battle->fighters;
    show_match(battle, view);
    if (match->stage == RP_STAGE_WAITING) return;

    for (int32_t i = 0; i < battle->fighter_count; i++)
        if (!fighters[i].now.is_absent)
            show_fighter(&fighters[i], fighters[i].side == seat + 1, view);
    for (int32_t i = 0; i < RP_BATTLE_SIDES; i++) show_side(battle, i, view);
    if (battle->world.actor != RP_NO_ACTOR) show_order(battle, view);
    if (seat != RP_NO_SEAT) show_items(battle, seat, view);
    for (int32_t i = 0; i < battle->fighter_count; i++)
        show_skills(battle, &fighters[i], fighters[i].side == seat + 1, view);
    for (int32_t i = 0; i < battle->fighter_count; i++) show_statuses(&fighters[i], view);
    if (match->script) rp_script_view(match->script, view);
}

void rp_battle_own(const rp_match *match, int seat, rp_own *own)
{
    const rp_battle *battle = (const rp_battle *)match;
    own->fields[RP_BATTLE_OWN_CHOOSING] = rp_battle_awaits(battle, seat);
    own->fields[RP_BATTLE_OWN_UNDOABLE] = rp_battle_undoable(battle);
    own->fields[RP_BATTLE_OWN_SIDE] = seat + 1;
}
