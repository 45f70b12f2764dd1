#include "clients/admin/completion.h"

#include "base/text.h"
#include "clients/admin/running.h"

#include <ctype.h>
#include <inttypes.h>
#include <strings.h>

typedef struct {
    const char *placeholder;
    const char *command, *column; /* whose values will do */
    const char *more[4];
    bool has_names; /* one that begins with a digit needs an @, or it may be taken for an id */
} source;

static const source sources[] = {
    {"COMMAND", "help", "command", {"passwd", "quit"}},
    {"ROOM", "rooms", "room"},
    {"ACCOUNT", "players", "name", .has_names = true},
    {"NODE", "nodes", "node"},
    {"TABLE", "tables", "name"},
    {"QUERY", "schema", "table"},
    {"QUERY", "schema", "column"},
    {"ROLE", .more = {"none", "read-only", "moderator", "owner"}},
    {"TIME", .more = {"1h", "1d", "7d", "forever"}},
};

static const rp_object *cell_of(const rp_object *answer, size_t row, const char *column)
{
    const rp_object *names = rp_object_get(answer, "columns");
    for (size_t i = 0; i < rp_object_count(names); i++)
        if (rp_object_is_text(rp_object_at(names, i), column))
            return rp_object_at(rp_object_at(rp_object_get(answer, "rows"), row), i);
    return NULL;
}

static size_t rows_of(const rp_object *answer)
{
    return rp_object_count(rp_object_get(answer, "rows"));
}

/* The word of the command's usage that stands where the next would; "" if there is none. */
static const char *find_placeholder(rp_server *server, const rp_words *before, rp_pool *pool)
{
    if (before->count == 0) return "COMMAND";
    if (strcmp(before->items[0], "sql") == 0) return "QUERY";
    const rp_object *help = rp_server_ask(server, (const char *[]){"help", before->items[0]}, 2);
    rp_bytes usage = rp_object_bytes(cell_of(help, 0, "arguments"));
    if (usage.size == 0) return "";
    char *rest = rp_pool_copy(pool, usage.data, usage.size);
    const char *word = NULL;
    for (size_t i = 0; i < before->count; i++) word = strsep(&rest, " ");
    return word ? word : "";
}

/* A name goes onto the line only if it is plain to see and can be quoted. */
static void consider(rp_completion *completion, const char *typed, rp_bytes value, bool is_name)
{
    if (value.size == 0 || memchr(value.data, '"', value.size)) return;
    rp_buffer choice = {0};
    bool is_quoted = memchr(value.data, ' ', value.size) || value.data[0] == '\'';
    if (is_quoted) rp_buffer_printf(&choice, "\"");
    if (is_name && isdigit(value.data[0])) rp_buffer_printf(&choice, "@");
    size_t start = choice.size;
    rp_text_append_printable(&choice, value);
    bool is_plain = choice.size - start == value.size;
    rp_buffer_printf(&choice, "%s", is_quoted ? "\"" : "");
    const char *text = (const char *)choice.data;
    if (is_plain && strncasecmp(text + (is_quoted && *typed != '"'), typed, strlen(typed)) == 0)
        *RP_LIST_ADD(&completion->choices) = rp_pool_copy(&completion->pool, text, choice.size);
    rp_buffer_free(&choice);
}

static void draw_from(rp_server *server, const source *from, const char *typed,
                      rp_completion *completion)
{
    for (size_t i = 0; i < RP_COUNT(from->more) && from->more[i]; i++)
        consider(completion, typed, rp_bytes_of_text(from->more[i]), false);
    const rp_object *answer = from->command ? rp_server_ask(server, &from->command, 1) : NULL;
    for (size_t row = 0; row < rows_of(answer); row++) {
        const rp_object *cell = cell_of(answer, row, from->column);
        char number[24];
        snprintf(number, sizeof number, "%" PRId64, rp_object_int_or(cell, 0));
        consider(completion, typed,
                 rp_object_int_or(cell, 0) ? rp_bytes_of_text(number) : rp_object_bytes(cell),
                 from->has_names);
    }
}

static int compare_choices(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void settle(rp_completion *completion)
{
    rp_words *choices = &completion->choices;
    if (choices->count == 0) return;
    RP_LIST_SORT(choices, compare_choices);
    size_t kept = 1;
    for (size_t i = 1; i < choices->count; i++)
        if (strcmp(choices->items[i], choices->items[kept - 1]) != 0)
            choices->items[kept++] = choices->items[i];
    choices->count = kept;

    const char *first = choices->items[0];
    size_t size = 0;
    while (first[size] && first[size] == choices->items[kept - 1][size]) size++;
    completion->common_size = rp_text_valid_size((rp_bytes){(const uint8_t *)first, size});
}

static const char *find_unfinished_word(const char *line)
{
    const char *word = line + strlen(line);
    if (strncmp(line + strspn(line, " "), "sql ", strlen("sql ")) == 0) {
        while (isalnum((unsigned char)word[-1]) || word[-1] == '_') word--;
        return word;
    }
    const char *open_quote = NULL;
    for (const char *quote = strchr(line, '"'); quote; quote = strchr(quote + 1, '"'))
        open_quote = open_quote ? NULL : quote;
    while (word > line && word[-1] != ' ') word--;
    return open_quote ? open_quote : word;
}

rp_completion rp_complete(rp_server *server, const char *line)
{
    const char *typed = find_unfinished_word(line);
    rp_completion completion = {.typed_size = strlen(typed)};
    rp_words before = {0};
    rp_line_split(rp_pool_copy(&completion.pool, line, (size_t)(typed - line)), &before);
    const char *placeholder = find_placeholder(server, &before, &completion.pool);
    for (const source *from = sources; from < sources + RP_COUNT(sources); from++)
        if (strstr(placeholder, from->placeholder) && !rp_server_is_gone(server))
            draw_from(server, from, typed, &completion);
    free((void *)before.items);
    settle(&completion);
    return completion;
}

void rp_completion_free(rp_completion *completion)
{
    free((void *)completion->choices.items);
    rp_pool_free(&completion->pool);
}
