#include "server/content/tree.h"

#include "server/content/blocks.h"
#include "server/content/encoding.h"

#include <utf8proc.h>
#include <uthash.h>
#include <yaml.h>

typedef struct {
    const char *file;
    rp_bytes text;
    rp_line_cursor lines;
    yaml_parser_t yaml;
    yaml_event_t event;
    size_t nodes;
    rp_pool *pool;
    rp_faults *faults;
} parser;

typedef struct {
    const rp_node *key;
    UT_hash_handle hh;
} seen_key;

static rp_place place_of(const parser *p, yaml_mark_t mark)
{
    return (rp_place){p->file, (int)mark.line + 1, (int)mark.column + 1};
}

/* The character, if the scanner stopped at one that cannot begin plain text; or 0. */
static int reserved_character_at(const parser *p, rp_place place)
{
    if (p->yaml.error != YAML_SCANNER_ERROR) return 0;
    rp_bytes text = rp_rest_of_line(&(rp_line_cursor){p->text, 1}, place);
    return text.size > 0 && strchr("@%*&!", text.data[0]) ? text.data[0] : 0;
}

static void report_syntax(const parser *p)
{
    const yaml_parser_t *yaml = &p->yaml;
    const char *problem = yaml->problem ? yaml->problem : "the file cannot be parsed";
    rp_place place = place_of(p, yaml->problem_mark);
    int stumbled_on = yaml->error == YAML_SCANNER_ERROR ? yaml->buffer.pointer[0] : 0;
    rp_place context_place = place_of(p, yaml->context_mark);
    int reserved = reserved_character_at(p, context_place);
    if (yaml->error == YAML_READER_ERROR)
        rp_faults_add(p->faults, rp_place_of_offset(p->file, p->text, yaml->problem_offset), "%s",
                      problem);
    else if (stumbled_on == '`')
        rp_faults_add(p->faults, place,
                      "YAML cannot begin with '`'; remove a Markdown fence, or quote the text");
    else if (stumbled_on == '\t')
        rp_faults_add(p->faults, place, "a tab cannot indent YAML; use spaces");
    else if (reserved)
        rp_faults_add(p->faults, context_place,
                      "'%c' means something to YAML; put the text in quotes", reserved);
    else if (strstr(problem, "expected ':'"))
        rp_faults_add(p->faults, context_place,
                      "this should be 'key: value', with a space after the colon");
    else if (yaml->context)
        rp_faults_add(p->faults, place, "%s (%s that begins on line %zu)", problem, yaml->context,
                      yaml->context_mark.line + 1);
    else
        rp_faults_add(p->faults, place, "%s; check the indentation, and quote text that holds ': '",
                      problem);
}

static bool advance(parser *p)
{
    yaml_event_delete(&p->event);
    if (yaml_parser_parse(&p->yaml, &p->event)) return true;
    report_syntax(p);
    return false;
}

/* Keyboards and editors differ over whether an accent is a character of its own, and two ids that
 * look the same must be the same. */
static void compose_accents(parser *p, rp_node *node)
{
    char *composed = (char *)utf8proc_NFC((const uint8_t *)node->text);
    if (composed && strcmp(composed, node->text) != 0)
        node->text = rp_pool_copy(p->pool, composed, strlen(composed));
    free(composed);
}

static void note_layout(parser *p, rp_node *node)
{
    yaml_scalar_style_t style = p->event.data.scalar.style;
    int below = node->place.line + 1;
    if (style == YAML_LITERAL_SCALAR_STYLE)
        node->block_place =
            (rp_place){p->file, below, rp_block_indent(&p->lines, below, node->text) + 1};
    else
        node->is_folded = p->event.end_mark.line > p->event.start_mark.line;
}

/* In "colour: #ff0000" the value is a comment. One that is meant has a space after its '#'. */
static void check_for_lost_value(parser *p, rp_node *node)
{
    if (!node->parent) return;
    rp_bytes rest = rp_rest_of_line(&p->lines, node->place);
    if (rest.size == 0 || rest.data[0] != '#' || (rest.size > 1 && rest.data[1] == ' ')) return;
    rp_faults_add(p->faults, node->place, "'#' begins a comment; put the value in quotes");
    rp_node_mark_faulty(node);
}

static void read_scalar(parser *p, rp_node *node)
{
    const char *value = (const char *)p->event.data.scalar.value;
    node->is_quoted =
        p->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE || p->event.data.scalar.tag;
    if (strlen(value) != p->event.data.scalar.length)
        rp_faults_add(p->faults, node->place, "text cannot hold a NUL");
    if (!node->is_quoted && !value[0]) check_for_lost_value(p, node);
    if (!node->is_quoted && (!value[0] || strcmp(value, "~") == 0 || strcmp(value, "null") == 0))
        return;
    node->kind = RP_NODE_SCALAR;
    node->text = node->as_written = rp_pool_copy(p->pool, value, strlen(value));
    /* A drawing's columns are counted as they stand in the file. */
    if (p->event.data.scalar.style != YAML_LITERAL_SCALAR_STYLE) compose_accents(p, node);
    note_layout(p, node);
}

static rp_node *read_node(parser *p, rp_node *parent, int depth);

static bool accept_key(parser *p, const rp_node *key, seen_key **seen)
{
    if (key->kind != RP_NODE_SCALAR) {
        if (!key->is_faulty) rp_faults_add(p->faults, key->place, "a key must be a word");
        return false;
    }
    seen_key *found;
    HASH_FIND_STR(*seen, key->text, found);
    if (found) {
        rp_faults_add(p->faults, key->place, "'%s' is given twice; the first is on line %d",
                      key->text, found->key->place.line);
        return false;
    }
    found = rp_pool_alloc(p->pool, sizeof *found);
    found->key = key;
    HASH_ADD_KEYPTR(hh, *seen, key->text, strlen(key->text), found);
    return true;
}

static bool read_children(parser *p, rp_node *node, int depth, seen_key **seen)
{
    if (depth == RP_TREE_DEPTH_MAX) {
        rp_faults_add(p->faults, node->place, "this is nested more than %d deep",
                      RP_TREE_DEPTH_MAX);
        return false;
    }
    for (rp_node **end = &node->first; advance(p);) {
        if (p->event.type == YAML_SEQUENCE_END_EVENT || p->event.type == YAML_MAPPING_END_EVENT)
            return true;
        rp_node *key = NULL;
        if (node->kind == RP_NODE_MAP && (!(key = read_node(p, node, depth + 1)) || !advance(p)))
            return false;
        rp_node *child = read_node(p, node, depth + 1);
        if (!child) return false;
        if (key && !accept_key(p, key, seen)) continue;
        child->key = key;
        *end = child;
        end = &child->next;
        node->count++;
    }
    return false;
}

/* Reads the node that begins at the present event. */
static rp_node *read_node(parser *p, rp_node *parent, int depth)
{
    rp_node *node = rp_pool_alloc(p->pool, sizeof *node);
    *node = (rp_node){.place = place_of(p, p->event.start_mark), .text = "", .parent = parent};
    if (++p->nodes > RP_TREE_NODES_MAX) {
        rp_faults_add(p->faults, node->place, "a file may hold at most %d keys and values",
                      RP_TREE_NODES_MAX);
        return NULL;
    }
    if (p->event.type == YAML_SCALAR_EVENT) {
        read_scalar(p, node);
        return node;
    }
    /* A few hundred bytes of aliases can stand for gigabytes, or for a cycle. */
    if (p->event.type == YAML_ALIAS_EVENT) {
        rp_faults_add(p->faults, node->place,
                      "aliases (*%s) are not supported; write the value out",
                      p->event.data.alias.anchor);
        rp_node_mark_faulty(node);
        return node;
    }
    node->kind = p->event.type == YAML_SEQUENCE_START_EVENT ? RP_NODE_LIST : RP_NODE_MAP;
    seen_key *seen = NULL;
    bool is_whole = read_children(p, node, depth, &seen);
    HASH_CLEAR(hh, seen);
    return is_whole ? node : NULL;
}

/* Empty documents, such as a closing "---" makes, do not count. */
static rp_node *read_only_document(parser *p)
{
    rp_node *root = rp_pool_alloc(p->pool, sizeof *root);
    *root = (rp_node){.place = {p->file, 1, 1}, .text = ""};
    while (advance(p)) {
        if (p->event.type == YAML_STREAM_END_EVENT) return root;
        if (p->event.type != YAML_DOCUMENT_START_EVENT) continue;
        rp_node *document = advance(p) ? read_node(p, NULL, 0) : NULL;
        if (!document) return NULL;
        if (document->kind == RP_NODE_EMPTY) continue;
        if (root->kind != RP_NODE_EMPTY) {
            rp_faults_add(p->faults, document->place,
                          "a second document begins here; remove the '---', or use another file");
            return NULL;
        }
        root = document;
    }
    return NULL;
}

rp_node *rp_tree_parse(const rp_file *file, rp_pool *pool, rp_faults *faults)
{
    rp_buffer text = {0};
    rp_node *root = NULL;
    if (rp_encoding_normalise(file, &text, faults) &&
        rp_blocks_pin_drawings(&text, file->name, faults)) {
        rp_encoding_forgive_idle_tabs(&text);
        parser p = {
            .file = file->name, .text = rp_buffer_bytes(&text), .pool = pool, .faults = faults};
        p.lines = (rp_line_cursor){p.text, 1};
        if (!yaml_parser_initialize(&p.yaml)) abort();
        yaml_parser_set_input_string(&p.yaml, text.data, text.size);
        root = read_only_document(&p);
        yaml_event_delete(&p.event);
        yaml_parser_delete(&p.yaml);
    }
    rp_buffer_free(&text);
    return root;
}

rp_node *rp_node_get(const rp_node *map, const char *key)
{
    if (!map || map->kind != RP_NODE_MAP) return NULL;
    RP_NODE_EACH (child, map)
        if (strcmp(child->key->text, key) == 0) return child;
    return NULL;
}

rp_node *rp_node_at(const rp_node *list, size_t index)
{
    rp_node *child = list ? list->first : NULL;
    for (; child && index > 0; index--) child = child->next;
    return child;
}

void rp_node_mark_faulty(rp_node *node)
{
    for (; node; node = node->parent) node->is_faulty = true;
}
