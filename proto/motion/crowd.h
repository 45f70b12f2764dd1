/* Bodies blocking each other. Each is judged against the others' plans, and the order in which
 * they are listed changes nothing. */
#pragma once

#include "proto/motion/world.h"

typedef struct {
    rp_point feet;
    rp_size size;
    rp_point motion; /* the part of its plan that the walls let happen */
    int64_t rank;    /* of two on the very same spot, the higher steps towards +X */
} rp_walker;

/* The ground on which another, no wider than `radius_max`, would have to stand to hinder it. */
rp_box rp_walker_surroundings(const rp_walker *walker, int32_t radius_max);

/* If the others hinder it, changes `end` to where its feet get to instead. `climb` is the
 * height that it planned to gain. It may itself be among the others. */
void rp_walker_give_way(const rp_walker *walker, const rp_world *world, int32_t climb,
                        void *const *others, size_t count, rp_point *end);
