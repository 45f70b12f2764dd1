/* Headings along the ground: 0 is +X, and a quarter turn is +Z. They index a table, because sin()
 * differs between C libraries and JavaScript. */
#pragma once

#include "proto/motion/vector.h"

enum { RP_TURN = 1024, RP_HALF_TURN = RP_TURN / 2, RP_QUARTER_TURN = RP_TURN / 4 };

/* One metre towards `angle`, which may be any integer. */
rp_vec rp_angle_direction(int32_t angle);

/* The angle nearest to a direction, from 0 to RP_TURN - 1. Height is ignored. */
int32_t rp_angle_of(rp_vec direction);
