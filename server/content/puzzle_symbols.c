/* Symbols, and the legends that say what they stand for. */
#include "server/content/json_schema.h"
#include "server/content/loader.h"
#include "server/content/puzzle.h"

#include <stdio.h>
#include <utf8proc.h>

enum { LEGEND_SYMBOLS_MAX = 256, ROUTE_STEPS_MAX = 256, PIECES_PER_CELL_MAX = 4 };

static utf8proc_ssize_t peek(rp_bytes text, int32_t *character)
{
    return utf8proc_iterate(text.data, (utf8proc_ssize_t)text.size, character);
}

rp_puzzle_glyph rp_puzzle_glyph_take(rp_bytes *text)
{
    rp_puzzle_glyph glyph = {.text = " "};
    const uint8_t *start = text->data;
    int32_t previous = 0;
    int32_t state = 0;
    for (int32_t character; text->size > 0; previous = character, glyph.columns++) {
        utf8proc_ssize_t size = peek(*text, &character);
        if (previous && utf8proc_grapheme_break_stateful(previous, character, &state)) break;
        rp_bytes_take(text, (size_t)size);
    }
    if (glyph.columns == 1 && utf8proc_category(previous) == UTF8PROC_CATEGORY_ZS) return glyph;

    /* Editors differ over whether an accent is a character of its own, and over the invisible
     * selector after an emoji. */
    uint8_t *composed = NULL;
    utf8proc_ssize_t size = utf8proc_map(start, text->data - start, &composed,
                                         UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_IGNORE);
    bool fits = size > 0 && size <= RP_PUZZLE_SYMBOL_BYTES_MAX;
    snprintf(glyph.text, sizeof glyph.text, "%s", fits ? (const char *)composed : "\uFFFD");
    free(composed);
    return glyph;
}

const char *rp_puzzle_symbol_read(rp_loader *loader, rp_node *node)
{
    rp_bytes text = rp_bytes_of_text(node->text);
    rp_puzzle_glyph glyph = text.size > 0 ? rp_puzzle_glyph_take(&text) : (rp_puzzle_glyph){" "};
    if (text.size == 0 && (unsigned char)glyph.text[0] > ' ')
        return rp_pool_copy(loader->tables, glyph.text, strlen(glyph.text));
    if (node->text[0])
        RP_FAULT(loader, node, "a symbol is one character, and not a space; '%.40s' is not",
                 node->text);
    else
        RP_FAULT(loader, node, "YAML reads no symbol here; put it in quotes");
    return "";
}

static void finish_placement(rp_loader *loader, rp_node *node, void *record)
{
    rp_puzzle_placement *placement = record;
    const rp_puzzle_kind *kind = placement->kind;
    rp_node *route = rp_node_get(node, "route");
    rp_node *countdown = rp_node_get(node, "countdown");
    if (kind && route && kind->behaviour != RP_PUZZLE_PATROLLER)
        RP_FAULT(loader, route->key, "'%s' is not a patroller, so it has no 'route'",
                 kind->entry.id);
    if (kind && countdown && kind->stats[RP_PUZZLE_NORMAL].period == 0)
        RP_FAULT(loader, countdown->key, "'%s' never acts, so it has no 'countdown'",
                 kind->entry.id);
    if (kind && placement->only && kind->behaviour == RP_PUZZLE_HUNTER)
        RP_FAULT(loader, rp_node_about(node, "only"), "hunters start alike on normal and hard");

    if (!route) return;
    uint8_t *steps = rp_pool_alloc(loader->tables, strlen(placement->route_text));
    placement->route.items = steps;
    for (const char *letter = placement->route_text; *letter; letter++) {
        const char *known = strchr(RP_PUZZLE_STEP_LETTERS, *letter);
        if (known)
            steps[placement->route.count++] = (uint8_t)(RP_PUZZLE_DIRECTIONS - strlen(known));
        else if (*letter != ' ')
            RP_FAULT(loader, route,
                     "a 'route' is written in the letters U, R, D and L, not '%.60s'",
                     placement->route_text);
    }
}

static const char *const only_names[] = {"always", "normal", "hard", NULL};

#define PLACEMENT(key, member, help) RP_KEY(key, rp_puzzle_placement, member, help)

static const rp_property placement_properties[] = {
    {PLACEMENT("piece", kind, "Its kind."), RP_REFERENCE("pieces"), .required = true},
    {PLACEMENT("only", only, "The one difficulty on which it is there."), RP_CHOICE(only_names)},
    {PLACEMENT("countdown", countdown, "Its first countdown. Dynamite that has one starts lit."),
     RP_NUMBER(rp_whole, 0, RP_PUZZLE_PERIOD_MAX)},
    {PLACEMENT("route", route_text, "A patroller's steps, such as RRDD."),
     RP_TEXT(ROUTE_STEPS_MAX)},
};

static const rp_record placement_record = {"a piece in a legend", sizeof(rp_puzzle_placement), NULL,
                                           RP_SLICE_OF(placement_properties), finish_placement};

static void read_placement(rp_loader *loader, rp_node *node, rp_puzzle_placement *placement)
{
    if (node->kind == RP_NODE_MAP)
        rp_record_read(loader, &placement_record, node, placement);
    else
        *placement = (rp_puzzle_placement){.kind = rp_loader_resolve(loader, "pieces", node),
                                           .route_text = ""};
}

/* "wall", "floor", a piece, or a list of pieces that share a cell. */
static void read_meaning(rp_loader *loader, rp_node *node, rp_puzzle_symbol *symbol)
{
    symbol->tile = strcmp(node->text, "wall") == 0 ? RP_PUZZLE_WALL : RP_PUZZLE_FLOOR;
    if (symbol->tile == RP_PUZZLE_WALL || strcmp(node->text, "floor") == 0) return;
    bool is_list = node->kind == RP_NODE_LIST;
    size_t count = is_list ? node->count : 1;
    if (count > PIECES_PER_CELL_MAX) {
        RP_FAULT(loader, node, "a symbol may stand for at most %d pieces", PIECES_PER_CELL_MAX);
        return;
    }
    rp_puzzle_placement *pieces = rp_pool_alloc(loader->tables, count * sizeof *pieces);
    for (size_t i = 0; i < count; i++)
        read_placement(loader, is_list ? rp_node_at(node, i) : node, &pieces[i]);
    symbol->pieces.items = pieces;
    symbol->pieces.count = count;
}

static void read_legend(rp_loader *loader, const rp_property *property, rp_node *node, void *value)
{
    (void)property;
    rp_puzzle_legend *legend = value;
    if (!node || !rp_loader_expect(loader, node, RP_NODE_MAP, "a map from symbols to pieces"))
        return;
    if (node->count > LEGEND_SYMBOLS_MAX) {
        RP_FAULT(loader, node, "a legend may have at most %d symbols", LEGEND_SYMBOLS_MAX);
        return;
    }
    rp_puzzle_symbol *next = rp_pool_alloc(loader->tables, node->count * sizeof *next);
    legend->items = next;
    RP_NODE_EACH (child, node) {
        next->symbol = rp_puzzle_symbol_read(loader, child->key);
        RP_EACH (const rp_puzzle_symbol, earlier, legend)
            if (strcmp(earlier->symbol, next->symbol) == 0)
                RP_FAULT(loader, child->key, "'%s' is in the legend twice", next->symbol);
        read_meaning(loader, child, next++);
        legend->count++;
    }
}

static void publish_legend(const rp_publisher *to, const rp_property *property, const void *value)
{
    (void)property;
    const rp_property pieces = {RP_LIST_OF(RP_RECORD(placement_record), 0, PIECES_PER_CELL_MAX)};
    const rp_puzzle_legend *legend = value;
    rp_write_array(to->out, legend->count);
    RP_EACH (const rp_puzzle_symbol, symbol, legend) {
        rp_map map = rp_map_begin(to->out);
        rp_map_text(&map, "symbol", symbol->symbol);
        rp_map_text(&map, "tile", symbol->tile == RP_PUZZLE_WALL ? "wall" : "floor");
        rp_map_key(&map, "pieces");
        rp_form_list.publish(to, &pieces, &symbol->pieces);
        rp_map_end(&map);
    }
}

static json_t *describe_placement(void)
{
    return json_pack("{s[{ss} o]}", "anyOf", "type", "string",
                     rp_record_describe(&placement_record));
}

static json_t *describe_legend(const rp_property *property)
{
    (void)property;
    return rp_map_describe(json_pack("{s[o {ss so si}]}", "anyOf", describe_placement(), "type",
                                     "array", "items", describe_placement(), "maxItems",
                                     PIECES_PER_CELL_MAX));
}

const rp_form rp_puzzle_legend_form = {sizeof(rp_puzzle_legend), read_legend, publish_legend,
                                       describe_legend};
