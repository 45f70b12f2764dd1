/* The ranked queues. A player is in a party, if only of one, from `queue` until a match is found.
 */
#pragma once

#include "server/room/alarm.h"

#include <stdbool.h>

typedef struct rp_session rp_session;

typedef struct {
    struct rp_queued_party *parties;
    rp_alarm *alarm; /* NULL until someone has searched, and once stopped */
    bool is_searching, is_stopped;
} rp_queue;

/* Breaks up the session's party, if it has one. */
void rp_queue_leave(rp_session *session);
void rp_queue_stop(rp_queue *queue);
