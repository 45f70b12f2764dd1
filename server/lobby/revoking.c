#include "server/lobby/revoking.h"

#include "server/lobby/session.h"

#include <utlist.h>

/* A connection that has only a seat has no token of its own that could be revoked. */
static void close_connections(const rp_lobby *lobby, int64_t account, bool even_if_logged_in,
                              rp_bytes why)
{
    rp_refusal reason;
    RP_REFUSAL_SET(&reason, RP_LOGGED_OUT, "%.*s", (int)why.size,
                   why.size ? (const char *)why.data : "");
    const rp_session *session;
    DL_FOREACH (lobby->sessions, session)
        if (session->seat && session->seat->account.id == account &&
            (even_if_logged_in || !session->account.id))
            rp_connection_close(session->connection, &reason);
}

static void expel(const rp_rooms *rooms, int64_t account, bool may_suspend)
{
    for (size_t i = rooms->all.count; i-- > 0;) {
        rp_room *room = rooms->all.items[i];
        rp_seat *seat = rp_room_seat_of(room, account);
        if (!seat || room->match->stage == RP_STAGE_OVER) continue;
        if (seat->outlet) rp_seat_dismiss(seat);
        if (may_suspend && rp_room_can_be_suspended(room))
            rp_rooms_suspend(room);
        else
            rp_seat_give_up(seat);
    }
}

typedef struct {
    rp_job job;
    rp_order *order;
    int64_t account, at_ms;
    bool erases;
} revocation_job;

static void store(rp_job *job, rp_databases *databases)
{
    const revocation_job *r = (revocation_job *)job;
    rp_secrets_write_revocation(&databases->rooms, r->account, r->at_ms);
    if (r->erases) rp_saved_rooms_erase_account(&databases->rooms, r->account);
}

static void answer(rp_job *job, bool is_stored)
{
    revocation_job *r = (revocation_job *)job;
    if (is_stored) {
        rp_answer_empty(r->order);
    } else {
        RP_ORDER_REFUSE(r->order, RP_UNAVAILABLE, "the server is stopping");
    }
    free(r);
}

void rp_clerk_revoke(void *context, rp_order *order)
{
    rp_rooms *rooms = order->desk->rooms;
    int64_t account = rp_order_int(order, "account");
    bool expels = rp_object_is_true(rp_object_get(order->body, "expel"));
    bool erases = rp_object_is_true(rp_object_get(order->body, "erase"));
    close_connections(context, account, expels, rp_object_bytes(rp_object_get(order->body, "why")));
    /* Or a ticket that was kept in hand would buy a seat, and with it a new secret. */
    RP_EACH (rp_room *const, room, &rooms->all) rp_room_cancel_reservation(*room, account);
    if (expels) expel(rooms, account, !erases);

    revocation_job *r = rp_alloc(sizeof *r);
    *r = (revocation_job){{.run = store, .done = answer, .is_vital = true},
                          order,
                          account,
                          rp_secrets_revoke(&rooms->secrets, account),
                          erases};
    if (!rp_store_submit(rooms->saves, &r->job)) answer(&r->job, false);
}
