/* Coming back to a match with its secret. */
#include "server/lobby/seating.h"
#include "server/room/restoring.h"
#include "server/store/matches.h"

static bool is_anothers(const rp_session *session, int64_t account)
{
    return session->account.id && session->account.id != account;
}

static bool check_claim(const rp_session *session, const rp_claim *claim, rp_refusal *refusal)
{
    return session->account.id || rp_claim_holds(&session->lobby->desk->rooms->secrets, claim) ||
           RP_REFUSE(refusal, RP_BAD_SECRET, "that secret is good only with a login now");
}

typedef struct {
    rp_errand *errand;
    rp_claim claim;
} comeback;

/* Much can have happened while the match was being fetched. */
static bool may_sit(const rp_session *session, const rp_claim *claim, const rp_woken *woken,
                    rp_refusal *refusal)
{
    if (woken->is_unavailable)
        return RP_REFUSE(refusal, RP_UNAVAILABLE,
                         "the server cannot fetch that match just now; try again soon");
    if (session->seat || session->playback)
        return RP_REFUSE(refusal, RP_OUT_OF_PHASE, "you have taken another seat meanwhile");
    if (!woken->seat)
        return RP_REFUSE(refusal, RP_ROOM_CLOSED,
                         "that match has ended, or has gone on without you");
    if (session->is_logging_in || is_anothers(session, claim->account))
        return RP_REFUSE(refusal, RP_OUT_OF_PHASE, "you have logged in meanwhile");
    return check_claim(session, claim, refusal);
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
    comeback *back = context;
    rp_errand *errand = back->errand;
    rp_session *session = errand->session;
    if (woken->result.size && session->connection && !session->seat && !session->playback)
        tell_result(session, woken->result);
    rp_refusal refusal;
    if (!may_sit(session, &back->claim, woken, &refusal)) {
        rp_reply_refusal(session, errand->request_id, &refusal);
    } else if (session->connection) {
        rp_seat_resume(woken->seat, &rp_session_outlet, session);
        rp_session_sit(session, errand->request_id, woken->seat);
    }
    rp_errand_end(errand);
    free(back);
}

/* Nothing is kept for a spectator: the secret only shows that they were let in. */
static bool watch_again(rp_session *session, const rp_request *request, int64_t id, int64_t account,
                        rp_refusal *refusal)
{
    rp_room *room = rp_rooms_find(session->lobby->desk->rooms, id);
    if (!room) return RP_REFUSE(refusal, RP_ROOM_CLOSED, "that match has ended");
    if (!rp_room_admits(room, account, RP_ROLE_SPECTATOR, refusal)) return false;
    rp_account known = session->account.id ? session->account : (rp_account){account, "Spectator"};
    rp_session_sit(session, request->id, rp_room_watch(room, &known, &rp_session_outlet, session));
    return true;
}

bool rp_handle_resume(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    const rp_desk *desk = session->lobby->desk;
    int64_t room = rp_object_int_or(rp_request_get(request, "room"), 0);
    rp_claim claim;
    if (!desk || !rp_secret_read(&desk->rooms->secrets, room,
                                 rp_object_bytes(rp_request_get(request, "secret")), &claim))
        return RP_REFUSE(refusal, RP_BAD_SECRET, "that is not the secret of a seat in that room");
    if (!check_claim(session, &claim, refusal)) return false;
    if (is_anothers(session, claim.account))
        return RP_REFUSE(refusal, RP_BAD_SECRET, "the secret is another account's");
    if (claim.only_watches) return watch_again(session, request, room, claim.account, refusal);
    comeback *back = rp_alloc(sizeof *back);
    *back = (comeback){rp_errand_begin(session, request), claim};
    rp_rooms_wake(desk->rooms, room, claim.account, on_found_to_resume, back);
    return true;
}
