#include "server/sim/statistics.h"

#include "server/content/loader.h"

/* Names are a pack's or a mode's own strings, and there are few. */
static void add_to(rp_sums *sums, const char *name, int64_t amount)
{
    RP_EACH (rp_sum, sum, sums) {
        if (strcmp(sum->name, name) != 0) continue;
        sum->count++;
        sum->total += amount;
        return;
    }
    *RP_LIST_ADD(sums) = (rp_sum){name, 1, amount};
}

/* The events that deal damage, in whichever mode has them. */
static const struct {
    const char *event, *amount;
} harms[] = {{"hit", "damage"}, {"result", "amount"}, {"poison", "amount"}};

/* The weapon, skill, item or status that it names. NULL if it did something other than harm. */
static const char *source_of(const rp_catalog *catalog, const rp_kind *kind, const rp_event *event)
{
    const char *source = NULL;
    for (size_t i = 0; i < kind->fields.count; i++) {
        const rp_field *field = &kind->fields.items[i];
        bool is_outcome = strcmp(field->name, "outcome") == 0;
        if (!is_outcome && (source || field->values || rp_field_is(field, "damage_types")))
            continue;
        const char *word = rp_catalog_word(catalog, field, event->fields[i]);
        if (!is_outcome)
            source = word;
        else if (strcmp(word, "damage") != 0)
            return NULL;
    }
    return source ? source : "other";
}

static void add_damage(rp_sums *damage, const rp_run *run)
{
    const rp_rules *rules = run->scenario->rules;
    const rp_schema *schema = rules->mode->schema;
    for (size_t i = 0; i < RP_COUNT(harms); i++) {
        RP_EACH (const rp_kind, kind, &schema->events) {
            if (strcmp(kind->name, harms[i].event) != 0) continue;
            int amount = rp_field_index(kind, harms[i].amount);
            RP_EACH (const rp_event, event, &run->events) {
                if (event->kind != kind - schema->events.items) continue;
                const char *source = source_of(rules->catalog, kind, event);
                if (source) add_to(damage, source, event->fields[amount]);
            }
        }
    }
}

void rp_statistics_add(rp_statistics *statistics, const rp_run *run)
{
    if (statistics->lengths.count == 0) statistics->first_seed = run->seed;
    *RP_LIST_ADD(&statistics->lengths) = run->result.ticks;
    for (int seat = 0; seat < (int)run->scenario->seats.count; seat++)
        statistics->outcomes[seat][rp_run_outcome(run, seat)]++;
    add_to(&statistics->endings, run->result.ending, 1);
    add_damage(&statistics->damage, run);
}

static int compare_lengths(const void *a, const void *b)
{
    return RP_COMPARE(*(const int32_t *)a, *(const int32_t *)b);
}

static int largest_first(const void *a, const void *b)
{
    const rp_sum *first = a;
    const rp_sum *second = b;
    int order = RP_COMPARE(second->total, first->total);
    return order ? order : strcmp(first->name, second->name);
}

void rp_statistics_sort(rp_statistics *statistics)
{
    RP_LIST_SORT(&statistics->lengths, compare_lengths);
    RP_LIST_SORT(&statistics->endings, largest_first);
    RP_LIST_SORT(&statistics->damage, largest_first);
}

void rp_statistics_free(rp_statistics *statistics)
{
    free(statistics->lengths.items);
    free(statistics->endings.items);
    free(statistics->damage.items);
}

rp_rate_estimate rp_estimate_rate(int64_t successes, int64_t trials)
{
    const double z = 1.959964;
    double n = (double)trials;
    double p = (double)successes / n;
    double centre = (p + z * z / (2 * n)) / (1 + z * z / n);
    double margin = z * sqrt(p * (1 - p) / n + z * z / (4 * n * n)) / (1 + z * z / n);
    return (rp_rate_estimate){100 * (double)successes / n,
                              successes == 0 ? 0 : 100 * (centre - margin),
                              successes == trials ? 100 : 100 * (centre + margin)};
}

rp_rate_estimate rp_statistics_win_rate(const rp_statistics *statistics, int seat)
{
    return rp_estimate_rate(statistics->outcomes[seat][RP_OUTCOME_WIN],
                            (int64_t)statistics->lengths.count);
}

/* The least of 1, 2, 5, 10, 20... whole units with which the bins reach from `min` to `max`. */
static int64_t choose_bin_width(int64_t min, int64_t max, int64_t unit)
{
    static const int64_t steps[] = {1, 2, 5};
    for (int64_t power = unit;; power *= 10) {
        for (size_t i = 0; i < RP_COUNT(steps); i++) {
            int64_t width = steps[i] * power;
            if (max / width - min / width < RP_BINS_MAX) return width;
        }
    }
}

rp_lengths rp_statistics_lengths(const rp_statistics *statistics)
{
    const int32_t *sorted = statistics->lengths.items;
    size_t last = statistics->lengths.count - 1;
    bool has_turns = rp_mode_has_turns(statistics->scenario->rules->mode);
    int64_t unit = has_turns ? 1 : RP_TICK_HZ;
    int64_t width = choose_bin_width(sorted[0], sorted[last], unit);
    int64_t first = sorted[0] / width;
    size_t lower_middle = last / 2;
    size_t tail = (last + 1) / 20;
    double scale = (double)unit;
    rp_lengths lengths = {
        .unit = has_turns ? "turns" : "seconds",
        .min = sorted[0] / scale,
        .p5 = sorted[tail] / scale,
        .median = ((double)sorted[lower_middle] + sorted[last - lower_middle]) / 2 / scale,
        .p95 = sorted[last - tail] / scale,
        .max = sorted[last] / scale,
        .first_bin = (double)(first * width) / scale,
        .bin_width = (double)width / scale,
        .bin_count = (size_t)(sorted[last] / width - first + 1),
    };
    int64_t total = 0;
    RP_EACH (const int32_t, length, &statistics->lengths) {
        total += *length;
        lengths.bins[*length / width - first]++;
    }
    lengths.mean = (double)total / (double)(last + 1) / scale;
    return lengths;
}

void rp_statistics_judge(const rp_statistics *statistics, rp_faults *failures)
{
    const rp_scenario *scenario = statistics->scenario;
    RP_EACH (const rp_wanted, wanted, &scenario->win_rates) {
        const char *name = rp_wanted_key(wanted);
        rp_rate_estimate won =
            rp_statistics_win_rate(statistics, rp_scenario_seat_named(scenario, name));
        if (rp_wanted_spans(wanted, won.rate)) continue;
        rp_buffer bounds = {0};
        rp_wanted_print(&bounds, wanted);
        rp_faults_add(
            failures, rp_fault_place(wanted->node),
            "expected '%s' to win %s percent, but it won %.1f (95%% interval %.1f to %.1f)", name,
            (const char *)bounds.data, won.rate, won.low, won.high);
        rp_buffer_free(&bounds);
    }
}
