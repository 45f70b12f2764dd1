#include "clients/admin/editor.h"

#include "base/files.h"
#include "clients/admin/completion.h"

#include <histedit.h>
#include <langinfo.h>
#include <locale.h>
#include <unistd.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

enum { HISTORY_LINES = 1000, CHOICES_SHOWN_MAX = 60 };

struct rp_editor {
    rp_server *server;
    EditLine *line;
    History *history;
    rp_path history_file;
};

static rp_editor *editor_of(EditLine *line)
{
    rp_editor *editor;
    el_get(line, EL_CLIENTDATA, &editor);
    return editor;
}

static const char *prompt(EditLine *line)
{
    (void)line;
    return RP_PROMPT;
}

/* libedit's own would block, and the server would take the silence for a lost connection. */
static int read_character(EditLine *line, wchar_t *character)
{
    mbstate_t state = {0};
    *character = 0;
    for (char byte; rp_server_idle(editor_of(line)->server, STDIN_FILENO, -1);) {
        if (read(STDIN_FILENO, &byte, 1) != 1) break;
        size_t status = mbrtowc(character, &byte, 1, &state);
        if (status == (size_t)-1) state = (mbstate_t){0};
        if (status <= 1) return 1;
    }
    return -1;
}

static void show_choices(const rp_words *choices)
{
    fputc('\n', stderr);
    for (size_t i = 0; i < RP_MIN(choices->count, (size_t)CHOICES_SHOWN_MAX); i++)
        fprintf(stderr, "%s  ", choices->items[i]);
    if (choices->count > CHOICES_SHOWN_MAX)
        fprintf(stderr, "and %zu more", choices->count - CHOICES_SHOWN_MAX);
    fputc('\n', stderr);
}

static unsigned char complete(EditLine *line, int key)
{
    (void)key;
    const LineInfo *info = el_line(line);
    rp_buffer text = {0};
    rp_buffer_printf(&text, "%.*s", (int)(info->cursor - info->buffer), info->buffer);
    rp_completion found = rp_complete(editor_of(line)->server, (const char *)text.data);
    const rp_words *choices = &found.choices;

    if (choices->count == 1 || found.common_size > found.typed_size) {
        const char *typed = (const char *)text.data + text.size - found.typed_size;
        el_deletestr(line, (int)mbstowcs(NULL, typed, 0));
        text.size = 0;
        rp_buffer_printf(&text, "%.*s%s", (int)found.common_size, choices->items[0],
                         choices->count == 1 ? " " : "");
        el_insertstr(line, (const char *)text.data);
    } else if (choices->count > 1) {
        show_choices(choices);
    }
    bool has_listed = choices->count > 1 && found.common_size <= found.typed_size;
    unsigned char action = has_listed ? CC_REDISPLAY : choices->count ? CC_REFRESH : CC_ERROR;
    rp_completion_free(&found);
    rp_buffer_free(&text);
    return action;
}

/* libedit copies the two strings, and never frees the copies. */
static void bind_completion(EditLine *line)
{
#ifdef __SANITIZE_ADDRESS__
    __lsan_disable();
#endif
    el_set(line, EL_ADDFN, "complete", "Complete the word", complete);
#ifdef __SANITIZE_ADDRESS__
    __lsan_enable();
#endif
    el_set(line, EL_BIND, "^I", "complete", NULL);
}

/* In any other locale libedit drops what is not ASCII. */
static void choose_utf8(void)
{
    if (!setlocale(LC_CTYPE, "") || strcmp(nl_langinfo(CODESET), "UTF-8") != 0)
        setlocale(LC_CTYPE, "C.UTF-8");
}

static void open_history(rp_editor *editor)
{
    HistEvent event;
    rp_path folder = rp_path_client_state();
    rp_folder_make(folder.text);
    editor->history_file = rp_path_join(folder.text, "admin_history");
    editor->history = history_init();
    if (!editor->history) abort();
    history(editor->history, &event, H_SETSIZE, HISTORY_LINES);
    history(editor->history, &event, H_SETUNIQUE, 1);
    history(editor->history, &event, H_LOAD, editor->history_file.text);
}

rp_editor *rp_editor_new(rp_server *server)
{
    choose_utf8();
    EditLine *line = el_init(RP_ADMIN_PROGRAM, stdin, stderr, stderr);
    if (!line) return NULL;
    rp_editor *editor = rp_alloc(sizeof *editor);
    *editor = (rp_editor){server, line};
    open_history(editor);
    el_set(line, EL_CLIENTDATA, editor);
    el_set(line, EL_EDITOR, "emacs");
    el_set(line, EL_SIGNAL, 1);
    el_set(line, EL_PROMPT, prompt);
    el_set(line, EL_HIST, history, editor->history);
    el_set(line, EL_GETCFN, read_character);
    bind_completion(line);
    el_set(line, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_set(line, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    el_source(line, NULL);
    return editor;
}

void rp_editor_free(rp_editor *editor)
{
    if (!editor) return;
    el_end(editor->line);
    history_end(editor->history);
    free(editor);
}

bool rp_editor_read(rp_editor *editor, rp_buffer *line)
{
    const char *typed = el_gets(editor->line, &(int){0});
    if (!typed) return false;
    line->size = 0;
    rp_buffer_printf(line, "%.*s", (int)strcspn(typed, "\n"), typed);
    if (line->size == 0) return true;
    HistEvent event;
    history(editor->history, &event, H_ENTER, (const char *)line->data);
    history(editor->history, &event, H_SAVE, editor->history_file.text);
    return true;
}
