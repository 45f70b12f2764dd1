/* Coming back to a match: after a lost connection, or to one that was put away. */
#include "server/lobby/seating.h"
#include "server/room/restoring.h"
#include "server/room/secret.h"
#include "server/store/matches.h"

/* Returns whether the request is still to be answered with the seat. */
static bool is_seat_found(const rp_errand *errand, const rp_woken *woken, rp_refusal *refusal)
{
    const rp_session *session = errand->session;
    if (woken->is_unavailable)
        RP_REFUSAL_SET(refusal, RP_UNAVAILABLE,
                       "the server cannot fetch that match just now; try again soon");
    else if (session->seat || session->playback)
        RP_REFUSAL_SET(refusal, RP_OUT_OF_PHASE, "you have taken another seat meanwhile");
    else if (woken->seat)
        return session->connection != NULL;
    rp_reply_refusal(session, errand->request_id, refusal);
    return false;
}

static void tell_result(const rp_session *session, rp_bytes result)
{
    rp_pool pool = {0};
    const rp_finished_match *match = rp_finished_match_read(result, &pool, &(rp_error){0});
    if (match) {
        rp_result_message_write(&session->lobby->reply, match->id, match->result);
        rp_connection_send(session->connection, rp_buffer_bytes(&session->lobby->reply));
    }
    rp_pool_free(&pool);
}

static void on_found_to_resume(void *context, const rp_woken *woken)
{
    rp_errand *errand = context;
    rp_session *session = errand->session;
    if (woken->result.size && session->connection && !session->seat && !session->playback)
        tell_result(session, woken->result);
    rp_refusal refusal;
    RP_REFUSAL_SET(&refusal, RP_ROOM_CLOSED, "that match has ended, or has gone on without you");
    if (is_seat_found(errand, woken, &refusal)) {
        rp_seat_resume(woken->seat, &rp_session_outlet, session);
        rp_session_sit(session, errand->request_id, woken->seat);
    }
    rp_errand_end(errand);
}

/* Nothing is kept for a spectator: the secret only shows that they were let in. */
static bool watch_again(rp_session *session, const rp_request *request, int64_t id, int64_t account,
                        rp_refusal *refusal)
{
    rp_room *room = rp_rooms_find(session->lobby->rooms, id);
    if (!room) return RP_REFUSE(refusal, RP_ROOM_CLOSED, "that match has ended");
    if (!rp_room_admits(room, account, RP_ROLE_SPECTATOR, refusal)) return false;
    rp_account known = session->account.id ? session->account : (rp_account){account, "Spectator"};
    rp_session_sit(session, request->id, rp_room_watch(room, &known, &rp_session_outlet, session));
    return true;
}

bool rp_handle_resume(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    rp_rooms *rooms = session->lobby->rooms;
    int64_t room = rp_object_int_or(rp_request_get(request, "room"), 0);
    rp_claim claim;
    if (!rp_secret_check(&rooms->secret_key, room,
                         rp_object_bytes(rp_request_get(request, "secret")), &claim))
        return RP_REFUSE(refusal, RP_BAD_SECRET, "that is not the secret of a seat in that room");
    if (session->account.id && session->account.id != claim.account)
        return RP_REFUSE(refusal, RP_BAD_SECRET, "the secret is another account's");
    if (claim.only_watches) return watch_again(session, request, room, claim.account, refusal);
    rp_rooms_wake(rooms, room, claim.account, on_found_to_resume,
                  rp_errand_begin(session, request));
    return true;
}

static void on_found_to_join(void *context, const rp_woken *woken)
{
    rp_errand *errand = context;
    rp_refusal refusal;
    RP_REFUSAL_SET(&refusal, RP_NOT_FOUND, "there is no such room");
    if (is_seat_found(errand, woken, &refusal))
        rp_reply_with_ticket(
            errand->session, errand->request_id, woken->seat->room,
            rp_room_reserve(woken->seat->room, errand->session->account.id, RP_ROLE_PLAYER),
            &rp_no_picks);
    rp_errand_end(errand);
}

void rp_session_join_suspended(rp_session *session, const rp_request *request, int64_t room)
{
    rp_rooms_wake(session->lobby->rooms, room, session->account.id, on_found_to_join,
                  rp_errand_begin(session, request));
}

/* The list */

typedef struct {
    rp_job job;
    rp_errand *errand;
    int64_t account;
    rp_buffer summaries;
    size_t count;
} listing;

static void read_summaries(rp_job *job, rp_databases *databases)
{
    listing *list = (listing *)job;
    list->count = rp_saved_rooms_summarise(&databases->rooms, list->account, &list->summaries);
}

static void send_list(const listing *list)
{
    const rp_session *session = list->errand->session;
    rp_map reply = rp_reply_begin(session, list->errand->request_id);
    rp_array rooms = rp_array_begin(rp_map_key(&reply, "rooms"));
    RP_EACH (rp_room *const, room, &session->lobby->rooms->all) {
        const rp_seat *seat = (*room)->away ? rp_room_seat_of(*room, list->account) : NULL;
        if (!seat || seat->outlet) continue;
        rp_map description = rp_map_begin(rp_array_item(&rooms));
        rp_room_describe(*room, &description);
        rp_map_end(&description);
    }
    rp_buffer_append(rooms.out, rp_buffer_bytes(&list->summaries));
    rooms.count += list->count;
    rp_array_end(&rooms);
    rp_reply_send(session, &reply);
}

static void end_listing(rp_job *job, bool is_read)
{
    listing *list = (listing *)job;
    rp_refusal refusal;
    RP_REFUSAL_SET(&refusal, RP_UNAVAILABLE,
                   "the server cannot reach its database; try again soon");
    if (is_read)
        send_list(list);
    else
        rp_reply_refusal(list->errand->session, list->errand->request_id, &refusal);
    rp_errand_end(list->errand);
    rp_buffer_free(&list->summaries);
    free(list);
}

bool rp_handle_unfinished(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    (void)refusal;
    listing *list = rp_alloc(sizeof *list);
    *list = (listing){{.run = read_summaries, .done = end_listing},
                      rp_errand_begin(session, request),
                      session->account.id};
    if (!rp_store_submit(session->lobby->rooms->saves, &list->job)) end_listing(&list->job, false);
    return true;
}
