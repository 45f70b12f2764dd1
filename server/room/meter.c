#include "server/room/meter.h"

#include "base/prefetch.h"

enum { OWNERS_KEPT_MAX = 2 * RP_SEATS_MAX, USAGES_MAX = 4096, NONE = -1 };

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

struct rp_meter {
    const rp_room *room;
    layout *layouts; /* by kind of event */
    RP_LIST(owner) owners;
    rp_view view;
    RP_LIST(rp_usage) usages;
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

static int64_t find_owner(rp_meter *meter, int32_t id)
{
    RP_EACH (const owner, known, &meter->owners)
        if (known->entity == id) return known->account;
    const rp_room *room = meter->room;
    if (meter->view.entities.count == 0)
        room->rules->mode->view(room->match, RP_NO_SEAT, &meter->view);
    const rp_entity *entity = rp_view_find(&meter->view, id);
    owner found = {id, entity ? rp_room_owner_of(room, &meter->view, entity) : 0};
    if (meter->owners.count == OWNERS_KEPT_MAX) meter->owners.count = 0;
    *RP_LIST_ADD(&meter->owners) = found;
    return found.account;
}

/* Usage */

static layout lay_out(const rp_mode *mode, const rp_kind *kind)
{
    layout at = {NONE};
    RP_EACH (const rp_deed, deed, &mode->deeds)
        if (strcmp(kind->name, deed->event) == 0)
            at = (layout){find_field(kind, deed->actor),       find_field(kind, deed->amount),
                          find_field(kind, deed->health_left), find_field(kind, "outcome"),
                          find_field(kind, "returned"),        deed->is_kill};
    for (size_t i = 0; i < RP_COUNT(things); i++) at.things[i] = find_field(kind, things[i]);
    return at;
}

static const char *word_in(const rp_meter *meter, const rp_event *event, int field)
{
    if (field == NONE) return NULL;
    const rp_rules *rules = meter->room->rules;
    const rp_kind *kind = &rules->mode->schema->events.items[event->kind];
    return rp_catalog_word(rules->catalog, &kind->fields.items[field], event->fields[field]);
}

static rp_usage *find_usage(rp_meter *meter, rp_usage wanted)
{
    RP_EACH (rp_usage, usage, &meter->usages)
        if (usage->account == wanted.account && usage->thing == wanted.thing) return usage;
    if (meter->usages.count == USAGES_MAX) return NULL;
    rp_usage *added = RP_LIST_ADD(&meter->usages);
    *added = wanted;
    return added;
}

static void add_blow(const rp_meter *meter, const rp_event *event, rp_usage *usage)
{
    const layout *at = &meter->layouts[event->kind];
    const char *outcome = word_in(meter, event, at->outcome);
    if (outcome && strcmp(outcome, "miss") == 0) return;
    usage->hits++;
    if (outcome && strcmp(outcome, "damage") != 0) return;
    usage->damage += RP_MAX(event->fields[at->amount], 0);
    usage->kills += at->health_left != NONE && event->fields[at->health_left] <= 0;
}

static void count_use(rp_meter *meter, const rp_event *event)
{
    const layout *at = &meter->layouts[event->kind];
    if (at->actor == NONE || (at->returned != NONE && event->fields[at->returned])) return;
    rp_usage wanted = {0};
    for (size_t i = 0; i < RP_COUNT(things) && !wanted.thing; i++)
        wanted = (rp_usage){.kind = things[i], .thing = word_in(meter, event, at->things[i])};
    if (wanted.thing) wanted.account = find_owner(meter, event->fields[at->actor]);
    rp_usage *usage = wanted.account ? find_usage(meter, wanted) : NULL;
    if (usage && at->is_kill)
        usage->kills++;
    else if (usage && at->amount == NONE)
        usage->uses++;
    else if (usage)
        add_blow(meter, event, usage);
}

void rp_meter_read(rp_meter *meter, const rp_event *events, size_t count)
{
    RP_PREFETCH_LIST(&meter->owners);
    RP_PREFETCH_LIST(&meter->usages);
    rp_view_clear(&meter->view);
    for (size_t i = 0; i < count; i++) count_use(meter, &events[i]);
}

rp_usage rp_meter_total(const rp_meter *meter, int64_t account)
{
    rp_usage sum = {account};
    RP_EACH (const rp_usage, usage, &meter->usages) {
        if (usage->account != sum.account) continue;
        sum.uses += usage->uses;
        sum.hits += usage->hits;
        sum.damage += usage->damage;
        sum.kills += usage->kills;
    }
    return sum;
}

void rp_meter_report(const rp_meter *meter, rp_finished_match *match)
{
    match->usages.items = meter->usages.items;
    match->usages.count = meter->usages.count;
}

rp_meter *rp_meter_new(const rp_room *room)
{
    const rp_mode *mode = room->rules->mode;
    rp_meter *meter = rp_alloc(sizeof *meter);
    *meter = (rp_meter){room, rp_alloc(mode->schema->events.count * sizeof(layout))};
    for (size_t i = 0; i < mode->schema->events.count; i++)
        meter->layouts[i] = lay_out(mode, &mode->schema->events.items[i]);
    return meter;
}

void rp_meter_free(rp_meter *meter)
{
    rp_view_free(&meter->view);
    free(meter->layouts);
    free(meter->owners.items);
    free(meter->usages.items);
    free(meter);
}
