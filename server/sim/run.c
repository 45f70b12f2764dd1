#include "server/sim/run.h"

#include "server/content/loader.h"
#include "server/sim/arena.h"

/* A solver plays from outside, as a person would. */
static int64_t account_of(const rp_run *run, int seat)
{
    const rp_scenario *scenario = run->scenario;
    return scenario->seats.items[seat].is_ai && !scenario->rules->mode->solve ? -1 - seat
                                                                              : 1 + seat;
}

void rp_run_look(rp_run *run, int seat)
{
    const rp_mode *mode = run->match->rules->mode;
    rp_view_clear(&run->view);
    mode->view(run->match, mode->has_private_views && run->is_seated[seat] ? seat : RP_NO_SEAT,
               &run->view);
}

void rp_run_take_result(rp_run *run)
{
    free(run->result.standings.items);
    run->match->rules->mode->result(run->match, &run->result);
}

const rp_standing *rp_run_standing(const rp_run *run, int seat)
{
    RP_EACH (const rp_standing, standing, &run->result.standings)
        if (standing->account == account_of(run, seat)) return standing;
    return NULL;
}

rp_outcome rp_run_outcome(const rp_run *run, int seat)
{
    const rp_standing *standing = rp_run_standing(run, seat);
    return standing ? standing->outcome : RP_OUTCOME_NONE;
}

static void learn_labels(rp_run *run)
{
    if (!run->keeps_labels) return;
    rp_run_look(run, 0);
    rp_labels_learn(&run->labels, &run->view);
    run->events_labelled = run->events.count;
}

/* No entity appears without an event. */
static void step(rp_run *run)
{
    rp_match_step(run->match);
    if (run->events.count > run->events_labelled) learn_labels(run);
}

/* A turn match is stepped only for deadlines that fall within the time. */
static void let_time_pass(rp_run *run, int32_t ticks)
{
    const rp_match *match = run->match;
    while (match->stage != RP_STAGE_OVER) {
        int32_t next = rp_mode_has_turns(match->rules->mode) ? match->deadline.ticks : 1;
        if (next == RP_NO_DEADLINE || next > ticks) return;
        ticks -= next;
        step(run);
    }
}

/* A seat's name goes to the entity that the seat is told is its own. */
static void label_seat(rp_run *run, int seat)
{
    const rp_mode *mode = run->match->rules->mode;
    const rp_kind *kind = &mode->schema->own;
    rp_own own = {0};
    mode->own(run->match, seat, &own);
    for (size_t i = 0; i < kind->fields.count; i++)
        if (rp_field_is(&kind->fields.items[i], "entity"))
            rp_labels_assign(&run->labels, run->scenario->seats.items[seat].name, own.fields[i]);
}

static void bring_character(rp_run *run, int seat)
{
    const rp_scenario_seat *player = &run->scenario->seats.items[seat];
    rp_character *character = rp_character_new(run->scenario->rules->catalog);
    rp_possession *possessions = character->possessions;
    for (size_t i = 0; i < character->goods->entries.count; i++)
        possessions[i] =
            (rp_possession){rp_character_goods(character, i)->start, !player->worn.items};
    RP_EACH (const rp_amount, amount, &player->goods)
        possessions[amount->of->index].count = amount->count;
    RP_EACH (const rp_goods *const, worn, &player->worn) {
        rp_possession *possession = &possessions[(*worn)->entry.index];
        *possession = (rp_possession){RP_MAX(possession->count, 1), true};
    }
    rp_character_work_out(character);
    rp_match_bring(run->match, account_of(run, seat), character);
    free(character);
}

static bool take_seats(rp_run *run)
{
    const rp_scenario *scenario = run->scenario;
    for (int seat = 0; seat < (int)scenario->seats.count; seat++) {
        const rp_scenario_seat *player = &scenario->seats.items[seat];
        if (seat >= run->match->seat_count ||
            !scenario->rules->mode->admits(run->match, account_of(run, seat))) {
            rp_faults_add(&run->failures, rp_fault_place(player->node),
                          "the match has no room for '%s'; remove the seat, or change 'setup'",
                          player->name);
            return false;
        }
        if (scenario->rules->has_characters) bring_character(run, seat);
        rp_match_seat(run->match, seat, account_of(run, seat), &player->picks);
        run->is_seated[seat] = true;
    }
    return true;
}

static bool wait_for_play(rp_run *run)
{
    rp_match *match = run->match;
    bool has_turns = rp_mode_has_turns(match->rules->mode);
    while (match->stage == RP_STAGE_WAITING &&
           !(has_turns && match->deadline.ticks == RP_NO_DEADLINE))
        rp_match_step(match);
    if (match->stage != RP_STAGE_WAITING) return true;
    rp_faults_add(&run->failures, rp_fault_place(run->scenario->seats.items[0].node->parent),
                  "the match waits for more players than these; add seats, or change 'setup'");
    return false;
}

static bool set_up(rp_run *run)
{
    const rp_scenario *scenario = run->scenario;
    if (!take_seats(run) || !wait_for_play(run)) return false;
    for (int seat = 0; seat < (int)scenario->seats.count; seat++) label_seat(run, seat);
    RP_EACH (const rp_placement, placement, &scenario->bodies)
        rp_labels_assign(&run->labels, placement->name, rp_sim_place(run->match, placement));
    learn_labels(run);
    return true;
}

static bool choose(rp_run *run, const rp_script_step *line)
{
    const rp_rules *rules = run->match->rules;
    const rp_kind *kind = &rules->mode->schema->choices.items[line->choice_kind];
    if (!rp_run_knows_labels(run, &line->with, kind)) return false;
    rp_choice choice = {line->choice_kind,
                        rp_picks_of(&line->with, kind, rules->catalog, &run->labels)};
    rp_verdict verdict = rp_match_choose(run->match, line->seat, run->match->tick, &choice);
    learn_labels(run);

    const char *code = verdict.objection ? rp_refusal_name(verdict.code) : "";
    if (strcmp(code, line->refused) == 0) return true;
    rp_place place = rp_fault_place(line->node);
    if (verdict.objection)
        rp_faults_add(&run->failures, place, "'%s' was refused as %s: %s", line->choose, code,
                      verdict.objection);
    else
        rp_faults_add(&run->failures, place, "expected '%s' to be refused, but it was accepted",
                      line->choose);
    return false;
}

/* Returns whether the script can go on. */
static bool take_step(rp_run *run, const rp_script_step *line)
{
    if ((line->input || line->choose[0] || line->leaves) && !run->is_seated[line->seat]) {
        rp_faults_add(&run->failures, rp_fault_place(line->node), "'%s' has left the match",
                      run->scenario->seats.items[line->seat].name);
        return false;
    }
    if (line->input) rp_sim_input(run->match, line->seat, line->input);
    if (line->choose[0] && !choose(run, line)) return false;
    if (line->leaves) {
        rp_match_leave(run->match, line->seat);
        run->is_seated[line->seat] = false;
        learn_labels(run);
    }
    let_time_pass(run, line->wait_ticks);
    if (line->expect) {
        rp_run_judge(run, line->expect, run->events_judged);
        run->events_judged = run->events.count;
    }
    return true;
}

static bool follow_script(rp_run *run)
{
    RP_EACH (const rp_script_step, line, &run->scenario->script)
        for (int32_t i = 0; i < line->times; i++)
            if (!take_step(run, line)) return false;
    return true;
}

static void play_solution(rp_run *run, const rp_solution *solution)
{
    if (solution->status != RP_SEARCH_SOLVED)
        rp_faults_add(&run->failures, rp_fault_place(run->scenario->seats.items[0].node),
                      "the solver %s, after %d positions",
                      solution->status == RP_SEARCH_GAVE_UP ? "gave up"
                                                            : "found that nothing solves this",
                      solution->positions);
    RP_EACH (const rp_seat_choice, next, &solution->choices) {
        rp_match_choose(run->match, next->seat, run->match->tick, &next->choice);
        learn_labels(run);
    }
}

static void let_ai_finish(rp_run *run, rp_solutions *solutions)
{
    const rp_scenario *scenario = run->scenario;
    for (size_t seat = 0; seat < scenario->seats.count; seat++)
        if (run->is_seated[seat] && !scenario->seats.items[seat].is_ai) return;
    const rp_mode *mode = scenario->rules->mode;
    if (!mode->solve)
        let_time_pass(run, rp_mode_has_turns(mode) ? RP_TICK_MAX : scenario->time_limit_ticks);
    else if (scenario->seats.items[0].is_ai)
        play_solution(run, rp_solutions_find(solutions, run->match));
}

void rp_run_play(rp_run *run, const rp_scenario *scenario, int64_t seed, rp_solutions *solutions,
                 bool will_be_shown)
{
    *run = (rp_run){
        .scenario = scenario,
        .seed = seed,
        .keeps_labels = will_be_shown || scenario->script.count > 0 || scenario->expect,
        .labels.rules = scenario->rules,
    };
    rp_seed bytes = rp_seed_from_number((uint64_t)seed);
    run->match = rp_match_new(scenario->rules, &scenario->picks, &bytes, &run->events);
    if (set_up(run) && follow_script(run)) {
        let_ai_finish(run, solutions);
        if (scenario->expect) rp_run_judge(run, scenario->expect, 0);
    }
    rp_run_take_result(run);
}

void rp_run_free(rp_run *run)
{
    rp_match_free(run->match);
    free(run->events.items);
    free(run->result.standings.items);
    rp_faults_free(&run->failures);
    rp_labels_free(&run->labels);
    rp_view_free(&run->view);
}
