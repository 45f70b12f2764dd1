/* Taking a seat, playing from it, and leaving it. */
#include "proto/schema.h"
#include "server/lobby/session.h"

#include <time.h>

static bool is_congested(void *session)
{
    return rp_connection_is_congested(((rp_session *)session)->connection);
}

static void send_to(void *session, rp_bytes message)
{
    rp_connection_send(((rp_session *)session)->connection, message);
}

static void forget_seat(void *context)
{
    rp_session *session = context;
    session->seat = NULL;
    session->unseated_at_ms = rp_session_now_ms(session);
    rp_connection_set_identified(session->connection, session->account.id != 0);
}

static const rp_outlet outlet = {is_congested, send_to, forget_seat};

bool rp_handle_seat(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    rp_ticket ticket;
    if (!rp_ticket_read(rp_object_bytes(rp_request_get(request, "ticket")),
                        &session->lobby->ticket_keys, time(NULL), &ticket, refusal))
        return false;
    if (session->account.id && session->account.id != ticket.account.id)
        return RP_REFUSE(refusal, RP_BAD_TICKET, "the ticket is another account's");
    rp_room *room = rp_rooms_find(session->lobby->rooms, ticket.room);
    if (!room) return RP_REFUSE(refusal, RP_ROOM_CLOSED, "that match has ended");
    session->seat = rp_room_seat(room, &ticket, &outlet, session, refusal);
    if (!session->seat) return false;
    rp_connection_set_identified(session->connection, true);

    rp_map reply = rp_reply_begin(session, request->id);
    rp_room_describe(room, &reply);
    rp_map_int(&reply, "seat", session->seat->number);
    rp_map_binary(&reply, "pack", (rp_bytes){room->pack->public_hash, RP_HASH_BYTES});
    rp_schema_write(rp_map_key(&reply, "schema"), room->rules->mode->schema);
    rp_reply_send(session, &reply);
    return true;
}

bool rp_handle_input(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    return rp_seat_input(session->seat, request->body, refusal);
}

bool rp_handle_choose(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    if (!rp_seat_choose(session->seat, request, refusal)) return false;
    rp_map reply = rp_reply_begin(session, request->id);
    rp_map_int(&reply, "sequence", session->seat->room->match->tick);
    rp_reply_send(session, &reply);
    return true;
}

bool rp_handle_preview(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    rp_preview preview = {0};
    if (!rp_seat_preview(session->seat, request, &preview, refusal)) return false;
    rp_map reply = rp_reply_begin(session, request->id);
    rp_buffer *out = rp_map_key(&reply, "values");
    rp_write_array(out, preview.count);
    for (size_t i = 0; i < preview.count; i++) rp_write_int(out, preview.items[i]);
    rp_reply_send(session, &reply);
    return true;
}

bool rp_handle_resync(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    (void)request, (void)refusal;
    rp_seat_resync(session->seat);
    return true;
}

bool rp_handle_leave(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    (void)refusal;
    rp_seat_leave(session->seat);
    forget_seat(session);
    rp_map reply = rp_reply_begin(session, request->id);
    rp_reply_send(session, &reply);
    return true;
}
