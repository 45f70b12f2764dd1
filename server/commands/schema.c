#include "base/cli.h"
#include "server/commands/commands.h"
#include "server/content/json_schema.h"
#include "server/sim/scenario.h"

void rp_json_schema_append(rp_buffer *out, json_t *schema)
{
    char *text = json_dumps(schema, JSON_INDENT(1) | JSON_REAL_PRECISION(10));
    if (!text) abort();
    rp_buffer_printf(out, "%s\n", text);
    free(text);
    json_decref(schema);
}

int rp_command_schema(int argc, char **argv)
{
    const rp_command command = {
        .name = "riposte schema",
        .usage = "pack|scenario",
        .about = "Prints the JSON Schema from which editors complete and check such files.",
        .operands_max = 1,
    };
    int first = rp_cli_parse(&command, argc, argv);
    const char *which = first < argc ? argv[first] : "";
    bool of_pack = strcmp(which, "pack") == 0;
    if (!of_pack && strcmp(which, "scenario") != 0)
        rp_cli_wrong_call(&command, "say which schema: 'pack' or 'scenario'");

    rp_buffer text = {0};
    rp_json_schema_append(&text, of_pack ? rp_pack_json_schema() : rp_scenario_json_schema());
    bool is_written = fputs((const char *)text.data, stdout) >= 0 && fflush(stdout) == 0;
    rp_buffer_free(&text);
    return is_written ? EXIT_SUCCESS : EXIT_FAILURE;
}
