#include "server/game/arena/grid.h"

#include <string.h>

static int32_t cell_of(const rp_spatial_grid *grid, int32_t position)
{
    return position / grid->cell_size - (position % grid->cell_size < 0);
}

static size_t bucket_of(const rp_spatial_grid *grid, int32_t cell_x, int32_t cell_z)
{
    uint32_t mixed =
        (uint32_t)cell_x * UINT32_C(0x9e3779b1) + (uint32_t)cell_z * UINT32_C(0x85ebca6b);
    return (size_t)((uint64_t)mixed * grid->buckets.count >> 32);
}

void rp_grid_reset(rp_spatial_grid *grid, int32_t cell_size, size_t count_max)
{
    size_t buckets = 2 * count_max + 1;
    grid->cell_size = cell_size;
    grid->points.count = 0;
    RP_LIST_RESERVE(&grid->buckets, buckets);
    grid->buckets.count = buckets;
    memset(grid->buckets.items, 0, buckets * sizeof *grid->buckets.items);
}

void rp_grid_add(rp_spatial_grid *grid, rp_point at, void *item)
{
    uint32_t *first =
        &grid->buckets.items[bucket_of(grid, cell_of(grid, at.x), cell_of(grid, at.z))];
    *RP_LIST_ADD(&grid->points) = (rp_grid_point){item, at.x, at.z, *first};
    *first = (uint32_t)grid->points.count;
}

void rp_grid_free(rp_spatial_grid *grid)
{
    free(grid->points.items);
    free(grid->buckets.items);
}

rp_grid_search rp_grid_find(const rp_spatial_grid *grid, rp_box area)
{
    rp_grid_search search = {
        .grid = grid,
        .area = area,
        .first_x = cell_of(grid, area.min.x),
        .last_x = cell_of(grid, area.max.x),
        .cell_z = cell_of(grid, area.min.z),
        .last_z = cell_of(grid, area.max.z),
    };
    search.cell_x = search.first_x - 1;
    int64_t cells = (int64_t)(search.last_x - search.cell_x) * (search.last_z - search.cell_z + 1);
    search.scans_all = cells >= (int64_t)grid->points.count;
    return search;
}

static const rp_grid_point *next_candidate(rp_grid_search *search)
{
    const rp_spatial_grid *grid = search->grid;
    if (search->scans_all)
        return search->next < grid->points.count ? &grid->points.items[search->next++] : NULL;
    for (;;) {
        while (search->next) {
            const rp_grid_point *point = &grid->points.items[search->next - 1];
            search->next = point->next;
            /* Cells share buckets, and a point must be yielded only once. */
            if (cell_of(grid, point->x) == search->cell_x &&
                cell_of(grid, point->z) == search->cell_z)
                return point;
        }
        if (search->cell_x++ == search->last_x) {
            search->cell_x = search->first_x;
            search->cell_z++;
        }
        if (search->cell_z > search->last_z) return NULL;
        search->next = grid->buckets.items[bucket_of(grid, search->cell_x, search->cell_z)];
    }
}

void *rp_grid_next(rp_grid_search *search)
{
    const rp_box *area = &search->area;
    for (const rp_grid_point *point; (point = next_candidate(search));)
        if (point->x >= area->min.x && point->x <= area->max.x && point->z >= area->min.z &&
            point->z <= area->max.z)
            return point->item;
    return NULL;
}
