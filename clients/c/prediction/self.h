/* A client's own body: the server's word on it, and then every input since, run through the
 * server's own step. A zeroed one knows nothing yet. */
#pragma once

#include "clients/c/mirror.h"
#include "clients/c/pacer.h"
#include "clients/c/prediction/timeline.h"
#include "proto/motion/crowd.h"

enum { RP_BYSTANDERS_MAX = 32 };

typedef struct {
    /* As of the newest update. */
    bool is_known, is_alive;
    int32_t id, confirmed_tick;
    int32_t fields[RP_FIELDS_MAX];
    rp_own own;
    rp_size size;
    rp_kit kit;
    rp_walker bystanders[RP_BYSTANDERS_MAX];
    size_t bystander_count;

    int32_t tick;
    rp_life life, life_before; /* after that tick, and after the one before */
    int32_t late_presses;      /* that missed their ticks, and will count for the next */

    unsigned began;
    rp_vec error; /* what is still shown of the poses that were corrected */
    double shown_at;
} rp_self;

/* What a self is worked out from. */
typedef struct {
    const rp_layout *at;
    const rp_rulebook *book;
    const rp_pacer *pacer;
} rp_self_context;

/* Starts again from the mirror's new state; `earlier` is the view before, or NULL. Returns whether
 * that changed what had been predicted. */
bool rp_self_reconcile(rp_self *self, const rp_self_context *context, const rp_mirror *mirror,
                       const rp_view *earlier);

/* Fills in the figure, and the scene's `own`, `own_tick` and `began`. */
void rp_self_show(rp_self *self, const rp_self_context *context, rp_figure *figure,
                  rp_scene *scene);
