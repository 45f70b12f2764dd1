#include "base/cli.h"
#include "base/clock.h"
#include "base/files.h"
#include "base/log.h"
#include "base/text.h"
#include "clients/admin/print.h"
#include "clients/c/link.h"
#include "proto/requests.h"
#include "proto/write.h"

#include <poll.h>
#include <sodium.h>
#include <stdio.h>
#include <unistd.h>

#define PROGRAM "riposte-admin"

enum { ANSWER_MS_MAX = 30000 };

typedef struct {
    rp_link *link;
    bool as_json;
    int64_t last_request;
} console;

/* Waits for the link to open if `request` is 0, or else for that request's answer. */
static bool wait_for(console *c, int64_t request, const rp_object **answer)
{
    rp_link *link = c->link;
    for (int64_t deadline_ms = rp_clock_ms() + ANSWER_MS_MAX; rp_clock_ms() < deadline_ms;) {
        rp_link_news news = rp_link_poll(link, answer);
        if (news == RP_LINK_OPENED) return true;
        if (news == RP_LINK_MESSAGE && request &&
            rp_object_int_or(rp_object_get(*answer, "id"), 0) == request)
            return true;
        if (news == RP_LINK_FAILED) {
            rp_complain(PROGRAM, "%s", link->failure.why.text);
            return false;
        }
        if (news == RP_LINK_NOTHING)
            poll(&(struct pollfd){.fd = link->socket,
                                  .events = rp_link_wants_write(link) ? POLLIN | POLLOUT : POLLIN},
                 1, 1000);
    }
    rp_complain(PROGRAM, "the server did not answer within %d s", ANSWER_MS_MAX / 1000);
    return false;
}

static bool send_command(console *c, char *const *words, size_t count)
{
    rp_buffer out = {0};
    rp_map request =
        rp_message_begin(&out, rp_request_rules[RP_REQUEST_ADMIN].name, ++c->last_request);
    rp_write_array(rp_map_key(&request, "words"), count);
    bool is_text = true;
    for (size_t i = 0; i < count; i++) {
        is_text &= rp_text_is_valid(rp_bytes_of_text(words[i]));
        rp_write_text(&out, words[i]);
    }
    rp_bytes message = rp_message_end(&request);
    bool fits = message.size <= RP_CLIENT_MESSAGE_BYTES_MAX && count <= RP_COMMAND_WORDS_MAX;
    if (!is_text)
        rp_complain(PROGRAM, "the command is not UTF-8");
    else if (!fits)
        rp_complain(PROGRAM, "a command may have at most %d bytes and %d words",
                    RP_CLIENT_MESSAGE_BYTES_MAX, RP_COMMAND_WORDS_MAX);
    else
        rp_link_send(c->link, message);
    rp_buffer_free(&out);
    return is_text && fits;
}

static int run_command(console *c, char *const *words, size_t count)
{
    const rp_object *answer;
    if (!send_command(c, words, count)) return RP_EXIT_USAGE;
    if (!wait_for(c, c->last_request, &answer)) return EXIT_FAILURE;
    if (rp_object_is_text(rp_object_get(answer, "type"), "error")) {
        rp_failure failure;
        rp_failure_read(&failure, answer);
        rp_complain(PROGRAM, "%s", failure.why.text);
        return strcmp(failure.code, rp_refusal_name(RP_BAD_COMMAND)) == 0 ? RP_EXIT_USAGE
                                                                          : EXIT_FAILURE;
    }
    if (c->as_json)
        rp_print_json(answer);
    else
        rp_print_table(answer);
    if (fflush(stdout) != 0) return EXIT_FAILURE;
    rp_bytes failure = rp_object_bytes(rp_object_get(answer, "failure"));
    if (failure.size == 0) return EXIT_SUCCESS;
    rp_complain(PROGRAM, "%.*s", (int)failure.size, (const char *)failure.data);
    return EXIT_FAILURE;
}

/* The first word is the command and the rest its argument, as typed or in the quotes that a shell
 * would have needed. Returns the number of parts. */
static size_t split_line(char *line, char *words[2])
{
    static const char blanks[] = " \t\r\n";
    for (size_t end = strlen(line); end > 0 && strchr(blanks, line[end - 1]); end--)
        line[end - 1] = '\0';
    words[0] = line + strspn(line, blanks);
    char *rest = words[0] + strcspn(words[0], blanks);
    if (!*words[0]) return 0;
    if (!*rest) return 1;
    *rest++ = '\0';
    rest += strspn(rest, blanks);
    size_t length = strlen(rest);
    if (length >= 2 && (rest[0] == '"' || rest[0] == '\'') && rest[length - 1] == rest[0]) {
        rest[length - 1] = '\0';
        rest++;
    }
    words[1] = rest;
    return 2;
}

static int run_lines(console *c)
{
    bool is_terminal = isatty(STDIN_FILENO);
    bool has_failed = false;
    char *line = NULL;
    size_t capacity = 0;
    if (is_terminal) fputs("'help' lists the commands; 'quit' or Ctrl-D leaves.\n", stderr);
    while (c->link->stage != RP_LINK_DOWN) {
        if (is_terminal) fputs("riposte> ", stderr);
        if (getline(&line, &capacity, stdin) < 0) break;
        char *words[2];
        size_t count = split_line(line, words);
        if (strcmp(words[0], "quit") == 0 || strcmp(words[0], "exit") == 0) break;
        if (count > 0) has_failed |= run_command(c, words, count) != EXIT_SUCCESS;
    }
    free(line);
    return c->link->stage == RP_LINK_DOWN || (has_failed && !is_terminal) ? EXIT_FAILURE
                                                                          : EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    const char *data = NULL;
    console c = {0};
    const rp_option options[] = {
        {"data", "DIR", "the data folder of a running server (~/.local/share/riposte)",
         .text = &data},
        {"json", NULL, "print answers as JSON", .flag = &c.as_json},
    };
    const rp_command command = {
        PROGRAM,
        "[OPTIONS] [COMMAND ...]",
        "Asks a running server. With no command, reads commands from standard input.\n\n"
        "Commands:\n"
        "  status                    how the server is doing\n"
        "  rooms                     the rooms that are open\n"
        "  reload                    read the pack again; running matches keep theirs\n"
        "  sql QUERY                 one SELECT over accounts and finished matches",
        RP_SLICE_OF(options),
        SIZE_MAX,
    };
    int first = rp_cli_parse(&command, argc, argv);
    if (sodium_init() < 0) return EXIT_FAILURE;

    /* Only the folder's owner can reach or replace its socket, so there is no key to check. */
    c.link = rp_link_connect_admin(data ? data : rp_path_default_data().text);
    int status = EXIT_FAILURE;
    if (wait_for(&c, 0, &(const rp_object *){NULL}))
        status =
            first < argc ? run_command(&c, argv + first, (size_t)(argc - first)) : run_lines(&c);
    rp_link_free(c.link);
    return status;
}
