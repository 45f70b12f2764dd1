#include "tests/support/arena.h"

ARENA_SUITE(damage);

static int32_t dealt(int32_t amount, int32_t resistance, int32_t penetration)
{
    static const rp_damage_type type = {.entry.index = 3};
    return rp_damage_dealt(amount, &type, penetration, &(rp_resistances){.percent[3] = resistance});
}

Test(damage, resistance_takes_off_its_percentage)
{
    EXPECT_EQ(dealt(40, 50, 0), 20);
}

Test(damage, penetration_takes_points_off_a_resistance_but_never_past_zero)
{
    EXPECT_EQ(dealt(40, 50, 20), 28);
    EXPECT_EQ(dealt(40, 10, 30), 40);
}

Test(damage, penetration_does_nothing_to_a_weakness_or_an_immunity)
{
    EXPECT_EQ(dealt(40, -25, 30), 50);
    EXPECT_EQ(dealt(40, 100, 30), 0);
}

Test(damage, halves_round_up)
{
    EXPECT_EQ(dealt(5, 50, 0), 3);
    EXPECT_EQ(dealt(5, 51, 0), 2);
}

Test(damage, the_largest_blow_on_the_greatest_weakness_does_not_overflow)
{
    EXPECT_EQ(dealt(1000000, -1000, 0), 11000000);
}

Test(damage, a_blow_meets_the_resistance_to_its_own_type)
{
    begin(SWORD("damage: 40, damage_type: fire, penetration: 20")
              HERO("resistances: {fire: 50, slash: 100}"));
    int32_t attacker = player_at(0, 0, EAST);
    int32_t target = player_at(2, 0, WEST);
    attack(attacker);
    SAW(1, "hit damage=28 damage_type=fire");
    EXPECT_EQ(health(target), 72);
    EXPECT_EQ(standing_of(1).tally.damage_dealt, 28);
    EXPECT_EQ(standing_of(2).tally.damage_taken, 28);
}
