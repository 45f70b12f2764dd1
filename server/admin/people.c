/* What an owner may do with an account: its role, its password, its achievements and its end. */
#include "server/accounts/names.h"
#include "server/admin/call.h"
#include "server/progress/grants.h"
#include "server/progress/news.h"

static void add_target(rp_call *call)
{
    rp_write_int(rp_table_field(&call->table, "account"), call->target.id);
    rp_write_text(rp_table_field(&call->table, "name"), call->target.name);
}

void rp_run_whoami(rp_call *call)
{
    const char *name = "";
    for (rp_visitor *visitor = call->admin->visitors.all; visitor; visitor = visitor->next)
        if (visitor->account->id == call->who.account) name = visitor->account->name;
    if (call->who.account) {
        rp_write_int(rp_table_field(&call->table, "account"), call->who.account);
        rp_write_text(rp_table_field(&call->table, "name"), name);
    }
    rp_write_text(rp_table_field(&call->table, "role"), rp_rank_names[call->who.rank]);
    rp_call_finish(call);
}

/* Roles */

/* Leaves it as the target's. */
static bool read_rank(rp_call *call)
{
    const char *word = call->arguments[1];
    rp_rank rank = RP_RANK_NONE;
    while (rank < RP_RANK_LOCAL && strcmp(word, rp_rank_names[rank]) != 0) rank++;
    if (rank == RP_RANK_LOCAL)
        return RP_REFUSE(&call->refusal, RP_BAD_COMMAND,
                         "'%.64s' is not a role: give owner, moderator, read-only or none", word);
    call->target_rank = rank;
    rp_error_set(&call->detail, "%s", word);
    return rank < call->who.rank ||
           RP_REFUSE(&call->refusal, RP_FORBIDDEN, "an owner is made only on the admin socket");
}

bool rp_decide_role(rp_call *call, rp_database *database)
{
    if (!rp_call_find_inferior(call, database) || !read_rank(call)) return false;
    if (call->is_target_guest && call->target_rank != RP_RANK_NONE)
        return RP_REFUSE(&call->refusal, RP_FORBIDDEN,
                         "%s is a guest, and must register before it can have a role",
                         call->target.name);
    rp_rank_save(database, call->target.id, call->target_rank);
    return true;
}

void rp_run_role(rp_call *call)
{
    for (rp_visitor *visitor = call->admin->visitors.all; visitor; visitor = visitor->next)
        if (visitor->account->id == call->target.id) visitor->rank = call->target_rank;
    add_target(call);
    rp_write_text(rp_table_field(&call->table, "role"), rp_rank_names[call->target_rank]);
    rp_call_finish(call);
}

/* Passwords are made here and shown once, so that none is ever typed in a command. */

enum {
    PASSWORD_GROUPS = 4,
    GROUP_LETTERS = 5,
    PASSWORD_SIZE = PASSWORD_GROUPS * (GROUP_LETTERS + 1)
};

static rp_bytes make_password(rp_call *call)
{
    static const char letters[] = "23456789abcdefghjkmnpqrstuvwxyz";
    char *password = call->state = rp_pool_alloc(&call->pool, PASSWORD_SIZE);
    for (size_t i = 0; i + 1 < PASSWORD_SIZE; i++)
        password[i] = letters[randombytes_uniform(sizeof letters - 1)];
    for (size_t i = GROUP_LETTERS; i + 1 < PASSWORD_SIZE; i += GROUP_LETTERS + 1) password[i] = '-';
    return rp_bytes_of_text(password);
}

static void on_account_changed(void *context, const rp_refusal *refusal,
                               const rp_accounts_answer *answer)
{
    rp_call *call = context;
    if (refusal) {
        rp_call_refuse(call, refusal);
        return;
    }
    call->target = answer->account;
    add_target(call);
    if (call->state)
        rp_write_text(rp_table_field(&call->table, "password"), call->state);
    else
        rp_write_text(rp_table_field(&call->table, "done"), call->command->name);
    rp_call_finish(call);
}

static rp_asker ask_about_target(rp_call *call)
{
    return (rp_asker){call->admin->accounts, call->target.id, .done = on_account_changed,
                      .context = call};
}

/* It begins as a guest to which no token leads, and registers as any other would. */
bool rp_decide_add_admin(rp_call *call, rp_database *database)
{
    rp_name name;
    if (!read_rank(call) ||
        !rp_name_read(rp_bytes_of_text(call->arguments[0]), &name, &call->refusal))
        return false;
    if (rp_account_with_name(database, name.key))
        return RP_REFUSE(&call->refusal, RP_NAME_TAKEN,
                         "that name is taken; 'role' gives its account a role");
    call->target.id = rp_account_create(database, true);
    rp_rank_save(database, call->target.id, call->target_rank);
    return true;
}

void rp_run_add_admin(rp_call *call)
{
    rp_accounts_register(ask_about_target(call), rp_bytes_of_text(call->arguments[0]),
                         make_password(call));
}

void rp_run_reset_password(rp_call *call)
{
    rp_accounts_reset_password(ask_about_target(call), make_password(call));
}

void rp_run_delete_account(rp_call *call)
{
    rp_accounts_erase(ask_about_target(call));
}

/* Achievements */

bool rp_decide_grant(rp_call *call, rp_database *database)
{
    rp_error_set(&call->detail, "%s", call->arguments[1]);
    return rp_call_find_inferior(call, database);
}

void rp_admin_tell_of_gains(const rp_admin *admin, const rp_gains *gains)
{
    rp_buffer message = {0};
    RP_EACH (const rp_gain, gain, gains)
        for (rp_visitor *visitor = admin->visitors.all; visitor; visitor = visitor->next)
            if (visitor->account->id == gain->account)
                rp_connection_send(visitor->connection, rp_gain_message(&message, gains, gain));
    rp_buffer_free(&message);
}

static void on_granted(void *context, rp_grant_status status, const rp_gains *gains)
{
    rp_call *call = context;
    if (status == RP_GRANT_NO_SUCH_ACCOUNT) {
        RP_CALL_REFUSE(call, RP_NOT_FOUND, "the account has been deleted");
    } else if (status == RP_GRANT_NOT_STORED) {
        RP_CALL_REFUSE(call, RP_UNAVAILABLE, RP_WHY_NOT_STORED);
    } else {
        rp_admin_tell_of_gains(call->admin, gains);
        add_target(call);
        rp_write_text(rp_table_field(&call->table, "achievement"), call->arguments[1]);
        rp_write_text(rp_table_field(&call->table, "outcome"),
                      status == RP_GRANT_UNLOCKED ? "unlocked" : "held already");
        rp_call_finish(call);
    }
}

void rp_run_grant(rp_call *call)
{
    rp_pack *pack = call->admin->reloader->pack;
    const rp_achievement *achievement =
        rp_catalog_find(&pack->catalog, "achievements", rp_bytes_of_text(call->arguments[1]));
    if (!achievement)
        RP_CALL_REFUSE(call, RP_NOT_FOUND, "the pack has no achievement '%.64s'",
                       call->arguments[1]);
    else if (!rp_store_grant(call->admin->sites->store, pack, achievement, call->target.id,
                             on_granted, call))
        on_granted(call, RP_GRANT_NOT_STORED, NULL);
}
