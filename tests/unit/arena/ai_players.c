#include "server/content/folder.h"
#include "tests/support/arena.h"
#include "tests/support/seeds.h"

ARENA_SUITE(ai_player);

static int32_t ai_at(double x, double z)
{
    int32_t id = join_as(-1);
    move_to(id, x, 0, z);
    return id;
}

Test(ai_player, it_goes_for_the_nearest_enemy_and_not_for_a_friend)
{
    begin(RULES("sides: teams"));
    int32_t ai = ai_at(0, 0);
    int32_t far_enemy = player_at(-12, 0, EAST);
    int32_t friend = player_at(0, -3, EAST);
    int32_t near_enemy = player_at(0, 6, EAST);
    run(3 * RP_TICK_HZ);
    cr_assert_gt(count_events(&arena->match, format_text("hit attacker=%d", ai)), 0);
    cr_assert_lt(health(near_enemy), 100);
    EXPECT_EQ(health(far_enemy), 100);
    SAW(0, "touch target=%d", friend);
}

Test(ai_player, it_pays_for_its_attacks_and_stops_when_it_cannot)
{
    begin(SWORD("energy_cost: 40, damage: 1") HERO("energy: 100, energy_regen: 0"));
    int32_t ai = ai_at(0, 0);
    dummy_at(2, 0);
    run(10 * RP_TICK_HZ);
    SAW(2, "swing body=%d", ai);
    EXPECT_EQ(energy(ai), 20);
}

/* Returns whether the first seat won. */
static bool play_out(const rp_rules *rules, unsigned seed)
{
    rp_events events = {0};
    rp_events later = {0};
    rp_seed bytes = rp_seed_from_number(seed);
    rp_match *match = rp_match_new(rules, NULL, &bytes, &events);
    for (int seat = 0; seat < 2; seat++) rp_match_seat(match, seat, -1 - seat, NULL);
    while (match->tick < 10 * RP_TICK_HZ) rp_match_step(match);

    rp_buffer saved = {0};
    rp_match_save(match, &saved);
    rp_match *copy = rp_match_load(rules, rp_buffer_bytes(&saved), &later);
    HOLDS(copy);
    const rp_arena_rules *kind = (const rp_arena_rules *)rules;
    bool is_endless = kind->sides != RP_SIDES_COOP && !kind->time_limit_ticks;
    while (match->stage != RP_STAGE_OVER && match->tick < (is_endless ? 30 : 600) * RP_TICK_HZ) {
        rp_match_step(match);
        rp_match_step(copy);
    }
    HOLDS(is_endless || match->stage == RP_STAGE_OVER);
    HOLDS(rp_match_hash(copy) == rp_match_hash(match));

    rp_result result;
    rules->mode->result(match, &result);
    const rp_standing *standings = result.standings.items;
    HOLDS(standings[0].tally.damage_dealt + standings[1].tally.damage_dealt > 0);
    bool has_won = standings[0].outcome == RP_OUTCOME_WIN;
    free(result.standings.items);
    rp_match_free(match);
    rp_match_free(copy);
    rp_buffer_free(&saved);
    free(events.items);
    free(later.items);
    return has_won;
}

Test(ai_player, two_finish_every_starter_rule_set_and_can_win_those_of_coop)
{
    rp_pack *pack = rp_pack_load(NULL, &(rp_faults){0}, &(rp_error){0});
    RP_EACH (const rp_entry *const, entry, &rp_catalog_section(&pack->catalog, "rules")->entries) {
        const rp_arena_rules *rules = (const rp_arena_rules *)*entry;
        if (rules->base.mode != &rp_arena_mode) continue;
        int wins = 0;
        FOR_SEEDS (4) wins += play_out(&rules->base, seed);
        cr_assert(rules->sides != RP_SIDES_COOP || wins > 0, "%s was never won", (*entry)->id);
    }
    rp_pack_release(pack);
}
