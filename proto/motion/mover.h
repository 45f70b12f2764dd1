/* One tick of a body's movement: walking, jumping, falling and being pushed. It has two halves, so
 * that bodies can block each other in between. */
#pragma once

#include "proto/motion/world.h"

typedef struct {
    rp_point feet;
    int32_t rise;       /* upward speed, in position units per tick */
    rp_point push;      /* the knockback still to be covered... */
    int32_t push_ticks; /* ...and the ticks left to cover it in */
} rp_mover;

/* What the body does of its own accord. Zeroed, it stands still. */
typedef struct {
    int32_t heading;
    int32_t speed;       /* position units per tick */
    int32_t jump_height; /* 0 unless it tries to jump now */
} rp_stride;

bool rp_mover_is_grounded(const rp_mover *mover, const rp_world *world, rp_size size);

/* Adds to the knockback; the sum is covered over the next `ticks`. */
void rp_mover_push(rp_mover *mover, rp_point distance, int32_t ticks);

typedef struct {
    rp_point end;  /* as far as the walls allow */
    int32_t climb; /* the height that it meant to gain */
} rp_plan;

/* Spends this tick's share of gravity and knockback. */
rp_plan rp_mover_plan(rp_mover *mover, const rp_world *world, rp_size size, rp_stride stride);

void rp_mover_move(rp_mover *mover, rp_plan plan);
