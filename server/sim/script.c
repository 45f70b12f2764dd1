/* The format of a script's steps. */
#include "server/content/json_schema.h"
#include "server/content/sections.h"
#include "server/sim/reading.h"

enum { WAIT_SECONDS_MAX = 3600, TIMES_MAX = 10000 };

int32_t rp_kind_resolve(rp_loader *loader, rp_node *name, rp_kinds_of *kinds_of)
{
    const rp_mode *mode = rp_mode_being_read(loader);
    if (!mode || !name || name->is_faulty) return -1;
    rp_kinds kinds = kinds_of(mode->schema);
    for (size_t i = 0; i < kinds.count; i++)
        if (strcmp(kinds.items[i].name, name->text) == 0) return (int32_t)i;

    rp_spelling spelling = {.written = name->text};
    rp_buffer all = {0};
    rp_buffer_printf(&all, "; it has");
    RP_EACH (const rp_kind, kind, &kinds) {
        rp_spelling_consider(&spelling, kind->name);
        rp_buffer_printf(&all, "%s %s", kind == kinds.items ? "" : ",", kind->name);
    }
    RP_FAULT(loader, name, "the %s has no '%.60s'%s", mode->name, name->text,
             spelling.nearest ? rp_spelling_hint(&spelling) : (const char *)all.data);
    rp_buffer_free(&all);
    return -1;
}

json_t *rp_kinds_describe(rp_kinds_of *kinds_of)
{
    json_t *seen = json_object();
    json_t *names = json_array();
    rp_mode_formats modes = rp_modes_list();
    RP_EACH (const rp_mode_format *const, format, &modes) {
        rp_kinds kinds = kinds_of((*format)->mode->schema);
        RP_EACH (const rp_kind, kind, &kinds) {
            if (!json_object_get(seen, kind->name))
                json_array_append_new(names, json_string(kind->name));
            json_object_set_new(seen, kind->name, json_true());
        }
    }
    json_decref(seen);
    return json_pack("{so}", "enum", names);
}

static rp_kinds choices_of(const rp_schema *schema)
{
    return (rp_kinds){schema->choices.items, schema->choices.count};
}

static json_t *describe_choice(const rp_property *property)
{
    (void)property;
    return rp_kinds_describe(choices_of);
}

static const rp_form choice_form = {sizeof(const char *), rp_text_read, NULL, describe_choice};

static void read_refusal(rp_loader *loader, const rp_property *property, rp_node *node, void *value)
{
    unsigned choice;
    rp_form_choice.read(loader, property, node, &choice);
    *(const char **)value = node ? property->choices[choice] : "";
}

static json_t *describe_refusal(const rp_property *property)
{
    return rp_names_describe(property->choices);
}

static const rp_form refusal_form = {sizeof(const char *), read_refusal, NULL, describe_refusal};
static const char *const refusal_names[] = {"illegal_choice", "out_of_turn", NULL};

static void check_choice(rp_loader *loader, rp_node *node, rp_script_step *step,
                         const rp_mode *mode)
{
    rp_node *name = rp_node_get(node, "choose");
    if (!name) {
        if (rp_node_get(node, "with") || rp_node_get(node, "refused"))
            RP_FAULT(loader, node, "'with' and 'refused' need 'choose'");
    } else if (!rp_mode_has_turns(mode)) {
        RP_FAULT(loader, name->key, "the %s takes 'input', not 'choose'", mode->name);
    } else if ((step->choice_kind = rp_kind_resolve(loader, name, choices_of)) >= 0) {
        rp_picks_check(loader, &step->with, &mode->schema->choices.items[step->choice_kind]);
    }
}

static void finish_step(rp_loader *loader, rp_node *node, void *record)
{
    const rp_scenario *scenario = rp_scenario_being_read(loader);
    const rp_mode *mode = rp_mode_being_read(loader);
    rp_script_step *step = record;
    step->node = node;
    if (!mode || scenario->seats.count == 0) return;

    check_choice(loader, node, step, mode);
    if (step->input && rp_mode_has_turns(mode))
        RP_FAULT(loader, rp_node_about(node, "input"), "the %s takes 'choose', not 'input'",
                 mode->name);
    const rp_scenario_seat *seat = &scenario->seats.items[step->seat];
    if ((step->input || step->choose[0]) && seat->is_ai && rp_key_is_sound(node, "seat"))
        RP_FAULT(loader, rp_node_about(node, "seat"),
                 "the AI plays '%s', so the script cannot; name another 'seat'", seat->name);
}

#define KEY(key, member, help) RP_KEY(key, rp_script_step, member, help)

static const rp_property step_properties[] = {
    {KEY("seat", seat, "Who acts; by default the first seat."), RP_SEAT},
    {KEY("input", input, "In the arena: its intent from now on."), RP_OPTIONAL(rp_intent_record)},
    {KEY("choose", choose, "In a turn mode: its choice."), .form = &choice_form,
     .max = RP_LABEL_BYTES_MAX},
    {KEY("with", with, "The fields of that choice."), RP_VALUES},
    {KEY("refused", refused, "The choice must be refused, for this reason."), .form = &refusal_form,
     .choices = refusal_names},
    {KEY("leave", leaves, "It leaves the match."), RP_BOOL},
    {KEY("wait", wait_ticks, "Time that passes afterwards."),
     RP_NUMBER(rp_in_seconds, 0, WAIT_SECONDS_MAX)},
    {KEY("expect", expect, "What must be true then, of the events since the last 'expect'."),
     RP_OPTIONAL(rp_expectation_record)},
    {KEY("times", times, "How often the whole step is taken."), RP_NUMBER(rp_whole, 1, TIMES_MAX),
     .otherwise = 1},
};

const rp_record rp_step_record = {"a step", sizeof(rp_script_step), NULL,
                                  RP_SLICE_OF(step_properties), finish_step};
