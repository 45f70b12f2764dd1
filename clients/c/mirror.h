/* A client's copy of its view of the match, for any mode. */
#pragma once

#include "clients/c/riposte.h"
#include "proto/datagram.h"
#include "proto/update.h"

typedef struct {
    int32_t tick;
    rp_view view;
    rp_own own;
} rp_past_state;

struct rp_mirror {
    rp_schema schema;
    rp_pool tables;
    rp_view view;
    rp_own own;
    int32_t tick;
    bool has_baseline; /* false before the first snapshot, and from a desync to the next */

    /* An update by the lane may be a delta from any state that the server has yet to give up. */
    RP_LIST(rp_past_state) past; /* the oldest first */
    RP_LIST(rp_view) spares;
    uint32_t epoch;
    int64_t events_heard;
    size_t first_new_event; /* in the last update; those before it are repeats */
};

typedef enum {
    RP_MIRROR_UPDATED,
    RP_MIRROR_VERIFIED, /* updated, and the checksum agreed */
    RP_MIRROR_WAITING,  /* for a full snapshot; this update was passed over */
    RP_MIRROR_WRONG,    /* ask for a full snapshot */
} rp_mirror_status;

/* Returns NULL if the schema is malformed. */
rp_mirror *rp_mirror_new(const rp_object *schema);
void rp_mirror_free(rp_mirror *mirror);

/* Whether an update that came by the lane is to be applied. If not, it is as good as lost. */
bool rp_mirror_awaits(const rp_mirror *mirror, uint32_t epoch, const rp_update *update);

static inline rp_receipt rp_mirror_receipt(const rp_mirror *mirror)
{
    return (rp_receipt){mirror->epoch, mirror->tick};
}

/* An update that does not fit, or that fails its checksum, changes nothing that can be seen. */
rp_mirror_status rp_mirror_apply(rp_mirror *mirror, const rp_update *update);
