#include "clients/admin/running.h"

#include "base/files.h"
#include "clients/admin/password.h"

#include <inttypes.h>
#include <stdio.h>
#include <strings.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { TOP_MS = 1000, TAIL_MS = 200 };

static bool has_table(const rp_object *answer)
{
    return rp_object_get(answer, "columns");
}

static int run_once(rp_console *console, const char *const *words, size_t count)
{
    const rp_object *answer = rp_server_ask(&console->server, words, count);
    if (has_table(answer)) rp_print(stdout, answer, console->format);
    return fflush(stdout) == 0 ? rp_answer_judge(answer) : EXIT_FAILURE;
}

/* Ctrl-C is how following is meant to end. */
static int end_following(const rp_console *console, int status)
{
    if (rp_server_is_gone(&console->server)) return EXIT_FAILURE;
    return rp_interrupt_take() ? EXIT_SUCCESS : status;
}

static int follow_tail(rp_console *console, const char *room)
{
    char cursor[24] = "";
    int status;
    do {
        bool is_first = !cursor[0];
        const rp_object *answer =
            rp_server_ask(&console->server, (const char *[]){"tail", room, cursor}, 3 - is_first);
        if (!is_first && rp_object_is_text(rp_object_get(answer, "code"), "not_found")) {
            fputs("The room has closed.\n", stderr);
            return EXIT_SUCCESS;
        }
        if ((status = rp_answer_judge(answer)) != EXIT_SUCCESS) break;
        rp_print_stretch(stdout, answer, console->format, is_first);
        if (fflush(stdout) != 0) return EXIT_FAILURE;
        snprintf(cursor, sizeof cursor, "%" PRId64,
                 rp_object_int_or(rp_object_get(answer, "next"), 0));
    } while (rp_server_idle(&console->server, -1, TAIL_MS));
    return end_following(console, status);
}

/* Shows as much of the frame as fits, without wrapping, over the one before. */
static void draw(const char *frame)
{
    struct winsize window = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
    fputs("\033[H\033[?7l", stdout);
    rp_bytes rest = rp_bytes_of_text(frame);
    for (int row = 1; rest.size > 0 && row != window.ws_row; row++) {
        rp_bytes line = rp_bytes_take_line(&rest);
        printf("\033[2K%.*s\n", (int)line.size, (const char *)line.data);
    }
    fputs("\033[?7h\033[J", stdout);
    fflush(stdout);
}

static int draw_top(rp_console *console)
{
    static const char *const parts[] = {"top", "slow"};
    char *text;
    FILE *frame = open_memstream(&text, &(size_t){0});
    if (!frame) abort();
    fputs("Ctrl-C leaves.\n", frame);
    int status = EXIT_SUCCESS;
    for (size_t i = 0; i < RP_COUNT(parts) && status == EXIT_SUCCESS; i++) {
        const rp_object *answer = rp_server_ask(&console->server, &parts[i], 1);
        fputc('\n', frame);
        if (has_table(answer)) rp_print_stretch(frame, answer, RP_FORMAT_TABLE, true);
        if (!has_table(answer)) status = rp_answer_judge(answer);
    }
    fclose(frame);
    if (status == EXIT_SUCCESS) draw(text);
    free(text);
    return status;
}

static int follow_top(rp_console *console)
{
    bool draws = console->format == RP_FORMAT_TABLE && isatty(STDOUT_FILENO);
    int status;
    do status = draws ? draw_top(console) : run_once(console, (const char *[]){"top"}, 1);
    while (status == EXIT_SUCCESS && rp_server_idle(&console->server, -1, TOP_MS));
    return end_following(console, status);
}

/* The server has a working folder of its own. */
static int back_up_into(rp_console *console, const char *folder)
{
    rp_path here = {"."};
    if (!getcwd(here.text, sizeof here.text)) here.text[0] = '\0';
    rp_path whole = rp_path_join(here.text, folder);
    return run_once(console, (const char *[]){"backup", whole.text}, 2);
}

int rp_console_run(rp_console *console, const char *const *words, size_t count)
{
    const char *name = words[0];
    if (count == 1 && strcmp(name, "passwd") == 0)
        return rp_password_change(&console->server) ? EXIT_SUCCESS : EXIT_FAILURE;
    if (count == 1 && strcmp(name, "top") == 0 && console->follows) return follow_top(console);
    if (count == 2 && strcmp(name, "tail") == 0 && console->follows)
        return follow_tail(console, words[1]);
    if (count == 2 && strcmp(name, "backup") == 0 && words[1][0] != '/')
        return back_up_into(console, words[1]);
    return run_once(console, words, count);
}

/* Lines */

static const char blanks[] = " \t\r\n";

/* A quote opens only at the start of a word and closes only at the end of one, so that "don't"
 * needs no care. Returns the closing one, or NULL. */
static char *find_closing_quote(char *word)
{
    if (*word != '"' && *word != '\'') return NULL;
    char *quote = strchr(word + 1, *word);
    while (quote && quote[1] && !strchr(blanks, quote[1])) quote = strchr(quote + 1, *word);
    return quote;
}

static bool takes_rest_as_typed(const rp_words *words)
{
    return words->count == 1 &&
           (strcmp(words->items[0], "sql") == 0 || strcmp(words->items[0], "announce") == 0);
}

static bool begins_with_word(const char *line, const char *word)
{
    return strcspn(line, blanks) == strlen(word) && strncasecmp(line, word, strlen(word)) == 0;
}

void rp_line_split(char *line, rp_words *words)
{
    char *end = line + strlen(line);
    while (end > line && strchr(blanks, end[-1])) *--end = '\0';
    words->count = 0;
    line += strspn(line, blanks);
    if (begins_with_word(line, "select") || begins_with_word(line, "with"))
        *RP_LIST_ADD(words) = "sql";
    for (char *word = line; *word; word += strspn(word, blanks)) {
        char *quote = find_closing_quote(word);
        char *after = quote ? quote : word + strcspn(word, blanks);
        if (takes_rest_as_typed(words)) {
            quote = quote && end[-1] == *word ? end - 1 : NULL;
            after = quote ? quote : end;
        }
        *RP_LIST_ADD(words) = quote ? word + 1 : word;
        word = after + (after < end);
        *after = '\0';
    }
}
