/* Each connection to this process, as the console sees it. */
#pragma once

#include "server/accounts/standing.h"
#include "server/net/net.h"
#include "server/room/room.h"

/* Fill the first part and zero the rest. */
typedef struct rp_visitor {
    rp_connection *connection;
    const rp_account *account; /* its id is 0 without a login */
    rp_seat *const *seat;
    int64_t arrived_at_ms;

    rp_rank rank;
    int64_t serial;
    int64_t monitored_room;
    int64_t requests, refusals, rate_refusals;
    rp_refusal_code last_refusal;
    struct rp_visitor *prev, *next;
} rp_visitor;

typedef struct {
    rp_visitor *all; /* in order of serial */
    int64_t last_serial;
} rp_visitors;

void rp_visitor_arrive(rp_visitors *visitors, rp_visitor *visitor);
void rp_visitor_leave(rp_visitors *visitors, rp_visitor *visitor);

/* Call it after each message has been dealt with. */
void rp_visitor_note_request(rp_visitor *visitor);
void rp_visitor_note_refusal(rp_visitor *visitor, const rp_refusal *refusal);

/* That of its login, or else of its seat; or NULL. */
const rp_account *rp_visitor_account(const rp_visitor *visitor);

typedef struct {
    char text[INET6_ADDRSTRLEN + sizeof "/128"];
} rp_subnet_text;

/* With no bits if it is one address. */
rp_subnet_text rp_subnet_format(const rp_subnet *subnet);
/* Widens it, if need be, to what the server can tell apart. */
rp_subnet rp_subnet_as_held(rp_subnet subnet);
