/* A career, as clients are shown it. Each function adds keys to a reply. */
#pragma once

#include "proto/write.h"
#include "server/progress/career.h"

/* Who they are, their stats and ratings, and the achievements that they have. */
void rp_profile_write(const rp_career *career, rp_map *reply);

/* Every one in the pack, with the progress towards it. */
void rp_profile_write_achievements(const rp_career *career, rp_map *reply);
void rp_profile_write_costumes(const rp_career *career, rp_map *reply);
