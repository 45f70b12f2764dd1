#include "tests/support/arena.h"

#define LETHAL SWORD("damage: 100")

ARENA_SUITE(versus);

static void expect_outcomes(const char *wanted, int64_t players)
{
    const char *outcomes = rp_outcome_name(standing_of(1).outcome);
    for (int64_t account = 2; account <= players; account++)
        outcomes = format_text("%s %s", outcomes, rp_outcome_name(standing_of(account).outcome));
    EXPECT_TEXT(outcomes, wanted);
}

Test(versus, play_waits_for_enough_players_and_then_counts_down)
{
    begin(RULES("min_players: 2, start_delay: 1"));
    join_as(1);
    run(100);
    join_as(2);
    run(100);
    EXPECT_TEXT(EACH("tick", "start players=2"), "161");
}

Test(versus, the_countdown_stops_when_too_few_are_left)
{
    begin(RULES("min_players: 2, start_delay: 1"));
    join_as(1);
    int32_t second = join_as(2);
    run(30);
    leave(second);
    run(100);
    SAW(0, "start");
}

Test(versus, nobody_is_hurt_before_play_and_all_start_afresh)
{
    begin(SWORD("energy_cost: 30") RULES("start_delay: 1"));
    int32_t first = player_at(0, 0, EAST);
    player_at(2, 0, WEST);
    attack(first);
    SAW(0, "hit");
    run_to(61);
    EXPECT_EQ(energy(first), 100);
    EXPECT_NEAR(position(first).x, -40, 0.1);
}

Test(versus, the_dead_respawn_whole_after_the_delay)
{
    begin(LETHAL RULES("respawn: 1"));
    int32_t hero = player_at(0, 0, EAST);
    int32_t victim = player_at(2, 0, WEST);
    attack(hero);
    run_to(PEAK_TICK + 59);
    EXPECT_EQ(seen_field(victim, RP_BODY_STATE), RP_STATE_DEAD);
    run(1);
    SAW(1, "spawn body=%d tick=%d", victim, PEAK_TICK + 60);
    EXPECT_EQ(health(victim), 100);
    EXPECT_NEAR(position(victim).x, -40, 0);
}

Test(versus, spawn_protection_lasts_its_time)
{
    begin(RULES("spawn_protection: 0.5"));
    hold_attack(player_at(0, 0, EAST), true);
    player_at(2, 0, WEST);
    run(2 * ATTACK_TICKS);
    EXPECT_TEXT(EACH("tick", "evade"), "16");
    EXPECT_TEXT(EACH("tick", "hit"), "46");
}

Test(versus, attacking_gives_up_spawn_protection)
{
    begin(RULES("spawn_protection: 10"));
    press(player_at(0, 0, EAST), RP_BUTTON_ATTACK);
    attack(player_at(2, 0, WEST));
    SAW(2, "hit");
}

Test(versus, players_spawn_away_from_enemies)
{
    begin(MAP("spawns: [{at: [-40, 0, 0]}, {at: [40, 0, 0]}]"));
    player_at(-38, 0, EAST);
    EXPECT_NEAR(position(join_as(2)).x, 40, 0);
}

Test(versus, the_score_limit_ends_it)
{
    begin(LETHAL RULES("score_limit: 2"));
    int32_t hero = player_at(0, 0, EAST);
    int32_t second = player_at(2, 0, WEST);
    int32_t third = player_at(10, 0, WEST);
    attack(hero);
    EXPECT_TEXT(ending(), "not over");
    move_to(third, position(second).x, 0, 0);
    attack(hero);
    SAW(1, "end ending=score");
    expect_outcomes("win loss loss", 3);
    EXPECT_EQ(standing_of(1).tally.score, 2);
    EXPECT_EQ(standing_of(2).tally.deaths, 1);
    cr_assert_not(admits(9));
}

Test(versus, reaching_the_limit_together_is_a_draw_between_those_who_did)
{
    begin(LETHAL RULES("score_limit: 1"));
    press(player_at(0, 0, EAST), RP_BUTTON_ATTACK);
    int32_t second = player_at(2, 0, WEST);
    player_at(20, 0, WEST);
    attack(second);
    expect_outcomes("draw draw loss", 3);
}

Test(versus, at_the_time_limit_the_leader_wins)
{
    begin(LETHAL RULES("time_limit: 2"));
    player_at(2, 0, WEST);
    attack(player_at(0, 0, EAST));
    run(200);
    SAW(1, "end ending=time tick=121");
    expect_outcomes("loss win", 2);
}

Test(versus, with_no_limit_it_runs_until_the_room_empties)
{
    begin(RULES("min_players: 2"));
    int32_t first = join_as(1);
    int32_t second = join_as(2);
    run(600);
    leave(first);
    run(600);
    EXPECT_TEXT(ending(), "not over");
    leave(second);
    run(1);
    EXPECT_TEXT(ending(), "empty");
    expect_outcomes("none none", 2);
}

Test(versus, the_last_side_left_wins_by_forfeit_even_from_behind)
{
    begin(LETHAL RULES("min_players: 2, time_limit: 60"));
    int32_t leader = player_at(0, 0, EAST);
    player_at(2, 0, WEST);
    attack(leader);
    leave(leader);
    run(1);
    EXPECT_TEXT(ending(), "forfeit");
    expect_outcomes("loss win", 2);
    cr_assert(standing_of(1).left_early);
}

Test(versus, teams_are_even_start_at_their_own_spawns_and_win_together)
{
    begin(LETHAL RULES("sides: teams, score_limit: 1")
              MAP("spawns: [{at: [-9, 0, 0], team: 1}, {at: [9, 0, 0], team: 2}]"));
    int32_t players[4];
    for (int i = 0; i < 4; i++) {
        players[i] = join_as(i + 1);
        EXPECT_EQ(seen_field(players[i], RP_BODY_SIDE), i % 2 + 1);
        EXPECT_NEAR(position(players[i]).x, i % 2 ? 9 : -9, 0);
    }
    move_to(players[0], 0, 0, 0);
    move_to(players[1], 2, 0, 0);
    attack(players[0]);
    expect_outcomes("win loss win loss", 4);
}

Test(versus, a_rule_set_can_turn_away_late_joiners)
{
    begin(RULES("late_join: false"));
    join_as(1);
    cr_assert(admits(2));
    run(1);
    cr_assert_not(admits(2));
}

Test(versus, leaving_and_coming_back_keeps_the_score_and_is_no_better_than_dying)
{
    begin(LETHAL RULES("respawn: 1"));
    int32_t hero = player_at(0, 0, EAST);
    player_at(2, 0, WEST);
    attack(hero);
    leave(hero);
    hero = join_as(1);
    run(100);
    EXPECT_TEXT(EACH("tick", "spawn body=%d", hero), "90");
    EXPECT_EQ(seen_field(hero, RP_BODY_SCORE), 1);
}

#define COOP(keys) RULES("sides: coop, " keys)
#define ONE_WAVE "goal: waves, waves: [{delay: 0, npcs: [{body: grunt}]}]"

ARENA_SUITE(coop);

Test(coop, each_wave_follows_the_clearing_of_the_last_and_the_last_one_wins)
{
    begin(LETHAL COOP("goal: waves, waves: [{delay: 0, npcs: [{body: dummy}]},"
                      "{delay: 1, npcs: [{body: dummy, count: 2}]}]"));
    int32_t hero = player_at(38.5, 0, EAST);
    run(100);
    SAW(1, "wave");
    attack(hero);
    run(100);
    EXPECT_TEXT(EACH("tick", "wave"), "1 176");
    EXPECT_TEXT(ending(), "not over");
    attack(hero);
    EXPECT_TEXT(ending(), "goal");
    expect_outcomes("win", 1);
}

Test(coop, the_death_of_the_boss_wins_and_no_other)
{
    begin(LETHAL "bodies: {ogre: {health: 150, speed: 0}}\n" COOP(
        "goal: boss, boss: ogre, npcs: [{body: ogre}]"));
    int32_t hero = player_at(37.8, 0, EAST);
    dummy_at(38.9, 0);
    dummy_at(0, 0);
    attack(hero);
    SAW(1, "death");
    EXPECT_TEXT(ending(), "not over");
    attack(hero);
    EXPECT_TEXT(ending(), "goal");
}

Test(coop, one_player_at_the_exit_wins_for_all)
{
    begin(MAP("exit: {at: [10, 0, 0], radius: 1}") COOP("goal: exit"));
    int32_t runner = player_at(0, 0, EAST);
    player_at(0, 5, EAST);
    dummy_at(10, 1);
    walk(runner, EAST);
    run(200);
    SAW(1, "end ending=goal tick=90");
    expect_outcomes("win win", 2);
}

Test(coop, each_respawn_costs_a_life_and_it_is_lost_when_all_are_down_with_none_left)
{
    begin(LETHAL MAP("spawns: [{at: [38, 0, 0]}]") COOP("lives: 2, respawn: 0.5, " ONE_WAVE));
    join_as(1);
    run(20 * RP_TICK_HZ);
    SAW(3, "death");
    EXPECT_TEXT(ending(), "defeat");
    expect_outcomes("loss", 1);
}

Test(coop, with_no_lives_the_fallen_stay_down_while_another_fights_on)
{
    begin(LETHAL COOP("respawn: 0.5, " ONE_WAVE));
    int32_t fallen = player_at(38, 0, EAST);
    player_at(-45, 0, EAST);
    run(5 * RP_TICK_HZ);
    EXPECT_EQ(seen_field(fallen, RP_BODY_STATE), RP_STATE_DEAD);
    EXPECT_TEXT(ending(), "not over");

    leave(fallen);
    fallen = join_as(1);
    run(RP_TICK_HZ);
    EXPECT_EQ(seen_field(fallen, RP_BODY_STATE), RP_STATE_DEAD);
}

Test(coop, numbers_health_and_lives_scale_with_the_players)
{
    for (int more = 0; more <= 2; more++) {
        begin(COOP("goal: waves, waves: [{delay: 0, npcs: [{body: dummy, count: 4}]}],"
                   "lives: 3, scaling: {count: 50, health: 20, lives: 2}"));
        for (int i = 0; i <= more; i++) join_as(i + 1);
        run(1);
        SAW(4 + 2 * (size_t)more, "spawn type=dummy");
        const rp_event *spawn = nth_event(&arena->match, 0, "spawn type=dummy");
        EXPECT_EQ(health(event_field(&arena->match, spawn, "body")), 100 + 20 * more);
        EXPECT_EQ(seen_field(RP_MATCH_ID, RP_MATCH_LIVES), 3 + 2 * more);
    }
}

Test(coop, coming_and_going_earns_no_lives)
{
    begin(COOP("scaling: {lives: 1}, " ONE_WAVE));
    join_as(1);
    for (int64_t account = 2; account < 6; account++) {
        int32_t visitor = join_as(account);
        run(1);
        leave(visitor);
        run(1);
    }
    EXPECT_EQ(seen_field(RP_MATCH_ID, RP_MATCH_LIVES), 1);
}

Test(coop, running_out_of_time_loses)
{
    begin(COOP("time_limit: 1, " ONE_WAVE));
    join_as(1);
    run(100);
    EXPECT_TEXT(ending(), "time");
    expect_outcomes("loss", 1);
}
