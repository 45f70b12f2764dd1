#include "server/game/arena/grid.h"

#include <string.h>

/* So few are quicker to look through than to sort. */
enum { ONE_CELL_POINTS_MAX = 16 };

/* Counted from far outside any map, so that nothing is negative. */
static uint32_t line_of(const rp_spatial_grid *grid, int32_t position)
{
    return ((uint32_t)position + (UINT32_C(1) << 31)) >> grid->cell_bits;
}

static uint32_t wrapped(const rp_spatial_grid *grid, uint32_t line)
{
    return line & ((UINT32_C(1) << grid->side_bits) - 1);
}

static uint32_t cell_of(const rp_spatial_grid *grid, const rp_grid_point *point)
{
    return wrapped(grid, line_of(grid, point->z)) << grid->side_bits |
           wrapped(grid, line_of(grid, point->x));
}

void rp_grid_reset(rp_spatial_grid *grid)
{
    grid->added.count = 0;
}

void rp_grid_sort(rp_spatial_grid *grid, int cell_bits)
{
    size_t count = grid->added.count;
    size_t cells = 1;
    grid->cell_bits = cell_bits;
    grid->side_bits = 0;
    for (; count > ONE_CELL_POINTS_MAX && cells < count; cells *= 4) grid->side_bits++;
    RP_LIST_RESERVE(&grid->cell_starts, cells + 1);
    RP_LIST_RESERVE(&grid->sorted, count);
    RP_LIST_RESERVE(&grid->found, count + 1);
    grid->sorted.count = count;

    /* Each cell's end, which then comes down to its start as the cell is filled. */
    uint32_t *starts = memset(grid->cell_starts.items, 0, (cells + 1) * sizeof *starts);
    RP_EACH (const rp_grid_point, point, &grid->added) starts[cell_of(grid, point)]++;
    for (size_t cell = 1; cell <= cells; cell++) starts[cell] += starts[cell - 1];
    RP_EACH (const rp_grid_point, point, &grid->added)
        grid->sorted.items[--starts[cell_of(grid, point)]] = *point;
}

void rp_grid_free(rp_spatial_grid *grid)
{
    free(grid->added.items);
    free(grid->sorted.items);
    free(grid->cell_starts.items);
    free(grid->found.items);
}

/* Whether a point is inside cannot be foreseen, so each is written, and only then counted or not:
 * that is several times faster than a branch. */
static void **gather(const rp_spatial_grid *grid, const rp_box *area, uint32_t first_cell,
                     uint32_t cells, void **found)
{
    uint32_t width = (uint32_t)area->max.x - (uint32_t)area->min.x;
    uint32_t depth = (uint32_t)area->max.z - (uint32_t)area->min.z;
    const rp_grid_point *point = grid->sorted.items + grid->cell_starts.items[first_cell];
    const rp_grid_point *end = grid->sorted.items + grid->cell_starts.items[first_cell + cells];
    if (grid->row_max && (size_t)(end - point) > grid->row_max) end = point + grid->row_max;
    for (; point < end; point++) {
        *found = point->item;
        found += ((uint32_t)point->x - (uint32_t)area->min.x <= width) &
                 ((uint32_t)point->z - (uint32_t)area->min.z <= depth);
    }
    return found;
}

rp_found rp_grid_find(rp_spatial_grid *grid, rp_box area)
{
    if (grid->sorted.count == 0) return (rp_found){0};
    uint32_t side = UINT32_C(1) << grid->side_bits;
    uint32_t first_x = line_of(grid, area.min.x);
    uint32_t first_z = line_of(grid, area.min.z);
    uint32_t columns = RP_MIN(line_of(grid, area.max.x) - first_x + 1, side);
    uint32_t rows = RP_MIN(line_of(grid, area.max.z) - first_z + 1, side);
    uint32_t before_edge = RP_MIN(columns, side - wrapped(grid, first_x));

    void **found = grid->found.items;
    for (uint32_t z = first_z; z != first_z + rows; z++) {
        uint32_t row = wrapped(grid, z) << grid->side_bits;
        found = gather(grid, &area, row + wrapped(grid, first_x), before_edge, found);
        if (before_edge < columns) found = gather(grid, &area, row, columns - before_edge, found);
    }
    return (rp_found){grid->found.items, (size_t)(found - grid->found.items)};
}
