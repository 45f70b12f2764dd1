/* Taking a seat, playing from it, and leaving it. */
#include "proto/schema.h"
#include "server/lobby/seating.h"
#include "server/lobby/viewings.h"
#include "server/metrics/metrics.h"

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
    rp_connection_close_lane(session->connection);
    session->unseated_at_ms = rp_session_now_ms(session);
    rp_connection_set_identified(session->connection, session->account.id != 0);
}

static void collect(void *session)
{
    rp_connection_collect(((rp_session *)session)->connection);
}

static bool can_post(void *session, rp_receipt *receipt)
{
    return rp_connection_can_post(((rp_session *)session)->connection, receipt);
}

static void post(void *session, uint32_t epoch, rp_bytes update)
{
    rp_connection_post(((rp_session *)session)->connection, epoch, update);
}

const rp_outlet rp_session_outlet = {is_congested, send_to, forget_seat, collect, can_post, post};

void rp_reply_from_seat(const rp_session *session, rp_map *reply)
{
    rp_seat_send(session->seat, rp_message_end(reply));
}

void rp_reply_empty_from_seat(const rp_session *session, int64_t request_id)
{
    rp_map reply = rp_reply_begin(session, request_id);
    rp_reply_from_seat(session, &reply);
}

static bool refuse_from_seat(rp_session *session, const rp_request *request,
                             const rp_refusal *refusal)
{
    if (!request->id) return false;
    rp_visitor_note_refusal(&session->visitor, refusal);
    rp_metric_count(RP_METRIC_REFUSALS, refusal->code);
    rp_refusal_write(&session->lobby->reply, request->id, refusal);
    rp_seat_send(session->seat, rp_buffer_bytes(&session->lobby->reply));
    return true;
}

void rp_session_sit(rp_session *session, int64_t request_id, rp_seat *seat)
{
    const rp_room *room = seat->room;
    session->seat = seat;
    rp_queue_leave(session);
    rp_connection_set_identified(session->connection, true);

    rp_secret secret =
        rp_secret_make(&room->host->secrets, room->id,
                       (rp_claim){seat->account.id, seat->role == RP_ROLE_SPECTATOR});
    rp_map reply = rp_reply_begin(session, request_id);
    rp_room_describe(room, &reply);
    rp_map_int(&reply, "seat", seat->number);
    rp_map_binary(&reply, "secret", (rp_bytes){secret.bytes, sizeof secret.bytes});
    rp_map_binary(&reply, "pack", (rp_bytes){room->pack->public_hash, RP_HASH_BYTES});
    rp_schema_write(rp_map_key(&reply, "schema"), room->rules->mode->schema);
    rp_reply_from_seat(session, &reply);
}

bool rp_handle_seat(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    const rp_desk *desk = session->lobby->desk;
    rp_ticket ticket;
    if (!desk)
        return RP_REFUSE(refusal, RP_BAD_TICKET, "a hub has no seats; go to the ticket's address");
    if (!rp_ticket_read(rp_object_bytes(rp_request_get(request, "ticket")), &desk->ticket_key,
                        time(NULL), &ticket, refusal))
        return false;
    if (memcmp(ticket.site_key.bytes, desk->key.bytes, RP_KEY_BYTES) != 0)
        return RP_REFUSE(refusal, RP_BAD_TICKET, "the ticket is for another server");
    if (session->account.id && session->account.id != ticket.account.id)
        return RP_REFUSE(refusal, RP_BAD_TICKET, "the ticket is another account's");
    if (rp_ticket_is_for_replay(&ticket))
        return rp_session_redeem_viewing(session, request, &ticket, refusal);
    rp_room *room = rp_rooms_find(desk->rooms, ticket.room);
    if (!room) return RP_REFUSE(refusal, RP_ROOM_CLOSED, "that match has ended");
    rp_seat *seat = rp_room_seat(room, &ticket, &rp_session_outlet, session, refusal);
    if (seat) rp_session_sit(session, request->id, seat);
    return seat != NULL;
}

bool rp_handle_input(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    rp_inbox_note_lag(&session->seat->inbox, rp_connection_take_round_trip_ms(session->connection),
                      rp_connection_rewind_cap_ms(session->connection));
    return rp_seat_input(session->seat, request->body, refusal);
}

bool rp_handle_choose(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    if (!rp_seat_may_ask(session->seat, refusal)) return false;
    if (!rp_seat_choose(session->seat, request, refusal))
        return refuse_from_seat(session, request, refusal);
    rp_map reply = rp_reply_begin(session, request->id);
    rp_map_int(&reply, "sequence", session->seat->room->match->tick);
    rp_reply_from_seat(session, &reply);
    return true;
}

bool rp_handle_preview(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    rp_preview preview = {0};
    if (!rp_seat_may_ask(session->seat, refusal)) return false;
    if (!rp_seat_preview(session->seat, request, &preview, refusal))
        return refuse_from_seat(session, request, refusal);
    rp_map reply = rp_reply_begin(session, request->id);
    rp_buffer *out = rp_map_key(&reply, "values");
    rp_write_array(out, preview.count);
    for (size_t i = 0; i < preview.count; i++) rp_write_int(out, preview.items[i]);
    rp_reply_from_seat(session, &reply);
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
    rp_seat *seat = session->seat;
    rp_room *room = seat->room;
    if (seat->is_leaving) return RP_REFUSE(refusal, RP_OUT_OF_PHASE, "you are leaving already");
    if (!room->is_closed && room->match->stage == RP_STAGE_OVER) rp_rooms_finish(room);
    bool is_open = !room->is_closed && seat->role == RP_ROLE_PLAYER;
    bool suspends =
        is_open && rp_room_can_be_suspended(room) && !rp_request_flag(request, "abandon");
    if (suspends)
        rp_rooms_suspend(room);
    else if (is_open)
        rp_seat_give_up(seat);

    rp_map reply = rp_reply_begin(session, request->id);
    if (suspends) rp_map_bool(&reply, "suspended", true);
    /* Nobody has to sit out a failing disk for the result of an arena. */
    if (!rp_room_has_turns(room) && rp_store_trouble(room->host->saves)) {
        rp_reply_send(session, &reply);
        rp_seat_dismiss(seat);
        return true;
    }
    rp_reply_from_seat(session, &reply);
    rp_seat_see_off(seat);
    return true;
}
