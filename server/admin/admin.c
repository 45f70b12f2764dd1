#include "server/admin/admin.h"

#include "server/admin/query.h"

#include <math.h>
#include <time.h>

/* They share libuv's four threads. */
enum { QUERIES_RUNNING_MAX = 2 };

typedef struct {
    rp_admin *admin;
    rp_buffer argument; /* the words after the command, as one text */
    rp_table table;
    rp_refusal refusal;
    bool is_refused;
    rp_admin_answer *answer;
    void *context;
    uv_work_t work;
} call;

typedef struct {
    const char *name, *argument, *help;
    void (*run)(call *c); /* sees to it that finish() is called */
} command;

static void finish(call *c)
{
    c->answer(c->context, c->is_refused ? NULL : &c->table, c->is_refused ? &c->refusal : NULL);
    rp_table_free(&c->table);
    rp_buffer_free(&c->argument);
    free(c);
}

#define REFUSE(c, ...)                                                                             \
    (RP_REFUSAL_SET(&(c)->refusal, __VA_ARGS__), (c)->is_refused = true, finish(c))

static void add_columns(rp_table *table, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++) rp_table_column(table, names[i]);
}

static double rounded(double value)
{
    return round(value * 100) / 100;
}

static void run_status(call *c)
{
    const rp_admin *admin = c->admin;
    const rp_rooms *rooms = admin->rooms;
    const char *trouble = rp_health_trouble(&admin->health);
    rp_net_stats net = rp_net_stats_of(admin->net);
    int64_t players = 0;
    int64_t away = 0;
    RP_EACH (rp_room *const, room, &rooms->all) {
        players += (*room)->seated - (*room)->away;
        away += (*room)->away;
    }
    size_t resident_bytes = 0;
    uv_resident_set_memory(&resident_bytes);

    rp_table *table = &c->table;
    rp_write_text(rp_table_field(table, "version"), RP_VERSION);
    rp_write_text(rp_table_field(table, "health"), trouble ? trouble : "ok");
    rp_write_text(rp_table_field(table, "address"), rp_address_format(&admin->address).text);
    rp_write_text(rp_table_field(table, "key"), rp_key_format(&admin->key).text);
    rp_write_text(rp_table_field(table, "pack"), admin->reloader->pack->entry.id);
    rp_write_int(rp_table_field(table, "uptime_s"),
                 ((int64_t)uv_now(admin->loop) - admin->started_at_ms) / 1000);
    rp_write_int(rp_table_field(table, "connections"), (int64_t)net.connections);
    rp_write_int(rp_table_field(table, "players"), players);
    rp_write_int(rp_table_field(table, "players_away"), away);
    rp_write_int(rp_table_field(table, "rooms"), (int64_t)rooms->all.count);
    rp_write_int(rp_table_field(table, "matches_finished"), (int64_t)rooms->matches_finished);
    rp_write_float(rp_table_field(table, "tick_mean_ms"), rounded(rooms->ticker.stats.mean_ms));
    rp_write_float(rp_table_field(table, "tick_worst_ms"), rounded(rooms->ticker.stats.worst_ms));
    rp_write_int(rp_table_field(table, "ticks_dropped"), (int64_t)rooms->ticker.stats.dropped);
    rp_write_int(rp_table_field(table, "bytes_in"), (int64_t)net.bytes_in);
    rp_write_int(rp_table_field(table, "bytes_out"), (int64_t)net.bytes_out);
    rp_write_int(rp_table_field(table, "store_backlog"),
                 (int64_t)((admin->health.store ? rp_store_backlog(admin->health.store) : 0) +
                           (rooms->saves ? rp_store_backlog(rooms->saves) : 0)));
    rp_write_float(rp_table_field(table, "memory_mib"),
                   rounded((double)resident_bytes / (1 << 20)));
    finish(c);
}

static void run_rooms(call *c)
{
    static const char *const columns[] = {"room",    "mode",        "rules", "stage",
                                          "players", "max_players", "tick",  "age_s"};
    rp_table *table = &c->table;
    add_columns(table, columns, RP_COUNT(columns));
    RP_EACH (rp_room *const, each, &c->admin->rooms->all) {
        const rp_room *room = *each;
        rp_write_int(rp_table_cell(table), room->id);
        rp_write_text(rp_table_cell(table), room->rules->mode->name);
        rp_write_text(rp_table_cell(table), room->rules->entry.id);
        rp_write_text(rp_table_cell(table), rp_stage_names[room->match->stage]);
        rp_write_int(rp_table_cell(table), room->seated);
        rp_write_int(rp_table_cell(table), room->match->seat_count);
        rp_write_int(rp_table_cell(table), room->match->tick);
        rp_write_int(rp_table_cell(table), time(NULL) - room->facts.created_at);
    }
    finish(c);
}

static void query_off_loop(uv_work_t *work)
{
    call *c = work->data;
    c->refusal.code = RP_QUERY_FAILED;
    c->is_refused = !rp_query_run(c->admin->database.text, (const char *)c->argument.data,
                                  &c->admin->is_stopping, &c->table, &c->refusal.why);
}

static void after_query(uv_work_t *work, int status)
{
    (void)status;
    call *c = work->data;
    c->admin->queries_running--;
    finish(c);
}

static void run_sql(call *c)
{
    if (c->admin->queries_running == QUERIES_RUNNING_MAX) {
        REFUSE(c, RP_UNAVAILABLE, "%d queries are running already; try again when one has ended",
               QUERIES_RUNNING_MAX);
        return;
    }
    c->admin->queries_running++;
    c->work.data = c;
    uv_queue_work(c->admin->loop, &c->work, query_off_loop, after_query);
}

static void after_reload(void *context, const rp_reload *reload)
{
    call *c = context;
    rp_table *table = &c->table;
    rp_error failure;
    rp_error_set(&failure, "nothing was reloaded: %s", reload->error.text);
    if (reload->outcome != RP_RELOAD_FAILED) {
        const rp_pack *pack = c->admin->reloader->pack;
        int64_t older_rooms = 0;
        RP_EACH (rp_room *const, room, &c->admin->rooms->all) older_rooms += (*room)->pack != pack;
        rp_write_text(rp_table_field(table, "pack"), pack->entry.id);
        rp_write_text(rp_table_field(table, "outcome"),
                      reload->outcome == RP_RELOAD_CHANGED ? "reloaded" : "unchanged");
        rp_write_binary(rp_table_field(table, "hash"), (rp_bytes){pack->hash, RP_HASH_BYTES});
        rp_write_int(rp_table_field(table, "rooms_on_older_packs"), older_rooms);
        finish(c);
    } else if (reload->faults.size > 0) {
        table->failure = failure.text;
        rp_table_column(table, "fault");
        for (rp_bytes rest = rp_buffer_bytes(&reload->faults); rest.size > 0;)
            rp_write_string(rp_table_cell(table), rp_bytes_take_line(&rest));
        finish(c);
    } else {
        REFUSE(c, RP_UNAVAILABLE, "%s", failure.text);
    }
}

static void run_reload(call *c)
{
    rp_reloader_request(c->admin->reloader, after_reload, c);
}

static void run_help(call *c);

static const command commands[] = {
    {"status", NULL, "how the server is doing", run_status},
    {"rooms", NULL, "the rooms that are open", run_rooms},
    {"sql", "QUERY", "one SELECT over accounts and finished matches", run_sql},
    {"reload", NULL, "read the pack again; running matches keep theirs", run_reload},
    {"help", NULL, "this list", run_help},
};

static void run_help(call *c)
{
    static const char *const columns[] = {"command", "argument", "gives"};
    add_columns(&c->table, columns, RP_COUNT(columns));
    for (size_t i = 0; i < RP_COUNT(commands); i++) {
        rp_write_text(rp_table_cell(&c->table), commands[i].name);
        rp_write_text(rp_table_cell(&c->table), commands[i].argument ? commands[i].argument : "");
        rp_write_text(rp_table_cell(&c->table), commands[i].help);
    }
    finish(c);
}

void rp_admin_run(rp_admin *admin, const rp_object *words, rp_admin_answer *answer, void *context)
{
    call *c = rp_alloc(sizeof *c);
    *c = (call){.admin = admin, .answer = answer, .context = context};
    for (size_t i = 1; i < rp_object_count(words); i++) {
        rp_bytes word = rp_object_bytes(rp_object_at(words, i));
        rp_buffer_printf(&c->argument, "%s%.*s", i > 1 ? " " : "", (int)word.size,
                         word.size ? (const char *)word.data : "");
    }

    const rp_object *name = rp_object_at(words, 0);
    for (const command *known = commands; known < commands + RP_COUNT(commands); known++) {
        if (!rp_object_is_text(name, known->name)) continue;
        if (known->argument && c->argument.size == 0)
            REFUSE(c, RP_BAD_COMMAND, "'%s' needs a %s", known->name, known->argument);
        else if (!known->argument && c->argument.size > 0)
            REFUSE(c, RP_BAD_COMMAND, "'%s' takes no argument", known->name);
        else
            known->run(c);
        return;
    }
    REFUSE(c, RP_BAD_COMMAND, "there is no command '%.*s'; 'help' lists them",
           (int)RP_MIN(name->via.str.size, 64U), name->via.str.ptr);
}
