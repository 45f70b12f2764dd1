#include "tests/support/arena.h"

ARENA_SUITE(view);

static uint32_t checksum_for(int32_t player)
{
    rp_view view = {0};
    capture(&view);
    rp_own own = {0};
    for (size_t i = 0; i < rp_arena_schema.own.fields.count; i++)
        own.fields[i] = own_field(player, (int)i);
    uint32_t checksum = rp_own_checksum(rp_view_checksum(&view), &rp_arena_schema, &own);
    rp_view_free(&view);
    return checksum;
}

Test(view, it_shows_where_each_body_is_and_what_it_is_doing)
{
    begin("");
    int32_t hero = player_at(3, -2, SOUTH);
    int32_t dummy = dummy_at(3, 0);
    attack(hero);
    EXPECT_EQ(seen_field(hero, RP_BODY_X), rp_grid(3 * RP_METRE));
    EXPECT_EQ(seen_field(hero, RP_BODY_Z), rp_grid(-2 * RP_METRE));
    EXPECT_EQ(seen_field(hero, RP_BODY_FACING), SOUTH);
    EXPECT_EQ(seen_field(hero, RP_BODY_STATE), RP_STATE_ATTACKING);
    EXPECT_EQ(seen_field(hero, RP_BODY_SEAT), 0);
    EXPECT_EQ(seen_field(dummy, RP_BODY_SEAT), RP_NO_SEAT);
    EXPECT_EQ(seen_field(dummy, RP_BODY_HEALTH), 80);
}

Test(view, a_players_own_fields_give_the_exact_position)
{
    begin("");
    int32_t hero = player_at(-1.2345, 0, EAST);
    EXPECT_EQ(seen_field(hero, RP_BODY_X) * RP_GRID_STEP + own_field(hero, RP_OWN_X_REST),
              rp_body_feet(body(hero)).x);
}

Test(view, energy_spare_weapons_cooldowns_and_aim_are_hidden_from_others)
{
    begin("");
    int32_t watcher = player_at(0, 0, EAST);
    int32_t other = player_at(5, 0, WEST);
    run(1);
    uint32_t watched = checksum_for(watcher);
    uint32_t owned = checksum_for(other);
    rp_life *life = &body(other)->life;
    life->energy_sixtieths = 0;
    body(other)->weapons[1] = body(other)->weapons[0];
    life->dodge_ready_at = 500;
    aim(other, 1, 2, 3);
    EXPECT_EQ(checksum_for(watcher), watched);
    cr_assert_neq(checksum_for(other), owned);
}

Test(view, the_seed_and_the_minds_of_npcs_are_hidden)
{
    uint32_t checksums[2];
    for (int i = 0; i < 2; i++) {
        begin_seeded("", (uint64_t)i);
        int32_t hero = player_at(0, 0, EAST);
        body(npc_at("grunt", 9, 0, WEST))->brain.target = i ? hero : 0;
        checksums[i] = checksum_for(hero);
    }
    EXPECT_EQ(checksums[0], checksums[1]);
}

Test(view, a_projectile_in_flight_changes_nothing)
{
    begin(SWORD("projectile: {speed: 10}"));
    int32_t hero = player_at(0, 0, EAST);
    attack(hero);
    run(1);
    uint32_t early = checksum_for(hero);
    run(30);
    SAW(1, "launch");
    SAW(0, "impact");
    EXPECT_EQ(checksum_for(hero), early);
}
