/* One connection's standing with the server, and the handlers of its requests. */
#pragma once

#include "server/lobby/lobby.h"

struct rp_session {
    rp_lobby *lobby;
    rp_session *prev, *next;
    rp_connection *connection; /* NULL once it has closed */
    int errands;           /* answers still to come; the session outlives its connection for them */
    bool has_begun_errand; /* for the request that is being handled */
    bool is_logging_in;
    rp_account account; /* its id is 0 before the login */
    int64_t token_id;   /* of the token that it logged in with, or was given */
    rp_session *prev_of_account, *next_of_account;
    rp_seat *seat;
    rp_playback *playback; /* never together with a seat */
    struct rp_queued_party *party;
    int64_t unseated_at_ms;
    rp_request_allowance allowance;
    int64_t complaints_rested_at_ms, refusals_rested_at_ms;
    rp_visitor visitor;
    struct rp_long_answer *long_answer; /* of the console, with pages yet to be asked for */
};

/* The request has passed the checks of its table. A handler replies, or returns false and has the
 * refusal sent for it. */
typedef bool rp_handler(rp_session *session, const rp_request *request, rp_refusal *refusal);

#define RP_REQUEST(TYPE, name, ...) rp_handler rp_handle_##name;
#include "proto/requests/all.def"

int64_t rp_session_now_ms(const rp_session *session);

rp_map rp_reply_begin(const rp_session *session, int64_t request_id);
void rp_reply_send(const rp_session *session, rp_map *reply);
void rp_reply_empty(const rp_session *session, int64_t request_id);
void rp_reply_refusal(const rp_session *session, int64_t request_id, const rp_refusal *refusal);

void rp_session_drop_long_answer(rp_session *session);

/* A request whose answer comes later. */
typedef struct {
    rp_session *session;
    int64_t request_id;
    rp_request_type type;
    int64_t began_ns;
} rp_errand;

rp_errand *rp_errand_begin(rp_session *session, const rp_request *request);
/* May free the session. */
void rp_errand_end(rp_errand *errand);
