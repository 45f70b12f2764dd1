/* Follows recorded messages as a client would, and writes a viewer's own from what it then has. So
 * a viewer can begin at any tick, pass over several at once, and never sees where a chapter ends.
 */
#pragma once

#include "proto/read.h"
#include "proto/view.h"
#include "server/room/outlet.h"

typedef struct {
    rp_schema schema;
    rp_pool tables;
    rp_decoder decoder;

    rp_view views[3];           /* these two, and one to build the next in */
    const rp_view *now, *shown; /* NULL: nothing */
    int32_t tick, shown_tick;
    rp_events events; /* since what was shown */
    rp_buffer roster;
    bool is_roster_shown;
    rp_buffer body, message;
} rp_projector;

void rp_projector_init(rp_projector *projector);
void rp_projector_free(rp_projector *projector);

/* Begins anew. Fails if the bytes are not a schema. */
bool rp_projector_set_schema(rp_projector *projector, rp_bytes schema);

static inline bool rp_projector_has_turns(const rp_projector *projector)
{
    return projector->schema.input.count == 0;
}

/* Takes a roster or an update. Fails if an update does not fit what came before. */
bool rp_projector_feed(rp_projector *projector, rp_bytes message);

/* What is shown next begins with the roster and a snapshot. */
void rp_projector_forget_shown(rp_projector *projector);

/* Sends whatever the viewer has yet to see. */
void rp_projector_show(rp_projector *projector, const rp_outlet *outlet, void *viewer);
