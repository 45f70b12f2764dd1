/* From a level's drawing to its cells and placements. */
#include "server/content/loader.h"
#include "server/content/puzzle.h"

typedef struct {
    char symbol[RP_PUZZLE_SYMBOL_BYTES_MAX + 1]; /* "" where nothing is drawn */
    rp_place place;
    bool is_claimed; /* by a large piece that begins above it or to its left */
} mark;

typedef struct {
    rp_loader *loader;
    rp_node *node;
    rp_puzzle_level *level;
    mark marks[RP_PUZZLE_SIDE_MAX][RP_PUZZLE_SIDE_MAX];
    rp_puzzle_cell *cells;
    RP_LIST(rp_puzzle_placement) placements;
    rp_places *places;
    const rp_section *pieces;
} drawing;

#define FAULT(d, place, ...)                                                                       \
    (rp_faults_add((d)->loader->faults, place, __VA_ARGS__), rp_node_mark_faulty((d)->node))

/* Only a literal block keeps the file's lines and columns. */
static rp_place place_in(const rp_node *node, int line, int column)
{
    rp_place start = node->block_place;
    return start.file ? (rp_place){start.file, start.line + line, start.column + column}
                      : node->place;
}

/* Spaces leave no mark, so those at the end of a line and blank lines at either end do not count.
 */
static bool read_marks(drawing *d)
{
    rp_puzzle_level *level = d->level;
    int line = 0;
    int column = 0;
    int x = 0;
    int y = 0;
    for (rp_bytes rest = rp_bytes_of_text(level->drawing); rest.size > 0;) {
        rp_puzzle_glyph glyph = rp_puzzle_glyph_take(&rest);
        rp_place place = place_in(d->node, line, column);
        column += glyph.columns;
        if (glyph.text[0] == '\n' || glyph.text[0] == '\r') {
            line++;
            y += level->height > 0;
            x = column = 0;
            continue;
        }
        bool is_idle_tab = glyph.text[0] == '\t' && strspn((const char *)rest.data, " \t") ==
                                                        strcspn((const char *)rest.data, "\r\n");
        if (glyph.text[0] != ' ' && !is_idle_tab) {
            if (x >= RP_PUZZLE_SIDE_MAX || y >= RP_PUZZLE_SIDE_MAX) {
                FAULT(d, place, "a level may be at most %d cells across, and down",
                      RP_PUZZLE_SIDE_MAX);
                return false;
            }
            memcpy(d->marks[y][x].symbol, glyph.text, sizeof glyph.text);
            d->marks[y][x].place = place;
            level->width = RP_MAX(level->width, x + 1);
            level->height = y + 1;
        }
        x++;
    }
    return true;
}

static void make_cells(drawing *d)
{
    rp_puzzle_level *level = d->level;
    level->stride = level->width + 1;
    level->steps[RP_PUZZLE_UP] = -level->stride;
    level->steps[RP_PUZZLE_RIGHT] = 1;
    level->steps[RP_PUZZLE_DOWN] = level->stride;
    level->steps[RP_PUZZLE_LEFT] = -1;
    level->cells.count = (size_t)level->stride * (size_t)(level->height + 2);
    d->cells = rp_pool_alloc(d->loader->tables, level->cells.count * sizeof *d->cells);
    level->cells.items = d->cells;
    for (int y = 0; y < level->height; y++)
        for (int x = 0; x < level->width; x++)
            d->cells[rp_puzzle_cell_at(level, x, y)] =
                (rp_puzzle_cell){(uint8_t)x, (uint8_t)y, RP_PUZZLE_FLOOR};
}

/* Spaces are floor where the drawing encloses them, and void where they reach its edge. */
static void hollow_out(drawing *d, int x, int y)
{
    if (x < 0 || y < 0 || x >= d->level->width || y >= d->level->height) return;
    rp_puzzle_cell *cell = &d->cells[rp_puzzle_cell_at(d->level, x, y)];
    if (d->marks[y][x].symbol[0] || cell->tile == RP_PUZZLE_VOID) return;
    cell->tile = RP_PUZZLE_VOID;
    hollow_out(d, x - 1, y);
    hollow_out(d, x + 1, y);
    hollow_out(d, x, y - 1);
    hollow_out(d, x, y + 1);
}

static void claim_square(drawing *d, int x, int y, const rp_puzzle_kind *kind)
{
    const mark *corner = &d->marks[y][x];
    bool is_whole = x + kind->size <= d->level->width && y + kind->size <= d->level->height;
    for (int i = 1; i < kind->size * kind->size; i++) {
        mark *part = &d->marks[RP_MIN(y + i / kind->size, RP_PUZZLE_SIDE_MAX - 1)]
                              [RP_MIN(x + i % kind->size, RP_PUZZLE_SIDE_MAX - 1)];
        bool matches = strcmp(part->symbol, corner->symbol) == 0;
        is_whole &= matches && !part->is_claimed;
        part->is_claimed |= matches;
    }
    if (!is_whole)
        FAULT(d, corner->place, "'%s' covers %d by %d cells, so draw '%s' on all of them",
              kind->entry.id, kind->size, kind->size, corner->symbol);
}

static void place_pieces(drawing *d, int x, int y, const rp_puzzle_symbol *symbol)
{
    int32_t cell = rp_puzzle_cell_at(d->level, x, y);
    const rp_puzzle_kind *largest = NULL;
    d->cells[cell].tile = (uint8_t)symbol->tile;
    RP_EACH (const rp_puzzle_placement, piece, &symbol->pieces) {
        rp_puzzle_placement *placement = RP_LIST_ADD(&d->placements);
        *placement = *piece;
        placement->cell = cell;
        *RP_LIST_ADD(d->places) = d->marks[y][x].place;
        if (!largest || piece->kind->size > largest->size) largest = piece->kind;
    }
    if (largest) claim_square(d, x, y, largest);
}

/* A piece with a fault and no symbol may have been meant to have this one. */
static bool may_be_a_lost_symbol(const drawing *d)
{
    RP_EACH (const rp_entry *const, entry, &d->pieces->entries)
        if (!((const rp_puzzle_kind *)*entry)->symbol[0] &&
            !rp_loader_is_sound(d->loader, "pieces", *entry))
            return true;
    return false;
}

/* The level's legend comes first, then the pieces' own symbols, then '#' and '.'. */
static void read_mark(drawing *d, int x, int y)
{
    const mark *drawn = &d->marks[y][x];
    RP_EACH (const rp_puzzle_symbol, symbol, &d->level->legend) {
        if (strcmp(symbol->symbol, drawn->symbol) != 0) continue;
        place_pieces(d, x, y, symbol);
        return;
    }
    RP_EACH (const rp_entry *const, entry, &d->pieces->entries) {
        rp_puzzle_placement piece = {.kind = (const rp_puzzle_kind *)*entry};
        if (strcmp(piece.kind->symbol, drawn->symbol) != 0) continue;
        if (rp_loader_is_sound(d->loader, "pieces", *entry))
            place_pieces(d, x, y, &(rp_puzzle_symbol){NULL, RP_PUZZLE_FLOOR, {&piece, 1}});
        else
            rp_node_mark_faulty(d->node);
        return;
    }
    if (strcmp(drawn->symbol, "#") == 0)
        d->cells[rp_puzzle_cell_at(d->level, x, y)].tile = RP_PUZZLE_WALL;
    else if (drawn->symbol[0] == '\t')
        FAULT(d, drawn->place, "a tab is no number of cells; use spaces or '.'");
    else if (strcmp(drawn->symbol, ".") == 0)
        return;
    else if (d->loader->is_incomplete || may_be_a_lost_symbol(d))
        rp_node_mark_faulty(d->node);
    else
        FAULT(d, drawn->place,
              "'%s' is not in the level's 'legend', and no piece has that 'symbol'", drawn->symbol);
}

static void read_cells(drawing *d)
{
    rp_puzzle_level *level = d->level;
    make_cells(d);
    for (int y = 0; y < level->height; y++) {
        for (int x = 0; x < level->width; x++) {
            if (x == 0 || y == 0 || x == level->width - 1 || y == level->height - 1)
                hollow_out(d, x, y);
            if (d->marks[y][x].symbol[0] && !d->marks[y][x].is_claimed) read_mark(d, x, y);
        }
    }
    level->placements.count = d->placements.count;
    level->placements.items = rp_pool_copy(d->loader->tables, d->placements.items,
                                           d->placements.count * sizeof *d->placements.items);
}

bool rp_puzzle_drawing_read(rp_loader *loader, rp_node *node, rp_puzzle_level *level,
                            rp_places *places)
{
    if (node->is_folded) {
        RP_FAULT(loader, node, "YAML joins these lines into one; write 'drawing: |' above them");
        return false;
    }
    drawing *d = rp_alloc(sizeof *d);
    d->loader = loader;
    d->node = node;
    d->level = level;
    d->places = places;
    d->pieces = rp_catalog_section(loader->catalog, "pieces");
    if (read_marks(d)) read_cells(d);
    free(d->placements.items);
    free(d);
    return !node->is_faulty;
}
