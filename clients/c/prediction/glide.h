/* With a view distance, a far body is not refreshed in every update, and would stand and jump by
 * turns. So each jump is spread over as long as it was waited for. Zeroed, it knows nobody. */
#pragma once

#include "clients/c/prediction/layout.h"
#include "proto/view.h"

typedef struct {
    int32_t id, life;
    rp_point told, shown; /* on the views' grid */
    int32_t told_at, arrives_at;
} rp_glide;

typedef RP_LIST(rp_glide) rp_glide_list;

typedef struct {
    rp_glide_list bodies, spare; /* in order of id */
    int32_t tick;
} rp_glides;

void rp_glides_free(rp_glides *glides);

/* Takes a copy of each update's view in turn, and moves the bodies in it that are farther than
 * `close` from the one with the id `self`. */
void rp_glides_apply(rp_glides *glides, const rp_layout *at, int32_t self, int32_t close,
                     int32_t tick, rp_view *view);
