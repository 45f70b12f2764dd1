#include "base/memory.h"
#include "tests/e2e/support/server.h"

E2E_SUITE(sim);

#define SIM(...) RUN(SERVER_PROGRAM, "sim", __VA_ARGS__)

/* The hero strikes a dummy twice, for 10 each. What is added to it begins on line 7. */
#define DRILL                                                                                      \
    "format: 1\n"                                                                                  \
    "content: {bodies: {dummy: {health: 25}}}\n"                                                   \
    "rules: pair\n"                                                                                \
    "seats: [{name: hero}]\n"                                                                      \
    "bodies: [{name: hero, at: [0, 0, 0]}, {name: post, body: dummy, at: [2, 0, 0]}]\n"            \
    "script: [{input: {press: [attack]}, wait: 0.5, times: 2}]\n"

#define DUEL                                                                                       \
    "format: 1\n"                                                                                  \
    "content:\n"                                                                                   \
    "  rules: {duel: {mode: arena, sides: free_for_all, map: pit, body: walker, score_limit: "     \
    "1}}\n"                                                                                        \
    "rules: duel\n"                                                                                \
    "seats: [{name: a, ai: true}, {name: b, ai: true}]\n"

static const char *saved(const char *scenario)
{
    write_file("s.yaml", scenario);
    return "s.yaml";
}

#define PLAY(scenario, ...) SIM(saved(scenario), "--pack", SMALL_PACK, __VA_ARGS__)

static void assert_told(const char *scenario, const char *line)
{
    process *sim = PLAY(scenario, "--seed", "1");
    ASSERT_CONTAINS(sim->out, line);
    cr_assert_eq(sim->status, 1, "%s", line);
    ASSERT_CONTAINS(sim->err, "s.yaml");
}

static json_t *json_lines(const char *text)
{
    json_t *lines = value_kept(json_array());
    for (const char *end; (end = strchr(text, '\n')); text = end + 1)
        json_array_append(lines, value_parse(formatted("%.*s", (int)(end - text), text)));
    return lines;
}

Test(sim, prints_events_in_words_or_as_json_lines)
{
    ASSERT_CONTAINS(ASSERT_SUCCEEDS(PLAY(DRILL, "--seed", "1")),
                    "   0.13 s  hit attacker=hero target=post weapon=stick x=1.5 y=0.9 z=0 "
                    "damage=10 damage_type=blunt health=15\n");
    ASSERT_MATCHES(json_lines(ASSERT_SUCCEEDS(PLAY(DRILL, "--json"))),
                   "[{'event': 'start'}, {'event': 'spawn', 'body': 'hero'},"
                   " {'event': 'spawn', 'body': 'post', 'x': 2.0, 'type': 'dummy'},"
                   " {'event': 'swing', 'tick': 2}, {'event': 'hit', 'projectile': null},"
                   " {'event': 'swing'}, {'event': 'hit', 'health': 5},"
                   " {'result': {'seats': [{'seat': 'hero', 'damage_dealt': 20}]}}]");
}

Test(sim, passes_when_all_is_as_expected)
{
    ASSERT_SUCCEEDS(PLAY(DRILL
                         "expect:\n"
                         "  in_order: [{event: swing}, {event: hit, with: {health: 5}}]\n"
                         "  exactly: [{event: hit}, {event: hit, with: {projectile: none}}]\n"
                         "  counts: [{event: death, count: 0}, {event: hit, count: {min: 2}}]\n"
                         "  view: {post: {x: 2, safe: false}, hero: {weapon_1: stick}}\n"
                         "  ending: stopped\n"
                         "  outcomes: {hero: none}\n",
                         "--json"));
}

Test(sim, a_failed_expectation_says_where_it_is_and_what_happened_instead)
{
    static const char *const cases[][2] = {
        {"in_order: [{event: hit, with: {damage: 11}}]",
         "s.yaml:7:21: expected hit damage=11, but the nearest was hit attacker=hero target=post"},
        {"in_order: [{event: hit}, {event: start}]", "expected start, but it came only earlier"},
        {"in_order: [{event: death}]", "expected death, but there was no event of that kind"},
        {"exactly: [{event: hit}]", "expected hit, but after that last one came hit"},
        {"exactly: [{event: hit}, {event: swing}]", "expected hit, but in its place came swing"},
        {"exactly: [{event: hit}, {event: hit}, {event: hit}]", "the events ended before it"},
        {"counts: [{event: hit, count: {max: 1}}]", "expected at most 1 of hit, but counted 2"},
        {"counts: [{event: hit, with: {target: psot}, count: 0}]",
         "nothing in the match is called 'psot'; did you mean 'post'?"},
        {"view: {post: {health: 6}}",
         "s.yaml:7:32: expected 'health' of 'post' to be 6, but it is 5"},
        {"view: {post: {energy: 0}}", "'post' has no field 'energy'"},
        {"ending: goal", "expected the ending goal, but it is stopped"},
        {"outcomes: {hero: win}", "expected the outcome of 'hero' to be win, but it is none"},
    };
    for (size_t i = 0; i < RP_COUNT(cases); i++)
        assert_told(formatted(DRILL "expect: {%s}", cases[i][0]), cases[i][1]);
}

Test(sim, faults_in_a_scenario_are_told_with_their_places)
{
    static const char *const cases[][2] = {
        {DRILL "expekt: {}", "s.yaml:7:1: a scenario has no key 'expekt'; did you mean 'expect'?"},
        {DRILL "expect: {exactly: [{event: hti}]}", "the arena has no 'hti'; did you mean 'hit'?"},
        {DRILL "expect: {exactly: [{event: hit, with: {damge: 1}}]}", "did you mean 'damage'?"},
        {DRILL "expect: {exactly: [{event: hit, with: {weapon: stik}}]}", "did you mean 'stick'?"},
        {DRILL "expect: {view: {post: {x: 1,5}}}", "write decimals with a point"},
        {DRILL "expect: {view: {post: {x: {min: 2, max: 1}}}}", "'min' is more than 'max'"},
        {DRILL "win_rates: {hero: {min: 50}}", "'win_rates' needs 'runs'"},
        {DRILL "setup: {level: one}", "'setup' has no field 'level'"},
        {DUEL "bodies: [{name: a, at: [9, 0, 0]}]", "'walker' does not fit there"},
        {DUEL "bodies: [{name: c, at: [0, 0, 0]}]", "it is an NPC and needs 'body'"},
        {DUEL "script: [{input: {hold: true}}]", "the AI plays 'a'"},
        {DUEL "script: [{seat: c, leave: true}]", "there is no 'c' in 'seats'"},
        {DUEL "script: [{choose: undo}]", "the arena takes 'input', not 'choose'"},
        {DUEL "script: [{leave: true, times: 2}]", "'a' has left the match"},
        {"{format: 2, rules: pair, seats: [{name: a}]}", "format 2 needs a newer Riposte"},
        {"{format: 1, rules: pair, seats: [{name: a}, {name: a}]}", "another seat is called 'a'"},
        {"{format: 1, rules: pair, seats: [{name: a}, {name: b}, {name: c}]}", "1 to 2 players"},
        {"content: {bodies: {x: {health: 0}}}", "s.yaml:1:32: 'health' must be from 1"},
        {"", "a scenario needs 'rules'"},
    };
    for (size_t i = 0; i < RP_COUNT(cases); i++) assert_told(cases[i][0], cases[i][1]);
    ASSERT_FAILS(SIM("absent.yaml"), 1, "cannot read absent.yaml");
    ASSERT_FAILS(SIM("s.yaml", "--runs", "0"), 2, "--runs");
}

Test(sim, content_replaces_an_entry_for_all_that_refer_to_it)
{
    ASSERT_SUCCEEDS(
        PLAY("format: 1\n"
             "content: {weapons: {stick: {attack_time: 1, damage: 7, damage_type: blunt}}}\n"
             "rules: quick\n"
             "seats: [{name: hero}]\n"
             "bodies: [{name: hero, at: [0, 0, 0]}, {name: foe, body: walker, at: [1.2, 0, 0]}]\n"
             "script:\n"
             "  - {wait: 0.7, expect: {in_order: [{event: hit, with: {damage: 7}}]}}\n"
             "  - {expect: {counts: [{event: hit, count: 0}]}}\n",
             "--json"));
}

Test(sim, a_scenario_uses_the_pack_that_it_lies_in_or_else_the_starter)
{
    const char *of_starter = "{format: 1, rules: brawl, seats: [{name: a}]}";
    write_file("game/pack.yaml", read_file(SMALL_PACK "/pack.yaml"));
    write_file("game/scenarios/deep/drill.yaml", DRILL);
    write_file("game/scenarios/stray.yaml", of_starter);
    write_file("loose/scenarios/brawl.yaml", of_starter);
    ASSERT_SUCCEEDS(SIM("game/scenarios/deep/drill.yaml", "loose", saved(of_starter)));

    process *suite = SIM("game", "--json");
    cr_assert_eq(suite->status, 1);
    ASSERT_MATCHES(json_lines(suite->out),
                   "[{'scenario': 'game/scenarios/deep/drill.yaml', 'passed': true},"
                   " {'passed': false, 'failures': [{'line': 1, 'column': 20}]},"
                   " {'totals': {'passed': 1, 'failed': 1}}]");
}

#define CELL(drawing)                                                                              \
    "format: 1\n"                                                                                  \
    "content:\n"                                                                                   \
    "  pieces: {p: {behaviour: hunter, symbol: p}, e: {behaviour: exit, symbol: e}}\n"             \
    "  levels: {cell: {goal: exit, drawing: '" drawing "'}}\n"                                     \
    "  rules: {solo: {mode: puzzle, max_players: 1}}\n"                                            \
    "rules: solo\n"

Test(sim, a_choice_must_be_refused_exactly_when_the_script_says_so)
{
#define SCRIPTED(step) CELL("#p.e") "seats: [{name: a}]\nscript: [" step "]"
    assert_told(SCRIPTED("{choose: undo}"), "s.yaml:8:10: 'undo' was refused as illegal_choice: ");
    assert_told(SCRIPTED("{choose: wait, refused: out_of_turn}"), "but it was accepted");
    assert_told(SCRIPTED("{choose: move, with: {direction: rigth}}"), "did you mean 'right'?");
    assert_told(SCRIPTED("{choose: dance}"), "the puzzle has no 'dance'; it has move, wait");
    assert_told(SCRIPTED("{input: {hold: true}}"), "the puzzle takes 'choose', not 'input'");
}

Test(sim, the_solver_plays_a_puzzle_or_says_that_it_cannot)
{
#define SOLVER "seats: [{name: a, ai: true}]\n"
    ASSERT_MATCHES(value_parse(ASSERT_SUCCEEDS(PLAY(CELL("p..e") SOLVER "runs: 5", "--json"))),
                   "{'endings': {'solved': 5}, 'length': {'unit': 'turns', 'max': 3.0}}");
    assert_told(CELL("p.#e") SOLVER, "the solver found that nothing solves this");
    assert_told(CELL("p..e") SOLVER "script: [{wait: 1}]", "the solver plays alone");
}

Test(sim, a_wait_lets_the_deadline_of_a_turn_pass)
{
    ASSERT_SUCCEEDS(SIM(saved("format: 1\n"
                              "rules: battle_duel\n"
                              "seats: [{name: a}, {name: b}]\n"
                              "script:\n"
                              "  - {wait: 29, expect: {counts: [{event: timeout, count: 0}]}}\n"
                              "  - {wait: 60, expect: {counts: [{event: timeout, count: 2}]}}\n"
                              "  - {seat: b, leave: true}\n"
                              "expect: {ending: forfeit, outcomes: {a: win, b: loss}}\n")));
}

Test(sim, the_seed_alone_decides_a_run)
{
    const char *first = ASSERT_SUCCEEDS(PLAY(DUEL, "--seed", "7"));
    cr_assert_str_eq(ASSERT_SUCCEEDS(PLAY(DUEL "seed: 7", "--runs", "1")), first);
    cr_assert_neq(strncmp(ASSERT_SUCCEEDS(PLAY(DUEL, "--seed", "8")), first, 200), 0);
}

Test(sim, statistics_are_the_sum_of_the_single_runs)
{
    enum { RUNS = 8 };
    long long wins = 0;
    long long damage = 0;
    for (int seed = 5; seed < 5 + RUNS; seed++) {
        json_t *lines =
            json_lines(ASSERT_SUCCEEDS(PLAY(DUEL, "--json", "--seed", formatted("%d", seed))));
        json_t *result =
            json_object_get(json_array_get(lines, json_array_size(lines) - 1), "result");
        json_t *a = json_array_get(json_object_get(result, "seats"), 0);
        wins += strcmp(text_at(a, "outcome"), "win") == 0;
        damage += int_at(a, "damage_dealt") + int_at(a, "damage_taken");
    }
    ASSERT_MATCHES(value_parse(ASSERT_SUCCEEDS(PLAY(DUEL "runs: 8", "--json", "--seed", "5"))),
                   "{'runs': 8, 'endings': {'score': 8}, 'length': {'unit': 'seconds'},"
                   " 'win_rates': [{'seat': 'a', 'wins': %lld}, {'seat': 'b'}],"
                   " 'damage': [{'source': 'stick', 'hits': %lld, 'total': %lld}]}",
                   wins, damage / 10, damage);
}

Test(sim, equal_players_win_equally_often_and_bounds_are_judged)
{
    process *even = PLAY(DUEL "runs: 50\nwin_rates: {a: {min: 40, max: 55}, b: {min: 40, max: 55}}",
                         "--runs", "1000");
    ASSERT_CONTAINS(ASSERT_SUCCEEDS(even), "1000 runs, with seeds 1 to 1000");
    ASSERT_CONTAINS(even->out, "##############################\n");
    cr_assert_str_empty(even->err, "progress is only for terminals");

    const char *lopsided = DUEL "runs: 50\nwin_rates: {a: {min: 90}}";
    assert_told(lopsided, "s.yaml:7:13: expected 'a' to win at least 90 percent, but it won ");
    ASSERT_CONTAINS(PLAY(lopsided, "--runs", "1")->err, "judged only over 50 runs or more");
    assert_told(DUEL "runs: 50\nexpect: {outcomes: {a: win}}", " --runs 1: expected the outcome");
}
