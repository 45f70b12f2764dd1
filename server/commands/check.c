#include "base/cli.h"
#include "base/log.h"
#include "server/commands/commands.h"
#include "server/content/folder.h"

rp_pack *rp_pack_load_or_report(const char *folder, FILE *report)
{
    rp_faults faults = {0};
    rp_error error;
    rp_pack *pack = rp_pack_load(folder, &faults, &error);
    if (!pack) {
        rp_buffer lines = {0};
        rp_faults_format(&faults, &lines);
        if (lines.size > 0) fwrite(lines.data, 1, lines.size, report);
        fflush(report);
        rp_buffer_free(&lines);
        rp_complain("riposte", "%s", error.text);
    }
    rp_faults_free(&faults);
    return pack;
}

int rp_command_check(int argc, char **argv)
{
    const rp_command command = {
        .name = "riposte check",
        .usage = "DIR",
        .about = "Checks the pack in DIR, and prints each fault as FILE:LINE:COLUMN: cause.",
        .operands_max = 1,
    };
    int first = rp_cli_parse(&command, argc, argv);
    if (first == argc) rp_cli_wrong_call(&command, "the pack's folder is needed");
    rp_pack *pack = rp_pack_load_or_report(argv[first], stdout);
    if (!pack) return EXIT_FAILURE;

    printf("The pack '%s' has no faults.\n", pack->entry.id);
    RP_EACH (const rp_section, section, &pack->catalog)
        if (section->entries.count > 0)
            printf("  %-14s%zu\n", section->name, section->entries.count);
    printf("  %-14s", "hash");
    for (size_t i = 0; i < RP_HASH_BYTES; i++) printf("%02x", pack->hash[i]);
    printf("\n");
    rp_pack_release(pack);
    return EXIT_SUCCESS;
}
