/* The starter pack's battles, with the AI on every side. */
#include "server/content/folder.h"
#include "server/game/battle/state.h"
#include "tests/support/decode.h"
#include "tests/support/expect.h"

enum { CLASSES = 6, PARTY_SIZE = 4 };

static rp_pack *pack;
static rp_events events;

static void set_up(void)
{
    pack = rp_pack_load(NULL, &(rp_faults){0}, &(rp_error){0});
    cr_assert_not_null(pack);
}

static void tear_down(void)
{
    rp_pack_release(pack);
    free(events.items);
}

SUITE(battle_starter, .init = set_up, .fini = tear_down);

static const rp_battle_rules *rules_of(const char *id)
{
    return (const rp_battle_rules *)rp_pack_rules(pack, rp_bytes_of_text(id));
}

static int count_fighters(const rp_parties *parties)
{
    uint64_t seen = 0;
    RP_EACH (const rp_party *const, party, parties)
        RP_EACH (const rp_fighter_type *const, type, &(*party)->fighters)
            seen |= UINT64_C(1) << (*type)->entry.index;
    return __builtin_popcountll(seen);
}

Test(battle_starter, it_has_six_classes_25_skills_items_eight_enemies_and_a_boss)
{
    EXPECT_EQ(count_fighters(&rules_of("battle_duel")->parties), CLASSES);
    EXPECT_EQ(count_fighters(&rules_of("battle_practice")->enemies), 8 + 1);
    cr_assert_geq(rp_catalog_section(&pack->catalog, "skills")->entries.count, 25);
    RP_EACH (const rp_party *const, party, &rules_of("battle")->parties)
        cr_assert_gt((*party)->items.count, 0);
}

static void expect_meta(const char *section, const char *shape)
{
    const rp_object *entries = rp_object_get(decode(rp_buffer_bytes(&pack->public_part)), section);
    cr_assert_gt(rp_object_count(entries), 0);
    for (size_t i = 0; i < rp_object_count(entries); i++) {
        const rp_object *meta = rp_object_get(rp_object_at(entries, i), "meta");
        cr_assert(rp_object_get(meta, shape) && rp_object_get(meta, "colour") &&
                      rp_object_get(meta, "about"),
                  "entry %zu of '%s'", i, section);
    }
}

Test(battle_starter, a_client_is_told_how_to_draw_and_describe_everything)
{
    expect_meta("fighters", "model");
    expect_meta("skills", "effect");
    expect_meta("items", "effect");
    expect_meta("statuses", "icon");
}

/* Leaves the events of all the battles in `events`. */
static double percent_won(const rp_battle_rules *rules, const rp_party *party,
                          const rp_party *opponents, int battles)
{
    const rp_picks picks[] = {{{party->entry.index}}, {{rp_index_of(opponents)}}};
    int wins = 0;
    events.count = 0;
    for (int i = 0; i < battles; i++) {
        rp_seed seed = rp_seed_from_number((uint64_t)i);
        rp_match *match = rp_match_new(&rules->base, &picks[1], &seed, &events);
        for (int seat = 0; seat < match->seat_count; seat++)
            rp_match_seat(match, seat, -1 - seat, &picks[seat]);
        rp_result result;
        rp_battle_mode.result(match, &result);
        wins += result.standings.items[0].outcome == RP_OUTCOME_WIN;
        free(result.standings.items);
        rp_match_free(match);
    }
    return 100.0 * wins / battles;
}

Test(battle_starter, every_party_beats_each_band_of_enemies_far_more_often_than_not)
{
    const rp_battle_rules *rules = rules_of("battle");
    RP_EACH (const rp_party *const, party, &rules->parties)
        RP_EACH (const rp_party *const, enemies, &rules->enemies)
            cr_assert_gt(percent_won(rules, *party, *enemies, 100), 65, "%s against %s",
                         (*party)->entry.id, (*enemies)->entry.id);
}

Test(battle_starter, the_boss_reflects_and_is_hard_but_every_party_can_win)
{
    const rp_battle_rules *rules = rules_of("battle_boss");
    size_t reflections = 0;
    RP_EACH (const rp_party *const, party, &rules->parties) {
        EXPECT_NEAR(percent_won(rules, *party, NULL, 200), 40, 25);
        /* The queen stands between her sentinels. */
        int32_t queen = RP_FIRST_FIGHTER_ID + PARTY_SIZE + 1;
        RP_EACH (const rp_event, event, &events)
            reflections += event->kind == RP_BATTLE_EVENT_REFLECT && event->fields[0] == queen;
    }
    cr_assert_gt(reflections, 0);
}

Test(battle_starter, no_party_dominates_a_duel)
{
    const rp_battle_rules *rules = rules_of("battle_duel");
    for (size_t a = 0; a < rules->parties.count; a++)
        for (size_t b = 0; b < a; b++)
            EXPECT_NEAR(percent_won(rules, rules->parties.items[a], rules->parties.items[b], 300),
                        50, 17);
}

Test(battle_starter, no_class_dominates_among_all_parties_of_four)
{
    enum { PARTIES = 15, PARTIES_WITH_A_CLASS = 10 };
    const rp_party *stocked = rules_of("battle_duel")->parties.items[0];
    const rp_fighter_type *members[PARTIES][PARTY_SIZE];
    rp_party parties[PARTIES];
    const rp_party *list[PARTIES];
    rp_battle_rules rules = *rules_of("battle_duel");
    rules.parties = (rp_parties){list};
    for (unsigned classes = 0; classes < 1 << CLASSES; classes++) {
        if (__builtin_popcount(classes) != PARTY_SIZE) continue;
        size_t at = rules.parties.count++;
        parties[at] = (rp_party){{.index = (int32_t)at}, {members[at]}, stocked->items};
        list[at] = &parties[at];
        for (int32_t i = 0; i < CLASSES; i++)
            if (classes >> i & 1)
                members[at][parties[at].fighters.count++] =
                    rp_catalog_at(&pack->catalog, "fighters", i);
    }

    double won_with[CLASSES] = {0};
    RP_EACH (const rp_party *const, party, &rules.parties) {
        double percent = percent_won(&rules, *party, NULL, 150);
        RP_EACH (const rp_fighter_type *const, type, &(*party)->fighters)
            won_with[(*type)->entry.index] += percent / PARTIES_WITH_A_CLASS;
    }
    for (size_t i = 0; i < CLASSES; i++) EXPECT_NEAR(won_with[i], 50, 7);
}
