/* battle_try() fails the test if a refused choice changes the saved state or has an event. */
#include "tests/unit/battle/stage.h"

#define EXPECT_ILLEGAL(choice, sentence)                                                           \
    EXPECT_TEXT(battle_try(battle_fighter(battle_actor())->side - 1, choice),                      \
                "illegal_choice: " sentence)

BATTLE_SUITE(battle_choice);

Test(battle_choice, a_late_early_or_repeated_one_is_stale)
{
    battle_begin("");
    int32_t sequence = battle->tick;
    EXPECT_CONTAINS(battle_try_at(0, sequence - 1, "attack X"), "stale_choice");
    EXPECT_CONTAINS(battle_try_at(0, sequence + 1, "attack X"), "stale_choice");
    EXPECT_TEXT(battle_try_at(0, sequence, "attack X"), "");
    EXPECT_CONTAINS(battle_try_at(0, sequence, "attack X"), "stale_choice");
    EXPECT_CONTAINS(battle_try_at(1, sequence, "give_up"), "stale_choice");
    EXPECT_EQ(HP('X'), 90);
}

Test(battle_choice, one_in_the_other_sides_turn_is_out_of_turn)
{
    battle_begin("");
    EXPECT_TEXT(battle_try(1, "attack A"), "out_of_turn: it is the other side's turn");
    EXPECT_CONTAINS(battle_try(1, "guard"), "out_of_turn");
    cr_assert(battle_own(0, RP_BATTLE_OWN_CHOOSING) && !battle_own(1, RP_BATTLE_OWN_CHOOSING));
}

Test(battle_choice, so_is_one_before_the_start_or_after_the_end)
{
    battle_create("", 1);
    battle_seat(0, 1);
    EXPECT_CONTAINS(battle_try(0, "guard"), "out_of_turn");
    battle_seat(1, 2);
    battle_do("give_up");
    EXPECT_CONTAINS(battle_try(0, "guard"), "out_of_turn");
    EXPECT_CONTAINS(battle_try(1, "give_up"), "out_of_turn");
}

Test(battle_choice, a_skill_must_be_the_fighters_own_and_paid_for)
{
    battle_begin(MOVE("sp_cost: 10"));
    EXPECT_ILLEGAL("skill poke X", "the fighter does not have that skill");
    EXPECT_ILLEGAL("skill", "the fighter does not have that skill");
    battle_do("skill move X");
    battle_do("skill move X");
    EXPECT_ILLEGAL("skill move X", "the fighter has too little SP for that skill");
    EXPECT_TEXT(battle_seen(0, "skill", "affordable"), "0 1 1 1");
}

Test(battle_choice, an_item_must_be_in_stock)
{
    battle_begin("");
    EXPECT_ILLEGAL("item plume B", "the party has none of that item");
    EXPECT_ILLEGAL("item", "the party has none of that item");
    battle_do("item ether A");
    EXPECT_ILLEGAL("item ether A", "the party has none of that item");
}

Test(battle_choice, a_target_must_suit_the_action)
{
    battle_begin(FIGHTERS("Y: {hp: 10}, Z: {hp: 10}"));
    EXPECT_ILLEGAL("attack", "that action needs a target");
    EXPECT_ILLEGAL("item potion X", "the target must be an ally who stands");
    battle_wait_for('X');
    EXPECT_ILLEGAL("item plume Y", "no ally has fallen");
    battle_wait_for('A');
    battle_do("attack Y");
    for (const char *const *target =
             (const char *const[]){"A", "B", "Y", "0", "1", "7", "34", "2147483647", NULL};
         *target; target++)
        EXPECT_ILLEGAL(format_text("attack %s", *target),
                       "the target must be an opponent who stands");
    battle_wait_for('X');
    EXPECT_ILLEGAL("item plume Z", "the target must be a fallen ally");
}

Test(battle_choice, the_only_possible_target_goes_without_saying)
{
    battle_begin(ONE_ON_ONE);
    battle_do("attack");
    EXPECT_EQ(HP('X'), 90);
}

Test(battle_choice, fleeing_and_undo_are_for_rule_sets_that_have_them)
{
    battle_begin(AGAINST_AI);
    battle_do("guard");
    EXPECT_ILLEGAL("flee", "there is no fleeing from this battle");
    EXPECT_ILLEGAL("undo", "only a practice battle has undo");
    EXPECT_EQ(battle_own(0, RP_BATTLE_OWN_UNDOABLE), 0);
}
