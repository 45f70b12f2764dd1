#include "tests/unit/datagrams/far_room.h"

FAR_ROOM_SUITE(rosters);

enum { PLAYERS = 255 };

static remote *clients[PLAYERS];

static void fill_room(bool is_gathering)
{
    far_room_open("rules: {test: {max_players: 256, npcs: null, view_distance: 0.5}}", 1);
    room->facts.is_gathering = is_gathering;
    for (int i = 0; i < PLAYERS; i++) {
        clients[i] = far_room_admit(link_of(0, 0, 0));
        clients[i]->seat->viewer.roster.takes_changes = i > 0;
    }
    far_room_run(2.0 / RP_TICK_HZ);
    for (int i = 0; i < PLAYERS; i++) clients[i]->counts.roster_bytes = 0;
}

static const char *seats_in(const remote *client, const char *key)
{
    const char *text = "";
    const rp_value *list = rp_value_get(client->roster, key);
    for (size_t i = 0; i < rp_value_count(list); i++) {
        const rp_value *item = rp_value_at(list, i), *seat = rp_value_get(item, "seat");
        text = format_text("%s%d%s ", text, (int)rp_value_int(seat ? seat : item),
                           rp_value_get(item, "loadout") ? "*" : "");
    }
    return text;
}

static void leave(remote *client)
{
    rp_seat_give_up(client->seat);
    rp_seat_see_off(client->seat);
}

Test(rosters, in_a_room_of_256_a_change_costs_each_client_a_few_bytes)
{
    fill_room(false);
    cr_assert(rp_value_is_text(rp_value_get(clients[1]->roster, "type"), "roster"));
    remote *newcomer = far_room_admit(link_of(0, 0, 0));
    leave(clients[7]);
    far_room_run(2.0 / RP_TICK_HZ);

    for (int i = 1; i < PLAYERS; i++)
        if (i != 7 && clients[i]->counts.roster_bytes > 80) cr_assert_fail("client %d", i);
    cr_assert(rp_value_is_text(rp_value_get(clients[1]->roster, "type"), "roster_change"));
    EXPECT_TEXT(seats_in(clients[1], "players"), "255 ");
    EXPECT_TEXT(seats_in(clients[1], "gone"), "7 ");
    EXPECT_EQ(rp_value_count(rp_value_get(clients[0]->roster, "players")), PLAYERS);
    EXPECT_EQ(rp_value_count(rp_value_get(newcomer->roster, "players")), PLAYERS);
}

Test(rosters, one_who_was_skipped_gets_all_the_changes_since_and_only_their_own_loadout)
{
    fill_room(true);
    clients[2]->is_congested = true;
    leave(clients[7]);
    far_room_run(2.0 / RP_TICK_HZ);
    rp_seat_drop(clients[9]->seat);
    clients[9]->seat = NULL;
    clients[2]->is_congested = false;
    far_room_run(2.0 / RP_TICK_HZ);

    EXPECT_TEXT(seats_in(clients[1], "players"), "1* 9 ");
    EXPECT_TEXT(seats_in(clients[1], "gone"), "");
    EXPECT_TEXT(seats_in(clients[2], "players"), "2* 9 ");
    EXPECT_TEXT(seats_in(clients[2], "gone"), "7 ");
}
