#include "tests/support/decode.h"
#include "tests/support/packs.h"
#include "tests/unit/battle/stage.h"

BATTLE_SUITE(battle_view);

Test(battle_view, a_player_sees_only_their_own_sp_and_a_spectator_nobodys)
{
    battle_begin(MOVE("sp_cost: 5"));
    battle_do("skill move X");
    EXPECT_TEXT(battle_seen(0, "fighter", "sp"), "15 20 -1 -1 -1");
    EXPECT_TEXT(battle_seen(1, "fighter", "sp"), "-1 -1 20 20 20");
    EXPECT_TEXT(battle_seen(1, "fighter", "sp_max"), "-1 -1 20 20 20");
    EXPECT_TEXT(battle_seen(RP_NO_SEAT, "fighter", "sp"), "-1 -1 -1 -1 -1");
    EXPECT_TEXT(battle_seen(RP_NO_SEAT, "fighter", "sp_max"), "-1 -1 -1 -1 -1");
}

Test(battle_view, likewise_items)
{
    battle_begin("");
    EXPECT_TEXT(battle_seen(0, "item", "side"), "1 1");
    EXPECT_TEXT(battle_seen(1, "item", "side"), "2");
    EXPECT_TEXT(battle_seen(RP_NO_SEAT, "item", "side"), "");
}

Test(battle_view, others_see_a_skill_once_it_has_been_used_but_not_whether_it_can_be_paid_for)
{
    battle_begin("");
    EXPECT_TEXT(battle_seen(1, "skill", "fighter"), battle_pattern("X X Y Y Z Z"));
    EXPECT_TEXT(battle_seen(RP_NO_SEAT, "skill", "fighter"), "");
    battle_do("skill idle");
    EXPECT_TEXT(battle_seen(1, "skill", "fighter"), battle_pattern("A X X Y Y Z Z"));
    EXPECT_TEXT(battle_seen(1, "skill", "affordable"), "-1 1 1 1 1 1 1");
    EXPECT_TEXT(battle_seen(RP_NO_SEAT, "skill", "skill"), "2");
    EXPECT_TEXT(battle_seen(RP_NO_SEAT, "skill", "affordable"), "-1");
}

Test(battle_view, everyone_sees_hp_statuses_and_the_order)
{
    battle_begin(MOVE("gives: [{status: mark}]") RULES("forecast: 2"));
    battle_do("skill move Y");
    for (int seat = RP_NO_SEAT; seat < 2; seat++) {
        EXPECT_TEXT(battle_seen(seat, "fighter", "hp"), "100 100 100 90 100");
        EXPECT_TEXT(battle_seen(seat, "status", "fighter"), battle_pattern("Y"));
        EXPECT_TEXT(battle_seen(seat, "turn", "fighter"), battle_pattern("A A"));
    }
}

Test(battle_view, a_party_is_not_shown_before_the_opponent_has_picked_theirs)
{
    battle_create("", 1);
    battle_seat(0, 1);
    EXPECT_TEXT(battle_seen(RP_NO_SEAT, "side", "party"), "");
    EXPECT_TEXT(battle_seen(RP_NO_SEAT, "fighter", "type"), "");
}

/* All that this seat is sent while A spends SP, restores it and uses an item. */
static const char *all_sent_to(int seat, const char *changes)
{
    battle_begin(format_text("%s" MOVE("sp_cost: 12"), changes));
    const char *sent = "";
    for (const char *const *choice =
             (const char *const[]){"skill move X", "item ether A", "item potion B", NULL};
         *choice; choice++) {
        battle_do(*choice);
        rp_view view = {0};
        rp_battle_mode.view(battle, seat, &view);
        sent = format_text("%s view %u", sent, rp_view_checksum(&view));
        rp_view_free(&view);
        RP_EACH (const rp_event, event, battle->events)
            for (size_t i = 0; i < RP_EVENT_FIELDS_MAX; i++)
                sent = format_text("%s %d", sent, event->fields[i]);
    }
    return sent;
}

#define OTHER_SECRETS                                                                              \
    FIGHTERS("A: {sp: 90, skills: [poke, idle, move], ai: [{action: guard}]},"                     \
             "B: {sp: 0, skills: []}")                                                             \
    "parties: {left: {items: [{item: plume}, {item: ether, count: 9}, {item: potion}]}}\n"

Test(battle_view, a_sides_secrets_change_nothing_in_the_views_and_events_of_others)
{
    EXPECT_TEXT(all_sent_to(1, OTHER_SECRETS), all_sent_to(1, ""));
    EXPECT_TEXT(all_sent_to(RP_NO_SEAT, OTHER_SECRETS), all_sent_to(RP_NO_SEAT, ""));
    cr_assert_str_neq(all_sent_to(0, OTHER_SECRETS), all_sent_to(0, ""));
}

Test(battle_view, nor_anything_in_the_public_pack)
{
    rp_pack *plain = compile_text(battle_base_pack);
    rp_pack *other = compile_text(merge_yaml(battle_base_pack, OTHER_SECRETS));
    cr_assert(
        rp_bytes_equal(rp_buffer_bytes(&plain->public_part), rp_buffer_bytes(&other->public_part)));
    cr_assert_arr_neq(plain->hash, other->hash, RP_HASH_BYTES);

    const rp_object *fighters =
        rp_object_get(decode(rp_buffer_bytes(&plain->public_part)), "fighters");
    EXPECT_EQ(rp_object_int_or(rp_object_get(rp_object_at(fighters, 0), "speed"), 0), 600);
    rp_pack_release(plain);
    rp_pack_release(other);
}
