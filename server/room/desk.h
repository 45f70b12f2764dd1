/* Where the rooms of a process take orders: from its own lobby and console, or from a hub's. An
 * order is a message with a `type`, and is answered with a `reply` or an `error`. */
#pragma once

#include "server/room/rematches.h"
#include "server/room/rooms.h"

typedef struct rp_desk rp_desk;
typedef void rp_order_done(void *context, rp_bytes answer);

typedef struct {
    rp_desk *desk;
    const rp_object *body; /* lasts until the order is answered */

    rp_buffer message, answer;
    rp_decoder decoder;
    rp_order_done *done;
    void *context;
} rp_order;

/* Sees to it that the order is answered or refused, at once or later. */
typedef void rp_clerk(void *context, rp_order *order);

typedef struct {
    const char *type;
    rp_clerk *clerk;
    void *context;
} rp_desk_service;

/* Fill the first part and zero the rest, then call rp_desk_open. */
struct rp_desk {
    rp_rooms *rooms;
    const char *name;
    const char *address, *url; /* where players reach these rooms; NULL if they need not move */
    rp_key key;

    RP_LIST(rp_desk_service) services;
    rp_rematches rematches;
    rp_key ticket_key; /* of the lobby that made the latest reservation */
    bool is_draining;  /* it opens no more rooms, and offers none to strangers */
};

void rp_desk_open(rp_desk *desk);
void rp_desk_free(rp_desk *desk);
void rp_desk_offer(rp_desk *desk, const char *type, rp_clerk *clerk, void *context);

/* Copies the order. `done` is called exactly once, at once or later. */
void rp_desk_take(rp_desk *desk, rp_bytes message, rp_order_done *done, void *context);

/* Writes what a lobby needs to know to choose among desks. */
void rp_desk_report(const rp_desk *desk, rp_buffer *out);

rp_map rp_answer_begin(rp_order *order);
/* For an order that has a `ticket_key`, with which a ticket to this room will be signed. */
rp_map rp_answer_begin_for_ticket(rp_order *order, int64_t room);
/* These free the order. */
void rp_answer_send(rp_order *order, rp_map *answer);
void rp_answer_empty(rp_order *order);
void rp_order_refuse(rp_order *order, const rp_refusal *refusal);

#define RP_ORDER_REFUSE(order, ...)                                                                \
    do {                                                                                           \
        rp_refusal why_not;                                                                        \
        RP_REFUSAL_SET(&why_not, __VA_ARGS__);                                                     \
        rp_order_refuse(order, &why_not);                                                          \
    } while (0)

static inline int64_t rp_order_int(const rp_order *order, const char *key)
{
    return rp_object_int_or(rp_object_get(order->body, key), 0);
}
