#include "server/admin/backups.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "server/admin/copy.h"

#include <stdio.h>

enum { SECONDS_MAX = 3600, CHECK_MS = 50, NAME_SIZE = 32 };
/* SQLite opens no path of over 512 bytes, and the names in the draft need some of those. */
enum { FOLDER_BYTES_MAX = 400 };

/* This process's own. One is made at a time, and the latest is remembered. */
struct rp_backups {
    rp_admin *admin;
    rp_worker worker;
    char name[NAME_SIZE];
    bool is_running;
    rp_path folder;
    int64_t bytes;
    bool has_call; /* one is leading the nodes through theirs */
};

rp_backups *rp_backups_new(rp_admin *admin)
{
    rp_backups *backups = rp_alloc(sizeof *backups);
    backups->admin = admin;
    return backups;
}

void rp_backups_stop(rp_backups *backups)
{
    if (backups->is_running) rp_worker_cancel(&backups->worker);
}

static void on_copied(rp_worker *worker)
{
    rp_backups *backups = worker->context;
    backups->is_running = false;
    if (worker->has_succeeded) {
        rp_bytes answer = rp_buffer_bytes(&worker->answer);
        snprintf(backups->folder.text, sizeof backups->folder, "%s", rp_part_take_text(&answer));
        backups->bytes = strtoll(rp_part_take_text(&answer), NULL, 10);
        RP_LOG_INFO("backed up to %s", backups->folder.text);
    } else {
        RP_LOG_WARNING("%s", worker->error.text);
    }
    rp_buffer_free(&worker->answer);
}

/* Begins the backup of this name, unless that has been done. Returns false if it has failed. */
static bool pursue(rp_backups *backups, rp_copy_request request, rp_refusal *refusal)
{
    const rp_admin *admin = backups->admin;
    rp_worker *worker = &backups->worker;
    if (strcmp(request.name, backups->name) == 0)
        return backups->is_running || worker->has_succeeded ||
               RP_REFUSE(refusal, RP_UNAVAILABLE, "%s", worker->error.text);
    if (admin->is_stopping) return RP_REFUSE(refusal, RP_SHUTTING_DOWN, "the server is stopping");
    if (backups->is_running)
        return RP_REFUSE(refusal, RP_UNAVAILABLE, "a backup is being made already");

    snprintf(backups->name, sizeof backups->name, "%s", request.name);
    backups->is_running = true;
    *worker = (rp_worker){RP_WORK_BACKUP, admin->folder.text, .seconds_max = SECONDS_MAX,
                          .done = on_copied, .context = backups};
    request.data_folder = admin->folder.text;
    request.pack_sources = admin->reloader->pack->sources;
    rp_copy_request_write(&worker->request, &request);
    rp_worker_start(worker, admin->loop);
    return true;
}

/* An order may not take long, so the hub gives this one again until the answer has a folder. */
void rp_clerk_backup(void *context, rp_order *order)
{
    rp_backups *backups = ((rp_admin *)context)->backups;
    char name[NAME_SIZE];
    rp_refusal refusal;
    rp_object_copy_text(rp_object_get(order->body, "name"), name, sizeof name);
    if (!name[0] || name[strspn(name, "0123456789-TZ")]) {
        RP_ORDER_REFUSE(order, RP_BAD_FIELD, "a backup's name is a time");
    } else if (!pursue(backups, (rp_copy_request){.name = name}, &refusal)) {
        rp_order_refuse(order, &refusal);
    } else {
        rp_map answer = rp_answer_begin(order);
        if (!backups->is_running) {
            rp_map_text(&answer, "folder", backups->folder.text);
            rp_map_int(&answer, "bytes", backups->bytes);
        }
        rp_answer_send(order, &answer);
    }
}

/* The command. The nodes go first, one by one: a result that has left a node's copy is then in the
 * hub's, and one that is in both counts once. */

typedef struct {
    char name[NAME_SIZE];
    size_t site;
    int64_t last_notice; /* that every node had when this began */
} tour;

static void add_row(rp_call *call, const char *node, rp_bytes folder, int64_t bytes)
{
    rp_write_text(rp_table_cell(&call->table), node);
    rp_write_string(rp_table_cell(&call->table),
                    (rp_bytes){folder.data, rp_text_valid_size(folder)});
    rp_write_int(rp_table_cell(&call->table), bytes);
}

static void back_up_self(rp_call *call)
{
    const tour *t = call->state;
    const rp_admin *admin = call->admin;
    rp_backups *backups = admin->backups;
    rp_copy_request request = {NULL, t->name, call->arguments[0], .last_notice = t->last_notice};
    bool is_sound = pursue(backups, request, &call->refusal);
    if (is_sound && backups->is_running) {
        rp_call_later(call, CHECK_MS, back_up_self);
        return;
    }
    backups->has_call = false;
    if (!is_sound) {
        rp_call_refuse(call, &call->refusal);
        return;
    }
    add_row(call, admin->desk ? admin->desk->name : "hub", rp_bytes_of_text(backups->folder.text),
            backups->bytes);
    rp_call_finish(call);
}

static void go_on(rp_call *call);

static void on_node_answered(void *context, rp_site *site, const rp_object *answer,
                             const rp_refusal *refusal)
{
    rp_call *call = context;
    const rp_object *folder = rp_object_get(answer, "folder");
    if (folder)
        add_row(call, site->name, rp_object_bytes(folder),
                rp_object_int_or(rp_object_get(answer, "bytes"), 0));
    bool is_over = !rp_call_has_answer(call, site, refusal) || folder;
    ((tour *)call->state)->site += is_over;
    rp_call_later(call, is_over ? 0 : CHECK_MS, go_on);
}

static void go_on(rp_call *call)
{
    tour *t = call->state;
    const rp_sites *sites = call->admin->reach;
    /* One that has not been heard since the hub started may have been retired long ago. */
    while (t->site < sites->all.count && !sites->all.items[t->site]->heard_at_ms) t->site++;
    if (sites->local || t->site == sites->all.count) {
        back_up_self(call);
        return;
    }
    rp_buffer out = {0};
    rp_map order = rp_message_begin(&out, "backup", 0);
    rp_map_text(&order, "name", t->name);
    rp_call_ask(call, sites->all.items[t->site], &order, on_node_answered);
}

static void name_after_now(char name[NAME_SIZE])
{
    struct timespec now;
    struct tm utc;
    clock_gettime(CLOCK_REALTIME, &now);
    size_t size = strftime(name, NAME_SIZE, "%Y-%m-%dT%H%M%S", gmtime_r(&now.tv_sec, &utc));
    snprintf(name + size, NAME_SIZE - size, "-%03dZ", (int)(now.tv_nsec / RP_NS_PER_MS));
}

static bool may_begin(rp_call *call)
{
    const char *folder = call->arguments[0];
    if (folder[0] && call->who.rank != RP_RANK_LOCAL)
        return RP_REFUSE(&call->refusal, RP_FORBIDDEN,
                         "only the admin socket may name a folder; give 'backup' alone");
    if (folder[0] && (folder[0] != '/' || strlen(folder) > FOLDER_BYTES_MAX))
        return RP_REFUSE(&call->refusal, RP_BAD_COMMAND,
                         "the FOLDER must be a whole path, of at most %d bytes", FOLDER_BYTES_MAX);
    return !call->admin->backups->has_call ||
           RP_REFUSE(&call->refusal, RP_UNAVAILABLE, "a backup is being made already");
}

void rp_run_backup(rp_call *call)
{
    if (!may_begin(call)) {
        rp_call_refuse(call, &call->refusal);
        return;
    }
    call->admin->backups->has_call = true;
    tour *t = call->state = rp_pool_alloc(&call->pool, sizeof *t);
    name_after_now(t->name);
    t->last_notice = INT64_MAX;
    const rp_sites *sites = call->admin->reach;
    RP_EACH (rp_site *const, site, &sites->all)
        if (!sites->local && rp_site_is_there(*site))
            t->last_notice = RP_MIN(t->last_notice, (*site)->last_notice);
    RP_TABLE_COLUMNS(&call->table, "node", "folder", "bytes");
    go_on(call);
}
