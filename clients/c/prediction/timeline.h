/* The views that a client has lately had, and how things stood at any moment among them. A zeroed
 * timeline is empty. */
#pragma once

#include "clients/c/prediction/layout.h"
#include "clients/c/prediction/rulebook.h"
#include "proto/view.h"

enum { RP_TIMELINE_VIEWS = 32 };

typedef struct {
    int32_t tick;
    rp_view view;
} rp_dated_view;

typedef struct {
    rp_dated_view views[RP_TIMELINE_VIEWS]; /* the newest first */
    size_t count;
} rp_timeline;

typedef RP_LIST(rp_figure) rp_figures;

void rp_timeline_free(rp_timeline *timeline);

/* Copies the view, and forgets those that nothing from `seen_time` on can need. */
void rp_timeline_add(rp_timeline *timeline, int32_t tick, const rp_view *view, double seen_time);

/* Replaces `figures`, in order of id. Their fields last until the next addition. */
void rp_timeline_show(const rp_timeline *timeline, const rp_layout *at, const rp_rulebook *book,
                      double time, rp_figures *figures);

void rp_figure_place(rp_figure *figure, rp_vec place);
/* Faces `part` of the short way from one angle to the other. */
void rp_figure_turn(rp_figure *figure, int32_t from, int32_t to, double part);
