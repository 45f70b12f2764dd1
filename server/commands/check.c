#include "base/cli.h"
#include "base/log.h"
#include "server/commands/commands.h"
#include "server/commands/pars.h"
#include "server/sim/scenario.h"

enum { POSITIONS_MAX = 100000000 };

static void log_faults(rp_faults *faults)
{
    rp_buffer lines = {0};
    rp_faults_format(faults, &lines);
    for (rp_bytes rest = rp_buffer_bytes(&lines); rest.size > 0;) {
        rp_bytes line = rp_bytes_take_line(&rest);
        RP_LOG_ERROR("%.*s", (int)line.size, (const char *)line.data);
    }
    rp_buffer_free(&lines);
}

rp_pack *rp_pack_load_or_report(const char *folder, FILE *report)
{
    rp_faults faults = {0};
    rp_error error;
    rp_pack *pack = rp_pack_load(folder, &faults, &error);
    if (!pack) {
        if (report)
            rp_faults_print(&faults, report);
        else
            log_faults(&faults);
        rp_complain("riposte", "%s", error.text);
    }
    rp_faults_free(&faults);
    return pack;
}

static bool check_scenario(const rp_file *file, const char *pack_folder)
{
    rp_faults faults = {0};
    rp_error error;
    rp_scenario *scenario = rp_scenario_load(file, pack_folder, &faults, &error);
    bool is_sound = scenario != NULL;
    rp_faults_print(&faults, stdout);
    if (!is_sound) rp_complain("riposte", "%s", error.text);
    rp_scenario_free(scenario);
    rp_faults_free(&faults);
    return is_sound;
}

/* They are read and not played; that is for `riposte sim`. */
static bool check_scenarios(const char *pack_folder, size_t *count)
{
    rp_path folder = rp_path_join(pack_folder, RP_SCENARIOS_FOLDER);
    rp_collection scenarios = {.noun = "test suite"};
    rp_error error;
    bool are_sound = !rp_path_is_folder(folder.text) ||
                     rp_collection_add_folder(&scenarios, folder.text, &error);
    if (!are_sound) rp_complain("riposte", "%s", error.text);
    RP_EACH (const rp_file, file, &scenarios.files) are_sound &= check_scenario(file, pack_folder);
    *count = scenarios.files.count;
    rp_collection_free(&scenarios);
    return are_sound;
}

static void print_summary(const rp_pack *pack, size_t scenarios)
{
    printf("The pack '%s' has no faults.\n", pack->entry.id);
    RP_EACH (const rp_section, section, &pack->catalog)
        if (section->entries.count > 0)
            printf("  %-19s%zu\n", section->name, section->entries.count);
    if (scenarios > 0) printf("  %-19s%zu\n", "scenarios", scenarios);
    printf("  %-19s", "hash");
    for (size_t i = 0; i < RP_HASH_BYTES; i++) printf("%02x", pack->hash[i]);
    printf("\n");
}

static bool solve_and_report(const rp_pack *pack, size_t scenarios, int32_t positions_max)
{
    rp_buffer pars = {0};
    rp_faults faults = {0};
    if (positions_max > 0) rp_pars_find(pack, positions_max, &pars, &faults);
    bool is_sound = faults.count == 0;
    if (is_sound) print_summary(pack, scenarios);
    if (pars.size > 0) printf("Shortest solutions, in moves:\n%s", (const char *)pars.data);
    rp_faults_print(&faults, stdout);
    if (!is_sound)
        rp_complain("riposte", "the pack '%s' has %zu unsolvable set-up%s", pack->entry.id,
                    faults.count, faults.count == 1 ? "" : "s");
    rp_buffer_free(&pars);
    rp_faults_free(&faults);
    return is_sound;
}

int rp_command_check(int argc, char **argv)
{
    int64_t positions_max = RP_SEARCH_POSITIONS;
    const rp_option options[] = {
        {"positions", "N", "give up on a level after this many (1000000); 0 solves none",
         .integer = &positions_max, 0, POSITIONS_MAX},
    };
    const rp_command command = {
        .name = "riposte check",
        .usage = "[OPTIONS] DIR",
        .about = "Checks the pack in DIR and its scenarios, and solves its levels. Prints each\n"
                 "fault as FILE:LINE:COLUMN: cause.",
        .options = RP_SLICE_OF(options),
        .operands_max = 1,
    };
    int first = rp_cli_parse(&command, argc, argv);
    if (first == argc) rp_cli_wrong_call(&command, "the pack's folder is needed");
    rp_pack *pack = rp_pack_load_or_report(argv[first], stdout);
    size_t scenarios;
    bool is_sound = pack && check_scenarios(argv[first], &scenarios) &&
                    solve_and_report(pack, scenarios, (int32_t)positions_max);
    rp_pack_release(pack);
    return is_sound ? EXIT_SUCCESS : EXIT_FAILURE;
}
