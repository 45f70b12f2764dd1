/* Points on the ground, sorted into cells from nothing whenever they have moved. The cells wrap
 * round, so there are only about as many as there are points, however large the map, and a search
 * costs what is near. A zeroed grid is empty. */
#pragma once

#include "base/list.h"
#include "proto/motion/world.h"

typedef struct {
    void *item;
    int32_t x, z;
} rp_grid_point;

typedef struct {
    int cell_bits, side_bits; /* a cell is 2^cell_bits units wide, and a row has 2^side_bits */
    size_t row_max; /* unless it is 0, a search looks at no more points in a run of cells */
    RP_LIST(rp_grid_point) added, sorted;
    RP_LIST(uint32_t) cell_starts; /* in `sorted`, and then its end */
    RP_LIST(void *) found;
} rp_spatial_grid;

typedef RP_SLICE(void *) rp_found;

/* Empty it, add each point, and sort it; then search. */
void rp_grid_reset(rp_spatial_grid *grid);

static inline void rp_grid_add(rp_spatial_grid *grid, rp_point at, void *item)
{
    *RP_LIST_ADD(&grid->added) = (rp_grid_point){item, at.x, at.z};
}

void rp_grid_sort(rp_spatial_grid *grid, int cell_bits);
void rp_grid_free(rp_spatial_grid *grid);

/* Takes the next item off the list; NULL after the last. */
static inline void *rp_found_next(rp_found *found)
{
    return found->count > 0 ? found->items[--found->count] : NULL;
}

/* The items within the area, whatever their height, until the next search. The order means
 * nothing. */
rp_found rp_grid_find(rp_spatial_grid *grid, rp_box area);
