#include "server/admin/call.h"
#include "server/admin/rows.h"

#include <math.h>

enum { PULSE_MS = 1000, VALUES_EXPECTED = 64 };

static void take_pulse(uv_timer_t *timer)
{
    rp_admin *admin = timer->data;
    rp_pulse *pulse = &admin->pulse;
    uv_rusage_t usage;
    uv_getrusage(&usage);
    int64_t cpu_us = (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * INT64_C(1000000) +
                     usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
    rp_net_stats net = rp_net_stats_of(admin->net);
    int64_t now_ms = (int64_t)uv_now(admin->loop);
    int64_t ms = RP_MAX(now_ms - pulse->taken_at_ms, 1);

    pulse->cpu_percent = (cpu_us - pulse->cpu_us) / 10 / ms;
    pulse->bytes_in_per_s = ((int64_t)net.bytes_in - pulse->bytes_in) * 1000 / ms;
    pulse->bytes_out_per_s = ((int64_t)net.bytes_out - pulse->bytes_out) * 1000 / ms;
    pulse->taken_at_ms = now_ms;
    pulse->cpu_us = cpu_us;
    pulse->bytes_in = (int64_t)net.bytes_in;
    pulse->bytes_out = (int64_t)net.bytes_out;
}

void rp_pulse_start(rp_admin *admin)
{
    uv_timer_init(admin->loop, &admin->pulse.timer);
    admin->pulse.timer.data = admin;
    uv_timer_start(&admin->pulse.timer, take_pulse, 0, PULSE_MS);
}

void rp_pulse_stop(rp_admin *admin)
{
    uv_close((uv_handle_t *)&admin->pulse.timer, NULL);
}

static double rounded(double value)
{
    return round(value * 100) / 100;
}

static void write_rooms(const rp_rooms *rooms, rp_map *row)
{
    int64_t players = 0;
    int64_t away = 0;
    RP_EACH (rp_room *const, room, &rooms->all) {
        players += (*room)->seated - (*room)->away;
        away += (*room)->away;
    }
    rp_map_int(row, "players", players);
    rp_map_int(row, "players_away", away);
    rp_map_int(row, "rooms", (int64_t)rooms->all.count);
    rp_map_int(row, "matches_finished", (int64_t)rooms->matches_finished);
    rp_write_float(rp_map_key(row, "tick_mean_ms"), rounded(rooms->ticker.stats.mean_ms));
    rp_write_float(rp_map_key(row, "tick_worst_ms"), rounded(rooms->ticker.stats.worst_ms));
    rp_map_int(row, "ticks_dropped", (int64_t)rooms->ticker.stats.dropped);
}

static size_t backlog_of(const rp_admin *admin)
{
    const rp_rooms *rooms = admin->rooms;
    size_t saves = rooms->saves ? rp_store_backlog(rooms->saves) : 0;
    return saves + (admin->health.store ? rp_store_backlog(admin->health.store)
                                        : rooms->results.backlog(rooms->results.context));
}

void rp_vitals_write(const rp_admin *admin, rp_map *row)
{
    const char *trouble = rp_health_trouble(&admin->health);
    const rp_pulse *pulse = &admin->pulse;
    rp_net_stats net = rp_net_stats_of(admin->net);
    size_t resident_bytes = 0;
    uv_resident_set_memory(&resident_bytes);

    rp_map_text(row, "version", RP_VERSION);
    rp_map_text(row, "state", admin->desk && admin->desk->is_draining ? "draining" : "up");
    rp_map_text(row, "health", trouble ? trouble : "ok");
    rp_map_text(row, "address", rp_address_format(&admin->address).text);
    rp_map_text(row, "key", rp_key_format(&admin->key).text);
    rp_map_text(row, "pack", admin->reloader->pack->entry.id);
    rp_row_add_pack_hash(row, admin->reloader->pack);
    rp_map_int(row, "uptime_s", ((int64_t)uv_now(admin->loop) - admin->started_at_ms) / 1000);
    rp_map_int(row, "connections", (int64_t)net.connections);
    write_rooms(admin->rooms, row);
    rp_map_int(row, "cpu_percent", pulse->cpu_percent);
    rp_map_int(row, "bytes_in", (int64_t)net.bytes_in);
    rp_map_int(row, "bytes_out", (int64_t)net.bytes_out);
    rp_map_int(row, "bytes_in_per_s", pulse->bytes_in_per_s);
    rp_map_int(row, "bytes_out_per_s", pulse->bytes_out_per_s);
    rp_map_int(row, "store_backlog", (int64_t)backlog_of(admin));
    rp_write_float(rp_map_key(row, "memory_mib"), rounded((double)resident_bytes / (1 << 20)));
}

void rp_clerk_vitals(void *context, rp_order *order)
{
    rp_map answer = rp_answer_begin(order);
    rp_vitals_write(context, &answer);
    rp_answer_send(order, &answer);
}

/* Status: this process's own words, and the figures of the whole cluster. Connections are not
 * added up, since a player has one to the hub and another to a node. */

static const char *const own_keys[] = {"version", "state", "health",   "address",
                                       "key",     "pack",  "uptime_s", "connections"};

static const struct {
    const char *key;
    bool is_fraction, is_worst; /* and not the sum */
} figures[] = {
    {"players"},
    {"players_away"},
    {"rooms"},
    {"matches_finished"},
    {"tick_mean_ms", true, true},
    {"tick_worst_ms", true, true},
    {"ticks_dropped"},
    {"cpu_percent"},
    {"bytes_in"},
    {"bytes_out"},
    {"bytes_in_per_s"},
    {"bytes_out_per_s"},
    {"store_backlog"},
    {"memory_mib", true},
};

typedef struct {
    double values[RP_COUNT(figures)];
    int64_t nodes, ailing;
} totals;

static void add_figures(totals *sum, const rp_object *vitals)
{
    for (size_t i = 0; i < RP_COUNT(figures); i++) {
        const rp_object *figure = rp_object_get(vitals, figures[i].key);
        double value = rp_object_is(figure, MSGPACK_OBJECT_FLOAT64)
                           ? figure->via.f64
                           : (double)rp_object_int_or(figure, 0);
        sum->values[i] = figures[i].is_worst ? fmax(sum->values[i], value) : sum->values[i] + value;
    }
}

static void add_node(void *context, rp_site *site, const rp_object *vitals,
                     const rp_refusal *refusal)
{
    (void)site, (void)refusal;
    totals *sum = ((rp_call *)context)->state;
    if (!vitals) return;
    add_figures(sum, vitals);
    sum->nodes++;
    sum->ailing += !rp_object_is_text(rp_object_get(vitals, "health"), "ok");
}

static void answer_with_totals(void *context)
{
    rp_call *call = context;
    const totals *sum = call->state;
    rp_table *table = &call->table;
    for (size_t i = 0; i < RP_COUNT(figures); i++) {
        rp_buffer *out = rp_table_field(table, figures[i].key);
        if (figures[i].is_fraction)
            rp_write_float(out, rounded(sum->values[i]));
        else
            rp_write_int(out, (int64_t)sum->values[i]);
    }
    if (!call->admin->desk) {
        rp_write_int(rp_table_field(table, "nodes"), sum->nodes);
        rp_write_int(rp_table_field(table, "nodes_ailing"), sum->ailing);
        rp_write_int(rp_table_field(table, "nodes_away"),
                     (int64_t)call->admin->sites->all.count - sum->nodes);
    }
    rp_call_finish(call);
}

void rp_run_status(rp_call *call)
{
    rp_buffer out = {0};
    rp_map own = rp_map_begin(&out);
    rp_vitals_write(call->admin, &own);
    rp_decoder decoder;
    rp_decoder_init(&decoder, VALUES_EXPECTED);
    const rp_object *vitals = rp_decode(&decoder, rp_message_end(&own), out.size, &call->refusal);
    for (size_t i = 0; vitals && i < RP_COUNT(own_keys); i++)
        rp_object_write(rp_table_field(&call->table, own_keys[i]),
                        rp_object_get(vitals, own_keys[i]));
    call->state = rp_pool_alloc(&call->pool, sizeof(totals));
    add_figures(call->state, vitals);
    rp_decoder_free(&decoder);

    if (call->admin->desk) {
        rp_buffer_free(&out);
        answer_with_totals(call);
        return;
    }
    rp_map order = rp_message_begin(&out, "vitals", 0);
    rp_call_ask_all(call, &order, add_node, answer_with_totals);
}
