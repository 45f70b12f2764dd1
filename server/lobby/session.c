/* A session's life, from its connection's opening to the end of its last errand. */
#include "server/lobby/session.h"

#include "server/lobby/dispatch.h"
#include "server/metrics/metrics.h"

#include <utlist.h>

int64_t rp_session_now_ms(const rp_session *session)
{
    return (int64_t)uv_now(session->lobby->loop);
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
    return (rp_net_handler){lobby,      on_opened, rp_session_expect, rp_session_receive,
                            is_resting, on_closed, find_trouble};
}
