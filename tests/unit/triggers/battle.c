#include "tests/unit/battle/stage.h"
#include "tests/unit/triggers/goods.h"

BATTLE_SUITE(battle_triggers);

#define TRIGGERS(keys, triggers)                                                                   \
    WORDS_FOR_TRIGGERS ONE_ON_ONE RULES("enemies: [right], " keys "triggers: [" triggers "]")
#define FRAIL FIGHTERS("X: {hp: 10}, Y: {hp: 10}")

#define GOODS                                                                                      \
    "goods:\n"                                                                                     \
    "  gold: {kind: currency}\n"                                                                   \
    "  flask: {kind: item, battle_item: potion}\n"                                                 \
    "  tome: {kind: unlock}\n"                                                                     \
    "  ring: {kind: equipment, slot: hand, bonus: {health: 50}}\n"                                 \
    "drop_tables: {purse: {always: {gold: 30}}}\n"

static void begin_with(const char *changes, const char *possessions)
{
    battle_create(changes, 1);
    bring(battle, 1, possessions);
    battle_seat(0, 1);
}

Test(battle_triggers, reinforcements_are_unseen_until_they_come_and_the_battle_waits_for_them)
{
    battle_begin(FRAIL TRIGGERS("", "{when: cleared, once: true, do: [{spawn: Y}]}"));
    EXPECT_TEXT(battle_seen(0, "fighter", "hp"), "100 10");
    EXPECT_CONTAINS(battle_try(0, "attack Y"), "illegal_choice");
    battle_do("attack X");
    SAW(1, "arrive fighter=Y hp=10");
    EXPECT_TEXT(battle_seen(0, "fighter", "hp"), "100 0 10");
    battle_do("attack Y");
    EXPECT_TEXT(battle_verdict(), "knockout win");
}

Test(battle_triggers, a_spawn_that_fires_again_raises_its_own_fallen)
{
    battle_begin(FIGHTERS("Y: {hp: 10}")
                     TRIGGERS("", "{when: timer, turns: 2, do: [{spawn: Y}, {add: {n: 1}}]}"));
    battle_do("guard");
    battle_do("guard");
    battle_do("attack Y");
    EXPECT_EQ(HP('Y'), 0);
    battle_do("guard");
    EXPECT_EQ(HP('Y'), 10);
    EXPECT_TEXT(variables_of(battle), "n=2");
}

Test(battle_triggers, a_boss_heals_once_and_a_timer_loses_the_battle)
{
    battle_begin(TRIGGERS("", "{when: health, of: X, below: 90, once: true, do: [{heal: 500}]},"
                              "{when: timer, turns: 5, do: [{end: lose}]}"));
    battle_do("attack X");
    battle_do("attack X");
    SAW(1, "heal target=X amount=20 health=100");
    battle_do("attack X");
    battle_do("attack X");
    EXPECT_EQ(HP('X'), 80);
    battle_do("guard");
    EXPECT_TEXT(battle_verdict(), "trigger loss");
}

Test(battle_triggers, a_death_by_damage_has_no_killer)
{
    battle_begin(ONE_ON_ONE RULES("triggers: [{when: health, below: 95, do: [{damage: 999}]},"
                                  "{when: death, do: [{end: win, to: killer}]}]"));
    battle_do("attack X");
    SAW(1, "knockout fighter=X source=0");
    EXPECT_TEXT(battle_verdict(), "knockout win loss");
}

Test(battle_triggers, undo_takes_back_a_trigger_so_that_it_can_fire_again)
{
    battle_begin(FRAIL TRIGGERS("practice: true, ",
                                "{when: death, of: X, once: true, do: [{spawn: Y}, {add: {m: 1}},"
                                " {damage: 5, to: killer}]}"));
    uint64_t before = rp_match_hash(battle);
    for (int round = 0; round < 2; round++) {
        battle_do("attack X");
        EXPECT_TEXT(variables_of(battle), "m=8");
        EXPECT_TEXT(battle_seen(0, "fighter", "hp"), "95 0 10");
        battle_do("undo");
        EXPECT_TEXT(battle_seen(0, "fighter", "hp"), "100 10");
        EXPECT_EQ(rp_match_hash(battle), before);
    }
}

Test(battle_triggers, a_character_strengthens_its_party_and_unlocks_its_skills)
{
#define LOCKED_MOVE GOODS MOVE("requires: {tome: 1}") ONE_ON_ONE AGAINST_AI
    begin_with(LOCKED_MOVE, "ring=1!");
    EXPECT_EQ(HP('A'), 150);
    EXPECT_EQ(HP('X'), 100);
    EXPECT_CONTAINS(battle_try(0, "skill move X"), "illegal_choice");
    EXPECT_TEXT(battle_seen(0, "skill", "locked"), "0 1");
    EXPECT_TEXT(battle_seen(RP_NO_SEAT, "skill", "locked"), "");
    begin_with(LOCKED_MOVE, "tome=1 ring=1");
    EXPECT_TEXT(battle_seen(0, "skill", "locked"), "0 0");
    EXPECT_EQ(HP('A'), 100);
    EXPECT_TEXT(battle_try(0, "skill move X"), "");
}

Test(battle_triggers, a_characters_items_are_used_after_the_partys_and_drops_are_kept)
{
    begin_with(GOODS FIGHTERS("X: {hp: 10, drops: purse}") AGAINST_AI, "flask=1");
    battle_do("item potion A");
    battle_do("item potion A");
    EXPECT_TEXT(dealings_of(battle, 1), "");
    battle_do("item potion A");
    EXPECT_CONTAINS(battle_try(0, "item potion A"), "illegal_choice");
    battle_do("attack X");
    EXPECT_TEXT(dealings_of(battle, 1), "gold+30 flask-1(has 1)");
}

Test(battle_triggers, what_a_fighter_is_raised_with_does_not_spare_the_next_to_act)
{
    /* Y falls to its own poison, so it comes back straight after a turn of its own. */
    battle_begin(STATUSES("poison: {turns: 0, hp_percent: 1}")
                     FIGHTERS("A: {speed: 10, statuses: [poison]}, X: {speed: 1},"
                              "Y: {hp: 1, speed: 30, statuses: [poison], ai: [{action: guard}]}")
                         TRIGGERS("", "{when: timer, turns: 1, do: [{spawn: Y}]}"));
    for (int turn = 0; turn < 5; turn++) battle_do("guard");
    EXPECT_EQ(HP('A'), 95);
}
