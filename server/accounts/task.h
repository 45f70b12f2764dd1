/* What the files of this folder share. A request is a task: a list of steps, each of which runs
 * where it may take its time. A step on the store is committed before the next begins, which is how
 * writes to the two databases are put in order. */
#pragma once

#include "server/accounts/accounts.h"
#include "server/accounts/hasher.h"
#include "server/accounts/throttle.h"

struct rp_accounts {
    uv_loop_t *loop;
    rp_store *store;
    const rp_accounts_config *config;
    rp_revoked_fn *on_revoked;
    void *context;
    rp_hasher *hasher;
    rp_throttle throttle;
    uv_timer_t sweep_timer;
    bool is_stopping;
};

typedef struct rp_task rp_task;

/* One of the two is set, and neither in the step that ends a list. To end the task early, a step
 * fills its refusal and returns false. */
typedef struct {
    bool (*on_store)(rp_task *task, rp_databases *databases);
    bool (*on_hasher)(rp_task *task);
    bool is_guess;   /* it is throttled, and RP_BAD_LOGIN counts as a failure */
    bool is_tidying; /* the task has succeeded, whatever comes of this step and those after it */
} rp_step;

enum { RP_DELETIONS_FINISHED_AT_ONCE = 16 };

struct rp_task {
    rp_job store_job;
    rp_hash_job hash_job;
    const rp_step *step;
    bool has_step_passed;
    bool has_taken_effect;

    rp_asker asker;
    const rp_accounts_config *config;
    rp_refusal refusal;
    rp_accounts_answer answer;
    rp_token_choice revoked;
    const char *why_revoked; /* NULL if no token was */

    /* What the steps are given, and leave for each other. */
    rp_name name;
    rp_password password, new_password;
    rp_stored_password stored; /* as it was when the task read or wrote it */
    rp_password_hash new_hash;
    rp_jwt_claims claims;
    int64_t after;
    struct {
        int64_t items[RP_DELETIONS_FINISHED_AT_ONCE];
        size_t count;
    } deletions;
};

rp_task *rp_task_new(rp_asker asker);
/* Answers the asker and frees the task, in the end. If its arguments were not sound, that is at
 * once, with its refusal. */
void rp_task_run(rp_task *task, bool is_sound, const rp_step *steps);

/* Steps, and parts of steps, that several tasks have. */
bool rp_task_load_account(rp_task *task, rp_databases *databases);
/* Loads the account too, and refuses one that has no password. */
bool rp_task_load_password(rp_task *task, rp_databases *databases);
bool rp_task_verify_password(rp_task *task);
/* The password may have been changed while the task was hashing. */
bool rp_task_confirm_password(rp_task *task, rp_databases *databases);

/* Deletes expired tokens, and the secrets of deleted accounts. `next` in the answer is not 0 if
 * there may be more. */
void rp_accounts_sweep(rp_asker asker);
