/* A client's copy of its view of the match, for any mode. */
#pragma once

#include "clients/c/riposte.h"
#include "proto/update.h"

struct rp_mirror {
    rp_schema schema;
    rp_pool tables;
    rp_view view, spare;
    rp_own own;
    int32_t tick;
    bool has_baseline; /* false before the first snapshot, and from a desync to the next */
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

/* An update that does not fit, or that fails its checksum, changes nothing that can be seen. */
rp_mirror_status rp_mirror_apply(rp_mirror *mirror, const rp_update *update);
