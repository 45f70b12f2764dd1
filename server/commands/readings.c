#include "server/commands/readings.h"

#include "server/commands/parts.h"
#include "server/metrics/metrics.h"
#include "server/metrics/process.h"

/* A hub's are zeroed. */
static void measure_rooms(const rp_rooms *rooms)
{
    struct {
        int64_t rooms, players, away;
    } modes[RP_LABEL_MODES_MAX] = {0};
    RP_EACH (rp_room *const, each, &rooms->all) {
        const rp_room *room = *each;
        size_t mode = rp_label_of_mode(room->rules->mode->name);
        modes[mode].rooms++;
        modes[mode].players += rp_room_people(room) - room->away;
        modes[mode].away += room->away;
    }
    for (size_t mode = 0; mode < RP_LABEL_MODES_MAX; mode++) {
        rp_metric_set(RP_METRIC_ROOMS, mode, modes[mode].rooms);
        rp_metric_set(RP_METRIC_PLAYERS, mode, modes[mode].players);
        rp_metric_set(RP_METRIC_PLAYERS_AWAY, mode, modes[mode].away);
    }
    rp_metric_set(RP_METRIC_TICKS_DROPPED, 0, (int64_t)rooms->ticker.stats.dropped);
}

static void measure_store(const rp_store *store, size_t label)
{
    rp_metric_set(RP_METRIC_BACKLOG, label, store ? (int64_t)rp_store_backlog(store) : 0);
}

void rp_parts_measure(const void *measured)
{
    const rp_parts *parts = measured;
    rp_metric_set(RP_METRIC_SQLITE_MEMORY, 0, sqlite3_memory_used());
    rp_process_measure(parts->loop, parts->settings->data.text);
    measure_rooms(&parts->rooms);
    measure_store(parts->store, RP_LABEL_MAIN_DATABASE);
    measure_store(parts->rooms.saves, RP_LABEL_ROOMS_DATABASE);
}
