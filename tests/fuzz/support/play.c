#include "tests/fuzz/support/play.h"

#include "server/game/common/character.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/support/system.h"
#include "tests/support/wrap.h"

#include <setjmp.h>

enum { SEATED_MAX = 4, NUMBER_MAX = 12, BEHIND_MAX = 12, POSITIONS_MAX = 300 };

rp_choice fuzz_any_choice(const rp_rules *rules)
{
    /* Modes list first what is chosen most, and last the ways to give up. */
    size_t kinds = rules->mode->schema->choices.count;
    rp_choice choice = {(int32_t)fuzz_below(fuzz_below(16) ? (kinds + 1) / 2 : kinds), rp_no_picks};
    const rp_kind *kind = &rules->mode->schema->choices.items[choice.kind];
    for (size_t i = 0; i < kind->fields.count; i++) {
        int32_t range = rp_catalog_range(rules->catalog, &kind->fields.items[i]);
        size_t count = range == INT32_MAX ? NUMBER_MAX : (size_t)range;
        choice.picks.fields[i] = (int32_t)fuzz_below(count + 1) + RP_UNPICKED;
    }
    return choice;
}

rp_input fuzz_any_input(const rp_schema *schema)
{
    rp_input input = {0};
    for (size_t i = 0; i < schema->input.count; i++) {
        const rp_input_field *field = &schema->input.items[i];
        int32_t any = field->min + (int32_t)fuzz_below((size_t)(field->max - field->min) + 1);
        input.fields[i] = FUZZ_ANY(((int32_t[]){any, any, any, field->min, field->max}));
    }
    return input;
}

static void take_seat(rp_journal *journal, int seat)
{
    if (journal->rules->has_characters) {
        rp_character *character = rp_character_new(journal->rules->catalog);
        for (size_t i = 0; i < character->goods->entries.count; i++) {
            int32_t most = rp_character_goods(character, i)->most;
            int32_t count = FUZZ_ANY(((int32_t[]){0, 1, most / 2, most}));
            character->possessions[i] = (rp_possession){count, fuzz_below(2)};
        }
        rp_character_work_out(character);
        rp_journal_bring(journal, seat + 1, character);
        free(character);
    }
    rp_journal_seat(journal, seat, seat + 1, &rp_no_picks);
}

int fuzz_match_begin(rp_journal *journal)
{
    rp_seed seed = rp_seed_from_number(fuzz_below(100));
    rp_journal_begin(journal, &rp_no_picks, &seed);
    const rp_match *match = journal->match;
    int wanted = RP_MIN(match->seat_count, RP_MAX(journal->rules->players_min, SEATED_MAX));
    int seated = 0;
    for (; seated < wanted && journal->rules->mode->admits(match, seated + 1); seated++)
        take_seat(journal, seated);
    return seated;
}

static void take_turn(rp_journal *journal, int seat)
{
    const rp_match *match = journal->match;
    rp_choice choice = fuzz_any_choice(journal->rules);
    rp_match_preview(match, seat, match->tick, &choice, &(rp_preview){0});
    rp_journal_choose(journal, seat, match->tick, &choice);
}

static void give_input(rp_journal *journal, int seat)
{
    rp_input input = fuzz_any_input(journal->rules->mode->schema);
    int32_t behind = (int32_t)fuzz_below(BEHIND_MAX);
    rp_journal_input(journal, seat, RP_MIN(behind, journal->match->tick), input.fields);
}

void fuzz_match_play(rp_journal *journal, int seated, int steps)
{
    const rp_match *match = journal->match;
    const rp_mode *mode = journal->rules->mode;
    for (int step = 0; step < steps && match->stage != RP_STAGE_OVER; step++) {
        for (int seat = 0; seat < seated; seat++) {
            if (!mode->occupant(match, seat)) continue;
            if (rp_mode_has_turns(mode))
                take_turn(journal, seat);
            else if (fuzz_below(8) == 0)
                give_input(journal, seat);
        }
        bool may_wait = match->stage != RP_STAGE_OVER && match->deadline.ticks != RP_NO_DEADLINE;
        if (!rp_mode_has_turns(mode) || (may_wait && fuzz_below(32) == 0)) rp_journal_step(journal);
    }
}

void fuzz_match_check(rp_match *match)
{
    const rp_mode *mode = match->rules->mode;
    rp_view view = {0};
    mode->view(match, RP_NO_SEAT, &view);
    for (int seat = 0; seat < match->seat_count; seat++) {
        if (!mode->occupant(match, seat)) continue;
        mode->own(match, seat, &(rp_own){0});
        rp_view_clear(&view);
        if (mode->has_private_views) mode->view(match, seat, &view);
    }
    rp_view_free(&view);
    rp_result result;
    rp_match_result(match, &result);
    rp_result_free(&result);

    rp_buffer saved = {0};
    rp_match_save(match, &saved);
    rp_match *loaded = rp_match_load(match->rules, rp_buffer_bytes(&saved), match->events);
    FUZZ_REQUIRE(loaded);
    FUZZ_REQUIRE(rp_match_hash(loaded) == rp_match_hash(match));
    rp_match_free(loaded);
    rp_buffer_free(&saved);
}

/* Budgets. An input may rightly ask for a day of play, or a search that takes seconds. */

static int steps_left; /* 0 if there is no budget */
static jmp_buf out_of_steps;

WRAP(void, rp_match_step, rp_match *match)
{
    if (steps_left > 0 && --steps_left == 0) longjmp(out_of_steps, 1);
    REAL(rp_match_step)(match);
}

bool fuzz_within_steps(int steps, void (*work)(void *context), void *context)
{
    steps_left = steps;
    if (setjmp(out_of_steps)) return false;
    work(context);
    steps_left = 0;
    return true;
}

WRAP(void, rp_puzzle_solve, const rp_rules *rules, const rp_picks *setup,
     const rp_search_limits *limits, rp_solution *solution)
{
    rp_search_limits brief = {RP_MIN(limits->positions_max, POSITIONS_MAX), limits->is_cancelled};
    REAL(rp_puzzle_solve)(rules, setup, &brief, solution);
}
