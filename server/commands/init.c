#include "base/cli.h"
#include "base/log.h"
#include "base/text.h"
#include "server/commands/commands.h"
#include "server/content/json_schema.h"
#include "server/packs/packs.h"
#include "server/sim/scenario.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <sys/stat.h>

/* In a hidden folder, or they would be taken for part of the pack. */
#define PACK_SCHEMA ".schemas/pack.schema.json"
#define SCENARIO_SCHEMA ".schemas/scenario.schema.json"

typedef struct {
    const char *name;
    const rp_files *files, *more_files; /* the second may be NULL */
    const char *experiment, *scenario;
} example;

static const example examples[] = {
    {"starter", &rp_starter_files, &rp_starter_scenarios, "Weigh two weapons",
     "/scenarios/arena-balance.yaml --runs 10000"},
    {"dungeon", &rp_dungeon_files, NULL, "Weigh the boss",
     "/scenarios/king-balance.yaml --runs 1000"},
    {"blocks", &rp_blocks_files, NULL, "Watch a solution", "/scenarios/pit.yaml"},
};

/* Remembers what it has made, so that a failure can take all of it back. */
typedef struct {
    const char *folder;
    const example *example;
    size_t scenarios;
    RP_LIST(char *) made;
    rp_error error;
} writer;

static bool make_parents(writer *w, rp_path path)
{
    for (char *slash = strchr(path.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path.text, ACCESSPERMS) == 0)
            *RP_LIST_ADD(&w->made) = rp_strdup(path.text);
        else if (errno != EEXIST)
            return RP_FAIL(&w->error, "cannot make the folder %s: %s", path.text, strerror(errno));
        *slash = '/';
    }
    return true;
}

/* Empties `content`. */
static bool write_file(writer *w, const char *name, rp_buffer *content)
{
    rp_path path = rp_path_join(w->folder, name);
    size_t size = content->size;
    content->size = 0;
    if (!path.text[0]) return RP_FAIL(&w->error, "the folder's name is too long");
    if (!make_parents(w, path)) return false;
    FILE *file = fopen(path.text, "wx");
    if (file) {
        *RP_LIST_ADD(&w->made) = rp_strdup(path.text);
        bool is_whole = fwrite(content->data, 1, size, file) == size;
        if (fclose(file) == 0 && is_whole) return true;
    }
    return RP_FAIL(&w->error, "cannot write %s: %s", path.text, strerror(errno));
}

static bool write_yaml(writer *w, const rp_files *files, rp_buffer *text)
{
    RP_EACH (const rp_file, file, files) {
        bool is_scenario = strchr(file->name, '/');
        w->scenarios += is_scenario;
        rp_buffer_printf(text, "# yaml-language-server: $schema=");
        for (const char *at = file->name; (at = strchr(at, '/')); at++)
            rp_buffer_printf(text, "../");
        rp_buffer_printf(text, "%s\n", is_scenario ? SCENARIO_SCHEMA : PACK_SCHEMA);
        rp_buffer_append(text, file->content);
        if (!write_file(w, file->name, text)) return false;
    }
    return true;
}

static bool write_schema(writer *w, const char *name, json_t *schema, rp_buffer *text)
{
    rp_json_schema_append(text, schema);
    return write_file(w, name, text);
}

/* Any YAML that is there already would become part of the pack. Hidden files, such as .git, stay.
 */
static bool check_empty(writer *w)
{
    DIR *folder = opendir(w->folder);
    if (!folder)
        return errno == ENOENT ||
               RP_FAIL(&w->error, "cannot use %s: %s", w->folder, strerror(errno));
    const struct dirent *item;
    while ((item = readdir(folder)) && item->d_name[0] == '.') continue;
    bool is_empty = !item || RP_FAIL(&w->error, "%s is not empty (it has %s); name a new folder",
                                     w->folder, item->d_name);
    closedir(folder);
    return is_empty;
}

static bool write_all(writer *w)
{
    rp_buffer text = {0};
    bool is_whole = check_empty(w) && write_yaml(w, w->example->files, &text) &&
                    (!w->example->more_files || write_yaml(w, w->example->more_files, &text)) &&
                    write_schema(w, PACK_SCHEMA, rp_pack_json_schema(), &text) &&
                    write_schema(w, SCENARIO_SCHEMA, rp_scenario_json_schema(), &text);
    rp_buffer_free(&text);
    while (w->made.count > 0) {
        char *path = w->made.items[--w->made.count];
        if (!is_whole) remove(path);
        free(path);
    }
    free(w->made.items);
    return is_whole;
}

/* As one word that can be pasted into a shell. */
static void append_quoted(rp_buffer *out, const char *folder)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
    const char *quote = folder[strspn(folder, plain)] ? "'" : "";
    rp_buffer_printf(out, "%s", quote);
    while (*folder) {
        size_t size = strcspn(folder, "'");
        rp_text_append_printable(out, (rp_bytes){(const uint8_t *)folder, size});
        folder += size;
        if (*folder) rp_buffer_printf(out, "'\\''"), folder++;
    }
    rp_buffer_printf(out, "%s", quote);
}

static void print_next_steps(const writer *w)
{
    rp_buffer quoted = {0};
    append_quoted(&quoted, w->folder);
    const char *at = (const char *)quoted.data;
    printf("Wrote the %s pack and %zu scenario%s to %s. Edit its .yaml files, and then:\n\n",
           w->example->name, w->scenarios, w->scenarios == 1 ? "" : "s", at);
    printf("  Find mistakes        riposte check %s\n", at);
    printf("  Run every scenario   riposte sim %s\n", at);
    printf("  %-21sriposte sim %s%s\n", w->example->experiment, at, w->example->scenario);
    printf("  Host the game        riposte serve --pack %s\n", at);
    printf("  Apply a change       riposte-admin reload\n");
    rp_buffer_free(&quoted);
}

static const example *find_example(const rp_command *command, const char *name)
{
    for (size_t i = 0; i < RP_COUNT(examples); i++)
        if (strcmp(examples[i].name, name) == 0) return &examples[i];
    rp_cli_wrong_call(command, "there is no example '%s': give starter, dungeon or blocks", name);
}

int rp_command_init(int argc, char **argv)
{
    const char *name = examples[0].name;
    const rp_option options[] = {
        {"example", "NAME", "dungeon, an action RPG, or blocks, a puzzle (starter)", .text = &name},
    };
    const rp_command command = {
        .name = "riposte init",
        .usage = "DIR [OPTIONS]",
        .about = "Writes a pack to start from, its scenarios and schemas for editors into DIR,\n"
                 "which must be new or empty.",
        .options = RP_SLICE_OF(options),
        .operands_max = 1,
    };
    int first = rp_cli_parse(&command, argc, argv);
    if (first == argc || !argv[first][0]) rp_cli_wrong_call(&command, "a folder is needed");
    signal(SIGXFSZ, SIG_IGN); /* a file that cannot grow is an error to report, like a full disk */
    writer w = {.folder = argv[first], .example = find_example(&command, name)};
    if (!write_all(&w)) {
        rp_complain("riposte", "nothing was written: %s", w.error.text);
        return EXIT_FAILURE;
    }
    print_next_steps(&w);
    return EXIT_SUCCESS;
}
