/* What the commands share. Each is declared once, in commands.c; its role and its number of
 * arguments are checked before it runs, and if it changes anything, it is audited first. */
#pragma once

#include "server/admin/admin.h"
#include "server/room/alarm.h"
#include "server/store/gains.h"

/* On the store's thread, in the transaction that writes the audit row. To refuse, it fills the
 * call's refusal and returns false, having written nothing. */
typedef bool rp_decision(rp_call *call, rp_database *database);
/* Sees to it that the call is finished or refused, at once or later. */
typedef void rp_action(rp_call *call);

typedef struct {
    const char *name;
    const char *arguments; /* "NEEDED [OPTIONAL] [THE_REST...]" */
    rp_rank rank;
    const char *help;
    rp_action *run;
    rp_decision *decide; /* or NULL */
    bool is_change;
    bool needs_accounts; /* as all with a decision do */
} rp_admin_command;

extern const rp_admin_command rp_admin_commands[]; /* ends with one that has no name */

enum { RP_CALL_ARGUMENTS_MAX = 4 };

struct rp_call {
    rp_job job;
    rp_admin *admin;
    const rp_admin_command *command;
    rp_operator who;
    const char *arguments[RP_CALL_ARGUMENTS_MAX]; /* "" for those left out */
    rp_pool pool;

    /* What a decision leaves for the audit row and the action. */
    rp_account target;
    rp_rank target_rank;
    bool is_target_guest;
    rp_error detail;
    int64_t audit_id;

    void *state; /* the command's own, from the pool */
    rp_table table;
    rp_refusal refusal;
    bool is_refused;
    rp_error failure;
    rp_alarm *alarm;
    rp_action *next_action;
    rp_call *prev, *next; /* in a queue */
    rp_admin_answer *answer;
    void *context;
};

/* Both answer the operator, and free the call. */
void rp_call_finish(rp_call *call);
void rp_call_refuse(rp_call *call, const rp_refusal *refusal);

#define RP_CALL_REFUSE(call, ...)                                                                  \
    (RP_REFUSAL_SET(&(call)->refusal, __VA_ARGS__), rp_call_refuse(call, &(call)->refusal))

/* The command has failed, but its table is worth showing. The first failure stands. */
#define RP_CALL_NOTE_FAILURE(call, ...)                                                            \
    ((call)->table.failure ? (void)0                                                               \
                           : (rp_error_set(&(call)->failure, __VA_ARGS__),                         \
                              (void)((call)->table.failure = (call)->failure.text)))

/* Lets the loop run meanwhile. */
void rp_call_later(rp_call *call, int64_t delay_ms, rp_action *action);

/* Ends the order's map and frees its buffer. The context of the callbacks is the call. */
void rp_call_ask(rp_call *call, rp_site *site, rp_map *order, rp_site_answered *answered);
void rp_call_ask_all(rp_call *call, rp_map *order, rp_site_answered *answered,
                     void (*finished)(void *call));
/* For the callback of the latter: notes a refusal as a failure, and returns whether there was none.
 */
bool rp_call_has_answer(rp_call *call, const rp_site *site, const rp_refusal *refusal);

/* arguments.c */

/* Both refuse the call, and return NULL, if there is none. */
rp_site *rp_call_site_of_room(rp_call *call, const char *word, int64_t *room);
rp_site *rp_call_site_named(rp_call *call, const char *name);

/* For a clerk: the order's `room`. If there is none, this refuses the order. */
rp_room *rp_order_room(rp_order *order);

/* These fill the call's refusal if they return false. */

/* Sets the target from the first argument: an id, a name, or @ and a name. */
bool rp_call_find_target(rp_call *call, rp_database *database);
/* Likewise, and it has a lower role than the operator. */
bool rp_call_find_inferior(rp_call *call, rp_database *database);
/* Of words that players will be shown. */
bool rp_call_check_line(rp_call *call, const char *text, size_t bytes_max);

/* The commands, by file. */

/* commands.c */
rp_action rp_run_help;

/* vitals.c */
rp_action rp_run_status;

/* reports.c */
rp_action rp_run_sql, rp_run_tables, rp_run_schema, rp_run_nodes, rp_run_top, rp_run_slow,
    rp_run_rooms, rp_run_room, rp_run_players, rp_run_player, rp_run_suspects, rp_run_bans,
    rp_run_admins, rp_run_audit;

/* sanctions.c */
rp_decision rp_decide_kick, rp_decide_mute, rp_decide_unmute, rp_decide_ban, rp_decide_unban;
rp_action rp_run_sanction;
rp_clerk rp_clerk_expel;

/* people.c */
rp_decision rp_decide_role, rp_decide_add_admin, rp_decide_grant;
rp_action rp_run_whoami, rp_run_role, rp_run_add_admin, rp_run_reset_password, rp_run_grant,
    rp_run_delete_account;

void rp_admin_tell_of_gains(const rp_admin *admin, const rp_gains *gains);
/* backend.c */
rp_decision rp_decide_results, rp_decide_give;
rp_action rp_run_give;
/* controls.c */
rp_action rp_run_announce, rp_run_close, rp_run_drain, rp_run_undrain, rp_run_reload;
rp_clerk rp_clerk_announce, rp_clerk_close, rp_clerk_drain, rp_clerk_reload;

/* tail.c */
rp_action rp_run_tail;
rp_clerk rp_clerk_tail;
