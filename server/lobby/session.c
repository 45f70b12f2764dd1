/* A session's life, and the one dispatcher through which every message passes. */
#include "server/lobby/session.h"

#include "base/prefetch.h"
#include "server/accounts/privacy.h"
#include "server/lobby/login.h"
#include "server/lobby/revoking.h"
#include "server/lobby/watching.h"
#include "server/metrics/metrics.h"
#include "server/sites/revocation.h"

#include <utlist.h>

/* How long messages for a match may go on arriving after it has ended. */
enum { IN_FLIGHT_MS = 5000 };

int64_t rp_session_now_ms(const rp_session *session)
{
    return (int64_t)uv_now(session->lobby->loop);
}

rp_map rp_reply_begin(const rp_session *session, int64_t request_id)
{
    return rp_message_begin(&session->lobby->reply, "reply", request_id);
}

void rp_reply_send(const rp_session *session, rp_map *reply)
{
    rp_bytes message = rp_message_end(reply);
    if (session->connection) rp_connection_send(session->connection, message);
}

void rp_reply_refusal(const rp_session *session, int64_t request_id, const rp_refusal *refusal)
{
    rp_metric_count(RP_METRIC_REFUSALS, refusal->code);
    rp_refusal_write(&session->lobby->reply, request_id, refusal);
    if (session->connection)
        rp_connection_send(session->connection, rp_buffer_bytes(&session->lobby->reply));
}

static void free_if_unused(rp_session *session)
{
    if (!session->connection && session->errands == 0) free(session);
}

rp_errand *rp_errand_begin(rp_session *session, const rp_request *request)
{
    rp_errand *errand = rp_alloc(sizeof *errand);
    *errand = (rp_errand){session, request->id, request->type, rp_clock_ns()};
    session->has_begun_errand = true;
    session->errands++;
    return errand;
}

void rp_errand_end(rp_errand *errand)
{
    rp_metric_observe_since(RP_METRIC_REQUEST, errand->type, errand->began_ns);
    errand->session->errands--;
    free_if_unused(errand->session);
    free(errand);
}

/* Having arrived is all that it is for. */
bool rp_handle_keepalive(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    (void)session, (void)request, (void)refusal;
    return true;
}

bool rp_handle_ping(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    (void)refusal;
    rp_map reply = rp_reply_begin(session, request->id);
    rp_reply_send(session, &reply);
    return true;
}

static rp_handler *const handlers[RP_REQUEST_TYPES] = {
#define RP_REQUEST(TYPE, name, ...) rp_handle_##name,
#include "proto/requests/all.def"
};

static bool refuse_login(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    (void)session, (void)request;
    return RP_REFUSE(refusal, RP_FORBIDDEN, "this is a node of a cluster; log in at its hub");
}

static rp_handler *handler_of(const rp_session *session, rp_request_type type)
{
    if (!session->lobby->store && type == RP_REQUEST_LOGIN) return refuse_login;
    if (session->playback && type == RP_REQUEST_LEAVE) return rp_handle_leave_replay;
    if (session->playback && type == RP_REQUEST_RESYNC) return rp_handle_resync_replay;
    return handlers[type];
}

static rp_phase phase_as_player(const rp_session *session)
{
    if (session->seat) return session->account.id ? RP_PHASE_PLAYING : RP_PHASE_VISITING;
    if (session->playback) return RP_PHASE_WATCHING;
    if (session->is_logging_in) return RP_PHASE_LOGGING_IN;
    return session->account.id ? RP_PHASE_LOBBY : RP_PHASE_ANONYMOUS;
}

static rp_phase phase_of(const rp_session *session)
{
    if (rp_connection_is_admin(session->connection)) return RP_PHASE_ADMIN;
    return phase_as_player(session) | (session->visitor.rank ? RP_PHASE_ADMIN : 0);
}

static bool was_in_flight(const rp_session *session, const rp_request *request,
                          const rp_refusal *refusal)
{
    bool is_for_match = request->type == RP_REQUEST_INPUT || request->type == RP_REQUEST_RESYNC;
    return !request->id && refusal->code == RP_OUT_OF_PHASE && is_for_match &&
           session->unseated_at_ms &&
           rp_session_now_ms(session) - session->unseated_at_ms < IN_FLIGHT_MS;
}

/* A request with an id is always answered. Without one nobody is waiting, and a client that repeats
 * a mistake sixty times a second needs to hear of it only now and then. */
static void refuse(rp_session *session, const rp_request *request, const rp_refusal *refusal)
{
    static const rp_rate complaints = {1000, 20};
    if (was_in_flight(session, request, refusal)) return;
    rp_visitor_note_refusal(&session->visitor, refusal);
    int64_t now_ms = rp_session_now_ms(session);
    if (!rp_rate_take(complaints, &session->refusals_rested_at_ms, now_ms))
        rp_connection_blame(session->connection);
    if (request->id || rp_rate_take(complaints, &session->complaints_rested_at_ms, now_ms))
        rp_reply_refusal(session, request->id, refusal);
}

/* Inputs and keepalives have no id, and are too many to time. An errand times itself. */
static bool handle(rp_session *session, const rp_request *request, rp_refusal *refusal)
{
    int64_t began_ns = request->id ? rp_clock_ns() : 0;
    session->has_begun_errand = false;
    bool is_taken = handler_of(session, request->type)(session, request, refusal);
    if (request->id && !session->has_begun_errand)
        rp_metric_observe_since(RP_METRIC_REQUEST, request->type, began_ns);
    return is_taken;
}

static void on_expected(void *context, rp_imminence when)
{
    const rp_session *session = context;
    if (when == RP_EXPECT_LATER) {
        RP_PREFETCH(&session->connection);
        RP_PREFETCH(&session->seat);
        RP_PREFETCH(&session->allowance.rested_at_ms[RP_REQUEST_INPUT]);
        RP_PREFETCH(&session->visitor);
    } else if (session->seat) {
        RP_PREFETCH(&session->seat->role);
        rp_inbox_prefetch(&session->seat->inbox);
    }
}

static void on_received(void *context, rp_bytes message)
{
    rp_session *session = context;
    rp_request request;
    rp_refusal refusal;
    if (!rp_request_admit(&request, &session->lobby->decoder, message, phase_of(session),
                          &session->allowance, rp_session_now_ms(session), &refusal) ||
        !handle(session, &request, &refusal))
        refuse(session, &request, &refusal);
    rp_visitor_note_request(&session->visitor);
}

static void add_pack_hash(const rp_lobby *lobby, rp_map *message)
{
    rp_map_binary(message, "pack", (rp_bytes){lobby->reloader->pack->public_hash, RP_HASH_BYTES});
}

void rp_lobby_announce_pack(rp_lobby *lobby)
{
    rp_map news = rp_message_begin(&lobby->reply, "reloaded", 0);
    add_pack_hash(lobby, &news);
    rp_bytes message = rp_message_end(&news);
    const rp_session *session;
    DL_FOREACH (lobby->sessions, session) rp_connection_send(session->connection, message);
}

static void *on_opened(void *context, rp_connection *connection)
{
    rp_lobby *lobby = context;
    rp_session *session = rp_alloc(sizeof *session);
    *session = (rp_session){.lobby = lobby, .connection = connection};
    DL_APPEND(lobby->sessions, session);
    session->visitor =
        (rp_visitor){connection, &session->account, &session->seat, rp_session_now_ms(session)};
    rp_visitor_arrive(&lobby->admin->visitors, &session->visitor);
    if (rp_connection_is_admin(connection)) {
        rp_connection_set_identified(connection, true);
        session->visitor.rank = RP_RANK_LOCAL;
    }

    rp_map hello = rp_message_begin(&lobby->reply, "hello", 0);
    rp_map_int(&hello, "protocol", RP_PROTOCOL_VERSION);
    rp_map_text(&hello, "version", RP_VERSION);
    add_pack_hash(lobby, &hello);
    rp_map_bool(&hello, "passwords", rp_connection_may_carry_passwords(connection));
    if (!lobby->desk) rp_map_bool(&hello, "hub", true);
    rp_reply_send(session, &hello);
    return session;
}

static bool is_resting(const void *context)
{
    const rp_session *session = context;
    return !session->seat && !session->playback;
}

static void on_closed(void *context)
{
    rp_session *session = context;
    if (session->seat) rp_seat_drop(session->seat);
    if (session->playback) rp_playback_close(session->playback);
    rp_queue_leave(session);
    session->seat = NULL;
    session->playback = NULL;
    rp_presence_remove(&session->lobby->presence, session);
    rp_visitor_leave(&session->lobby->admin->visitors, &session->visitor);
    rp_session_drop_long_answer(session);
    session->connection = NULL;
    DL_DELETE(session->lobby->sessions, session);
    free_if_unused(session);
}

static const char *find_trouble(void *context)
{
    return rp_health_trouble(&((const rp_lobby *)context)->admin->health);
}

rp_net_handler rp_lobby_handler(rp_lobby *lobby)
{
    return (rp_net_handler){lobby,      on_opened, on_expected, on_received,
                            is_resting, on_closed, find_trouble};
}

/* A deletion has stored its own notice, in its own transaction. */
static void on_revoked(void *context, const rp_token_choice *tokens, const char *why)
{
    rp_lobby *lobby = context;
    rp_lobby_close_revoked(lobby, tokens, why);
    if (strcmp(why, RP_WHY_DELETED) == 0)
        rp_sites_spread_notices(lobby->sites);
    else if (!tokens->only)
        rp_sites_revoke(lobby->sites, tokens->account, RP_REVOKE_SECRETS, why);
}

void rp_lobby_init(rp_lobby *lobby)
{
    lobby->ticket_keys = rp_ticket_keys_derive(&lobby->key->secret);
    lobby->hints.loop = lobby->loop;
    rp_decoder_init(&lobby->decoder, RP_REQUEST_VALUES_MAX);
    if (lobby->store)
        lobby->accounts =
            rp_accounts_new(lobby->loop, lobby->store, lobby->accounts_config, on_revoked, lobby);
    rp_admin_open(lobby->admin, lobby->accounts);
    if (!lobby->desk) return;
    lobby->playbacks.rooms = lobby->desk->rooms;
    rp_desk_offer(lobby->desk, "revoke", rp_clerk_revoke, lobby);
    rp_desk_offer(lobby->desk, "viewing", rp_clerk_viewing, lobby);
}

void rp_lobby_stop(rp_lobby *lobby)
{
    rp_admin_stop(lobby->admin);
    if (lobby->accounts) rp_accounts_stop(lobby->accounts);
    rp_hints_stop(&lobby->hints);
    rp_queue_stop(&lobby->queue);
}

void rp_lobby_free(rp_lobby *lobby)
{
    rp_admin_free(lobby->admin);
    if (lobby->accounts) rp_accounts_free(lobby->accounts);
    rp_hints_free(&lobby->hints);
    rp_viewings_free(lobby);
    rp_decoder_free(&lobby->decoder);
    rp_buffer_free(&lobby->reply);
}
