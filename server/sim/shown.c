/* Showing a match's integers, and comparing them with what was wanted. */
#include "proto/motion/angle.h"
#include "server/sim/values.h"

/* To the two decimals that are printed, so that a value copied from the output is accepted. */
static rp_shown measure(double number)
{
    return (rp_shown){RP_SHOWN_MEASURE, .number = round(number * 100) / 100 + 0.0};
}

rp_shown rp_show(const rp_labels *labels, const rp_field *field, int32_t value)
{
    static const rp_shown none = {RP_SHOWN_NONE, "none"};
    if (rp_field_is(field, "bool"))
        return (rp_shown){RP_SHOWN_TRUTH, value ? "true" : "false", value};
    if (rp_field_is(field, "grid")) return measure((double)value * RP_GRID_STEP / RP_METRE);
    if (rp_field_is(field, "angle")) return measure(value * 360.0 / RP_TURN);

    const rp_catalog *catalog = labels->rules->catalog;
    bool is_entity = rp_field_is(field, "entity");
    const char *word =
        is_entity ? rp_labels_get(labels, value) : rp_catalog_word(catalog, field, value);
    if (word) return (rp_shown){RP_SHOWN_WORD, word};
    if (is_entity ? value <= 0 : rp_catalog_range(catalog, field) != INT32_MAX) return none;
    return (rp_shown){RP_SHOWN_WHOLE, .number = value};
}

bool rp_wanted_spans(const rp_wanted *wanted, double number)
{
    return wanted->is_number && number >= wanted->min && number <= wanted->max;
}

bool rp_wanted_accepts(const rp_wanted *wanted, rp_shown shown)
{
    return shown.word ? strcmp(wanted->node->text, shown.word) == 0
                      : rp_wanted_spans(wanted, shown.number);
}

void rp_shown_print(rp_buffer *out, rp_shown shown)
{
    if (shown.word)
        rp_buffer_printf(out, "%s", shown.word);
    else
        rp_buffer_printf(out, "%.10g", shown.number);
}

void rp_wanted_print(rp_buffer *out, const rp_wanted *wanted)
{
    if (wanted->node->kind == RP_NODE_SCALAR)
        rp_buffer_printf(out, "%s", wanted->node->text);
    else if (isinf(wanted->max))
        rp_buffer_printf(out, "at least %.10g", wanted->min);
    else if (isinf(wanted->min))
        rp_buffer_printf(out, "at most %.10g", wanted->max);
    else
        rp_buffer_printf(out, "%.10g to %.10g", wanted->min, wanted->max);
}

void rp_event_print(rp_buffer *out, const rp_labels *labels, const rp_event *event)
{
    const rp_kind *kind = &labels->rules->mode->schema->events.items[event->kind];
    rp_buffer_printf(out, "%s", kind->name);
    for (size_t i = 0; i < kind->fields.count; i++) {
        rp_shown shown = rp_show(labels, &kind->fields.items[i], event->fields[i]);
        if (shown.sort == RP_SHOWN_NONE) continue;
        rp_buffer_printf(out, " %s=", kind->fields.items[i].name);
        rp_shown_print(out, shown);
    }
}
