#include "tests/support/busy_battle.h"
#include "tests/support/seeds.h"
#include "tests/unit/battle/stage.h"

/* X answers each of A's turns. */
#define SPARRING(a, x)                                                                             \
    ONE_ON_ONE PRACTICE FIGHTERS("A: {speed: 101, " a "},"                                         \
                                 "X: {speed: 100, ai: [{action: attack}], " x "}")

BATTLE_SUITE(battle_undo);

Test(battle_undo, it_takes_back_the_players_choice_and_the_ais_answer)
{
    battle_begin(SPARRING("", "") MOVE("sp_cost: 5, gives: [{status: poison}]"));
    uint64_t hash = rp_match_hash(battle);
    battle_do("skill move");
    EXPECT_TEXT(battle_seen(0, "fighter", "hp"), "90 80");
    EXPECT_EQ(battle_own(0, RP_BATTLE_OWN_UNDOABLE), 1);

    battle_do("undo");
    EXPECT_TEXT(battle_story(), "undo");
    SAW(1, "undo turn=1");
    EXPECT_TEXT(battle_seen(0, "fighter", "hp"), "100 100");
    EXPECT_TEXT(battle_seen(0, "status", "turns"), "");
    EXPECT_EQ(SP('A'), 20);
    EXPECT_EQ(rp_match_hash(battle), hash);
}

Test(battle_undo, with_nothing_to_undo_it_is_refused)
{
    battle_begin(PRACTICE FIGHTERS("A: {speed: 5}, B: {speed: 5}"));
    EXPECT_TEXT(battle_try(0, "undo"), "illegal_choice: there is nothing to undo");
}

Test(battle_undo, the_sequence_number_never_goes_back)
{
    battle_begin(SPARRING("", ""));
    int32_t first = battle->tick;
    battle_do("attack");
    battle_do("attack");
    int32_t sequence = battle->tick;
    EXPECT_TEXT(battle_try_at(0, sequence, "undo"), "");
    EXPECT_CONTAINS(battle_try_at(0, sequence, "undo"), "stale_choice");
    battle_do("undo");
    EXPECT_EQ(battle->tick, sequence + 2);
    EXPECT_CONTAINS(battle_try_at(0, first, "attack"), "stale_choice");
}

Test(battle_undo, the_generator_rewinds_so_the_same_choice_has_the_same_rolls)
{
    battle_begin(SPARRING("critical: 50", "hp: 10000") MOVE("power: 100, hits: 8, variance: 50"));
    battle_do("skill move");
    const char *amounts = EACH("amount", "result");
    battle_do("undo");
    battle_do("skill move");
    EXPECT_TEXT(EACH("amount", "result"), amounts);
}

Test(battle_undo, the_fallen_and_items_return_and_what_was_undone_counts_towards_nothing)
{
    battle_begin(PRACTICE MOVE("hits: 3") FIGHTERS("A: {critical: 100}, X: {hp: 40}"));
    battle_do("item potion A");
    battle_do("skill move X");
    EXPECT_EQ(battle_standing(0).tally.kills, 1);
    battle_do("undo");
    battle_do("undo");
    EXPECT_EQ(HP('X'), 40);
    EXPECT_TEXT(battle_seen(0, "item", "count"), "2 1");
    rp_tally tally = battle_standing(0).tally;
    cr_assert_arr_eq(&tally, &(rp_tally){0}, sizeof tally);
}

Test(battle_undo, only_those_whom_a_turn_changed_keep_a_state)
{
    battle_begin(PRACTICE MOVE("hits: 3"));
    battle_do("skill move X");
    EXPECT_EQ(rp_past_depth(&battle_fighter('X')->past, sizeof(rp_condition)), 1);
    EXPECT_EQ(rp_past_depth(&battle_fighter('Y')->past, sizeof(rp_condition)), 0);

    battle_begin(AGAINST_AI);
    battle_do("attack X");
    EXPECT_EQ(rp_past_depth(&battle_fighter('X')->past, sizeof(rp_condition)), 0);
}

Test(battle_undo, a_defeat_waits_to_be_undone_or_accepted)
{
    battle_begin(SPARRING("hp: 10", ""));
    battle_do("attack");
    EXPECT_EQ(battle->stage, RP_STAGE_PLAYING);
    EXPECT_TEXT(battle_try(0, "guard"), "out_of_turn: your party has fallen; undo, or give up");
    battle_do("undo");
    EXPECT_EQ(battle_actor(), 'A');
    battle_do("attack");
    battle_do("give_up");
    EXPECT_TEXT(battle_verdict(), "knockout loss");
}

Test(battle_undo, a_victory_is_final_and_counts_towards_nothing)
{
    battle_begin(SPARRING("", "hp: 10"));
    battle_do("attack");
    EXPECT_CONTAINS(battle_try(0, "undo"), "out_of_turn");
    EXPECT_EQ(battle_own(0, RP_BATTLE_OWN_UNDOABLE), 0);
    rp_result result;
    rp_battle_mode.result(battle, &result);
    free(result.standings.items);
    cr_assert(result.is_practice);
}

Test(battle_undo, once_they_are_used_up_a_defeat_is_final)
{
    battle_begin(SPARRING("hp: 20", ""));
    for (int i = 0; i < RP_BATTLE_UNDOS_MAX; i++) {
        battle_do("attack");
        battle_do("undo");
    }
    battle_do("attack");
    EXPECT_EQ(battle_own(0, RP_BATTLE_OWN_UNDOABLE), 0);
    EXPECT_TEXT(battle_try(0, "undo"), "illegal_choice: this battle has used up its undos");
    battle_do("attack");
    EXPECT_TEXT(battle_verdict(), "knockout loss");
}

typedef struct {
    uint64_t hash;
    uint32_t view;
} moment;

static moment moment_of(rp_match *match)
{
    rp_view view = {0};
    rp_battle_mode.view(match, 0, &view);
    moment now = {rp_match_hash(match), rp_view_checksum(&view)};
    rp_view_free(&view);
    return now;
}

Test(battle_undo, any_series_of_choices_and_undos_returns_to_the_recorded_hashes_and_views)
{
    enum { TRIES = 400 };
    rp_pack *pack = busy_pack_load();
    const rp_choice undo = {RP_BATTLE_CHOICE_UNDO};
    FOR_SEEDS (30) {
        rp_events events = {0};
        busy_match busy = busy_begin(pack, "battle", play_battle, seed, &events);
        rp_match *match = busy.match;
        moment recorded[TRIES + 1] = {moment_of(match)};
        size_t depth = 0;
        /* After its tries, it undoes all the way back. */
        for (int i = 0; (i < TRIES || depth > 0) && match->stage == RP_STAGE_PLAYING; i++) {
            if (i >= TRIES || rp_random_chance(&busy.whims, 10)) {
                HOLDS(!rp_match_choose(match, 0, match->tick, &undo).objection == (depth > 0));
                depth -= depth > 0;
                moment now = moment_of(match);
                HOLDS(now.hash == recorded[depth].hash && now.view == recorded[depth].view);
                continue;
            }
            rp_choice action = any_battle_action(match, &busy.whims);
            if (!rp_match_choose(match, 0, match->tick, &action).objection)
                recorded[++depth] = moment_of(match);
        }
        busy_end(&busy);
        free(events.items);
    }
    rp_pack_release(pack);
}
