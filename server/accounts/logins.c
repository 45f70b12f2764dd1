/* The four ways in. Each ends with a step on the store, whose jobs finish in order: so a login is
 * either refused by a revocation, or has been answered when that is announced. */
#include "server/accounts/task.h"

#include <time.h>

/* Enough to reconnect with, while the backend keeps its say over who plays. */
enum { JWT_TOKEN_DAYS = 1 };

/* Only once the login has proved itself, so that a ban and its reason are told to nobody else. */
static bool check_standing(rp_task *task, rp_databases *databases)
{
    const rp_asker *asker = &task->asker;
    if (asker->account) task->answer.rank = rp_rank_load(&databases->main, asker->account);
    return rp_standing_admits(&databases->main, asker->account, asker->address, &task->refusal);
}

static bool admit(rp_task *task, rp_databases *databases, const char *method, int64_t days)
{
    if (!rp_task_load_account(task, databases)) return false;
    rp_token_issue(&databases->secrets, task->asker.account, method, days, &task->answer.token);
    return true;
}

/* If only one database commits, the token is never sent, and the account goes unused. */
static bool create_guest(rp_task *task, rp_databases *databases)
{
    if (!check_standing(task, databases)) return false;
    task->asker.account = rp_account_create(&databases->main, true);
    return admit(task, databases, "guest", task->config->guest_days);
}

void rp_accounts_log_in_as_guest(rp_asker asker)
{
    static const rp_step steps[] = {{.on_store = create_guest}, {0}};
    rp_task_run(rp_task_new(asker), true, steps);
}

static bool redeem_token(rp_task *task, rp_databases *databases)
{
    rp_token *token = &task->answer.token;
    task->asker.account = rp_token_redeem(&databases->secrets, token);
    if (!rp_task_load_account(task, databases))
        return RP_REFUSE(&task->refusal, RP_BAD_TOKEN,
                         "this server does not know that token, or it has expired or been revoked");
    if (!check_standing(task, databases)) return false;
    rp_account_note_login(&databases->main, task->asker.account);
    if (task->answer.is_guest)
        rp_token_expire_in(&databases->secrets, token->id, task->config->guest_days);
    return true;
}

void rp_accounts_log_in_with_token(rp_asker asker, rp_bytes token)
{
    static const rp_step steps[] = {{.on_store = redeem_token}, {0}};
    rp_task *task = rp_task_new(asker);
    if (token.size > 0 && token.size <= RP_TOKEN_BYTES_MAX)
        memcpy(task->answer.token.text, token.data, token.size);
    rp_task_run(task, true, steps);
}

/* A name that nobody has goes the same way as any other, and fails at the same step. */
static bool look_up_name(rp_task *task, rp_databases *databases)
{
    task->asker.account = rp_account_with_name(&databases->main, task->name.key);
    task->stored = rp_password_load(&databases->secrets, task->asker.account);
    return true;
}

/* Only now, with the password at hand, can its hash follow a change of cost. */
static bool verify_and_rehash(rp_task *task)
{
    int64_t mib = task->config->password_mib;
    if (!rp_task_verify_password(task)) return false;
    if (rp_password_hash_is_stale(&task->stored.hash, mib) &&
        !rp_password_make_hash(&task->password, mib, &task->new_hash))
        task->new_hash = (rp_password_hash){0};
    return true;
}

static bool admit_by_password(rp_task *task, rp_databases *databases)
{
    if (!rp_task_confirm_password(task, databases) || !check_standing(task, databases))
        return false;
    if (task->new_hash.text[0])
        rp_password_save(&databases->secrets, task->asker.account,
                         &(rp_stored_password){task->new_hash, task->stored.generation});
    rp_account_note_login(&databases->main, task->asker.account);
    return admit(task, databases, "password", task->config->token_days);
}

void rp_accounts_log_in_with_password(rp_asker asker, rp_bytes name, rp_bytes password)
{
    static const rp_step steps[] = {{.on_store = look_up_name},
                                    {.on_hasher = verify_and_rehash, .is_guess = true},
                                    {.on_store = admit_by_password},
                                    {0}};
    rp_task *task = rp_task_new(asker);
    bool is_sound = rp_name_read(name, &task->name, &task->refusal) &&
                    rp_password_read(password, &task->password, &task->refusal);
    rp_task_run(task, is_sound, steps);
}

static bool admit_by_jwt(rp_task *task, rp_databases *databases)
{
    rp_database *database = &databases->main;
    const rp_jwt_claims *claims = &task->claims;
    const char *issuer = task->config->jwt.issuer;
    int64_t account = rp_account_with_identity(database, issuer, claims->subject);
    task->asker.account = account;
    if (!check_standing(task, databases)) return false;
    if (!account) {
        account = rp_account_create(database, false);
        rp_account_add_identity(database, account, issuer, claims->subject);
    }
    /* If another has the name, the account keeps the one that it had. */
    if (claims->has_name)
        rp_account_set_name(database, account, claims->name.text, claims->name.key);
    rp_account_note_login(database, account);
    task->asker.account = account;
    return admit(task, databases, "jwt", JWT_TOKEN_DAYS);
}

void rp_accounts_log_in_with_jwt(rp_asker asker, rp_bytes jwt)
{
    static const rp_step steps[] = {{.on_store = admit_by_jwt}, {0}};
    rp_task *task = rp_task_new(asker);
    bool is_sound =
        rp_jwt_verify(&task->config->jwt, jwt, time(NULL), &task->claims, &task->refusal);
    rp_task_run(task, is_sound, steps);
}
