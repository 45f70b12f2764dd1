#include "base/cli.h"
#include "base/files.h"
#include "clients/admin/editor.h"
#include "clients/admin/password.h"
#include "clients/admin/running.h"
#include "proto/protocol.h"

#include <sodium.h>
#include <unistd.h>

/* Replaces `line` with a C string. What is past any command's limit is dropped. */
static bool read_plain_line(rp_server *server, rp_buffer *line)
{
    line->size = 0;
    char byte = '\0';
    while (byte != '\n') {
        if (!rp_server_idle(server, STDIN_FILENO, -1)) return false;
        if (read(STDIN_FILENO, &byte, 1) != 1) break;
        if (line->size <= RP_CLIENT_MESSAGE_BYTES_MAX) rp_buffer_printf(line, "%c", byte);
    }
    return line->size > 0;
}

static bool is_farewell(const rp_words *words)
{
    return words->count == 1 &&
           (strcmp(words->items[0], "quit") == 0 || strcmp(words->items[0], "exit") == 0);
}

/* A script fails if any of its commands does. At a terminal, Ctrl-C only drops the present one. */
static int run_lines(rp_console *console)
{
    rp_server *server = &console->server;
    bool is_terminal = isatty(STDIN_FILENO);
    rp_editor *editor = is_terminal ? rp_editor_new(server) : NULL;
    if (is_terminal) fputs("'help' lists the commands; 'quit' or Ctrl-D leaves.\n", stderr);
    rp_buffer line = {0};
    rp_words words = {0};
    bool has_failed = false;
    while (!rp_server_is_gone(server)) {
        if (is_terminal && !editor) fputs(RP_PROMPT, stderr);
        bool is_read = editor ? rp_editor_read(editor, &line) : read_plain_line(server, &line);
        if (is_read) rp_line_split((char *)line.data, &words);
        if (is_read && is_farewell(&words)) break;
        if (is_read && words.count > 0)
            has_failed |= rp_console_run(console, words.items, words.count) != EXIT_SUCCESS;

        bool is_interrupted = rp_interrupt_take();
        has_failed |= is_interrupted;
        if (is_terminal && (is_interrupted || !is_read)) fputc('\n', stderr);
        if (is_interrupted ? !is_terminal : !is_read) break;
    }
    rp_editor_free(editor);
    rp_buffer_free(&line);
    free((void *)words.items);
    return rp_server_is_gone(server) || (has_failed && !is_terminal) ? EXIT_FAILURE : EXIT_SUCCESS;
}

typedef struct {
    const char *data, *server, *key, *user, *password_file;
    bool as_json, as_csv, follows;
} choices;

static void check_choices(const rp_command *command, const choices *chosen)
{
    if (chosen->as_json && chosen->as_csv)
        rp_cli_wrong_call(command, "give --json or --csv, not both");
    if (chosen->data && chosen->server)
        rp_cli_wrong_call(command, "give --data or --server, not both");
    if (chosen->server && (!chosen->key || !chosen->user))
        rp_cli_wrong_call(command, "--server needs --key, which the server prints as it starts, "
                                   "and --user, an account with a role");
    if (!chosen->server && (chosen->key || chosen->user || chosen->password_file))
        rp_cli_wrong_call(command, "--key, --user and --password-file are for use with --server");
}

static bool reach_remotely(rp_server *server, const rp_command *command, const choices *chosen)
{
    rp_address address;
    rp_key key;
    rp_error error;
    if (!rp_address_parse(chosen->server, RP_DEFAULT_PORT, &address, &error))
        rp_cli_wrong_call(command, "%s", error.text);
    if (!rp_key_parse(chosen->key, &key))
        rp_cli_wrong_call(command, "--key takes %d hexadecimal digits", 2 * RP_KEY_BYTES);

    /* First, because the server gives a connection little time to log in. */
    rp_typed_password password;
    bool is_in =
        (chosen->password_file ? rp_password_from_file(chosen->password_file, &password)
                               : rp_password_from_terminal(NULL, "Password: ", &password)) &&
        rp_server_reach(server, &address, &key) &&
        rp_server_log_in(server, chosen->user, password.text);
    sodium_memzero(&password, sizeof password);
    return is_in;
}

int main(int argc, char **argv)
{
    choices chosen = {0};
    const rp_option options[] = {
        {"data", "DIR", "the data folder of a running server (~/.local/share/riposte)",
         .text = &chosen.data},
        {"server", "HOST:PORT", "reach a server over the network instead", .text = &chosen.server},
        {"key", "HEX", "the key that this server must have", .text = &chosen.key},
        {"user", "NAME", "the account to log in as", .text = &chosen.user},
        {"password-file", "FILE", "read its password here, or from standard input if '-'",
         .text = &chosen.password_file},
        {"json", NULL, "print answers as JSON", .flag = &chosen.as_json},
        {"csv", NULL, "print answers as CSV", .flag = &chosen.as_csv},
        {"follow", NULL, "keep top and tail going, as at a terminal", .flag = &chosen.follows},
    };
    const rp_command command = {
        RP_ADMIN_PROGRAM,
        "[OPTIONS] [COMMAND ...]",
        "Asks a running server. With no command, reads commands from standard input.\n\n"
        "Some commands; 'help' lists them all:\n"
        "  status                    how the server is doing\n"
        "  top                       what is slow\n"
        "  rooms, players            who is on\n"
        "  suspects                  who may be cheating\n"
        "  sql QUERY                 one SELECT over history and the live server\n"
        "  kick, mute, ban ACCOUNT   deal with a player\n"
        "  reload                    read the pack again; running matches keep theirs\n"
        "  backup                    copy all that a restore needs",
        RP_SLICE_OF(options),
        SIZE_MAX,
    };
    int first = rp_cli_parse(&command, argc, argv);
    check_choices(&command, &chosen);
    if (sodium_init() < 0) return EXIT_FAILURE;
    rp_interrupts_catch();

    rp_console console = {.format = chosen.as_json  ? RP_FORMAT_JSON
                                    : chosen.as_csv ? RP_FORMAT_CSV
                                                    : RP_FORMAT_TABLE};
    console.follows =
        chosen.follows || (console.format == RP_FORMAT_TABLE && isatty(STDOUT_FILENO));
    int status = EXIT_FAILURE;
    if (chosen.server
            ? reach_remotely(&console.server, &command, &chosen)
            : rp_server_reach_locally(&console.server,
                                      chosen.data ? chosen.data : rp_path_default_data().text))
        status = first < argc ? rp_console_run(&console, (const char *const *)argv + first,
                                               (size_t)(argc - first))
                              : run_lines(&console);
    rp_server_leave(&console.server);
    return status;
}
