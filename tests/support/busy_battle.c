#include "tests/support/busy_battle.h"

#include "server/game/battle/state.h"

static int32_t any_entry(const rp_match *match, const char *section, rp_random *whims)
{
    size_t count = rp_catalog_section(match->rules->catalog, section)->entries.count;
    return rp_random_between(whims, 0, (int32_t)count - 1);
}

/* One draw to a statement: C leaves the order within an initialiser to the compiler. */
rp_choice any_battle_action(const rp_match *match, rp_random *whims)
{
    rp_choice choice = {RP_ACTION_SKILL, rp_no_picks};
    if (rp_random_chance(whims, 15)) choice.kind = rp_random_between(whims, 0, RP_ACTION_KINDS - 1);
    int32_t last_id = RP_FIRST_FIGHTER_ID + ((const rp_battle *)match)->fighter_count;
    choice.picks.fields[RP_BATTLE_PICK_TARGET] = rp_random_between(whims, RP_UNPICKED, last_id);
    choice.picks.fields[RP_BATTLE_PICK_SKILL_OR_ITEM] =
        any_entry(match, choice.kind == RP_ACTION_ITEM ? "items" : "skills", whims);
    return choice;
}

void play_battle(rp_match *match, int seat, rp_random *whims)
{
    if (match->stage != RP_STAGE_PLAYING) return;
    if (match->deadline.ticks != RP_NO_DEADLINE && rp_random_chance(whims, 1)) {
        rp_match_step(match);
        return;
    }
    rp_choice choice = any_battle_action(match, whims);
    if (((const rp_battle *)match)->world.actor == RP_NO_ACTOR && rp_random_chance(whims, 10))
        choice.kind = RP_BATTLE_CHOICE_GIVE_UP;
    if (rp_random_chance(whims, 4)) choice.kind = RP_BATTLE_CHOICE_UNDO;
    rp_match_choose(match, seat, match->tick, &choice);
}
