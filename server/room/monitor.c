#include "server/room/monitor.h"

#include "base/prefetch.h"
#include "proto/motion/vector.h"

#include <utlist.h>

enum {
    EVENTS_KEPT = 32,
    EVENTS_KEPT_FOR_TAIL = 2048,
    PACE_PERIOD_MS = 3000,
    /* An endless room can have any number of players. Those past these go uncounted. */
    PLAYERS_MAX = 1024,
};

typedef struct {
    int64_t since_ms, events, bytes;
} period;

struct rp_monitor {
    rp_room *room;
    rp_meter *meter;
    RP_LIST(rp_conduct) conducts;
    size_t *conduct_of_seat; /* a guess, which is checked */
    int32_t sampled_tick;

    int64_t next_unread; /* as the replicator numbers them */
    rp_event *ring;
    int64_t ring_size;
    rp_event_span kept;
    period present, past;
};

rp_usage rp_monitor_usage(rp_monitor *monitor, const rp_seat *seat)
{
    return rp_meter_total(monitor->meter, seat->account.id);
}

/* Conduct */

static rp_conduct *find_conduct(rp_monitor *monitor, const rp_seat *seat)
{
    if (seat->number == RP_NO_SEAT || rp_account_is_ai(seat->account.id)) return NULL;
    size_t *place = &monitor->conduct_of_seat[seat->number];
    size_t count = monitor->conducts.count;
    if (*place >= count || monitor->conducts.items[*place].account != seat->account.id)
        for (*place = 0; *place < count; ++*place)
            if (monitor->conducts.items[*place].account == seat->account.id) break;
    if (*place == PLAYERS_MAX) return NULL;
    if (*place == count) *RP_LIST_ADD(&monitor->conducts) = (rp_conduct){seat->account.id};
    return &monitor->conducts.items[*place];
}

/* Only of an input that came in time: one that is late or repeated looks further back than it did.
 */
static void sample_rewind(rp_monitor *monitor, const rp_seat *seat)
{
    const rp_inbox *inbox = &seat->inbox;
    rp_conduct *conduct =
        inbox->standing.tick == monitor->sampled_tick ? find_conduct(monitor, seat) : NULL;
    if (!conduct) return;
    int64_t ticks = RP_CLAMP((int64_t)inbox->standing.tick - inbox->standing.seen_tick, 0,
                             (int64_t)60 * RP_TICK_HZ);
    conduct->samples++;
    conduct->rewind_ms_sum += ticks * 1000 / RP_TICK_HZ;
    conduct->overclaims += rp_inbox_is_overclaim(inbox, ticks);
}

void rp_monitor_note_refusal(rp_monitor *monitor, const rp_seat *seat)
{
    rp_conduct *conduct = find_conduct(monitor, seat);
    if (conduct) conduct->refusals++;
}

rp_conduct rp_monitor_conduct(rp_monitor *monitor, const rp_seat *seat)
{
    const rp_conduct *conduct = find_conduct(monitor, seat);
    return conduct ? *conduct : (rp_conduct){seat->account.id};
}

/* Events */

const rp_event *rp_monitor_event(const rp_monitor *monitor, int64_t number)
{
    return &monitor->ring[number % monitor->ring_size];
}

static void keep_event(rp_monitor *monitor, const rp_event *event)
{
    monitor->ring[monitor->kept.next++ % monitor->ring_size] = *event;
    monitor->kept.first = RP_MAX(monitor->kept.first, monitor->kept.next - monitor->ring_size);
}

rp_event_span rp_monitor_tail(rp_monitor *monitor)
{
    if (monitor->ring_size == EVENTS_KEPT_FOR_TAIL) return monitor->kept;
    rp_event *ring = rp_alloc(EVENTS_KEPT_FOR_TAIL * sizeof *ring);
    for (int64_t number = monitor->kept.first; number < monitor->kept.next; number++)
        ring[number % EVENTS_KEPT_FOR_TAIL] = *rp_monitor_event(monitor, number);
    free(monitor->ring);
    monitor->ring = ring;
    monitor->ring_size = EVENTS_KEPT_FOR_TAIL;
    return monitor->kept;
}

rp_room_pace rp_monitor_pace(const rp_monitor *monitor)
{
    int64_t ms = RP_MAX(rp_room_now_ms(monitor->room) - monitor->past.since_ms, 1000);
    return (rp_room_pace){(monitor->past.events + monitor->present.events) * 1000 / ms,
                          (monitor->past.bytes + monitor->present.bytes) * 1000 / ms};
}

/* Observing */

/* The events that an update tells of are still in the room, and need no decoding there. */
static void observe(void *context, rp_bytes message)
{
    rp_monitor *monitor = context;
    const rp_room *room = monitor->room;
    const rp_replicator *replicator = &room->replicator;
    if (rp_room_now_ms(room) - monitor->present.since_ms >= PACE_PERIOD_MS) {
        monitor->past = monitor->present;
        monitor->present = (period){rp_room_now_ms(room)};
    }
    monitor->present.bytes += (int64_t)message.size;

    RP_PREFETCH_LIST(&monitor->conducts);
    int64_t end = replicator->first_event + (int64_t)replicator->events.count;
    int64_t unread = end - RP_MAX(monitor->next_unread, replicator->first_event);
    if (unread > 0) {
        const rp_event *events = replicator->events.items + replicator->events.count - unread;
        rp_meter_read(monitor->meter, events, (size_t)unread);
        for (int64_t i = 0; i < unread; i++) keep_event(monitor, &events[i]);
        monitor->present.events += unread;
    }
    monitor->next_unread = end;

    if (rp_room_has_turns(room) || monitor->sampled_tick == room->match->tick) return;
    monitor->sampled_tick = room->match->tick;
    for (int i = 0; i < room->rules->players_max; i++)
        if (room->seats[i]) sample_rewind(monitor, room->seats[i]);
}

static bool is_congested(void *monitor)
{
    (void)monitor;
    return false;
}

static void dismiss(void *context)
{
    rp_monitor *monitor = context;
    rp_meter_free(monitor->meter);
    free(monitor->conducts.items);
    free(monitor->conduct_of_seat);
    free(monitor->ring);
    free(monitor);
}

static const rp_outlet outlet = {.is_congested = is_congested, .send = observe, .dismiss = dismiss};

static rp_monitor *find_monitor(const rp_room *room)
{
    const rp_seat *seat;
    DL_FOREACH (room->audience, seat)
        if (seat->outlet == &outlet) return seat->player;
    return NULL;
}

rp_monitor *rp_monitor_of(rp_room *room)
{
    rp_monitor *monitor = find_monitor(room);
    if (monitor) return monitor;
    monitor = rp_alloc(sizeof *monitor);
    *monitor = (rp_monitor){
        .room = room,
        .meter = rp_meter_new(room),
        .conduct_of_seat = rp_alloc((size_t)room->rules->players_max * sizeof(size_t)),
        .ring = rp_alloc(EVENTS_KEPT * sizeof(rp_event)),
        .ring_size = EVENTS_KEPT,
        .kept = {1, 1},
        .present.since_ms = rp_room_now_ms(room),
        .past.since_ms = rp_room_now_ms(room),
    };
    rp_room_watch(room, NULL, &outlet, monitor);
    return monitor;
}

void rp_monitor_report(const rp_room *room, rp_finished_match *match)
{
    const rp_monitor *monitor = find_monitor(room);
    if (!monitor) return;
    rp_meter_report(monitor->meter, match);
    match->conducts.items = monitor->conducts.items;
    match->conducts.count = monitor->conducts.count;
}
