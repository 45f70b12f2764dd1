#include "base/text.h"
#include "server/sim/report.h"

#include <stdio.h>

static void print_line(json_t *line)
{
    /* ASCII, because JSON lets through the control characters above 127 that terminals obey. */
    json_dumpf(line, stdout, JSON_COMPACT | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(10));
    putchar('\n');
    json_decref(line);
}

/* A file's name, or a message that was cut short, need not be UTF-8. */
static json_t *json_of_text(const char *text)
{
    if (rp_text_is_valid(rp_bytes_of_text(text))) return json_string(text);
    rp_buffer escaped = {0};
    rp_text_append_printable(&escaped, rp_bytes_of_text(text));
    json_t *string = json_stringn((const char *)escaped.data, escaped.size);
    rp_buffer_free(&escaped);
    return string;
}

static json_t *json_of_shown(rp_shown shown)
{
    switch (shown.sort) {
    case RP_SHOWN_TRUTH: return json_boolean(shown.number != 0);
    case RP_SHOWN_WORD: return json_string(shown.word);
    case RP_SHOWN_WHOLE: return json_integer((json_int_t)shown.number);
    case RP_SHOWN_MEASURE: return json_real(shown.number);
    case RP_SHOWN_NONE: break;
    }
    return json_null();
}

static json_t *json_of_event(const rp_run *run, const rp_event *event)
{
    const rp_kind *kind = &run->scenario->rules->mode->schema->events.items[event->kind];
    json_t *line = json_pack("{si ss}", "tick", event->tick, "event", kind->name);
    for (size_t i = 0; i < kind->fields.count; i++) {
        const rp_field *field = &kind->fields.items[i];
        json_object_set_new(line, field->name,
                            json_of_shown(rp_show(&run->labels, field, event->fields[i])));
    }
    return line;
}

static json_t *json_of_standing(const rp_run *run, int seat)
{
    const rp_standing *standing = rp_run_standing(run, seat);
    rp_tally tally = standing ? standing->tally : (rp_tally){0};
    return json_pack("{ss ss sI sI sI sI sI}", "seat", run->scenario->seats.items[seat].name,
                     "outcome", rp_outcome_name(rp_run_outcome(run, seat)), "score",
                     (json_int_t)tally.score, "kills", (json_int_t)tally.kills, "deaths",
                     (json_int_t)tally.deaths, "damage_dealt", (json_int_t)tally.damage_dealt,
                     "damage_taken", (json_int_t)tally.damage_taken);
}

static void print_run(const rp_run *run)
{
    RP_EACH (const rp_event, event, &run->events) print_line(json_of_event(run, event));
    json_t *seats = json_array();
    for (int seat = 0; seat < (int)run->scenario->seats.count; seat++)
        json_array_append_new(seats, json_of_standing(run, seat));
    print_line(json_pack("{s{sI ss si so}}", "result", "seed", (json_int_t)run->seed, "ending",
                         run->result.ending, "ticks", run->result.ticks, "seats", seats));
}

static json_t *json_of_win_rates(const rp_statistics *statistics)
{
    json_t *seats = json_array();
    for (int seat = 0; seat < (int)statistics->scenario->seats.count; seat++) {
        const int64_t *outcomes = statistics->outcomes[seat];
        rp_rate_estimate won = rp_statistics_win_rate(statistics, seat);
        json_array_append_new(seats, json_pack("{ss sI sI sI sf s[ff]}", "seat",
                                               statistics->scenario->seats.items[seat].name, "wins",
                                               (json_int_t)outcomes[RP_OUTCOME_WIN], "draws",
                                               (json_int_t)outcomes[RP_OUTCOME_DRAW], "losses",
                                               (json_int_t)outcomes[RP_OUTCOME_LOSS], "percent",
                                               won.rate, "interval", won.low, won.high));
    }
    return seats;
}

static json_t *json_of_lengths(const rp_statistics *statistics)
{
    rp_lengths lengths = rp_statistics_lengths(statistics);
    json_t *bins = json_array();
    for (size_t i = 0; i < lengths.bin_count; i++) {
        double from = lengths.first_bin + (double)i * lengths.bin_width;
        json_array_append_new(bins, json_pack("{sf sf sI}", "from", from, "below",
                                              from + lengths.bin_width, "runs",
                                              (json_int_t)lengths.bins[i]));
    }
    return json_pack("{ss sf sf sf sf sf sf so}", "unit", lengths.unit, "mean", lengths.mean, "min",
                     lengths.min, "p5", lengths.p5, "median", lengths.median, "p95", lengths.p95,
                     "max", lengths.max, "histogram", bins);
}

static void print_statistics(const rp_statistics *statistics)
{
    json_t *endings = json_object();
    RP_EACH (const rp_sum, sum, &statistics->endings)
        json_object_set_new(endings, sum->name, json_integer(sum->count));
    json_t *damage = json_array();
    RP_EACH (const rp_sum, sum, &statistics->damage)
        json_array_append_new(damage,
                              json_pack("{ss sI sI}", "source", sum->name, "hits",
                                        (json_int_t)sum->count, "total", (json_int_t)sum->total));
    print_line(json_pack("{sI sI so so so so}", "runs", (json_int_t)statistics->lengths.count,
                         "first_seed", (json_int_t)statistics->first_seed, "endings", endings,
                         "win_rates", json_of_win_rates(statistics), "length",
                         json_of_lengths(statistics), "damage", damage));
}

static void print_verdict(const char *file, bool has_passed, rp_faults *failures,
                          bool is_one_of_many)
{
    if (has_passed && !is_one_of_many) return;
    json_t *all = json_array();
    RP_EACH (const rp_fault, fault, &failures->kept)
        json_array_append_new(all,
                              json_pack("{so si si so}", "file", json_of_text(fault->place.file),
                                        "line", fault->place.line, "column", fault->place.column,
                                        "message", json_of_text(fault->text)));
    print_line(json_pack("{so sb so}", "scenario", json_of_text(file), "passed", has_passed,
                         "failures", all));
}

static void print_totals(size_t passed, size_t failed)
{
    print_line(json_pack("{s{sI sI}}", "totals", "passed", (json_int_t)passed, "failed",
                         (json_int_t)failed));
}

const rp_reporter rp_json_reporter = {print_run, print_statistics, print_verdict, print_totals};
