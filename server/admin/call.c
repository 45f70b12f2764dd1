/* A command's way from its words to its answer. */
#include "server/admin/call.h"

#include "base/log.h"

#include <inttypes.h>

enum { CALLS_MAX = 256 };

/* Ending */

static void answer(rp_call *call)
{
    call->answer(call->context, call->is_refused ? NULL : &call->table,
                 call->is_refused ? &call->refusal : NULL);
    call->admin->calls--;
    rp_alarm_free(call->alarm);
    rp_table_free(&call->table);
    rp_pool_free(&call->pool);
    free(call);
}

static const char *failure_of(const rp_call *call)
{
    return call->is_refused ? call->refusal.why.text : call->table.failure;
}

static void amend_audit(rp_job *job, rp_databases *databases)
{
    const rp_call *call = (rp_call *)job;
    RP_SQL(&databases->main, "UPDATE audit SET failure = ? WHERE id = ?",
           RP_SQL_TEXT(failure_of(call)), RP_SQL_INT(call->audit_id));
}

static void on_amended(rp_job *job, bool is_stored)
{
    (void)is_stored;
    answer((rp_call *)job);
}

void rp_call_finish(rp_call *call)
{
    call->job = (rp_job){.run = amend_audit, .done = on_amended};
    if (!call->audit_id || !failure_of(call) ||
        !rp_store_submit(call->admin->sites->store, &call->job))
        answer(call);
}

void rp_call_refuse(rp_call *call, const rp_refusal *refusal)
{
    call->refusal = *refusal;
    call->is_refused = true;
    rp_call_finish(call);
}

/* Waiting */

static void on_alarm(void *context)
{
    rp_call *call = context;
    call->next_action(call);
}

void rp_call_later(rp_call *call, int64_t delay_ms, rp_action *action)
{
    if (!call->alarm) call->alarm = rp_alarm_new(call->admin->loop, on_alarm, call);
    call->next_action = action;
    rp_alarm_set(call->alarm, delay_ms);
}

void rp_call_ask(rp_call *call, rp_site *site, rp_map *order, rp_site_answered *answered)
{
    rp_site_ask(site, rp_message_end(order), answered, call);
    rp_buffer_free(order->pairs.out);
}

void rp_call_ask_all(rp_call *call, rp_map *order, rp_site_answered *answered,
                     void (*finished)(void *call))
{
    rp_sites_ask_all(call->admin->reach, rp_message_end(order), answered, finished, call);
    rp_buffer_free(order->pairs.out);
}

bool rp_call_has_answer(rp_call *call, const rp_site *site, const rp_refusal *refusal)
{
    if (refusal) RP_CALL_NOTE_FAILURE(call, "%s is left out: %s", site->name, refusal->why.text);
    return !refusal;
}

/* Deciding */

static bool check_rank(rp_call *call)
{
    const rp_admin_command *command = call->command;
    return call->who.rank >= command->rank ||
           RP_REFUSE(&call->refusal, RP_FORBIDDEN, "'%s' needs the role %s", command->name,
                     rp_rank_names[command->rank]);
}

static rp_argument id_or_null(int64_t id)
{
    return id ? RP_SQL_INT(id) : RP_SQL_NULL;
}

/* The role is read again, since a change to it may have been waiting for this thread too. */
static void decide(rp_job *job, rp_databases *databases)
{
    rp_call *call = (rp_call *)job;
    const rp_admin_command *command = call->command;
    rp_database *database = &databases->main;
    if (call->who.account) call->who.rank = rp_rank_load(database, call->who.account);
    call->is_refused = !check_rank(call) || (command->decide && !command->decide(call, database));
    if (call->is_refused || !command->is_change) return;
    RP_SQL(database,
           "INSERT INTO audit (at, actor_id, command, target_id, detail) "
           "VALUES (datetime(), ?, ?, ?, ?)",
           id_or_null(call->who.account), RP_SQL_TEXT(command->name), id_or_null(call->target.id),
           RP_SQL_TEXT(call->detail.text));
    call->audit_id = sqlite3_last_insert_rowid(database->handle);
}

static void log_change(const rp_call *call)
{
    rp_buffer line = {0};
    rp_buffer_printf(&line, "%s", call->command->name);
    if (call->target.id) rp_buffer_printf(&line, " account %" PRId64, call->target.id);
    if (call->who.account) rp_buffer_printf(&line, ", by account %" PRId64, call->who.account);
    if (call->detail.text[0]) rp_buffer_printf(&line, ": %s", call->detail.text);
    RP_LOG_INFO("console: %s", (const char *)line.data);
    rp_buffer_free(&line);
}

static void act(rp_call *call)
{
    if (call->admin->is_stopping) {
        RP_CALL_REFUSE(call, RP_SHUTTING_DOWN, "the server is stopping");
        return;
    }
    if (call->command->is_change) log_change(call);
    call->command->run(call);
}

/* A failing disk is just when its owner needs to drain or back up. The log has to do for them. */
static void on_decided(rp_job *job, bool is_stored)
{
    rp_call *call = (rp_call *)job;
    if (!is_stored) call->audit_id = 0;
    if (!is_stored && (call->who.account || call->command->decide))
        RP_CALL_REFUSE(call, RP_UNAVAILABLE, RP_WHY_NOT_STORED);
    else if (call->is_refused)
        answer(call);
    else
        act(call);
}

/* Beginning */

static bool find_command(rp_call *call, const rp_object *name)
{
    for (call->command = rp_admin_commands; call->command->name; call->command++)
        if (rp_object_is_text(name, call->command->name)) return true;
    return RP_REFUSE(&call->refusal, RP_BAD_COMMAND,
                     "there is no command '%.*s'; 'help' lists them",
                     (int)RP_MIN(name->via.str.size, 64U), name->via.str.ptr);
}

/* Joins the words from `first` to before `end`. */
static const char *join(rp_pool *pool, const rp_object *words, size_t first, size_t end)
{
    rp_buffer text = {0};
    for (size_t i = first; i < RP_MIN(end, rp_object_count(words)); i++) {
        if (i > first) rp_buffer_append(&text, rp_bytes_of_text(" "));
        rp_buffer_append(&text, rp_object_bytes(rp_object_at(words, i)));
    }
    const char *kept = text.size ? rp_pool_copy(pool, text.data, text.size) : "";
    rp_buffer_free(&text);
    return kept;
}

static bool read_arguments(rp_call *call, const rp_object *words)
{
    const rp_admin_command *command = call->command;
    const char *usage = command->arguments;
    size_t next = 1;
    for (size_t i = 0; i < RP_CALL_ARGUMENTS_MAX; i++) {
        size_t length = strcspn(usage, " ");
        size_t end = memmem(usage, length, "...", 3) ? SIZE_MAX : next + (length > 0);
        call->arguments[i] = join(&call->pool, words, next, end);
        if (length > 0 && usage[0] != '[' && !call->arguments[i][0])
            return RP_REFUSE(&call->refusal, RP_BAD_COMMAND, "'%s' needs %s %.*s", command->name,
                             usage[0] == 'A' ? "an" : "a", (int)strcspn(usage, " ."), usage);
        next = end;
        usage += length + (usage[length] == ' ');
    }
    return next >= rp_object_count(words) ||
           RP_REFUSE(&call->refusal, RP_BAD_COMMAND, "'%s' takes %s%s", command->name,
                     command->arguments[0] ? command->arguments : "no argument",
                     strstr(command->arguments, "ACCOUNT")
                         ? "; put quotes round a name that has spaces"
                         : "");
}

static bool check_place(rp_call *call)
{
    const rp_admin_command *command = call->command;
    if (!call->admin->sites && (command->decide || command->needs_accounts))
        return RP_REFUSE(&call->refusal, RP_FORBIDDEN,
                         "this is a node, which has no accounts; give '%s' at its hub",
                         command->name);
    return call->admin->calls <= CALLS_MAX ||
           RP_REFUSE(&call->refusal, RP_UNAVAILABLE, "too many commands are under way");
}

void rp_admin_run(rp_admin *admin, rp_operator who, const rp_object *words,
                  rp_admin_answer *answered, void *context)
{
    rp_call *call = rp_alloc(sizeof *call);
    *call = (rp_call){{.run = decide, .done = on_decided},
                      admin,
                      .who = who,
                      .answer = answered,
                      .context = context};
    admin->calls++;
    if (!find_command(call, rp_object_at(words, 0)) || !check_rank(call) ||
        !read_arguments(call, words) || !check_place(call)) {
        rp_call_refuse(call, &call->refusal);
        return;
    }
    const rp_admin_command *command = call->command;
    if (!command->decide) rp_error_set(&call->detail, "%s", call->arguments[0]);
    if (!admin->sites || (!command->decide && !command->is_change))
        act(call);
    else if (!rp_store_submit(admin->sites->store, &call->job))
        on_decided(&call->job, false);
}
