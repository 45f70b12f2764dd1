/* Getting, changing and giving up the means to log in. */
#include "server/accounts/task.h"

bool rp_task_load_account(rp_task *task, rp_databases *databases)
{
    return rp_account_load(&databases->main, task->asker.account, &task->answer.account,
                           &task->answer.is_guest) ||
           RP_REFUSE(&task->refusal, RP_NOT_FOUND, "there is no such account");
}

bool rp_task_load_password(rp_task *task, rp_databases *databases)
{
    if (!rp_task_load_account(task, databases)) return false;
    /* A guest may have a hash, left by a registration that went no further. */
    if (!task->answer.is_guest)
        task->stored = rp_password_load(&databases->secrets, task->asker.account);
    if (!task->stored.generation)
        return RP_REFUSE(&task->refusal, RP_FORBIDDEN, "this account has no password");
    /* For the throttle, which goes by the name's key. */
    rp_name_read(rp_bytes_of_text(task->answer.account.name), &task->name, &(rp_refusal){0});
    return true;
}

static bool refuse_for_memory(rp_task *task)
{
    return RP_REFUSE(&task->refusal, RP_UNAVAILABLE,
                     "the server is short of memory; try again soon");
}

static bool refuse_password(rp_task *task)
{
    return RP_REFUSE(&task->refusal, RP_BAD_LOGIN, "the name or the password is wrong");
}

bool rp_task_verify_password(rp_task *task)
{
    bool is_right;
    if (!rp_password_verify(&task->password, task->config->password_mib, &task->stored.hash,
                            &is_right))
        return refuse_for_memory(task);
    return is_right || refuse_password(task);
}

bool rp_task_confirm_password(rp_task *task, rp_databases *databases)
{
    if (!rp_task_load_account(task, databases)) return false;
    rp_stored_password current = rp_password_load(&databases->secrets, task->asker.account);
    return current.generation == task->stored.generation || refuse_password(task);
}

static bool hash_new_password(rp_task *task)
{
    return rp_password_make_hash(&task->new_password, task->config->password_mib,
                                 &task->new_hash) ||
           refuse_for_memory(task);
}

static void save_new_password(rp_task *task, rp_database *secrets)
{
    int64_t generation = rp_password_load(secrets, task->asker.account).generation;
    task->stored = (rp_stored_password){task->new_hash, generation + 1};
    rp_password_save(secrets, task->asker.account, &task->stored);
}

static bool check_registration(rp_task *task, rp_databases *databases)
{
    if (!rp_task_load_account(task, databases)) return false;
    if (!task->answer.is_guest)
        return RP_REFUSE(&task->refusal, RP_FORBIDDEN, "only a guest can register");
    return !rp_account_with_name(&databases->main, task->name.key) ||
           RP_REFUSE(&task->refusal, RP_NAME_TAKEN,
                     "that name, or one that looks like it, is taken");
}

/* Before the name, so that a crash between the two leaves a guest who can try again. */
static bool give_password(rp_task *task, rp_databases *databases)
{
    if (!check_registration(task, databases)) return false;
    save_new_password(task, &databases->secrets);
    return true;
}

static bool give_name(rp_task *task, rp_databases *databases)
{
    if (!check_registration(task, databases)) return false;
    if (!rp_task_confirm_password(task, databases))
        return RP_REFUSE(&task->refusal, RP_FORBIDDEN, "a later request is registering this guest");
    rp_account_set_name(&databases->main, task->asker.account, task->name.text, task->name.key);
    rp_token_expire_in(&databases->secrets, task->asker.token_id, task->config->token_days);
    return rp_task_load_account(task, databases);
}

void rp_accounts_register(rp_asker asker, rp_bytes name, rp_bytes password)
{
    static const rp_step steps[] = {{.on_store = check_registration},
                                    {.on_hasher = hash_new_password},
                                    {.on_store = give_password},
                                    {.on_store = give_name},
                                    {0}};
    rp_task *task = rp_task_new(asker);
    bool is_sound =
        rp_name_read(name, &task->name, &task->refusal) &&
        rp_password_read(password, &task->new_password, &task->refusal) &&
        rp_password_check_strength(&task->new_password, task->name.text, &task->refusal);
    rp_task_run(task, is_sound, steps);
}

static bool check_new_password(rp_task *task, rp_databases *databases)
{
    return rp_task_load_password(task, databases) &&
           rp_password_check_strength(&task->new_password, task->answer.account.name,
                                      &task->refusal);
}

static bool verify_and_hash_new(rp_task *task)
{
    return rp_task_verify_password(task) && hash_new_password(task);
}

/* Both writes are to one database, so no old token outlives the old password. */
static bool overwrite_password(rp_task *task, rp_databases *databases)
{
    if (!rp_task_load_account(task, databases)) return false;
    save_new_password(task, &databases->secrets);
    task->revoked = (rp_token_choice){task->asker.account, .except = task->asker.token_id};
    task->why_revoked = "the account's password was changed";
    rp_tokens_revoke(&databases->secrets, &task->revoked);
    return true;
}

static bool replace_password(rp_task *task, rp_databases *databases)
{
    return rp_task_confirm_password(task, databases) && overwrite_password(task, databases);
}

void rp_accounts_change_password(rp_asker asker, rp_bytes password, rp_bytes new_password)
{
    static const rp_step steps[] = {{.on_store = check_new_password},
                                    {.on_hasher = verify_and_hash_new, .is_guess = true},
                                    {.on_store = replace_password},
                                    {0}};
    rp_task *task = rp_task_new(asker);
    bool is_sound = rp_password_read(password, &task->password, &task->refusal) &&
                    rp_password_read(new_password, &task->new_password, &task->refusal);
    rp_task_run(task, is_sound, steps);
}

void rp_accounts_reset_password(rp_asker asker, rp_bytes new_password)
{
    static const rp_step steps[] = {{.on_store = check_new_password},
                                    {.on_hasher = hash_new_password},
                                    {.on_store = overwrite_password},
                                    {0}};
    rp_task *task = rp_task_new(asker);
    rp_task_run(task, rp_password_read(new_password, &task->new_password, &task->refusal), steps);
}

static bool list_tokens(rp_task *task, rp_databases *databases)
{
    task->answer.listing.size = 0;
    rp_tokens_write(&databases->secrets, task->asker.account, task->asker.token_id,
                    &task->answer.listing);
    return true;
}

void rp_accounts_list_tokens(rp_asker asker)
{
    static const rp_step steps[] = {{.on_store = list_tokens}, {0}};
    rp_task_run(rp_task_new(asker), true, steps);
}

static bool revoke_tokens(rp_task *task, rp_databases *databases)
{
    int count = rp_tokens_revoke(&databases->secrets, &task->revoked);
    /* A session can outlive its token, and must still be able to log out. */
    return count > 0 || rp_token_is_chosen(&task->revoked, task->asker.token_id) ||
           !task->revoked.only ||
           RP_REFUSE(&task->refusal, RP_NOT_FOUND, "the account has no such token");
}

void rp_accounts_revoke(rp_asker asker, int64_t token_id)
{
    static const rp_step steps[] = {{.on_store = revoke_tokens}, {0}};
    rp_task *task = rp_task_new(asker);
    task->revoked = (rp_token_choice){asker.account, .only = token_id};
    task->why_revoked = token_id ? "this login was ended" : "the account was logged out everywhere";
    rp_task_run(task, true, steps);
}
