#include "base/cli.h"
#include "base/log.h"
#include "server/commands/commands.h"
#include "server/sim/scenario.h"

rp_pack *rp_pack_load_or_report(const char *folder, FILE *report)
{
    rp_faults faults = {0};
    rp_error error;
    rp_pack *pack = rp_pack_load(folder, &faults, &error);
    if (!pack) {
        rp_faults_print(&faults, report);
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

int rp_command_check(int argc, char **argv)
{
    const rp_command command = {
        .name = "riposte check",
        .usage = "DIR",
        .about = "Checks the pack in DIR and its scenarios, and prints each fault as\n"
                 "FILE:LINE:COLUMN: cause.",
        .operands_max = 1,
    };
    int first = rp_cli_parse(&command, argc, argv);
    if (first == argc) rp_cli_wrong_call(&command, "the pack's folder is needed");
    rp_pack *pack = rp_pack_load_or_report(argv[first], stdout);
    if (!pack) return EXIT_FAILURE;
    size_t scenarios;
    if (!check_scenarios(argv[first], &scenarios)) {
        rp_pack_release(pack);
        return EXIT_FAILURE;
    }

    printf("The pack '%s' has no faults.\n", pack->entry.id);
    RP_EACH (const rp_section, section, &pack->catalog)
        if (section->entries.count > 0)
            printf("  %-14s%zu\n", section->name, section->entries.count);
    if (scenarios > 0) printf("  %-14s%zu\n", "scenarios", scenarios);
    printf("  %-14s", "hash");
    for (size_t i = 0; i < RP_HASH_BYTES; i++) printf("%02x", pack->hash[i]);
    printf("\n");
    rp_pack_release(pack);
    return EXIT_SUCCESS;
}
