#include "server/commands/pars.h"

typedef struct {
    const rp_mode *mode;
    rp_picks setup;
} attempt;

typedef RP_LIST(attempt) attempts;

/* Rule sets share levels, and a search takes a while. */
static bool is_new(attempts *made, const rp_mode *mode, const rp_picks *setup)
{
    RP_EACH (const attempt, earlier, made)
        if (earlier->mode == mode && memcmp(&earlier->setup, setup, sizeof *setup) == 0)
            return false;
    *RP_LIST_ADD(made) = (attempt){mode, *setup};
    return true;
}

/* Appends the set-up in words. Returns the first entry that it names, or else the rule set. */
static const rp_entry *describe(const rp_rules *rules, const rp_picks *setup, rp_buffer *words)
{
    const rp_entry *subject = NULL;
    const rp_kind *kind = &rules->mode->schema->setup;
    for (size_t i = 0; i < kind->fields.count; i++) {
        const rp_field *field = &kind->fields.items[i];
        const char *word = rp_catalog_word(rules->catalog, field, setup->fields[i]);
        rp_buffer_printf(words, "%s%s ", i ? ", " : "", field->name);
        if (word)
            rp_buffer_printf(words, "%s", word);
        else
            rp_buffer_printf(words, "%d", setup->fields[i]);
        if (!subject) subject = rp_catalog_at(rules->catalog, field->type, setup->fields[i]);
    }
    return subject ? subject : &rules->entry;
}

static void solve(const rp_rules *rules, const rp_picks *setup, int32_t positions_max,
                  rp_buffer *report, rp_faults *faults)
{
    rp_solution solution;
    rules->mode->solve(rules, setup, &(rp_search_limits){positions_max}, &solution);
    rp_buffer words = {0};
    const rp_entry *subject = describe(rules, setup, &words);
    const char *text = (const char *)words.data;
    if (solution.status == RP_SEARCH_SOLVED)
        rp_buffer_printf(report, "  %s: par %zu\n", text, solution.choices.count);
    else if (solution.status == RP_SEARCH_GAVE_UP)
        rp_buffer_printf(report,
                         "  %s: gave up after %d positions; it may or may not be solvable\n", text,
                         solution.positions);
    else
        rp_faults_add(faults, *subject->declared_at,
                      "%s: unsolvable; none of the %d positions that can be reached wins", text,
                      solution.positions);
    rp_buffer_free(&words);
    free(solution.choices.items);
}

void rp_pars_find(const rp_pack *pack, int32_t positions_max, rp_buffer *report, rp_faults *faults)
{
    attempts made = {0};
    RP_EACH (const rp_entry *const, entry, &rp_catalog_section(&pack->catalog, "rules")->entries) {
        const rp_rules *rules = (const rp_rules *)*entry;
        if (!rules->mode->solve) continue;
        rp_setups setups = {0};
        rules->mode->list_setups(rules, &setups);
        RP_EACH (const rp_picks, setup, &setups)
            if (is_new(&made, rules->mode, setup))
                solve(rules, setup, positions_max, report, faults);
        free(setups.items);
    }
    free(made.items);
}
