/* The format of what a scenario expects. */
#include "server/content/json_schema.h"
#include "server/sim/reading.h"

static rp_kinds events_of(const rp_schema *schema)
{
    return (rp_kinds){schema->events.items, schema->events.count};
}

static json_t *describe_event(const rp_property *property)
{
    (void)property;
    return rp_kinds_describe(events_of);
}

static const rp_form event_form = {sizeof(const char *), rp_text_read, NULL, describe_event};

static void finish_pattern(rp_loader *loader, rp_node *node, void *record)
{
    rp_pattern *pattern = record;
    pattern->node = node;
    pattern->kind = rp_kind_resolve(loader, rp_node_get(node, "event"), events_of);
    if (pattern->kind >= 0)
        rp_values_check(loader, &pattern->with, pattern->event,
                        &rp_mode_being_read(loader)->schema->events.items[pattern->kind], 1);
}

static const rp_property pattern_properties[] = {
    {RP_KEY("event", rp_pattern, event, "Its kind."), .form = &event_form,
     .max = RP_LABEL_BYTES_MAX, .required = true},
    {RP_KEY("with", rp_pattern, with, "Fields that it must have; the rest may be anything."),
     RP_VALUES},
};

static const rp_record pattern_record = {"an expected event", sizeof(rp_pattern), NULL,
                                         RP_SLICE_OF(pattern_properties), finish_pattern};

static void finish_count(rp_loader *loader, rp_node *node, void *record)
{
    (void)node;
    const rp_wanted *count = &((const rp_pattern *)record)->count;
    if (count->node && !count->node->is_faulty && (!count->is_number || count->max < 0))
        RP_FAULT(loader, count->node, "'count' must be 0 or more, or a range such as {min: 1}");
}

static const rp_property count_properties[] = {
    {RP_KEY("count", rp_pattern, count, "How many such events: a number, or {min:, max:}."),
     RP_WANTED, .required = true},
};

static const rp_record count_record = {"a count", sizeof(rp_pattern), &pattern_record,
                                       RP_SLICE_OF(count_properties), finish_count};

/* What kind an entity is shows only in play, so a field of any kind will do for now. */
static void check_sighting(rp_loader *loader, const rp_sighting *sighting, const rp_schema *schema)
{
    size_t count = schema->entities.count;
    rp_kind *kinds = rp_pool_alloc(&loader->scratch, (count + 1) * sizeof *kinds);
    memcpy(kinds, schema->entities.items, count * sizeof *kinds);
    kinds[count] = schema->own;
    rp_values_check(loader, &sighting->fields, sighting->node->key->text, kinds, count + 1);
}

typedef RP_SLICE(rp_sighting) sightings;

static void read_view(rp_loader *loader, const rp_property *property, rp_node *node, void *value)
{
    if (!node || !rp_loader_expect(loader, node, RP_NODE_MAP, "a map from labels to fields"))
        return;
    const rp_mode *mode = rp_mode_being_read(loader);
    rp_sighting *next = rp_pool_alloc(loader->tables, node->count * sizeof *next);
    memcpy(value, &(sightings){next, node->count}, sizeof(sightings));
    RP_NODE_EACH (child, node) {
        next->node = child;
        rp_form_values.read(loader, property, child, &next->fields);
        if (mode) check_sighting(loader, next, mode->schema);
        next++;
    }
}

static json_t *describe_view(const rp_property *property)
{
    return rp_map_describe(rp_form_values.describe(property));
}

static const rp_form view_form = {sizeof(sightings), read_view, NULL, describe_view};

static void finish_expectation(rp_loader *loader, rp_node *node, void *record)
{
    rp_expectation *expectation = record;
    expectation->node = node;
    const char *const names[] = {rp_outcome_name(RP_OUTCOME_WIN), rp_outcome_name(RP_OUTCOME_LOSS),
                                 rp_outcome_name(RP_OUTCOME_DRAW), rp_outcome_name(RP_OUTCOME_NONE),
                                 NULL};
    RP_EACH (const rp_wanted, outcome, &expectation->outcomes) {
        rp_seat_resolve(loader, outcome->node->key);
        rp_form_choice.read(loader, &(rp_property){RP_CHOICE(names)}, outcome->node,
                            &(unsigned){0});
    }
}

#define KEY(key, member, help) RP_KEY(key, rp_expectation, member, help)

static const rp_property expectation_properties[] = {
    {KEY("in_order", in_order, "Events that must come in this order, with any others between."),
     RP_LIST_OF(RP_RECORD(pattern_record), 1, RP_ITEMS_MAX)},
    {KEY("exactly", exactly, "All the events of the kinds that are named here, in order."),
     RP_LIST_OF(RP_RECORD(pattern_record), 1, RP_ITEMS_MAX)},
    {KEY("counts", counts, "How often events must come."),
     RP_LIST_OF(RP_RECORD(count_record), 1, RP_ITEMS_MAX)},
    {KEY("view", view, "By label, fields that entities must have."), .form = &view_form},
    {KEY("seen_by", seen_by, "The seat whose view that is; by default the first."), RP_SEAT},
    {KEY("ending", ending, "Why the match must have ended."), RP_TEXT(RP_LABEL_BYTES_MAX)},
    {KEY("outcomes", outcomes, "By seat: win, loss, draw or none."), RP_VALUES},
};

const rp_record rp_expectation_record = {"'expect'", sizeof(rp_expectation), NULL,
                                         RP_SLICE_OF(expectation_properties), finish_expectation};
