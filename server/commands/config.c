#include "server/commands/commands.h"
#include "server/commands/settings.h"

int rp_command_config(int argc, char **argv)
{
    rp_settings settings;
    rp_buffer text = {0};
    rp_settings_explain(&settings, argc, argv, &text);
    rp_pack *pack = rp_pack_load_or_report(settings.pack_folder, stderr);
    bool is_written = pack && fputs((const char *)text.data, stdout) >= 0 && fflush(stdout) == 0;
    rp_pack_release(pack);
    rp_buffer_free(&text);
    rp_settings_free(&settings);
    return is_written ? EXIT_SUCCESS : EXIT_FAILURE;
}
