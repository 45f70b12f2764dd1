#include "tests/support/seeds.h"
#include "tests/unit/battle/stage.h"

#define SPEEDS(a, x) ONE_ON_ONE FIGHTERS("A: {speed: " #a "}, X: {speed: " #x "}")
#define COUNTER(name) (battle_fighter(name)->now.counter)

BATTLE_SUITE(battle_order);

Test(battle_order, there_are_no_rounds_so_speeds_of_20_and_10_act_twice_and_once)
{
    battle_begin(SPEEDS(20, 10));
    EXPECT_TEXT(battle_idle(6), "AAXAAX");
}

Test(battle_order, a_counter_starts_at_the_delay_rounded_up_times_the_normal_rank)
{
    battle_begin(SPEEDS(7, 10));
    EXPECT_EQ(COUNTER('A'), 86 * 3);
    EXPECT_EQ(COUNTER('X'), 60 * 3);

    battle_begin(SPEEDS(7, 10) RULES("tempo: 100, normal_rank: 5"));
    EXPECT_EQ(COUNTER('A'), 15 * 5);
}

static int64_t wait_after(const char *changes, const char *choice)
{
    battle_begin(changes);
    battle_wait_for('A');
    int64_t before = COUNTER('A');
    battle_do(choice);
    return COUNTER('A') - before;
}

Test(battle_order, an_action_adds_the_delay_times_its_rank)
{
    EXPECT_EQ(wait_after(SPEEDS(20, 10), "attack"), 30 * 3);
    EXPECT_EQ(wait_after(SPEEDS(20, 10), "guard"), 30 * 2);
    EXPECT_EQ(wait_after(SPEEDS(20, 10) MOVE("rank: 5"), "skill move"), 30 * 5);
    EXPECT_EQ(wait_after(SPEEDS(20, 10) "items: {potion: {rank: 1}}", "item potion"), 30);
}

Test(battle_order, haste_halves_the_addition_and_slow_doubles_it)
{
    EXPECT_EQ(wait_after(FIGHTERS("A: {speed: 20, statuses: [haste]}"), "attack X"), 45);
    EXPECT_EQ(wait_after(FIGHTERS("A: {speed: 20, statuses: [slow]}"), "attack X"), 180);
}

Test(battle_order, haste_never_makes_a_turn_free)
{
    EXPECT_EQ(wait_after(FIGHTERS("A: {statuses: [haste]}") MOVE("rank: 1"), "skill move X"), 1);
}

Test(battle_order, a_tie_goes_to_the_faster)
{
    /* Both have a delay of 6. */
    FOR_SEEDS (8) {
        battle_begin_seeded(SPEEDS(100, 101), seed);
        HOLDS(strcmp(battle_idle(4), "XAXA") == 0);
    }
}

Test(battle_order, a_tie_of_equals_goes_by_an_order_drawn_at_the_start)
{
    int a_first = 0;
    for (uint64_t seed = 1; seed <= 40; seed++) {
        battle_begin_seeded(SPEEDS(10, 10), seed);
        bool is_a_first = battle_actor() == 'A';
        a_first += is_a_first;
        EXPECT_TEXT(battle_idle(8), is_a_first ? "AXAXAXAX" : "XAXAXAXA");
    }
    EXPECT_NEAR(a_first, 20, 10);
}

Test(battle_order, the_state_carries_the_next_turns)
{
    battle_begin(SPEEDS(20, 10) RULES("forecast: 7"));
    EXPECT_TEXT(battle_forecast(), "AAXAAXA");
    EXPECT_TEXT(battle_seen(0, "turn", "place"), "0 1 2 3 4 5 6");
    battle_idle(1);
    EXPECT_TEXT(battle_forecast(), "AXAAXAA");
}

Test(battle_order, the_forecast_knows_when_statuses_run_out)
{
    battle_begin(STATUSES("haste: {turns: 3}, slow: {turns: 1}, mark: {changes: {speed: 90}}")
                     FIGHTERS("A: {speed: 11, statuses: [haste, poison]}, X: {statuses: [slow]},"
                              "Y: {statuses: [mark]}") RULES("forecast: 16"));
    for (int i = 0; i < 2; i++) {
        const char *foretold = battle_forecast();
        EXPECT_TEXT(battle_idle(16), foretold);
    }
}

Test(battle_order, the_fallen_have_no_turns_and_the_revived_wait_as_at_the_start)
{
    battle_begin(FIGHTERS("A: {speed: 12}, Y: {hp: 10}"));
    battle_do("attack Y");
    cr_assert_null(strchr(battle_forecast(), 'Y'));

    battle_idle(9);
    battle_wait_for('X');
    int64_t now = COUNTER('X');
    battle_do("item plume Y");
    EXPECT_EQ(COUNTER('Y'), now + 67 * 3);
    cr_assert_not_null(strchr(battle_forecast(), 'Y'));
}

BATTLE_SUITE(battle_preview);

/* The preview begins with the turn in which the choice is made. */
static void expect_preview(const char *changes, const char *choice, const char *order)
{
    battle_begin(format_text("%s" SPEEDS(20, 10) RULES("forecast: 6"), changes));
    EXPECT_TEXT(battle_preview(choice), order);
    battle_do(choice);
    EXPECT_TEXT(battle_idle(5), order + 1);
}

Test(battle_preview, it_shows_how_a_rank_would_change_the_order)
{
    expect_preview("", "attack", "AAXAAX");
    expect_preview(MOVE("rank: 9"), "skill move", "AXAXAA");
    expect_preview("", "guard", "AAXAAX");
}

Test(battle_preview, it_shows_what_haste_and_slow_would_do)
{
    expect_preview(STATUS_MOVE("target: user, gives: [{status: haste}]"), "skill move", "AAAXAA");
    expect_preview(MOVE("gives: [{status: slow}]"), "skill move", "AAXAAA");
}

Test(battle_preview, it_shows_a_revived_ally)
{
    battle_begin(FIGHTERS("A: {speed: 12}, Y: {hp: 10}"));
    battle_do("attack Y");
    const char *foretold = battle_preview("item plume");
    cr_assert_not_null(strchr(foretold, 'Y'));
    battle_do("item plume");
    EXPECT_TEXT(battle_idle(9), foretold + 1);
}

Test(battle_preview, it_gives_away_no_roll_and_changes_nothing)
{
    FOR_SEEDS (8) {
        battle_begin_seeded(
            SPEEDS(20, 10) MOVE("accuracy: 50, gives: [{status: slow, chance: 50}]"), seed);
        uint64_t hash = rp_match_hash(battle);
        size_t event_count = battle->events->count;
        int32_t sequence = battle->tick;
        HOLDS(strcmp(battle_preview("skill move"), "AAXAAAAXAA") == 0);
        HOLDS(rp_match_hash(battle) == hash);
        HOLDS(battle->events->count == event_count && battle->tick == sequence);
    }
}

Test(battle_preview, it_is_refused_as_the_choice_would_be)
{
    battle_begin("");
    EXPECT_CONTAINS(battle_preview("attack B"), "illegal_choice: the target must be an opponent");
    EXPECT_TEXT(battle_preview("give_up"), "illegal_choice: that is not an action");

    rp_choice guard = battle_choice("guard");
    rp_preview preview;
    EXPECT_EQ(rp_match_preview(battle, 1, battle->tick, &guard, &preview).code, RP_OUT_OF_TURN);
    EXPECT_EQ(rp_match_preview(battle, 0, battle->tick - 1, &guard, &preview).code,
              RP_STALE_CHOICE);
}
