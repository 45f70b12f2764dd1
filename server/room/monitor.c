#include "server/room/monitor.h"

#include "base/prefetch.h"
#include "proto/motion/vector.h"

#include <utlist.h>

enum {
    EVENTS_KEPT = 32,
    EVENTS_KEPT_FOR_TAIL = 2048,
    PACE_PERIOD_MS = 3000,
    OWNERS_KEPT_MAX = 2 * RP_SEATS_MAX,
    /* An endless room can have any number of players. Those past these go uncounted. */
    PLAYERS_MAX = 1024,
    USAGES_MAX = 4096,
    NONE = -1,
};

/* The events that count, in any mode that has them with a field for the thing that was used. A blow
 * is one with an amount. */
static const struct {
    const char *event, *actor, *amount, *health_left;
    bool is_kill;
} deeds[] = {
    {"swing", "body"},   {"hit", "attacker", "damage"},        {"death", "killer", .is_kill = true},
    {"cast", "fighter"}, {"result", "source", "amount", "hp"},
};

static const char *const things[] = {"weapon", "skill", "item"};

/* Where a kind of event has those fields. */
typedef struct {
    int actor, amount, health_left, outcome, returned;
    bool is_kill;
    int things[RP_COUNT(things)];
} layout;

typedef struct {
    int32_t entity;
    int64_t account;
} owner;

typedef struct {
    int64_t since_ms, events, bytes;
} period;

struct rp_monitor {
    rp_room *room;
    layout *layouts; /* by kind of event */
    RP_LIST(owner) owners;
    rp_view view;
    RP_LIST(rp_usage) usages;
    RP_LIST(rp_conduct) conducts;
    size_t *conduct_of_seat; /* a guess, which is checked */
    int32_t sampled_tick;

    int64_t next_unread; /* as the replicator numbers them */
    rp_event *ring;
    int64_t ring_size;
    rp_event_span kept;
    period present, past;
};

/* Whose it is */

static int find_field(const rp_kind *kind, const char *name)
{
    for (size_t i = 0; name && i < kind->fields.count; i++)
        if (strcmp(kind->fields.items[i].name, name) == 0) return (int)i;
    return NONE;
}

static bool read_field(const rp_room *room, const rp_view *view, const rp_entity *entity,
                       const char *name, int32_t *value)
{
    int field = find_field(&room->rules->mode->schema->entities.items[entity->kind], name);
    if (field != NONE) *value = rp_view_fields(view, entity)[field];
    return field != NONE;
}

static int32_t seat_of(const rp_room *room, const rp_view *view, const rp_entity *entity)
{
    int32_t seat;
    int32_t side;
    if (read_field(room, view, entity, "seat", &seat)) return seat;
    if (!read_field(room, view, entity, "side", &side)) return RP_NO_SEAT;
    RP_EACH (const rp_entity, other, &view->entities) {
        int32_t its_side;
        if (strcmp(room->rules->mode->schema->entities.items[other->kind].name, "side") == 0 &&
            read_field(room, view, other, "side", &its_side) && its_side == side &&
            read_field(room, view, other, "seat", &seat))
            return seat;
    }
    return RP_NO_SEAT;
}

int64_t rp_room_owner_of(const rp_room *room, const rp_view *view, const rp_entity *entity)
{
    int32_t number = seat_of(room, view, entity);
    const rp_seat *seat =
        number >= 0 && number < room->rules->players_max ? room->seats[number] : NULL;
    return seat ? RP_MAX(seat->account.id, 0) : 0;
}

static int64_t find_owner(rp_monitor *monitor, int32_t id)
{
    RP_EACH (const owner, known, &monitor->owners)
        if (known->entity == id) return known->account;
    const rp_room *room = monitor->room;
    if (monitor->view.entities.count == 0)
        room->rules->mode->view(room->match, RP_NO_SEAT, &monitor->view);
    const rp_entity *entity = rp_view_find(&monitor->view, id);
    owner found = {id, entity ? rp_room_owner_of(room, &monitor->view, entity) : 0};
    if (monitor->owners.count == OWNERS_KEPT_MAX) monitor->owners.count = 0;
    *RP_LIST_ADD(&monitor->owners) = found;
    return found.account;
}

/* Usage */

static layout lay_out(const rp_kind *kind)
{
    layout at = {NONE};
    for (size_t i = 0; i < RP_COUNT(deeds); i++)
        if (strcmp(kind->name, deeds[i].event) == 0)
            at = (layout){find_field(kind, deeds[i].actor),       find_field(kind, deeds[i].amount),
                          find_field(kind, deeds[i].health_left), find_field(kind, "outcome"),
                          find_field(kind, "returned"),           deeds[i].is_kill};
    for (size_t i = 0; i < RP_COUNT(things); i++) at.things[i] = find_field(kind, things[i]);
    return at;
}

static const char *word_in(const rp_monitor *monitor, const rp_event *event, int field)
{
    if (field == NONE) return NULL;
    const rp_rules *rules = monitor->room->rules;
    const rp_kind *kind = &rules->mode->schema->events.items[event->kind];
    return rp_catalog_word(rules->catalog, &kind->fields.items[field], event->fields[field]);
}

static rp_usage *find_usage(rp_monitor *monitor, rp_usage wanted)
{
    RP_EACH (rp_usage, usage, &monitor->usages)
        if (usage->account == wanted.account && usage->thing == wanted.thing) return usage;
    if (monitor->usages.count == USAGES_MAX) return NULL;
    rp_usage *added = RP_LIST_ADD(&monitor->usages);
    *added = wanted;
    return added;
}

static void add_blow(const rp_monitor *monitor, const rp_event *event, rp_usage *usage)
{
    const layout *at = &monitor->layouts[event->kind];
    const char *outcome = word_in(monitor, event, at->outcome);
    if (outcome && strcmp(outcome, "miss") == 0) return;
    usage->hits++;
    if (outcome && strcmp(outcome, "damage") != 0) return;
    usage->damage += RP_MAX(event->fields[at->amount], 0);
    usage->kills += at->health_left != NONE && event->fields[at->health_left] <= 0;
}

static void count_use(rp_monitor *monitor, const rp_event *event)
{
    const layout *at = &monitor->layouts[event->kind];
    if (at->actor == NONE || (at->returned != NONE && event->fields[at->returned])) return;
    rp_usage wanted = {0};
    for (size_t i = 0; i < RP_COUNT(things) && !wanted.thing; i++)
        wanted = (rp_usage){.kind = things[i], .thing = word_in(monitor, event, at->things[i])};
    if (wanted.thing) wanted.account = find_owner(monitor, event->fields[at->actor]);
    rp_usage *usage = wanted.account ? find_usage(monitor, wanted) : NULL;
    if (usage && at->is_kill)
        usage->kills++;
    else if (usage && at->amount == NONE)
        usage->uses++;
    else if (usage)
        add_blow(monitor, event, usage);
}

rp_usage rp_monitor_usage(rp_monitor *monitor, const rp_seat *seat)
{
    rp_usage sum = {seat->account.id};
    RP_EACH (const rp_usage, usage, &monitor->usages) {
        if (usage->account != sum.account) continue;
        sum.uses += usage->uses;
        sum.hits += usage->hits;
        sum.damage += usage->damage;
        sum.kills += usage->kills;
    }
    return sum;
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

    RP_PREFETCH_LIST(&monitor->owners);
    RP_PREFETCH_LIST(&monitor->usages);
    RP_PREFETCH_LIST(&monitor->conducts);
    rp_view_clear(&monitor->view);
    int64_t end = replicator->first_event + (int64_t)replicator->events.count;
    for (int64_t number = RP_MAX(monitor->next_unread, replicator->first_event); number < end;
         number++) {
        const rp_event *event = &replicator->events.items[number - replicator->first_event];
        count_use(monitor, event);
        keep_event(monitor, event);
        monitor->present.events++;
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
    rp_view_free(&monitor->view);
    free(monitor->layouts);
    free(monitor->owners.items);
    free(monitor->usages.items);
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
    const rp_schema *schema = room->rules->mode->schema;
    monitor = rp_alloc(sizeof *monitor);
    *monitor = (rp_monitor){
        .room = room,
        .layouts = rp_alloc(schema->events.count * sizeof(layout)),
        .conduct_of_seat = rp_alloc((size_t)room->rules->players_max * sizeof(size_t)),
        .ring = rp_alloc(EVENTS_KEPT * sizeof(rp_event)),
        .ring_size = EVENTS_KEPT,
        .kept = {1, 1},
        .present.since_ms = rp_room_now_ms(room),
        .past.since_ms = rp_room_now_ms(room),
    };
    for (size_t i = 0; i < schema->events.count; i++)
        monitor->layouts[i] = lay_out(&schema->events.items[i]);
    rp_room_watch(room, NULL, &outlet, monitor);
    return monitor;
}

void rp_monitor_report(const rp_room *room, rp_finished_match *match)
{
    const rp_monitor *monitor = find_monitor(room);
    if (!monitor) return;
    match->usages.items = monitor->usages.items;
    match->usages.count = monitor->usages.count;
    match->conducts.items = monitor->conducts.items;
    match->conducts.count = monitor->conducts.count;
}
