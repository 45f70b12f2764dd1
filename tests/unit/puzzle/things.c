#include "tests/unit/puzzle/stage.h"

PUZZLE_SUITE(dynamite);

Test(puzzle_dynamite, lies_quiet_until_it_is_lit_and_then_its_countdown_is_its_fuse)
{
    puzzle_begin("..@!", "");
    puzzle_play("....");
    EXPECT_EQ(puzzle_seen(2, "countdown"), 0);
    puzzle_play("r");
    SAW(1, "light piece=2 hunter=1 countdown=3");
    EXPECT_TEXT(puzzle_seen_word(2, "status"), "lit");
    EXPECT_EQ(puzzle_seen(2, "countdown"), 2);
    EXPECT_REFUSED("r", "illegal_choice", "lit already");
    puzzle_play("L.");
    SAW(1, "blast piece=2 x=3 y=0 radius=1 tick=7");
    SAW(0, "hit");
    EXPECT_BOARD(".@..");
}

Test(puzzle_dynamite, lighting_with_no_direction_takes_the_first_that_is_unlit)
{
    puzzle_begin("!@!", "");
    puzzle_play("!!");
    EXPECT_TEXT(field_of_each(staged, "light", "piece"), "3 1");
}

Test(puzzle_dynamite, hurts_everyone_in_its_square_and_breaks_weak_walls_and_nothing_else)
{
    puzzle_begin("s.s%%/..!$./.D@#.", "");
    puzzle_play("u..");
    EXPECT_BOARD("s...%/...$./.D@#.");
    SAW(1, "crumble x=3 y=0");
    SAW(1, "hit target=8 damage=2 damage_type=fire health=1");
}

Test(puzzle_dynamite, a_blast_reaches_as_far_as_its_radius_and_past_walls)
{
    puzzle_begin("@!#ss", PIECES("dynamite: {radius: 2}"));
    puzzle_play("r..");
    EXPECT_BOARD("@.#.s");
}

Test(puzzle_dynamite, hits_a_boss_once_however_much_of_it_is_in_the_square)
{
    puzzle_begin("@!BB/..BB", "");
    puzzle_play("r..");
    SAW(1, "hit target=3");
}

Test(puzzle_dynamite, sets_off_other_dynamite_in_the_same_turn_and_credits_who_lit_the_first)
{
    puzzle_begin("s!!!@@", "");
    puzzle_play("l. .. ..");
    EXPECT_TEXT(field_of_each(staged, "blast tick=6", "piece"), "4 3 2");
    SAW(1, "death piece=1 killer=2 seat=0");
    EXPECT_EQ(SEAT(0, "kills"), 1);
    EXPECT_EQ(SEAT(1, "kills"), 0);
}

Test(puzzle_dynamite, a_monster_in_two_blasts_dies_once)
{
    puzzle_begin(".s./!!@", "");
    puzzle_play("l..");
    SAW(2, "blast");
    SAW(1, "death");
    EXPECT_EQ(SEAT(0, "kills"), 1);
}

Test(puzzle_dynamite, can_be_pushed_while_it_burns_unless_its_kind_says_otherwise)
{
    puzzle_begin("@!..", "");
    puzzle_play("rRL");
    SAW(1, "blast x=2 y=0");
    puzzle_begin("@!..", PIECES("dynamite: {pushable: false}"));
    EXPECT_REFUSED("R", "illegal_choice", "cannot be pushed");
}

Test(puzzle_dynamite, one_that_starts_lit_credits_nobody)
{
    puzzle_begin("@..ts", LEGEND("t: {piece: dynamite, countdown: 1}"));
    puzzle_play(".");
    SAW(1, "death seat=-1");
    EXPECT_EQ(SEAT(0, "kills"), 0);
}

PUZZLE_SUITE(block);

Test(puzzle_block, moves_ahead_of_a_hunter_and_is_never_pulled)
{
    puzzle_begin("@$..", "");
    puzzle_play("R");
    EXPECT_TEXT(puzzle_news(), "push step step tick");
    SAW(1, "push piece=2 hunter=1 direction=right");
    puzzle_play("L");
    EXPECT_BOARD("@.$.");
}

Test(puzzle_block, needs_a_free_cell_behind_it)
{
    for (const char *behind = "#$sD%@"; *behind; behind++) {
        puzzle_begin(format_text("@$%c.", *behind), "");
        EXPECT_REFUSED("R", "illegal_choice", "no room to push");
    }
}

PUZZLE_SUITE(lock);

Test(puzzle_lock, a_key_opens_one_door_and_is_used_up)
{
    puzzle_begin("@kDD", "");
    puzzle_play("R");
    SAW(1, "take piece=2 hunter=1");
    EXPECT_TEXT(puzzle_seen_word(2, "status"), "held");
    puzzle_play("R");
    SAW(1, "unlock piece=3 hunter=1 key=2");
    EXPECT_REFUSED("R", "illegal_choice", "you have no key");
    puzzle_play("L");
    EXPECT_BOARD(".@_D");
}

Test(puzzle_lock, a_door_takes_only_its_own_kind_of_key)
{
    puzzle_begin("@jD", PIECES("other_key: {behaviour: key, symbol: j}"));
    puzzle_play("R");
    EXPECT_REFUSED("R", "illegal_choice", "you have no key");
}

Test(puzzle_lock, hunters_share_their_keys_and_monsters_leave_them_lying)
{
    puzzle_begin("@k#@D#pk.", LEGEND("p: {piece: guard, route: RR}"));
    puzzle_play("RR ..");
    EXPECT_BOARD(".@#.@#.kp");
}

Test(puzzle_lock, a_gate_is_open_while_a_block_is_on_every_one_of_its_switches)
{
    puzzle_begin("o$@$o./##G###", "");
    puzzle_play("LR");
    EXPECT_REFUSED("D", "illegal_choice", "until its switches are pressed");
    puzzle_news();
    puzzle_play("R");
    EXPECT_TEXT(puzzle_news(), "push step step press open tick");
    puzzle_play("R");
    EXPECT_TEXT(puzzle_news(), "push step step release close tick");
    EXPECT_BOARD("$...@$/##G###");
}

Test(puzzle_lock, a_switch_may_take_anyones_weight)
{
    puzzle_begin("@o#G", PIECES("plate: {pressed_by: anything}"));
    puzzle_play("R");
    EXPECT_BOARD(".@#_");
    EXPECT_TEXT(puzzle_seen_word(2, "status"), "pressed");
}

Test(puzzle_lock, a_gate_does_not_shut_on_whoever_is_in_it)
{
    puzzle_begin("@oG.", PIECES("plate: {pressed_by: anything}"));
    puzzle_play("RR");
    SAW(0, "close");
    puzzle_play("R");
    EXPECT_BOARD(".oG@");
}

Test(puzzle_lock, a_switch_that_starts_under_a_block_has_opened_its_gate_with_no_event)
{
    puzzle_begin("@Gz", LEGEND("z: [plate, crate]"));
    EXPECT_BOARD("@_$");
    EXPECT_EQ(staged->events->count, 1);
    SAW(1, "start");
}
