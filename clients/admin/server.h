/* The console's connection to its server. Each failure is complained of where it happens. */
#pragma once

#include "base/list.h"
#include "clients/c/link.h"

#define RP_ADMIN_PROGRAM "riposte-admin"

typedef struct {
    rp_link *link;
    int64_t last_request;
    bool is_logged_in;
    rp_buffer joined; /* the latest answer that came in pages */
} rp_server;

typedef RP_LIST(const char *) rp_words;

bool rp_server_reach_locally(rp_server *server, const char *data_folder);
/* Sends nothing to a server that does not prove this key. */
bool rp_server_reach(rp_server *server, const rp_address *address, const rp_key *key);
bool rp_server_log_in(rp_server *server, const char *name, const char *password);
bool rp_server_change_password(rp_server *server, const char *password, const char *new_password);
void rp_server_leave(rp_server *server);

static inline bool rp_server_is_gone(const rp_server *server)
{
    return server->link->stage == RP_LINK_DOWN;
}

/* Returns the reply or the error, which lasts until the server is next used; or NULL if none came.
 */
const rp_object *rp_server_ask(rp_server *server, const char *const *words, size_t count);
/* The exit status that an answer calls for. Complains of any but success. */
int rp_answer_judge(const rp_object *answer);

/* Answers keepalives until the descriptor, which may be -1, can be read, or the time has passed,
 * which may be -1 too. Returns false on Ctrl-C, or if the server has gone. */
bool rp_server_idle(rp_server *server, int descriptor, int milliseconds);

/* From here on Ctrl-C only ends a wait. */
void rp_interrupts_catch(void);
/* Whether there has been one since the last call. */
bool rp_interrupt_take(void);
