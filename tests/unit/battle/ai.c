#include "tests/unit/battle/stage.h"

/* The AI has X, which takes every other turn. */
#define TACTICS(a, x, tactics)                                                                     \
    ONE_ON_ONE AGAINST_AI FIGHTERS("A: {speed: 101, hp: 100000, " a "},"                           \
                                   "X: {speed: 100, " x " ai: [" tactics "]}")

/* What X does in its next turns, by the initial of each action. */
static const char *plays(int turns)
{
    const char *initials = "";
    for (; turns > 0; turns--) {
        battle_do("skill idle");
        const rp_event *action = nth_event(battle, 0, battle_pattern("action fighter=X"));
        initials = format_text("%s%c", initials,
                               rp_action_names[event_field(battle, action, "action")][0]);
    }
    return initials;
}

BATTLE_SUITE(battle_ai);

Test(battle_ai, it_draws_by_weight)
{
    battle_begin(TACTICS("", "", "{action: attack}, {skill: move, weight: 3}"));
    for (int turn = 0; turn < 1000; turn++) battle_idle(1);
    EXPECT_EQ(COUNT("action fighter=X"), 1000);
    EXPECT_NEAR((double)COUNT("action fighter=X skill=move"), 750, 55);
}

Test(battle_ai, it_attacks_when_it_can_pay_for_nothing_else)
{
    battle_begin(TACTICS("", "", "{skill: move}") MOVE("sp_cost: 8"));
    EXPECT_TEXT(plays(4), "ssaa");
}

Test(battle_ai, a_tactic_may_be_for_every_so_many_turns)
{
    battle_begin(TACTICS("", "", "{skill: move, every: 3}"));
    EXPECT_TEXT(plays(7), "aasaasa");
}

Test(battle_ai, or_for_a_range_of_its_own_hp)
{
    battle_begin(TACTICS("", "", "{skill: move, hp_above: 20, hp_below: 50}"));
    const char *initials = "";
    for (const int32_t *hp = (const int32_t[]){50, 49, 21, 20, 0}; *hp; hp++) {
        HP('X') = *hp;
        initials = format_text("%s%s", initials, plays(1));
    }
    EXPECT_TEXT(initials, "assa");
}

Test(battle_ai, or_for_a_wounded_target)
{
    battle_begin(TACTICS("", "", "{skill: move, target_hp_below: 50}"));
    HP('A') = 50000;
    EXPECT_TEXT(plays(2), "as");
}

Test(battle_ai, or_be_barred_by_a_status_of_its_own_or_of_the_target)
{
    battle_begin(TACTICS("", "statuses: [mark],", "{skill: move, unless: [stun, mark]}"));
    EXPECT_TEXT(plays(4), "aass");
    battle_begin(TACTICS("statuses: [regen]", "", "{skill: move, unless_target: [regen]}"));
    EXPECT_TEXT(plays(4), "aass");
}

Test(battle_ai, it_does_nothing_that_would_change_nothing)
{
#define ONLY_MOVE(a) TACTICS(a, "", "{skill: move}")
    battle_begin(ONLY_MOVE("") STATUS_MOVE("gives: [{status: mark}]"));
    EXPECT_TEXT(plays(4), "sasa");
    battle_begin(ONLY_MOVE("immunities: [mark]") STATUS_MOVE("gives: [{status: mark}]"));
    EXPECT_TEXT(plays(2), "aa");
    battle_begin(ONLY_MOVE("") MOVE("effect: heal, damage_type: null"));
    HP('X') = 85;
    EXPECT_TEXT(plays(4), "ssaa");
}

Test(battle_ai, it_guards_and_flees_where_it_may)
{
    battle_begin(TACTICS("", "", "{action: guard}, {action: flee, weight: 1000}"));
    EXPECT_TEXT(plays(2), "gg");

    battle_begin(RULES("enemies: [right], flee_chance: 100")
                     FIGHTERS("X: {speed: 1000, ai: [{action: flee}]}"));
    EXPECT_TEXT(battle_verdict(), "fled win");
}

Test(battle_ai, it_uses_items_while_they_last)
{
    battle_begin(AGAINST_AI FIGHTERS("A: {speed: 101}, X: {speed: 100, ai: [{item: plume}]},"
                                     "Y: {hp: 10}"));
    battle_do("attack Y");
    SAW(1, "result source=X target=Y outcome=revive");
    battle_do("attack Y");
    SAW(1, "action fighter=X action=attack");
}

static const char *victims_of(const char *prey)
{
    battle_begin(format_text(AGAINST_AI FIGHTERS("A: {speed: 10, hp: 1000}, B: {hp: 2000},"
                                                 "X: {speed: 205, ai: [{target: %s}]}"),
                             prey));
    return format_text("%zu %zu", COUNT("result target=A"), COUNT("result target=B"));
}

Test(battle_ai, it_picks_the_weakest_the_strongest_or_anyone)
{
    EXPECT_TEXT(victims_of("weakest"), "20 0");
    EXPECT_TEXT(victims_of("strongest"), "0 20");
    victims_of("random");
    EXPECT_NEAR((double)COUNT("result target=A"), 10, 7);
}

Test(battle_ai, without_tactics_it_uses_the_attack_and_every_skill)
{
    battle_begin(TACTICS("", "", ""));
    const char *initials = plays(20);
    cr_assert(strchr(initials, 'a') && strchr(initials, 's'));
}
