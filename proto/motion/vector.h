/* Units and vectors. State is integers. Geometry is doubles in metres, using only the operations
 * that IEEE 754 rounds exactly, so that every compiler and language gets the same bits. */
#pragma once

#include <math.h>
#include <stdint.h>

enum {
    RP_TICK_HZ = 60,
    RP_METRE = 65536,  /* position units */
    RP_GRID_STEP = 256 /* position units in one step of the coarser grid that views use */
};

/* Beyond any map, and near enough that no step overflows. */
enum { RP_EXTENT_MAX = 4000 * RP_METRE };

/* Y is up. */
typedef struct {
    int32_t x, y, z;
} rp_point;

typedef struct {
    double x, y, z;
} rp_vec;

/* Halves round away from zero, so that mirrored motion stays mirrored. */
static inline int32_t rp_round(double value)
{
    return (int32_t)(value + copysign(0.5, value));
}

static inline double rp_metres(int32_t units)
{
    return (double)units / RP_METRE;
}

/* What lies below the grid: from 0 to RP_GRID_STEP - 1. */
static inline int32_t rp_grid_rest(int32_t units)
{
    return (int32_t)((uint32_t)units % RP_GRID_STEP);
}

static inline int32_t rp_grid(int32_t units)
{
    return (units - rp_grid_rest(units)) / RP_GRID_STEP;
}

static inline rp_point rp_point_add(rp_point a, rp_point b)
{
    return (rp_point){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline rp_point rp_point_sub(rp_point a, rp_point b)
{
    return (rp_point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline rp_vec rp_vec_of(rp_point point)
{
    return (rp_vec){rp_metres(point.x), rp_metres(point.y), rp_metres(point.z)};
}

static inline rp_point rp_point_of(rp_vec v)
{
    return (rp_point){rp_round(v.x * RP_METRE), rp_round(v.y * RP_METRE), rp_round(v.z * RP_METRE)};
}

static inline rp_vec rp_vec_add(rp_vec a, rp_vec b)
{
    return (rp_vec){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline rp_vec rp_vec_sub(rp_vec a, rp_vec b)
{
    return (rp_vec){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline rp_vec rp_vec_scale(rp_vec v, double factor)
{
    return (rp_vec){v.x * factor, v.y * factor, v.z * factor};
}

/* from + direction * amount */
static inline rp_vec rp_vec_along(rp_vec from, rp_vec direction, double amount)
{
    return rp_vec_add(from, rp_vec_scale(direction, amount));
}

static inline double rp_vec_dot(rp_vec a, rp_vec b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline rp_vec rp_vec_cross(rp_vec a, rp_vec b)
{
    return (rp_vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double rp_vec_length(rp_vec v)
{
    return sqrt(rp_vec_dot(v, v));
}

/* The zero vector stays zero. */
static inline rp_vec rp_vec_unit(rp_vec v)
{
    double length = rp_vec_length(v);
    return length > 0 ? rp_vec_scale(v, 1 / length) : v;
}

/* The part that lies along the ground. */
static inline rp_vec rp_vec_flat(rp_vec v)
{
    return (rp_vec){v.x, 0, v.z};
}

static inline double rp_distance(rp_point a, rp_point b)
{
    return rp_vec_length(rp_vec_of(rp_point_sub(a, b)));
}

static inline double rp_ground_distance(rp_point a, rp_point b)
{
    return rp_vec_length(rp_vec_flat(rp_vec_of(rp_point_sub(a, b))));
}

/* The corner of the box around two points with the lowest coordinates, and its opposite. */
static inline rp_point rp_point_min(rp_point a, rp_point b)
{
    return (rp_point){a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z};
}

static inline rp_point rp_point_max(rp_point a, rp_point b)
{
    return (rp_point){a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z};
}
