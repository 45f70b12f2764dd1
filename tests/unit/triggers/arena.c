#include "tests/support/arena.h"

#include "tests/unit/triggers/goods.h"

ARENA_SUITE(arena_triggers);

#define YARD                                                                                       \
    MAP("zones: [{id: yard, min: [4, 0, -2], max: [8, 3, 2]}],"                                    \
        "boxes: [{min: [10, 0, -50], max: [11, 4, 50], door: gate}]")
#define COOP(triggers) "sides: coop, goal: trigger, lives: 5, triggers: [" triggers "," NEVER "]"
#define NEVER "{when: timer, seconds: 9999, do: [{end: win}]}"
#define TRIGGERS(triggers) WORDS_FOR_TRIGGERS YARD RULES(COOP(triggers))

#define GOODS                                                                                      \
    "goods:\n"                                                                                     \
    "  xp: {kind: experience}\n"                                                                   \
    "  gold: {kind: currency, max: 50}\n"                                                          \
    "  potion: {kind: item}\n"                                                                     \
    "  key: {kind: unlock}\n"                                                                      \
    "  mail: {kind: equipment, slot: body, bonus: {defence: 100}}\n"                               \
    "  crown: {kind: equipment, slot: head, bonus: {health: 100}, requires: {level: 3}}\n"         \
    "experience_levels:\n"                                                                         \
    "  novice: {}\n"                                                                               \
    "  adept: {experience: 10, bonus: {health: 20, damage: 50}}\n"                                 \
    "  master: {experience: 30, bonus: {health: 30}}\n"                                            \
    "drop_tables: {purse: {always: {gold: 30}}}\n"

#define VARIABLES variables_of(&arena->match)
#define DEALINGS(account) dealings_of(&arena->match, account)

static int32_t hero_with(const char *possessions, double x)
{
    int64_t account = (int64_t)arena->players.count + 1;
    bring(&arena->match, account, possessions);
    return player_at(x, 0, EAST);
}

Test(arena_triggers, a_match_without_triggers_or_goods_has_no_script)
{
    begin(WORDS_FOR_TRIGGERS YARD);
    cr_assert_null(arena->match.script);
}

Test(arena_triggers, a_zone_fires_on_the_way_in_and_by_default_only_for_players)
{
    begin(TRIGGERS("{when: enter, zone: yard, do: [{add: {n: 1}}, {emit: ping}]},"
                   "{when: enter, zone: yard, who: others, do: [{add: {m: 1}}]},"
                   "{when: enter, zone: yard, once: true, do: [{emit: pong}]}"));
    int32_t hero = player_at(3, 0, EAST);
    run(1);
    dummy_at(6, 1.5);
    walk(hero, EAST);
    run(20);
    EXPECT_TEXT(VARIABLES, "n=1 m=8");
    walk(hero, WEST);
    run(20);
    EXPECT_TEXT(VARIABLES, "n=1 m=8");
    walk(hero, EAST);
    run(20);
    SAW(2, "signal signal=ping seat=0");
    SAW(1, "signal signal=pong");
}

Test(arena_triggers, an_ambush_appears_in_its_zone_and_clearing_it_opens_the_door)
{
    begin(TRIGGERS("{when: start, do: [{spawn: dummy, count: 2, at: yard}]},"
                   "{when: timer, seconds: 3, once: true, do: [{damage: 100, to: enemies}]},"
                   "{when: cleared, do: [{open: gate}]}"));
    int32_t hero = player_at(0, 20, EAST);
    walk(hero, EAST);
    run(170);
    SAW(2, "spawn type=dummy");
    EXPECT_NEAR(place_of("spawn type=dummy").x, 6, 2);
    EXPECT_NEAR(position(hero).x, 9.5, 0.01);
    run(60);
    SAW(2, "death killer=0");
    cr_assert_gt(position(hero).x, 12);
}

Test(arena_triggers, a_door_waits_until_its_doorway_is_empty)
{
    begin(TRIGGERS("{when: start, do: [{open: gate}]},"
                   "{when: timer, seconds: 1, once: true, do: [{close: gate}]}"));
    int32_t hero = player_at(0, 0, EAST);
    run(1);
    move_to(hero, 10.5, 0, 0);
    run(90);
    walk(hero, EAST);
    run(30);
    cr_assert_gt(position(hero).x, 13);
    walk(hero, WEST);
    run(60);
    EXPECT_NEAR(position(hero).x, 11.5, 0.01);
}

Test(arena_triggers, health_fires_as_the_mark_is_crossed_and_death_knows_its_killer)
{
    begin(TRIGGERS("{when: health, of: dummy, below: 70, do: [{add: {n: 1}}]},"
                   "{when: death, of: dummy, do: [{damage: 15, to: killer}]},"
                   "{when: death, of: grunt, do: [{add: {m: 1}}]}"));
    int32_t hero = player_at(0, 0, EAST);
    dummy_at(1.5, 0);
    attack(hero);
    EXPECT_TEXT(VARIABLES, "n=0 m=7");
    for (int blow = 0; blow < 4; blow++) attack(hero);
    EXPECT_TEXT(VARIABLES, "n=1 m=7");
    SAW(1, "harm target=%d amount=15 health=85", hero);
}

Test(arena_triggers, a_timer_runs_only_while_its_condition_holds)
{
    begin(TRIGGERS("{when: enter, zone: yard, do: [{set: {hidden: 1}}]},"
                   "{when: timer, seconds: 1, if: {hidden: 1, n: {at_most: 1}},"
                   " do: [{add: {n: 1}}]}"));
    int32_t hero = player_at(3.95, 0, EAST);
    run(100);
    walk(hero, EAST);
    run(59);
    EXPECT_TEXT(VARIABLES, "n=0");
    run(2);
    EXPECT_TEXT(VARIABLES, "n=1");
    run(200);
    EXPECT_TEXT(VARIABLES, "n=2");
}

Test(arena_triggers, a_trigger_wins_or_loses_the_match)
{
    begin(TRIGGERS("{when: timer, seconds: 1, do: [{end: lose}]}"));
    player_at(0, 0, EAST);
    run(61);
    EXPECT_TEXT(ending(), "defeat");

    begin(YARD RULES("triggers: [{when: enter, zone: yard, do: [{end: win}]}]"));
    player_at(0, 0, EAST);
    walk(player_at(3.5, 0, EAST), EAST);
    run(10);
    EXPECT_TEXT(ending(), "goal");
    EXPECT_EQ(standing_of(1).outcome, RP_OUTCOME_LOSS);
    EXPECT_EQ(standing_of(2).outcome, RP_OUTCOME_WIN);
}

Test(arena_triggers, a_chain_is_cut_after_sixteen_links_and_the_match_goes_on)
{
#define COUNT_TO(most)                                                                             \
    TRIGGERS("{when: start, do: [{add: {n: 1}}]},"                                                 \
             "{when: change, variable: n, if: {n: {at_most: " #most "}}, do: [{add: {n: 1}}]}")
    begin(COUNT_TO(14));
    player_at(0, 0, EAST);
    run(5);
    EXPECT_TEXT(VARIABLES, "n=15");
    SAW(0, "overrun");

    begin(COUNT_TO(1000000));
    player_at(0, 0, EAST);
    run(5);
    EXPECT_TEXT(VARIABLES, "n=16");
    SAW(1, "overrun");
    EXPECT_EQ(arena->match.stage, RP_STAGE_PLAYING);
}

Test(arena_triggers, a_chain_that_fans_out_is_cut_by_its_width)
{
    begin(TRIGGERS("{when: start, do: [{add: {n: 1}}]},"
                   "{when: change, variable: n, if: {n: {at_least: 0}},"
                   " do: [{add: {n: 1}}, {add: {n: 1}}, {add: {n: 1}}, {add: {n: 1}}]}"));
    player_at(0, 0, EAST);
    run(5);
    EXPECT_TEXT(VARIABLES, "n=1025");
    SAW(1, "overrun");
}

Test(arena_triggers, triggers_that_do_too_much_in_one_step_are_cut_short)
{
    const char *pings = format_text("{when: enter, zone: yard, who: others, do: [%s]},",
                                    repeat_text("{emit: ping},", 32));
    begin(format_text(WORDS_FOR_TRIGGERS YARD RULES("triggers: [%s]"), repeat_text(pings, 128)));
    player_at(0, 0, EAST);
    run(1);
    for (int dummies = 4; dummies <= 5; dummies++) {
        arena->match.events->count = 0;
        for (int i = 0; i < dummies; i++) dummy_at(6, 0);
        run(1);
        SAW(dummies == 4 ? 16384 : 16416, "signal");
        SAW(dummies == 5, "overrun");
    }
}

Test(arena_triggers, and_so_are_those_whose_few_effects_reach_too_many)
{
    begin(TRIGGERS("{when: start, do: [{spawn: dummy, count: 256}, {spawn: dummy, count: 256}]},"
                   "{when: timer, seconds: 0.1, do: [{damage: 1, to: enemies}]},"
                   "{when: health, below: 100, do: [{heal: 1, to: enemies}]}"));
    player_at(0, 0, EAST);
    run(6);
    SAW(256 * 512, "heal");
    SAW(1, "overrun");
}

Test(arena_triggers, and_so_is_too_much_loot)
{
    begin("goods: {gold: {kind: currency}}\n"
          "drop_tables: {chest: {rolls: 100, one_of: [{gives: {gold: 1}}]}}\n"
          "bodies: {dummy: {drops: chest}}\n" TRIGGERS(
              "{when: start, do: [{spawn: dummy, count: 250}, {spawn: dummy, count: 250},"
              " {spawn: dummy, count: 250}, {damage: 1000, to: enemies}]}"));
    bring(&arena->match, 1, "");
    player_at(0, 0, EAST);
    run(1);
    /* Each chest is 100 rolls and 100 events, after three events for each dummy. */
    EXPECT_TEXT(DEALINGS(1), "gold+64500");
    SAW(1, "overrun");
}

Test(arena_triggers, health_that_is_paid_for_an_attack_falls_as_any_other_does)
{
    begin(SWORD("health_cost: 30") HERO("health: 100")
              TRIGGERS("{when: health, below: 50, do: [{emit: ping}]}"));
    int32_t hero = player_at(0, 0, EAST);
    attack(hero);
    SAW(0, "signal");
    attack(hero);
    EXPECT_EQ(health(hero), 40);
    SAW(1, "signal");
}

Test(arena_triggers, on_a_plane_what_is_spawned_in_a_zone_is_on_the_plane)
{
    begin(MAP("plane: true, zones: [{id: yard, min: [4, 0, 0], max: [8, 3, 6]}]")
              RULES(COOP("{when: start, do: [{spawn: dummy, at: yard}]}")));
    player_at(0, 0, EAST);
    run(1);
    EXPECT_NEAR(place_of("spawn type=dummy").x, 6, 2);
    EXPECT_NEAR(place_of("spawn type=dummy").z, 0, 0);
}

Test(arena_triggers, a_wave_is_cleared_once_whatever_is_spawned_after_it)
{
    begin(WORDS_FOR_TRIGGERS RULES(
        "sides: coop, goal: waves, waves: [{npcs: [{body: dummy}], delay: 0},"
        " {npcs: [{body: dummy}], delay: 0}], triggers: ["
        "{when: timer, seconds: 1, do: [{damage: 100, to: enemies}]},"
        "{when: cleared, wave: 1, do: [{spawn: dummy}, {add: {n: 1}}]}]"));
    player_at(0, 0, EAST);
    run(5 * 60);
    EXPECT_TEXT(VARIABLES, "n=1");
    EXPECT_TEXT(ending(), "goal");
}

Test(arena_triggers, a_spawn_in_the_step_after_the_last_player_left_is_scaled_as_for_one)
{
    begin(
        RULES("scaling: {health: 200}, " COOP("{when: timer, seconds: 1, do: [{spawn: dummy}]}")));
    int32_t hero = player_at(0, 0, EAST);
    run(59);
    leave(hero);
    run(1);
    EXPECT_TEXT(ending(), "empty");
    EXPECT_EQ(arena->bodies.items[0].health_max, 100);
    cr_assert_neq(rp_match_hash(&arena->match), 0);
}

/* Characters */

Test(arena_triggers, levels_and_what_is_worn_change_health_damage_and_defence)
{
    begin(GOODS);
    int32_t adept = hero_with("xp=29 crown=1!", 0);
    int32_t knight = hero_with("mail=1!", 1.5);
    int32_t master = hero_with("xp=30 crown=1! mail=1", 30);
    face(knight, WEST);
    run(1);
    EXPECT_EQ(health(adept), 120);
    EXPECT_EQ(health(master), 250);
    attack(adept);
    attack(knight);
    SAW(1, "hit target=%d damage=15", knight);
    SAW(1, "hit target=%d damage=20", adept);
}

Test(arena_triggers, a_ranked_rule_set_ignores_characters_unless_it_asks_for_them)
{
    begin(GOODS RULES("ranked_players: 2"));
    EXPECT_EQ(health(hero_with("xp=30", 0)), 100);
    begin(GOODS RULES("ranked_players: 2, characters: true"));
    EXPECT_EQ(health(hero_with("xp=30", 0)), 150);
}

Test(arena_triggers, a_locked_weapon_is_left_out)
{
#define LOCKED_SWORD                                                                               \
    GOODS "weapons: {sword: {requires: {key: 1}}, twig: {attack_time: 0.5, damage: 1, "            \
          "damage_type: slash}}\n" HERO("weapons: [sword, twig]")
    begin(LOCKED_SWORD);
    attack(hero_with("", 0));
    attack(hero_with("key=1", 20));
    SAW(1, "swing weapon=twig");
    SAW(1, "swing weapon=sword");
}

#define WORN_TWIG(keys)                                                                            \
    "goods: {key: {kind: unlock}, branch: {kind: equipment, slot: hand, weapon: twig}}\n"          \
    "weapons: {twig: {attack_time: 0.5, damage: 1, damage_type: slash, " keys "}}\n"

Test(arena_triggers, a_worn_weapon_that_is_locked_leaves_the_bodys_own_in_place)
{
    begin(WORN_TWIG("requires: {key: 1}"));
    attack(hero_with("branch=1!", 0));
    attack(hero_with("branch=1! key=1", 20));
    SAW(1, "swing weapon=sword");
    SAW(1, "swing weapon=twig");
}

Test(arena_triggers, a_worn_weapon_arms_a_body_that_has_only_an_empty_slot)
{
    begin(WORN_TWIG("") HERO("weapons: [], slots: 1"));
    attack(hero_with("branch=1!", 0));
    SAW(1, "swing weapon=twig");
}

Test(arena_triggers, loot_goes_to_the_killer_or_in_coop_to_all_and_stops_at_the_most)
{
#define PINATA "bodies: {dummy: {health: 1, drops: purse}}\n"
    static const char *const packs[] = {GOODS PINATA, GOODS PINATA RULES(COOP(NEVER))};
    for (size_t is_coop = 0; is_coop < RP_COUNT(packs); is_coop++) {
        begin(packs[is_coop]);
        int32_t killer = hero_with("gold=45", 0);
        hero_with("", 20);
        dummy_at(1.5, 0);
        attack(killer);
        EXPECT_TEXT(DEALINGS(1), "gold+5");
        EXPECT_TEXT(DEALINGS(2), is_coop ? "gold+30" : "");
    }
}

Test(arena_triggers, a_cost_is_paid_while_it_can_be_and_the_result_counts_on_it)
{
    begin(GOODS TRIGGERS("{when: timer, seconds: 1, do: [{damage: 30}]},"
                         "{when: health, below: 80, costs: {potion: 1}, do: [{heal: 500}]}"));
    int32_t stocked = hero_with("potion=2", 0);
    int32_t poor = hero_with("", -5);
    run(3 * 60 + 5);
    EXPECT_EQ(health(stocked), 70);
    EXPECT_EQ(health(poor), 10);
    EXPECT_TEXT(DEALINGS(1), "potion-2(has 2)");
    EXPECT_TEXT(DEALINGS(2), "");
}

Test(arena_triggers, nothing_is_paid_for_the_dead_or_once_the_match_is_over)
{
#define DRINK "{when: health, below: 50, costs: {potion: 1}, do: [{heal: 50}]}"
    static const char *const packs[] = {
        GOODS TRIGGERS("{when: timer, seconds: 1, do: [{damage: 80}, {damage: 80}]}," DRINK),
        GOODS TRIGGERS("{when: timer, seconds: 1, do: [{damage: 80}, {end: lose}]}," DRINK),
        GOODS TRIGGERS("{when: timer, seconds: 1, do: [{damage: 80}]},"
                       "{when: health, below: 50, do: [{damage: 80}]}," DRINK)};
    for (size_t i = 0; i < RP_COUNT(packs); i++) {
        begin(packs[i]);
        hero_with("potion=1", 0);
        run(65);
        SAW(1, "harm health=20");
        EXPECT_TEXT(DEALINGS(1), "");
    }
}

Test(arena_triggers, between_rivals_an_npcs_death_is_its_killers_affair)
{
    begin(GOODS "bodies: {dummy: {health: 1}}\n" RULES(
        "triggers: [{when: death, of: dummy, do: [{give: {gold: 5}}, {end: win}]}]"));
    hero_with("", 20);
    dummy_at(1.5, 0);
    attack(hero_with("", 0));
    EXPECT_TEXT(DEALINGS(1), "");
    EXPECT_TEXT(DEALINGS(2), "gold+5");
    EXPECT_EQ(standing_of(2).outcome, RP_OUTCOME_WIN);
}

Test(arena_triggers, a_prize_goes_to_the_winners_who_lack_it)
{
    begin(GOODS YARD RULES("triggers: [{when: enter, zone: yard, do: [{end: win}]},"
                           "{when: win, lacks: {key: 1}, do: [{give: {key: 1, gold: 9}}]}]"));
    hero_with("", 0);
    walk(hero_with("", 3.5), EAST);
    run(10);
    EXPECT_TEXT(DEALINGS(1), "");
    EXPECT_TEXT(DEALINGS(2), "gold+9 key+1(under 1)");
}

Test(arena_triggers, all_that_is_gained_after_counting_on_a_possession_is_at_stake)
{
    begin(GOODS TRIGGERS("{when: timer, seconds: 1, do: [{give: {gold: 4}}]},"
                         "{when: timer, seconds: 2.5, has: {key: 1}, do: [{open: gate}]}"));
    hero_with("key=1", 0);
    run(3 * 60);
    rp_result result;
    rp_match_result(&arena->match, &result);
    EXPECT_TEXT(DEALINGS(1), "gold+12 key+0(has 1)");
    EXPECT_EQ(result.dealings.items[0].at_stake, 4);
    rp_result_free(&result);
}

Test(arena_triggers, leaving_and_returning_does_not_bring_back_what_was_spent)
{
    begin(GOODS TRIGGERS("{when: timer, seconds: 1, costs: {potion: 1}, do: [{add: {n: 1}}]}"));
    hero_with("", -5);
    int32_t hero = hero_with("potion=1", 0);
    run(65);
    leave(hero);
    run(1);
    bring(&arena->match, 2, "potion=1");
    join_as(2);
    run(130);
    EXPECT_TEXT(VARIABLES, "n=1");
    EXPECT_TEXT(DEALINGS(2), "potion-1(has 1)");
}
