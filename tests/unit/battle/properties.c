/* What holds of every battle, judged as a client would: from its events and its view. */
#include "server/game/battle/state.h"
#include "tests/support/busy_battle.h"
#include "tests/support/expect.h"
#include "tests/support/seeds.h"

static rp_pack *pack;
static rp_events events;

static void set_up(void)
{
    pack = busy_pack_load();
}

static void tear_down(void)
{
    rp_pack_release(pack);
    free(events.items);
}

SUITE(battle_property, .init = set_up, .fini = tear_down);

enum { SEEDS = 150, IDS = RP_FIRST_FIGHTER_ID + RP_FIGHTERS_MAX };

/* The fields of a strike and of its result. */
enum { SOURCE, TARGET, RETURNED, LANDS, OUTCOME = LANDS, AMOUNT, CRITICAL, HP_LEFT };

static busy_match play_out(const char *rules, unsigned seed)
{
    events.count = 0;
    busy_match busy = busy_begin(pack, rules, play_battle, seed, &events);
    for (int step = 0; step < 100000 && busy.match->stage != RP_STAGE_OVER; step++)
        busy_step(&busy);
    return busy;
}

Test(battle_property, every_battle_ends_once_and_with_its_last_event)
{
    FOR_SEEDS (SEEDS) {
        busy_match busy = play_out(seed % 2 ? "battle" : "battle_duel", seed);
        HOLDS(busy.match->stage == RP_STAGE_OVER);
        for (size_t i = 0; i < events.count; i++)
            HOLDS((events.items[i].kind == RP_BATTLE_EVENT_END) == (i == events.count - 1));
        busy_end(&busy);
    }
}

static size_t run_of(const rp_event *first, int32_t kind)
{
    size_t count = 0;
    while (first[count].kind == kind) count++;
    return count;
}

/* Takes the events that follow a cast. */
static void check_action(unsigned seed, const rp_event *reflects)
{
    size_t reflect_count = run_of(reflects, RP_BATTLE_EVENT_REFLECT);
    const rp_event *strikes = reflects + reflect_count;
    size_t count = run_of(strikes, RP_BATTLE_EVENT_STRIKE);
    const rp_event *results = strikes + count;
    HOLDS(run_of(results, RP_BATTLE_EVENT_RESULT) == count);

    enum { UNTOUCHED, MISSED, HIT, REFLECTS, HAS_RETURNED } fates[IDS] = {0};
    for (size_t i = 0; i < reflect_count; i++) {
        HOLDS(fates[reflects[i].fields[0]] == UNTOUCHED);
        fates[reflects[i].fields[0]] = REFLECTS;
    }
    size_t returned = 0;
    for (size_t i = 0; i < count; i++) {
        const int32_t *strike = strikes[i].fields;
        const int32_t *result = results[i].fields;
        HOLDS(memcmp(strike, result, LANDS * sizeof *strike) == 0);
        HOLDS(strike[LANDS] == (result[OUTCOME] != RP_OUTCOME_MISSED));
        HOLDS(strike[LANDS] || (!result[CRITICAL] && !result[AMOUNT]));
        if (strike[RETURNED]) {
            HOLDS(strike[LANDS] && fates[strike[SOURCE]] == REFLECTS);
            fates[strike[SOURCE]] = HAS_RETURNED;
            returned++;
            continue;
        }
        HOLDS(returned == 0);
        HOLDS(!fates[strike[TARGET]] || fates[strike[TARGET]] == (strike[LANDS] ? HIT : MISSED));
        fates[strike[TARGET]] = strike[LANDS] ? HIT : MISSED;
    }
    HOLDS(returned == reflect_count || results[count - 1].fields[HP_LEFT] == 0);
}

Test(battle_property, no_target_gets_a_mix_each_strike_has_its_result_and_each_mirror_returns_one)
{
    FOR_SEEDS (SEEDS) {
        busy_match busy = play_out(seed % 2 ? "battle" : "battle_duel", seed);
        RP_EACH (const rp_event, event, &events)
            if (event->kind == RP_BATTLE_EVENT_CAST) check_action(seed, event + 1);
        busy_end(&busy);
    }
}

/* A fighter as its events tell it. */
typedef struct {
    int32_t hp;
    bool has_fallen;
    rp_status_set statuses;
} puppet;

static void hurt(unsigned seed, puppet *fighter, int32_t amount, int32_t hp)
{
    HOLDS(fighter->hp > 0 && hp == RP_MAX(fighter->hp - amount, 0));
    fighter->hp = hp;
}

static void heal(unsigned seed, puppet *fighter, int32_t amount, int32_t hp)
{
    HOLDS(!fighter->has_fallen && hp == fighter->hp + amount);
    fighter->hp = hp;
}

static void animate_result(unsigned seed, puppet *target, const int32_t *result)
{
    int32_t outcome = result[OUTCOME];
    HOLDS(target->has_fallen == (outcome == RP_SKILL_REVIVES));
    target->has_fallen = false;
    if (outcome == RP_SKILL_HEALS || outcome == RP_SKILL_REVIVES)
        heal(seed, target, result[AMOUNT], result[HP_LEFT]);
    else
        hurt(seed, target, outcome == RP_SKILL_DAMAGES ? result[AMOUNT] : 0, result[HP_LEFT]);
}

static void animate(unsigned seed, puppet *puppets, const rp_event *event)
{
    const int32_t *fields = event->fields;
    switch (event->kind) {
    case RP_BATTLE_EVENT_TURN: HOLDS(!puppets[fields[0]].has_fallen); break;
    case RP_BATTLE_EVENT_RESULT: animate_result(seed, &puppets[fields[TARGET]], fields); break;
    case RP_BATTLE_EVENT_POISON: hurt(seed, &puppets[fields[0]], fields[2], fields[3]); break;
    case RP_BATTLE_EVENT_REGENERATE: heal(seed, &puppets[fields[0]], fields[2], fields[3]); break;
    case RP_BATTLE_EVENT_STATUS_ON: puppets[fields[0]].statuses |= 1U << fields[1]; break;
    case RP_BATTLE_EVENT_STATUS_OFF: puppets[fields[0]].statuses ^= 1U << fields[1]; break;
    case RP_BATTLE_EVENT_KNOCKOUT:
        HOLDS(puppets[fields[0]].hp == 0 && !puppets[fields[0]].has_fallen);
        puppets[fields[0]].has_fallen = true;
        break;
    default: break;
    }
}

Test(battle_property, the_events_alone_tell_everyones_hp_statuses_and_falls)
{
    FOR_SEEDS (SEEDS) {
        busy_match busy = play_out("battle_duel", seed);
        const rp_battle *battle = (const rp_battle *)busy.match;
        puppet puppets[IDS] = {0};
        for (int32_t i = 0; i < battle->fighter_count; i++)
            puppets[RP_FIRST_FIGHTER_ID + i].hp = battle->fighters[i].type->hp;
        RP_EACH (const rp_event, event, &events) animate(seed, puppets, event);

        for (int32_t i = 0; i < battle->fighter_count; i++) {
            const puppet *told = &puppets[RP_FIRST_FIGHTER_ID + i];
            const rp_condition *now = &battle->fighters[i].now;
            HOLDS(told->hp == now->hp && told->has_fallen == (now->hp == 0));
            HOLDS(told->statuses == now->statuses);
        }
        busy_end(&busy);
    }
}

Test(battle_property, a_preview_or_a_refusal_changes_nothing_and_they_agree_on_what_is_legal)
{
    FOR_SEEDS (10) {
        busy_match busy = busy_begin(pack, "battle_duel", play_battle, seed, &events);
        for (rp_match *match = busy.match; match->stage != RP_STAGE_OVER;) {
            int seat = rp_random_between(&busy.whims, 0, 1);
            rp_choice choice = any_battle_action(match, &busy.whims);
            uint64_t hash = rp_match_hash(match);
            int32_t sequence = match->tick;
            events.count = 0;
            rp_preview preview;
            rp_verdict foretold = rp_match_preview(match, seat, sequence, &choice, &preview);
            HOLDS(foretold.objection || rp_match_hash(match) == hash);
            rp_verdict verdict = rp_match_choose(match, seat, sequence, &choice);
            HOLDS(verdict.objection == foretold.objection);
            if (verdict.objection)
                HOLDS(rp_match_hash(match) == hash && match->tick == sequence && !events.count);
        }
        busy_end(&busy);
    }
}
