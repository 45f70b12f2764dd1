#include "tests/support/arena.h"

#define GIFT(keys) "pickups: {gift: {" keys "}}\n" MAP("pickups: [{pickup: gift, at: [0, 0.5, 0]}]")
#define CLUB "weapons: {club: {attack_time: 1, damage: 5, damage_type: slash}}\n"

ARENA_SUITE(energy);

Test(energy, it_regenerates_at_its_rate_up_to_the_most)
{
    begin(SWORD("energy_cost: 50") HERO("energy_regen: 7"));
    int32_t hero = player_at(0, 0, EAST);
    press(hero, RP_BUTTON_ATTACK);
    run(1 + 3 * RP_TICK_HZ);
    EXPECT_EQ(energy(hero), 71);
    run(10 * RP_TICK_HZ);
    EXPECT_EQ(energy(hero), 100);
}

ARENA_SUITE(pickup);

static int32_t wounded_at(double x, int32_t health_left)
{
    int32_t id = player_at(x, 0, EAST);
    body(id)->life.health = health_left;
    return id;
}

Test(pickup, health_is_restored_up_to_the_most)
{
    begin(GIFT("health: 40"));
    int32_t hero = wounded_at(0, 75);
    run(1);
    SAW(1, "pickup body=%d type=gift healed=25", hero);
    EXPECT_EQ(health(hero), 100);
}

Test(pickup, energy_is_restored)
{
    begin(GIFT("energy: 30") SWORD("energy_cost: 50"));
    int32_t hero = player_at(0, 0, EAST);
    attack(hero);
    EXPECT_EQ(energy(hero), 80);
}

Test(pickup, it_stays_for_a_player_whom_it_would_not_help_and_for_an_npc)
{
    begin(GIFT("health: 40"));
    player_at(0.6, 0, EAST);
    body(dummy_at(-0.6, 0))->life.health = 10;
    run(5);
    SAW(0, "pickup");
    EXPECT_EQ(seen_field(RP_FIRST_PICKUP_ID, RP_PICKUP_AVAILABLE), true);
}

Test(pickup, it_must_be_touched)
{
    begin(GIFT("health: 40, radius: 0.5"));
    int32_t hero = wounded_at(1.01, 10);
    run(1);
    SAW(0, "pickup");
    move_to(hero, 0.99, 0, 0);
    run(1);
    SAW(1, "pickup");
}

Test(pickup, it_comes_back_after_its_delay_or_never)
{
    for (int seconds = 0; seconds <= 1; seconds++) {
        begin(format_text(GIFT("health: 10, respawn: %d"), seconds));
        wounded_at(0, 10);
        run(150);
        EXPECT_TEXT(EACH("tick", "pickup"), seconds ? "1 61 121" : "1");
        EXPECT_EQ(seen_field(RP_FIRST_PICKUP_ID, RP_PICKUP_AVAILABLE), false);
    }
}

Test(pickup, only_the_nearer_of_two_gets_it)
{
    begin(GIFT("health: 40"));
    wounded_at(-0.8, 10);
    int32_t nearer = wounded_at(0.7, 10);
    run(1);
    EXPECT_TEXT(EACH("body", "pickup"), format_text("%d", nearer));
}

Test(pickup, a_weapon_goes_into_a_free_slot_or_else_replaces_the_one_in_hand)
{
    for (int slots = 1; slots <= 2; slots++) {
        begin(format_text(GIFT("weapon: club") CLUB HERO("slots: %d"), slots));
        int32_t hero = player_at(0, 0, EAST);
        run(1);
        SAW(1, "switch weapon=club");
        EXPECT_EQ(own_field(hero, RP_OWN_SLOT), slots - 1);
        press(hero, RP_BUTTON_SLOT_1 | RP_BUTTON_ATTACK);
        run(1);
        SAW(1, "swing weapon=%s", slots == 1 ? "club" : "sword");
    }
}

Test(pickup, a_weapon_that_is_already_carried_stays)
{
    begin(GIFT("weapon: sword") HERO("slots: 2"));
    player_at(0, 0, EAST);
    run(5);
    SAW(0, "pickup");
}
