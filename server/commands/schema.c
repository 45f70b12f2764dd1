#include "base/cli.h"
#include "server/commands/commands.h"
#include "server/commands/settings.h"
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
        .usage = "pack|scenario|config",
        .about = "Prints the JSON Schema from which editors complete and check such files.",
        .operands_max = 1,
    };
    int first = rp_cli_parse(&command, argc, argv);
    const char *which = first < argc ? argv[first] : "";
    json_t *schema = strcmp(which, "pack") == 0       ? rp_pack_json_schema()
                     : strcmp(which, "scenario") == 0 ? rp_scenario_json_schema()
                     : strcmp(which, "config") == 0   ? rp_settings_json_schema()
                                                      : NULL;
    if (!schema) rp_cli_wrong_call(&command, "say which schema: 'config', 'pack' or 'scenario'");

    rp_buffer text = {0};
    rp_json_schema_append(&text, schema);
    bool is_written = fputs((const char *)text.data, stdout) >= 0 && fflush(stdout) == 0;
    rp_buffer_free(&text);
    return is_written ? EXIT_SUCCESS : EXIT_FAILURE;
}
