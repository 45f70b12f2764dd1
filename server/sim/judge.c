/* Holding a run against what was expected of it, and saying what happened instead. */
#include "server/content/loader.h"
#include "server/sim/run.h"

typedef RP_SLICE(rp_event) history;

#define FAIL(run, node, ...) rp_faults_add(&(run)->failures, rp_fault_place(node), __VA_ARGS__)

static const rp_schema *schema_of(const rp_run *run)
{
    return run->scenario->rules->mode->schema;
}

static const rp_kind *event_kind(const rp_run *run, int32_t kind)
{
    return &schema_of(run)->events.items[kind];
}

static bool knows_label(rp_run *run, const rp_node *label)
{
    if (rp_labels_find(&run->labels, label->text)) return true;
    rp_spelling spelling = {.written = label->text};
    rp_labels_suggest(&run->labels, &spelling);
    FAIL(run, label, "nothing in the match is called '%.64s'%s", label->text,
         rp_spelling_hint(&spelling));
    return false;
}

bool rp_run_knows_labels(rp_run *run, const rp_values *values, const rp_kind *kind)
{
    bool knows_all = true;
    RP_EACH (const rp_wanted, wanted, values) {
        const rp_field *field = &kind->fields.items[rp_field_index(kind, rp_wanted_key(wanted))];
        if (rp_field_is(field, "entity") && strcmp(wanted->node->text, "none") != 0)
            knows_all &= knows_label(run, wanted->node);
    }
    return knows_all;
}

/* Events */

/* A misspelt label matches nothing, which must not pass for "it never happened". */
static bool are_meaningful(rp_run *run, const rp_patterns *patterns)
{
    bool are_all = patterns->count > 0;
    RP_EACH (const rp_pattern, pattern, patterns)
        are_all &= rp_run_knows_labels(run, &pattern->with, event_kind(run, pattern->kind));
    return are_all;
}

static rp_shown field_of(const rp_run *run, const rp_event *event, const rp_wanted *wanted)
{
    const rp_kind *kind = event_kind(run, event->kind);
    int index = rp_field_index(kind, rp_wanted_key(wanted));
    return rp_show(&run->labels, &kind->fields.items[index], event->fields[index]);
}

/* SIZE_MAX for an event of another kind. */
static size_t differences(const rp_run *run, const rp_pattern *pattern, const rp_event *event)
{
    if (event->kind != pattern->kind) return SIZE_MAX;
    size_t count = 0;
    RP_EACH (const rp_wanted, wanted, &pattern->with)
        count += !rp_wanted_accepts(wanted, field_of(run, event, wanted));
    return count;
}

/* The first of those that differ least, or NULL if none is of that kind. */
static const rp_event *nearest(const rp_run *run, const rp_pattern *pattern, history events)
{
    const rp_event *best = NULL;
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < events.count && least > 0; i++) {
        size_t count = differences(run, pattern, &events.items[i]);
        if (count >= least) continue;
        best = &events.items[i];
        least = count;
    }
    return best;
}

static void print_pattern(rp_buffer *out, const rp_pattern *pattern)
{
    rp_buffer_printf(out, "%s", pattern->event);
    RP_EACH (const rp_wanted, wanted, &pattern->with) {
        rp_buffer_printf(out, " %s=", rp_wanted_key(wanted));
        rp_wanted_print(out, wanted);
    }
}

/* "expected PATTERN, but WHAT EVENT" */
static void fail_pattern(rp_run *run, const rp_pattern *pattern, const char *what,
                         const rp_event *event)
{
    rp_buffer text = {0};
    print_pattern(&text, pattern);
    rp_buffer_printf(&text, ", but %s", what);
    if (event) rp_event_print(&text, &run->labels, event);
    FAIL(run, pattern->node, "expected %s", (const char *)text.data);
    rp_buffer_free(&text);
}

static void judge_order(rp_run *run, const rp_patterns *patterns, history all)
{
    history rest = all;
    RP_EACH (const rp_pattern, pattern, patterns) {
        const rp_event *found = nearest(run, pattern, rest);
        if (found && differences(run, pattern, found) == 0) {
            rest = (history){found + 1, rest.count - (size_t)(found + 1 - rest.items)};
            continue;
        }
        found = nearest(run, pattern, all);
        if (!found)
            fail_pattern(run, pattern, "there was no event of that kind", NULL);
        else if (differences(run, pattern, found) == 0)
            fail_pattern(run, pattern, "it came only earlier: ", found);
        else
            fail_pattern(run, pattern, "the nearest was ", found);
        return;
    }
}

static bool names_kind(const rp_patterns *patterns, int32_t kind)
{
    RP_EACH (const rp_pattern, pattern, patterns)
        if (pattern->kind == kind) return true;
    return false;
}

static void judge_exactly(rp_run *run, const rp_patterns *patterns, history events)
{
    size_t matched = 0;
    RP_EACH (const rp_event, event, &events) {
        if (!names_kind(patterns, event->kind)) continue;
        if (matched == patterns->count) {
            fail_pattern(run, &patterns->items[matched - 1], "after that last one came ", event);
            return;
        }
        if (differences(run, &patterns->items[matched], event) > 0) {
            fail_pattern(run, &patterns->items[matched], "in its place came ", event);
            return;
        }
        matched++;
    }
    if (matched < patterns->count)
        fail_pattern(run, &patterns->items[matched], "the events ended before it", NULL);
}

static void judge_count(rp_run *run, const rp_pattern *pattern, history events)
{
    size_t count = 0;
    RP_EACH (const rp_event, event, &events) count += differences(run, pattern, event) == 0;
    if (rp_wanted_spans(&pattern->count, (double)count)) return;

    rp_buffer text = {0};
    rp_wanted_print(&text, &pattern->count);
    rp_buffer_printf(&text, " of ");
    print_pattern(&text, pattern);
    rp_buffer_printf(&text, ", but counted %zu", count);
    const rp_event *example = nearest(run, pattern, events);
    if (example) {
        rp_buffer_printf(&text, "; the %s was ", count > 0 ? "first" : "nearest");
        rp_event_print(&text, &run->labels, example);
    }
    FAIL(run, pattern->node, "expected %s", (const char *)text.data);
    rp_buffer_free(&text);
}

/* The view */

/* Returns whether the kind has that field. */
static bool judge_field(rp_run *run, const char *label, const rp_wanted *wanted,
                        const rp_kind *kind, const int32_t *fields)
{
    int index = rp_field_index(kind, rp_wanted_key(wanted));
    if (index < 0) return false;
    rp_shown shown = rp_show(&run->labels, &kind->fields.items[index], fields[index]);
    if (rp_wanted_accepts(wanted, shown)) return true;
    rp_buffer text = {0};
    rp_wanted_print(&text, wanted);
    rp_buffer_printf(&text, ", but it is ");
    rp_shown_print(&text, shown);
    FAIL(run, wanted->node, "expected '%s' of '%s' to be %s", rp_wanted_key(wanted), label,
         (const char *)text.data);
    rp_buffer_free(&text);
    return true;
}

/* A seat's name stands for its entity, if it has one, and for what that seat alone is told. */
static void judge_sighting(rp_run *run, const rp_sighting *sighting)
{
    const rp_schema *schema = schema_of(run);
    const rp_node *label = sighting->node->key;
    int seat = rp_scenario_seat_named(run->scenario, label->text);
    bool is_seated = seat != RP_NO_SEAT && run->is_seated[seat];
    if (!is_seated && !knows_label(run, label)) return;
    const rp_entity *entity = rp_view_find(&run->view, rp_labels_find(&run->labels, label->text));
    if (!entity && !is_seated) {
        FAIL(run, label, "expected to see '%s', but it is gone", label->text);
        return;
    }

    rp_own own = {0};
    if (is_seated) run->scenario->rules->mode->own(run->match, seat, &own);
    RP_EACH (const rp_wanted, wanted, &sighting->fields) {
        if (entity && judge_field(run, label->text, wanted, &schema->entities.items[entity->kind],
                                  rp_view_fields(&run->view, entity)))
            continue;
        if (!is_seated || !judge_field(run, label->text, wanted, &schema->own, own.fields))
            FAIL(run, wanted->node->key, "'%s' has no field '%s'", label->text,
                 rp_wanted_key(wanted));
    }
}

static void judge_result(rp_run *run, const rp_expectation *expectation)
{
    rp_run_take_result(run);
    if (expectation->ending[0] && strcmp(expectation->ending, run->result.ending) != 0)
        FAIL(run, rp_node_about(expectation->node, "ending"),
             "expected the ending %s, but it is %s", expectation->ending, run->result.ending);
    RP_EACH (const rp_wanted, wanted, &expectation->outcomes) {
        int seat = rp_scenario_seat_named(run->scenario, rp_wanted_key(wanted));
        const char *outcome = rp_outcome_name(rp_run_outcome(run, seat));
        if (strcmp(outcome, wanted->node->text) != 0)
            FAIL(run, wanted->node, "expected the outcome of '%s' to be %s, but it is %s",
                 rp_wanted_key(wanted), wanted->node->text, outcome);
    }
}

void rp_run_judge(rp_run *run, const rp_expectation *expectation, size_t first_event)
{
    history events = {0};
    if (first_event < run->events.count)
        events = (history){run->events.items + first_event, run->events.count - first_event};
    if (are_meaningful(run, &expectation->in_order))
        judge_order(run, &expectation->in_order, events);
    if (are_meaningful(run, &expectation->exactly))
        judge_exactly(run, &expectation->exactly, events);
    if (are_meaningful(run, &expectation->counts)) {
        RP_EACH (const rp_pattern, pattern, &expectation->counts) judge_count(run, pattern, events);
    }
    rp_run_look(run, expectation->seen_by);
    RP_EACH (const rp_sighting, sighting, &expectation->view) judge_sighting(run, sighting);
    judge_result(run, expectation);
}
