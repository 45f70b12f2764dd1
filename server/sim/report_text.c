#include "base/text.h"
#include "server/sim/report.h"

#include <inttypes.h>
#include <stdio.h>

enum { BAR_WIDTH = 30, NAME_COLUMNS = 18 };

/* Returns the columns that it took. */
static size_t print_safely(const char *text)
{
    rp_buffer safe = {0};
    size_t columns = rp_text_append_printable(&safe, rp_bytes_of_text(text));
    if (safe.size > 0) fwrite(safe.data, 1, safe.size, stdout);
    rp_buffer_free(&safe);
    return columns;
}

static void print_name(const char *name)
{
    printf("  ");
    size_t columns = print_safely(name);
    printf("%*s", columns < NAME_COLUMNS ? (int)(NAME_COLUMNS - columns) : 1, "");
}

/* Ends the line. Only a share of 0 has no mark at all. */
static void print_bar(double share)
{
    int length = (int)ceil(share * BAR_WIDTH);
    if (length > 0) printf("  ");
    while (length-- > 0) putchar('#');
    putchar('\n');
}

static void print_about(const rp_scenario *scenario)
{
    for (rp_bytes rest = rp_bytes_of_text(scenario->about); rest.size > 0;) {
        rp_buffer line = {0};
        rp_text_append_printable(&line, rp_bytes_take_line(&rest));
        rp_buffer_printf(&line, rest.size > 0 ? "\n" : "\n\n");
        fputs((const char *)line.data, stdout);
        rp_buffer_free(&line);
    }
}

static void print_result(const rp_run *run, bool has_turns)
{
    printf("\nEnding: %s, after ", run->result.ending);
    if (has_turns)
        printf("%d turn%s", run->result.ticks, run->result.ticks == 1 ? "" : "s");
    else
        printf("%.2f s", (double)run->result.ticks / RP_TICK_HZ);
    printf(", with seed %" PRId64 "\n", run->seed);
    print_name("seat");
    printf("%-7s %7s %7s %7s %8s %8s\n", "outcome", "score", "kills", "deaths", "dealt", "taken");
    for (int seat = 0; seat < (int)run->scenario->seats.count; seat++) {
        const rp_standing *standing = rp_run_standing(run, seat);
        rp_tally tally = standing ? standing->tally : (rp_tally){0};
        print_name(run->scenario->seats.items[seat].name);
        printf("%-7s %7" PRId64 " %7" PRId64 " %7" PRId64 " %8" PRId64 " %8" PRId64 "\n",
               rp_outcome_name(rp_run_outcome(run, seat)), tally.score, tally.kills, tally.deaths,
               tally.damage_dealt, tally.damage_taken);
    }
}

static void print_run(const rp_run *run)
{
    bool has_turns = rp_mode_has_turns(run->scenario->rules->mode);
    rp_buffer line = {0};
    print_about(run->scenario);
    RP_EACH (const rp_event, event, &run->events) {
        line.size = 0;
        if (has_turns)
            rp_buffer_printf(&line, "%5d  ", event->tick);
        else
            rp_buffer_printf(&line, "%7.2f s  ", (double)event->tick / RP_TICK_HZ);
        rp_event_print(&line, &run->labels, event);
        print_safely((const char *)line.data);
        putchar('\n');
    }
    rp_buffer_free(&line);
    print_result(run, has_turns);
}

static void print_win_rates(const rp_statistics *statistics)
{
    printf("\n%-20s%7s  %14s %7s %7s %7s\n", "Win rates", "rate", "95% interval", "wins", "draws",
           "losses");
    for (int seat = 0; seat < (int)statistics->scenario->seats.count; seat++) {
        const int64_t *outcomes = statistics->outcomes[seat];
        rp_rate_estimate won = rp_statistics_win_rate(statistics, seat);
        print_name(statistics->scenario->seats.items[seat].name);
        printf("%6.1f%%  %5.1f to %5.1f %7" PRId64 " %7" PRId64 " %7" PRId64, won.rate, won.low,
               won.high, outcomes[RP_OUTCOME_WIN], outcomes[RP_OUTCOME_DRAW],
               outcomes[RP_OUTCOME_LOSS]);
        print_bar(won.rate / 100);
    }
}

static void print_lengths(const rp_statistics *statistics)
{
    rp_lengths lengths = rp_statistics_lengths(statistics);
    printf("\nLength in %s: mean %.1f, median %.1f, nine in ten from %.1f to %.1f\n", lengths.unit,
           lengths.mean, lengths.median, lengths.p5, lengths.p95);
    int64_t fullest = 1;
    for (size_t i = 0; i < lengths.bin_count; i++) fullest = RP_MAX(fullest, lengths.bins[i]);
    for (size_t i = 0; i < lengths.bin_count; i++) {
        double from = lengths.first_bin + (double)i * lengths.bin_width;
        char range[64];
        snprintf(range, sizeof range, "%.0f to under %.0f", from, from + lengths.bin_width);
        print_name(range);
        printf("%7" PRId64, lengths.bins[i]);
        print_bar((double)lengths.bins[i] / (double)fullest);
    }
}

static void print_damage(const rp_sums *damage, double runs)
{
    int64_t all = 0;
    RP_EACH (const rp_sum, sum, damage) all += sum->total;
    if (all == 0) return;
    printf("\n%-20s%7s %10s %11s %9s\n", "Damage", "share", "per match", "hits/match", "per hit");
    RP_EACH (const rp_sum, sum, damage) {
        double total = (double)sum->total;
        print_name(sum->name);
        printf("%6.1f%% %10.1f %11.1f %9.1f", 100 * total / (double)all, total / runs,
               (double)sum->count / runs, total / (double)sum->count);
        print_bar(total / (double)damage->items[0].total);
    }
}

static void print_statistics(const rp_statistics *statistics)
{
    int64_t runs = (int64_t)statistics->lengths.count;
    print_about(statistics->scenario);
    printf("%" PRId64 " runs, with seeds %" PRId64 " to %" PRId64 ". Endings:", runs,
           statistics->first_seed, statistics->first_seed + runs - 1);
    RP_EACH (const rp_sum, ending, &statistics->endings)
        printf("%s %s %" PRId64, ending == statistics->endings.items ? "" : ",", ending->name,
               ending->count);
    printf("\n");
    print_win_rates(statistics);
    print_lengths(statistics);
    print_damage(&statistics->damage, (double)runs);
}

static void print_verdict(const char *file, bool has_passed, rp_faults *failures,
                          bool is_one_of_many)
{
    if (is_one_of_many) {
        printf("%-8s", has_passed ? "ok" : "FAILED");
        print_safely(file);
        putchar('\n');
    }
    rp_faults_print(failures, stdout);
}

static void print_totals(size_t passed, size_t failed)
{
    printf("%zu passed, %zu failed\n", passed, failed);
}

const rp_reporter rp_text_reporter = {print_run, print_statistics, print_verdict, print_totals};
