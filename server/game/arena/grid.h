/* A spatial hash of points on the ground, rebuilt from nothing whenever they have moved. A search
 * costs what is near, not what is in the map. */
#pragma once

#include "base/list.h"
#include "proto/motion/world.h"

typedef struct {
    void *item;
    int32_t x, z;
    uint32_t next; /* in the same bucket, counted from 1 */
} rp_grid_point;

typedef struct {
    int32_t cell_size;
    RP_LIST(rp_grid_point) points;
    RP_LIST(uint32_t) buckets;
} rp_spatial_grid;

typedef struct {
    const rp_spatial_grid *grid;
    rp_box area;
    int32_t cell_x, cell_z, first_x, last_x, last_z;
    bool scans_all;
    uint32_t next;
} rp_grid_search;

/* Empties the grid and makes room for `count_max` points. */
void rp_grid_reset(rp_spatial_grid *grid, int32_t cell_size, size_t count_max);
void rp_grid_add(rp_spatial_grid *grid, rp_point at, void *item);
void rp_grid_free(rp_spatial_grid *grid);

/* Yields each item within the area, whatever its height, then NULL. The order means nothing. */
rp_grid_search rp_grid_find(const rp_spatial_grid *grid, rp_box area);
void *rp_grid_next(rp_grid_search *search);
