#include "base/cli.h"
#include "base/clock.h"
#include "base/log.h"
#include "server/commands/commands.h"
#include "server/sim/report.h"

#include <inttypes.h>
#include <unistd.h>

enum { NOT_GIVEN = -1, PROGRESS_MS = 200 };

typedef struct {
    const char *pack_folder;
    int64_t seed, runs;
    const rp_reporter *reporter;
    bool is_suite; /* there are several scenarios, so only verdicts are shown */
} settings;

typedef struct {
    bool is_wanted, is_shown;
    int64_t began_ms, due_ms;
} progress;

static void show_progress(progress *p, int64_t done, int64_t runs)
{
    int64_t now_ms = p->is_wanted ? rp_clock_ms() : 0;
    if (now_ms < p->due_ms) return;
    fprintf(stderr, "\r\033[K%" PRId64 " of %" PRId64 " runs, about %" PRId64 " s to go", done,
            runs, (now_ms - p->began_ms) * (runs - done) / done / 1000 + 1);
    p->is_shown = true;
    p->due_ms = now_ms + PROGRESS_MS;
}

static void play_once(const settings *s, const rp_scenario *scenario, int64_t seed,
                      rp_faults *failures)
{
    rp_run run;
    rp_solutions solutions = {0};
    rp_run_play(&run, scenario, seed, &solutions, !s->is_suite);
    rp_solutions_free(&solutions);
    if (!s->is_suite) s->reporter->run(&run);
    *failures = run.failures;
    run.failures = (rp_faults){0};
    rp_run_free(&run);
}

/* Of the runs that fail, the first is reported, with the seed that shows it again. */
static void play_many(const settings *s, const rp_scenario *scenario, int64_t seed, int64_t runs,
                      rp_faults *failures)
{
    rp_statistics statistics = {.scenario = scenario};
    rp_solutions solutions = {0};
    progress p = {isatty(STDERR_FILENO), false, rp_clock_ms(), rp_clock_ms() + PROGRESS_MS};
    for (int64_t i = 0; i < runs; i++) {
        rp_run run;
        rp_run_play(&run, scenario, seed + i, &solutions, false);
        rp_statistics_add(&statistics, &run);
        if (failures->count == 0) {
            RP_EACH (const rp_fault, failure, &run.failures.kept)
                rp_faults_add(failures, failure->place, "with --seed %" PRId64 " --runs 1: %s",
                              run.seed, failure->text);
        }
        rp_run_free(&run);
        show_progress(&p, i + 1, runs);
    }
    rp_solutions_free(&solutions);
    if (p.is_shown) fputs("\r\033[K", stderr);

    rp_statistics_sort(&statistics);
    if (!s->is_suite) s->reporter->statistics(&statistics);
    if (runs >= scenario->runs) rp_statistics_judge(&statistics, failures);
    rp_statistics_free(&statistics);
}

static void play(const settings *s, const rp_scenario *scenario, rp_faults *failures)
{
    int64_t seed = s->seed == NOT_GIVEN ? scenario->seed : s->seed;
    int64_t runs = s->runs == NOT_GIVEN ? scenario->runs : s->runs;
    if (runs == 1)
        play_once(s, scenario, seed, failures);
    else
        play_many(s, scenario, seed, runs, failures);
    fflush(stdout);
    if (scenario->win_rates.count > 0 && runs < scenario->runs)
        rp_complain("riposte", "the win rates of %s are judged only over %d runs or more",
                    scenario->file, scenario->runs);
}

static bool try_scenario(const settings *s, const rp_file *file)
{
    rp_path own_pack;
    const char *pack_folder = s->pack_folder;
    if (!pack_folder && rp_pack_folder_of_scenario(file->name, &own_pack))
        pack_folder = own_pack.text;

    rp_faults failures = {0};
    rp_error error;
    rp_scenario *scenario = rp_scenario_load(file, pack_folder, &failures, &error);
    if (scenario) {
        play(s, scenario, &failures);
        rp_error_set(&error, "%s did not go as expected", file->name);
    }
    bool has_passed = scenario && failures.count == 0;
    bool is_explained = s->is_suite && failures.count > 0;
    s->reporter->verdict(file->name, has_passed, &failures, s->is_suite);
    fflush(stdout);
    if (!has_passed && !is_explained) rp_complain("riposte", "%s", error.text);
    rp_faults_free(&failures);
    rp_scenario_free(scenario);
    return has_passed;
}

/* A pack's folder stands for its scenarios. */
static bool collect(rp_collection *scenarios, const char *path, settings *s, rp_error *error)
{
    if (!rp_path_is_folder(path)) return rp_collection_add_file(scenarios, path, error);
    rp_path inner = rp_path_join(path, RP_SCENARIOS_FOLDER);
    s->is_suite = true;
    size_t before = scenarios->files.count;
    return rp_collection_add_folder(scenarios, rp_path_is_folder(inner.text) ? inner.text : path,
                                    error) &&
           (scenarios->files.count > before ||
            RP_FAIL(error, "%s has no .yaml, .yml or .json file", path));
}

static bool try_all(settings *s, char *const *paths, size_t count)
{
    rp_collection scenarios = {.noun = "test suite"};
    rp_error error;
    bool has_all = true;
    s->is_suite = count > 1;
    for (size_t i = 0; i < count && has_all; i++)
        has_all = collect(&scenarios, paths[i], s, &error);

    size_t failed = 0;
    if (has_all) {
        RP_EACH (const rp_file, file, &scenarios.files) failed += !try_scenario(s, file);
        if (s->is_suite) s->reporter->totals(scenarios.files.count - failed, failed);
    } else {
        rp_complain("riposte", "%s", error.text);
    }
    rp_collection_free(&scenarios);
    return has_all && failed == 0;
}

int rp_command_sim(int argc, char **argv)
{
    settings s = {.seed = NOT_GIVEN, .runs = NOT_GIVEN};
    bool as_json = false;
    const rp_option options[] = {
        {"pack", "DIR", "the content (DIR for a scenario in DIR/scenarios, or else the starter)",
         .text = &s.pack_folder},
        {"seed", "N", "of the first run (the scenario's, or 1)", .integer = &s.seed, 0, RP_ID_MAX},
        {"runs", "N", "play this many times, and print statistics (the scenario's, or 1)",
         .integer = &s.runs, 1, RP_RUNS_MAX},
        {"json", NULL, "print JSON lines", .flag = &as_json},
    };
    const rp_command command = {
        "riposte sim",
        "SCENARIO... [OPTIONS]",
        "Plays a scenario file with no network, prints its events, and checks what it expects.\n"
        "Given several, or a folder, it prints only which of them pass.",
        RP_SLICE_OF(options),
        SIZE_MAX,
    };
    int first = rp_cli_parse(&command, argc, argv);
    if (first == argc) rp_cli_wrong_call(&command, "a scenario file or a folder is needed");
    s.reporter = as_json ? &rp_json_reporter : &rp_text_reporter;
    bool has_passed = try_all(&s, argv + first, (size_t)(argc - first));
    return has_passed && fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}
