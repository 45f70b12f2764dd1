/* Matches that have just ended, kept so that their players can meet again. */
#pragma once

#include "server/room/room.h"

typedef struct rp_session rp_session;

/* A zeroed one is empty. */
typedef struct {
    struct rp_past_match *by_id; /* oldest first */
} rp_rematches;

void rp_rematches_note(rp_rematches *rematches, const rp_room *finished);
void rp_rematches_free(rp_rematches *rematches);

/* Answers a `join` that names a rematch. The first to ask opens the room, and the others are told.
 */
bool rp_rematches_enter(rp_rematches *rematches, rp_session *session, const rp_request *request,
                        rp_refusal *refusal);
