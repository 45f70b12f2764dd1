/* Achievements and costumes in a pack. */
#include "tests/support/decode.h"
#include "tests/unit/progress/ledger.h"

LEDGER_SUITE(rewards_format);

#define EXPECT_FAULT(keys, report)                                                                 \
    EXPECT_TEXT(ledger_amend_pack("achievements:\n  a:\n    {" keys "}"), "more.yaml:" report "\n")

Test(rewards_format, a_slip_is_reported_at_its_place)
{
    EXPECT_FAULT("at_least: {kils: 3}", "3:17: there is no stat 'kils'; did you mean 'kills'?");
    EXPECT_FAULT("at_least: {kills: 0}", "3:24: 'kills' must be from 1 to 1000000000, not 0");
    EXPECT_FAULT("at_least: 5", "3:16: 'at_least' must be a map of stats to amounts, not '5'");
    EXPECT_FAULT("at_least: {kills: 1}, modes: [chess]",
                 "3:36: 'modes' must be one of arena, battle, puzzle, not 'chess'");
    EXPECT_FAULT("earned: in_one_match, at_least: {wins: 1}, levels: [vermn]",
                 "3:58: there is no 'vermn' in 'levels'; did you mean 'vermin'?");
    EXPECT_FAULT("earned: in_one_match, at_least: {wins: 1}, difficulties: [easy]",
                 "3:64: 'difficulties' must be one of normal, hard, not 'easy'");
    EXPECT_CONTAINS(ledger_amend_pack("costumes: {c: {achievement: flury}}"),
                    "there is no 'flury' in 'achievements'; did you mean 'flurry'?");
}

Test(rewards_format, keys_that_would_do_nothing_are_faults)
{
    EXPECT_FAULT("name: Nothing",
                 "2:3: an achievement needs a stat in 'at_least', or 'earned: by_grant'");
    EXPECT_FAULT("at_least: {kills: 1}, at_most: {deaths: 0}",
                 "3:28: 'at_most' needs 'earned: in_one_match'");
    EXPECT_FAULT("at_least: {kills: 1}, rules: [brawl]",
                 "3:28: 'rules' needs 'earned: in_one_match'");
    EXPECT_FAULT("earned: by_grant, at_least: {kills: 1}",
                 "3:24: what is earned 'by_grant' has no conditions, so leave 'at_least' out");
}

Test(rewards_format, what_nobody_or_anybody_would_earn_is_a_fault)
{
    EXPECT_FAULT("earned: in_one_match, at_least: {wins: 2}",
                 "3:45: nobody could earn this: 'wins' is never more than 1 here");
    EXPECT_CONTAINS(ledger_amend_pack("achievements: {a: {at_least: {levels_solved: 5000}}}"),
                    "nobody could earn this: 'levels_solved' is never more than");
    EXPECT_FAULT("earned: in_one_match, at_least: {kills: 2}, at_most: {kills: 1}",
                 "3:67: nobody could earn this: 'kills' must also be at least 2");
    EXPECT_FAULT("earned: in_one_match, at_least: {wins: 1}, modes: [puzzle], rules: [brawl]",
                 "3:74: the mode of 'brawl' is arena, which is not among 'modes'");
    EXPECT_FAULT("earned: in_one_match, at_least: {wins: 1}, at_most: {undos: 0}",
                 "3:66: 'undos' is 0 in any match that solves no level; add 'levels_solved: 1' to "
                 "'at_least'");
}

static const rp_object *published(const char *section)
{
    return rp_object_get(decode(rp_buffer_bytes(&ledger.pack->public_part)), section);
}

Test(rewards_format, clients_get_the_conditions)
{
    EXPECT_TEXT(ledger_amend_pack("achievements: {a: {earned: in_one_match, modes: [puzzle], "
                                  "levels: [first_steps], difficulties: [hard], description: Go., "
                                  "at_least: {levels_solved: 1}, at_most: {moves: 9}}}"),
                "");
    const rp_object *all = published("achievements");
    EXPECT_TEXT(ledger_show(rp_object_at(all, rp_object_count(all) - 1)),
                "{id: a, name: a, meta: {}, description: Go., earned: in_one_match, "
                "at_least: {levels_solved: 1}, at_most: {moves: 9}, modes: [puzzle], rules: [], "
                "levels: [0], difficulties: [hard]}");
}

Test(rewards_format, the_starter_has_seven_costumes_each_earned_and_each_with_a_look)
{
    const rp_object *costumes = published("costumes");
    EXPECT_EQ(rp_object_count(costumes), 7);
    for (size_t i = 0; i < rp_object_count(costumes); i++) {
        const rp_object *costume = rp_object_at(costumes, i);
        const rp_object *meta = rp_object_get(costume, "meta");
        cr_assert_not(rp_object_is_absent(rp_object_get(costume, "achievement")));
        cr_assert(rp_object_get(meta, "colour") && rp_object_get(meta, "trim") &&
                  rp_object_get(meta, "hat"));
    }
}
