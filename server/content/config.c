#include "server/content/config.h"

#include "base/log.h"
#include "server/content/spelling.h"
#include "server/content/tree.h"

#include <ctype.h>
#include <errno.h>
#include <strings.h>

/* What one variable or key says. */
typedef struct {
    const rp_option *option;
    const char *label;
    const char *origin;
    rp_option_values values;
} setting;

static const char *keep(rp_config *config, const char *text, size_t size)
{
    return rp_pool_copy(config->strings, text, size);
}

/* No shell has seen the path. `file` is the one that holds it, or "". */
static const char *resolve_path(rp_config *config, const char *path, const char *file)
{
    const char *home = getenv("HOME");
    const char *last_slash = strrchr(file, '/');
    rp_buffer whole = {0};
    if (home && strncmp(path, "~/", 2) == 0)
        rp_buffer_printf(&whole, "%s%s", home, path + 1);
    else if (last_slash && path[0] != '/')
        rp_buffer_printf(&whole, "%.*s/%s", (int)(last_slash - file), file, path);
    else
        rp_buffer_printf(&whole, "%s", path);
    path = keep(config, (const char *)whole.data, whole.size);
    rp_buffer_free(&whole);
    return path;
}

/* People write INFO and JSON. */
static const char *spell_choice(rp_config *config, const rp_option *option, const char *value)
{
    for (rp_bytes rest = rp_bytes_of_text(option->argument); rest.size > 0;) {
        rp_bytes choice = rp_option_take_choice(&rest);
        const char *word = keep(config, (const char *)choice.data, choice.size);
        if (strcasecmp(word, value) == 0) return word;
    }
    return value;
}

/* A variable's place has no line. */
static void add_value(rp_config *config, setting *s, const char *value, rp_place place)
{
    if (rp_option_has_choices(s->option)) value = spell_choice(config, s->option, value);
    rp_error error;
    if (!rp_option_accepts(s->option, s->label, value, &error))
        rp_faults_add(&config->faults, place, "%s", error.text);
    else if (s->values.count == RP_OPTION_REPEATS_MAX)
        rp_faults_add(&config->faults, place, "%s takes at most %d values", s->label,
                      RP_OPTION_REPEATS_MAX);
    else
        s->values.items[s->values.count++] =
            rp_option_is_path(s->option) ? resolve_path(config, value, place.line ? place.file : "")
                                         : value;
}

static void apply(rp_config *config, const setting *s)
{
    const char **origin = &config->origins[s->option - config->command->options.items];
    if (*origin) return;
    *origin = s->origin;
    for (size_t i = 0; i < s->values.count; i++) rp_option_set(s->option, s->values.items[i]);
}

/* Commas part the items of a list, and so do spaces, unless the items are paths. */
static void add_items(rp_config *config, setting *s, const char *text, rp_place place)
{
    const char *separators = rp_option_is_path(s->option) ? "," : ", \t\r\n";
    while (*(text += strspn(text, ", \t\r\n"))) {
        size_t size = strcspn(text, separators);
        while (text[size - 1] == ' ') size--;
        add_value(config, s, keep(config, text, size), place);
        text += size;
    }
}

/* The environment */

static const rp_place environment = {"environment"};

static const char *variable_of(rp_config *config, const rp_option *option)
{
    char name[96];
    snprintf(name, sizeof name, RP_VARIABLE_PREFIX "%s", option->name);
    for (char *at = name; *at; at++) *at = (char)(*at == '-' ? '_' : toupper((unsigned char)*at));
    return keep(config, name, strlen(name));
}

/* A file of variables that was saved on Windows leaves a carriage return on each. */
static void read_variable(rp_config *config, setting *s, const char *value)
{
    while (isspace((unsigned char)*value)) value++;
    size_t size = strlen(value);
    while (size > 0 && isspace((unsigned char)value[size - 1])) size--;
    if (size == 0) return;
    if (s->option->texts)
        add_items(config, s, keep(config, value, size), environment);
    else
        add_value(config, s, keep(config, value, size), environment);
    apply(config, s);
}

static void read_own_variable(rp_config *config, const char *name, const char *value)
{
    const size_t prefix_size = strlen(RP_VARIABLE_PREFIX);
    rp_spelling spelling = {name + prefix_size};
    RP_EACH (const rp_option, option, &config->command->options) {
        const char *known = variable_of(config, option);
        rp_spelling_consider(&spelling, known + prefix_size);
        if (strcmp(name, known) != 0) continue;
        read_variable(config, &(setting){option, name, name}, value);
        return;
    }
    if (spelling.nearest) spelling.nearest -= prefix_size;
    rp_faults_add(&config->faults, environment, "there is no variable %.80s%s", name,
                  rp_spelling_hint(&spelling));
}

/* Scripts and Kubernetes make variables that begin with the program's name, so those cannot be
 * errors. But one that spells a setting was probably meant for us. */
static void warn_if_half_named(rp_config *config, const char *name)
{
    RP_EACH (const rp_option, option, &config->command->options) {
        const char *known = variable_of(config, option);
        if (strcmp(name + strlen("RIPOSTE_"), known + strlen(RP_VARIABLE_PREFIX)) == 0)
            RP_LOG_WARNING("%s is ignored; did you mean %s?", name, known);
    }
}

void rp_config_read_environment(rp_config *config, char *const *variables)
{
    for (size_t i = 0; i < config->command->options.count; i++)
        if (config->command->given[i]) config->origins[i] = "the command line";
    for (; *variables; variables++) {
        const char *equals = strchr(*variables, '=');
        if (!equals || strncmp(*variables, "RIPOSTE_", strlen("RIPOSTE_")) != 0) continue;
        const char *name = keep(config, *variables, (size_t)(equals - *variables));
        if (strncmp(name, RP_VARIABLE_PREFIX, strlen(RP_VARIABLE_PREFIX)) == 0)
            read_own_variable(config, name, equals + 1);
        else
            warn_if_half_named(config, name);
    }
}

/* The file */

static const rp_option *find_key(rp_config *config, const rp_node *key)
{
    rp_spelling spelling = {key->text + strspn(key->text, "-")};
    RP_EACH (const rp_option, option, &config->command->options) {
        if (!rp_config_has_key(option)) continue;
        if (strcmp(key->text, option->name) == 0) return option;
        rp_spelling_consider(&spelling, option->name);
    }
    rp_faults_add(&config->faults, key->place, "there is no setting '%.60s'%s", key->text,
                  rp_spelling_hint(&spelling));
    return NULL;
}

/* A path must keep its bytes, however its accents are composed. */
static void add_node(rp_config *config, setting *s, const rp_node *node)
{
    if (node->is_faulty) return;
    if (node->kind == RP_NODE_LIST && !s->option->texts)
        rp_faults_add(&config->faults, node->place, "%s takes one value, not a list%s", s->label,
                      strstr(s->option->argument ? s->option->argument : "", "HOST")
                          ? "; put an IPv6 address in quotes"
                          : "");
    else if (node->kind == RP_NODE_LIST || node->kind == RP_NODE_MAP)
        rp_faults_add(&config->faults, node->place, "%s takes text, not a %s", s->label,
                      node->kind == RP_NODE_MAP ? "map" : "list of lists");
    else if (node->kind == RP_NODE_EMPTY)
        add_value(config, s, "", node->place);
    else if (s->option->texts && !rp_option_is_path(s->option))
        add_items(config, s, node->as_written, node->place);
    else
        add_value(config, s, node->as_written, node->place);
}

static void read_key(rp_config *config, const rp_node *node)
{
    if (strcmp(node->key->text, "$schema") == 0) return;
    const rp_option *option = find_key(config, node->key);
    if (!option || node->kind == RP_NODE_EMPTY) return;

    char origin[PATH_MAX + 16];
    snprintf(origin, sizeof origin, "%s:%d", node->key->place.file, node->key->place.line);
    char label[64];
    snprintf(label, sizeof label, "'%s'", option->name);
    setting s = {option, label, keep(config, origin, strlen(origin))};
    if (option->texts && node->kind == RP_NODE_LIST)
        RP_NODE_EACH (item, node) add_node(config, &s, item);
    else
        add_node(config, &s, node);
    apply(config, &s);
}

void rp_config_read_file(rp_config *config, const char *path)
{
    rp_buffer content = {0};
    const rp_node *root = NULL;
    if (rp_file_read(path, RP_CONFIG_BYTES_MAX, &content))
        root = rp_tree_parse(&(rp_file){path, rp_buffer_bytes(&content)}, config->strings,
                             &config->faults);
    else if (errno == EFBIG)
        rp_faults_add(&config->faults, (rp_place){path}, "a configuration may have at most %d KiB",
                      RP_CONFIG_BYTES_MAX / 1024);
    else
        rp_faults_add(&config->faults, (rp_place){path}, "cannot be read: %s", strerror(errno));
    rp_buffer_free(&content);

    if (!root || root->kind == RP_NODE_EMPTY) return;
    if (root->kind == RP_NODE_MAP)
        RP_NODE_EACH (node, root) read_key(config, node);
    else
        rp_faults_add(&config->faults, root->place,
                      "settings are written as 'key: value', with a space after the colon");
}
