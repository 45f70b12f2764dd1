/* Scenarios, which are read, played and reported on, and settings from a file and from variables.
 */
#include "base/address.h"
#include "server/content/config.h"
#include "server/sim/report.h"
#include "tests/fuzz/support/examples.h"
#include "tests/fuzz/support/play.h"
#include "tests/fuzz/support/system.h"

enum { STEPS_MAX = 400, REPEATS_MAX = 2000 };

typedef struct {
    const rp_scenario *scenario;
    rp_run run;
    rp_solutions solutions;
} trial;

static void play(void *context)
{
    trial *t = context;
    rp_run_play(&t->run, t->scenario, t->scenario->seed, &t->solutions, true);
}

static void report(rp_run *run)
{
    rp_statistics statistics = {.scenario = run->scenario};
    rp_statistics_add(&statistics, run);
    rp_statistics_sort(&statistics);
    rp_statistics_judge(&statistics, &run->failures);
    const rp_reporter *reporters[] = {&rp_text_reporter, &rp_json_reporter};
    for (size_t i = 0; i < RP_COUNT(reporters); i++) {
        reporters[i]->run(run);
        reporters[i]->statistics(&statistics);
        reporters[i]->verdict(run->scenario->file, run->failures.count == 0, &run->failures, false);
    }
    rp_statistics_free(&statistics);
}

static bool is_brief(const rp_scenario *scenario)
{
    int64_t repeats = 0;
    RP_EACH (const rp_script_step, step, &scenario->script) repeats += step->times;
    return repeats <= REPEATS_MAX;
}

static bool run_scenario(const fuzz_input *input)
{
    rp_faults faults = {0};
    rp_scenario *scenario = rp_scenario_load(&(rp_file){"scenario.yaml", input->body},
                                             fuzz_example_named(input->arguments[0])->folder.text,
                                             &faults, &(rp_error){0});
    FUZZ_REQUIRE(!scenario == (faults.count > 0));
    rp_json_reporter.verdict("scenario.yaml", false, &faults, false);
    rp_faults_free(&faults);
    if (!scenario) return false;

    trial t = {scenario};
    if (is_brief(scenario) && fuzz_within_steps(STEPS_MAX, play, &t)) report(&t.run);
    rp_run_free(&t.run);
    rp_solutions_free(&t.solutions);
    rp_scenario_free(scenario);
    return true;
}

/* Configuration. The server's own table would go on to read the files that it names, and exits on a
 * fault, so this one has an option of each kind instead. */

static bool check_address(const char *value, rp_error *error)
{
    rp_address address;
    return rp_address_parse(value, 0, &address, error) && rp_address_format(&address).text[0];
}

static bool check_subnet(const char *value, rp_error *error)
{
    return rp_subnet_parse(value, &(rp_subnet){0}, error);
}

/* Appends the settings as a file, if they have no fault. */
static bool read_config(char *const *variables, rp_bytes content, rp_buffer *formatted)
{
    const char *texts[4] = {0};
    rp_option_values lists[2] = {0};
    bool flag = false;
    int64_t integer = 1;
    const rp_option options[] = {
        {"listen", "HOST:PORT", "", .text = &texts[0], .check = check_address},
        {"data", "DIR", "", .text = &texts[1]},
        {"log-format", "text|json", "", .text = &texts[2]},
        {"jwt-issuer", "TEXT", "", .text = &texts[3]},
        {"trust-proxy", "IP[/BITS]", "", .texts = &lists[0], .check = check_subnet},
        {"jwt-key", "FILE", "", .texts = &lists[1]},
        {"no-udp", NULL, "", .flag = &flag},
        {"grace", "SECONDS", "", .integer = &integer, 0, 3600},
    };

    rp_pool strings = {0};
    rp_command command = {.options = RP_SLICE_OF(options), .given = (bool[RP_COUNT(options)]){0}};
    rp_config config = {&command, .strings = &strings};
    rp_config_read_environment(&config, variables);
    rp_config_read_file(&config, fuzz_file_write("riposte.yaml", content).text);
    bool is_sound = config.faults.count == 0;
    if (is_sound) rp_config_format(&config, formatted);
    rp_faults_print(&config.faults, stdout);
    rp_faults_free(&config.faults);
    rp_pool_free(&strings);
    return is_sound;
}

/* What `riposte config` prints is a configuration too. */
static bool run_config(const fuzz_input *input)
{
    rp_buffer printed = {0};
    rp_buffer again = {0};
    char *const none[] = {NULL};
    bool is_sound = read_config(none, input->body, &printed);
    FUZZ_REQUIRE(!is_sound || read_config(none, rp_buffer_bytes(&printed), &again));
    rp_buffer_free(&printed);
    rp_buffer_free(&again);
    return is_sound;
}

/* A variable to a line. */
static bool run_environment(const fuzz_input *input)
{
    rp_pool pool = {0};
    RP_LIST(char *) variables = {0};
    for (rp_bytes rest = input->body; rest.size > 0;) {
        rp_bytes line = rp_bytes_take_line(&rest);
        *RP_LIST_ADD(&variables) = rp_pool_copy(&pool, line.data, line.size);
    }
    *RP_LIST_ADD(&variables) = NULL;
    rp_buffer printed = {0};
    bool is_sound = read_config(variables.items, (rp_bytes){0}, &printed);
    rp_buffer_free(&printed);
    free((void *)variables.items);
    rp_pool_free(&pool);
    return is_sound;
}

static void sow(fuzz_seeds *seeds)
{
    rp_buffer body = {0};
    RP_EACH (const fuzz_example, example, fuzz_examples()) {
        rp_collection scenarios = {.noun = "test suite"};
        rp_path folder = rp_path_join(example->folder.text, RP_SCENARIOS_FOLDER);
        rp_collection_add_folder(&scenarios, folder.text, &(rp_error){0});
        RP_EACH (const rp_file, file, &scenarios.files) {
            rp_buffer_append(&body, file->content);
            fuzz_seed(seeds, &body, "scenario %s", example->name);
        }
        rp_collection_free(&scenarios);
    }
    rp_buffer_printf(&body, "listen: '[::1]:7780'\ndata: ~/data\nlog-format: JSON\nno-udp: yes\n"
                            "jwt-issuer: \"a: b\"\ngrace: 30\njwt-key: [a.pem, /b c.pem]\n"
                            "trust-proxy: 10.0.0.0/8, ::1\n");
    fuzz_seed(seeds, &body, "config");
    rp_buffer_printf(&body, "RIPOSTE_SERVE_JWT_KEY= ~/a.pem, b c.pem \r\nRIPOSTE_SERVE_GRACE=30\n"
                            "RIPOSTE_SERVE_TRUST_PROXY=::1 10.0.0.0/8\nRIPOSTE_DATA=x\n"
                            "RIPOSTE_SERVE_NO_UDP=yes\nRIPOSTE_SERVE_LISTEN=localhost:1\n");
    fuzz_seed(seeds, &body, "environment");
    fuzz_words_of_schema(seeds, rp_scenario_json_schema());
}

static const fuzz_form forms[] = {
    {"scenario", FUZZ_TEXT, run_scenario},
    {"config", FUZZ_TEXT, run_config},
    {"environment", FUZZ_TEXT, run_environment},
};

const fuzz_target fuzz_scenarios = {"scenarios", RP_SLICE_OF(forms), sow};
