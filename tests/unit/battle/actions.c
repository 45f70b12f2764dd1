/* One action: what it amounts to, and its steps. */
#include "tests/unit/battle/stage.h"

BATTLE_SUITE(battle_amount);

static int32_t dealt_by_move(const char *changes)
{
    battle_begin(changes);
    battle_do("skill move X");
    int32_t amount = event_field(battle, nth_event(battle, 0, "result"), "amount");
    EXPECT_EQ(HP('X'), 100 - amount);
    return amount;
}

Test(battle_amount, power_30_attack_20_defence_15_a_critical_and_resistance_50_deal_30)
{
    EXPECT_EQ(dealt_by_move(MOVE("power: 30") FIGHTERS(
                  "A: {attack: 20, critical: 100}, X: {defence: 15, resistances: {plain: 50}}")),
              30);
    SAW(1, "result source=A target=X critical=1 hp=70 damage_type=plain skill=move");
}

Test(battle_amount, resistance_and_penetration_work_as_in_every_mode)
{
    static const struct {
        int amount, resistance, penetration, dealt;
    } rows[] = {{40, 50, 0, 20},   {40, 50, 20, 28}, {40, 10, 30, 40},
                {40, -25, 30, 50}, {40, 100, 30, 0}, {5, 50, 0, 3}};
    for (size_t i = 0; i < RP_COUNT(rows); i++)
        EXPECT_EQ(dealt_by_move(format_text(
                      MOVE("power: %d, penetration: %d") FIGHTERS("X: {resistances: {plain: %d}}"),
                      rows[i].amount, rows[i].penetration, rows[i].resistance)),
                  rows[i].dealt);
}

Test(battle_amount, it_is_rounded_once)
{
    /* 10 x 10 / 15 x 1.5 is 10, but 7 x 1.5 would be 11. */
    EXPECT_EQ(dealt_by_move(FIGHTERS("A: {critical: 100}, X: {defence: 15}")), 10);
    EXPECT_EQ(dealt_by_move(FIGHTERS("X: {defence: 40}")), 3);
}

Test(battle_amount, a_spell_uses_magic_unless_it_says_otherwise)
{
#define MAGE FIGHTERS("A: {attack: 20, magic: 30}")
    EXPECT_EQ(dealt_by_move(MAGE MOVE("spell: true")), 30);
    EXPECT_EQ(dealt_by_move(MAGE MOVE("spell: true, uses: attack")), 20);
    EXPECT_EQ(dealt_by_move(MAGE MOVE("uses: nothing")), 10);
}

Test(battle_amount, the_rule_set_says_what_a_critical_is_worth_and_a_skill_may_have_none)
{
    EXPECT_EQ(dealt_by_move(FIGHTERS("A: {critical: 100}") RULES("critical_damage: 300")), 30);
    EXPECT_EQ(dealt_by_move(FIGHTERS("A: {critical: 100}") MOVE("critical: false")), 10);
}

Test(battle_amount, the_largest_numbers_do_not_overflow)
{
    battle_begin(MOVE("power: 100000, variance: 100") RULES("critical_damage: 1000") FIGHTERS(
        "A: {attack: 99999, critical: 100}, X: {hp: 1000000, defence: 1, resistances: {plain: "
        "-1000}}"));
    battle_do("skill move X");
    SAW(1, "result hp=0 amount=1100000000");
}

Test(battle_amount, healing_grows_with_magic_and_stops_at_full_hp)
{
    battle_begin(MOVE("effect: heal, damage_type: null, spell: true") FIGHTERS("A: {magic: 30}"));
    HP('B') = 60;
    battle_do("skill move B");
    SAW(1, "result target=B outcome=heal amount=30 hp=90");
    battle_do("skill move B");
    SAW(1, "result target=B outcome=heal amount=10 hp=100");
}

BATTLE_SUITE(battle_steps);

Test(battle_steps, a_battle_starts_with_the_statuses_that_fighters_bring_and_the_first_turn)
{
    battle_begin(FIGHTERS("Y: {statuses: [mirror]}"));
    EXPECT_TEXT(battle_story(), "start, status_on Y, turn A");
}

Test(battle_steps, the_name_the_cast_reflections_strikes_results_statuses_and_knock_outs_in_order)
{
    battle_begin(MOVE("target: all_opponents, hits: 2, spell: true, gives: [{status: mark}]")
                     FIGHTERS("X: {hp: 10}, Y: {statuses: [mirror]}"));
    battle_do("skill move");
    EXPECT_TEXT(battle_story(), "action A, cast A, reflect Y, "
                                "strike AX, strike AZ, strike AZ, strike YA, "
                                "result AX, result AZ, result AZ, result YA, "
                                "status_on A, status_on Z, knockout XA, turn_end A, turn A");
}

Test(battle_steps, each_result_carries_the_hp_that_its_hit_leaves)
{
    battle_begin(MOVE("hits: 3"));
    battle_do("skill move X");
    EXPECT_TEXT(EACH("hp", "result"), "90 80 70");
}

Test(battle_steps, a_miss_has_its_cue_and_its_result_and_gives_no_status)
{
    battle_begin(MOVE("accuracy: 0, sp_cost: 5, gives: [{status: mark}]"));
    battle_do("skill move X");
    EXPECT_TEXT(battle_story(), "action A, cast A, strike AX, result AX, turn_end A, turn A");
    SAW(1, "strike lands=0");
    SAW(1, "result outcome=miss amount=0 hp=100");
    EXPECT_EQ(SP('A'), 15);
}

Test(battle_steps, a_silenced_caster_is_inhibited_pays_nothing_and_waits_the_normal_rank)
{
    battle_begin(MOVE("spell: true, sp_cost: 5, rank: 9") FIGHTERS("A: {statuses: [silence]}"));
    battle_do("skill move X");
    EXPECT_TEXT(battle_story(), "action A, inhibited A, turn_end A, turn A");
    SAW(1, "inhibited status=silence");
    EXPECT_EQ(SP('A'), 20);
    EXPECT_EQ(HP('X'), 100);
    EXPECT_EQ(battle_fighter('A')->now.counter, 3 + 3);
}

Test(battle_steps, silence_stops_only_spells)
{
    battle_begin(FIGHTERS("A: {statuses: [silence]}"));
    battle_do("skill move X");
    EXPECT_EQ(HP('X'), 90);
}

Test(battle_steps, one_who_could_not_act_at_all_is_not_asked)
{
    battle_begin(FIGHTERS("A: {statuses: [stun]}"));
    EXPECT_TEXT(battle_story(),
                "start, status_on A, turn A, inhibited A, status_off A, turn_end A, turn A");
    EXPECT_EQ(battle_fighter('A')->now.counter, 3 + 3);
}

BATTLE_SUITE(battle_action);

Test(battle_action, a_guard_halves_damage_until_its_bearers_next_turn)
{
    battle_begin(ONE_ON_ONE FIGHTERS("A: {speed: 30}"));
    battle_wait_for('X');
    battle_do("guard");
    EXPECT_TEXT(battle_story(), "action X, cast X, guard X, turn_end X, turn A");
    EXPECT_TEXT(battle_seen(0, "fighter", "guarding"), "0 1");
    for (int i = 0; i < 2; i++) {
        battle_do("attack");
        SAW(1, "result amount=5 guarded=1");
    }
    EXPECT_EQ(battle_actor(), 'X');
    battle_idle(1);
    battle_do("attack");
    SAW(1, "result amount=10 guarded=0");
}

Test(battle_action, an_item_comes_out_of_the_partys_stock_whatever_its_users_attributes)
{
    battle_begin(FIGHTERS("A: {attack: 50, magic: 50}"));
    HP('B') = 10;
    battle_do("item potion B");
    SAW(1, "action action=item item=potion skill=-1");
    SAW(1, "result outcome=heal amount=30 hp=40 item=potion");
    EXPECT_TEXT(battle_seen(0, "item", "count"), "1 1");
    battle_wait_for('B');
    battle_do("item potion B");
    EXPECT_TEXT(battle_seen(0, "item", "count"), "0 1");
}

Test(battle_action, sp_is_restored_up_to_the_most)
{
    battle_begin(MOVE("sp_cost: 8"));
    battle_do("skill move X");
    battle_do("item ether A");
    EXPECT_EQ(SP('A'), 20);
}

Test(battle_action, reviving_gives_a_share_of_full_hp)
{
    battle_begin(MOVE("power: 200") FIGHTERS("Y: {hp: 200}"));
    battle_do("skill move Y");
    battle_wait_for('X');
    battle_do("item plume Y");
    SAW(1, "result target=Y outcome=revive amount=50 hp=50");
    SAW(0, "knockout");
}

Test(battle_action, fleeing_ends_the_battle_as_a_loss)
{
    battle_begin(RULES("flee_chance: 100") FIGHTERS("A: {statuses: [poison]}"));
    battle_do("flee");
    EXPECT_TEXT(battle_story(), "action A, cast A, flee A, turn_end A, end");
    SAW(1, "flee escaped=1");
    EXPECT_TEXT(battle_verdict(), "fled loss win");
}

Test(battle_action, a_failed_flee_costs_the_turn)
{
    battle_begin(RULES("flee_chance: 1") FIGHTERS("A: {speed: 11}"));
    battle_do("flee");
    SAW(1, "flee escaped=0");
    EXPECT_EQ(battle_actor(), 'X');
}
