/* Reading values, and checking them against a schema. */
#include "server/content/json_schema.h"
#include "server/content/loader.h"
#include "server/content/spelling.h"
#include "server/sim/values.h"

#include <math.h>

static void read_bound(rp_loader *loader, rp_node *node, double *bound)
{
    if (rp_loader_expect(loader, node, RP_NODE_SCALAR, "a number") &&
        !rp_decimal_parse(node->text, bound))
        RP_FAULT(loader, node, "'%s' must be a number, not '%.60s'", node->key->text, node->text);
}

static void read_range(rp_loader *loader, rp_node *node, rp_wanted *wanted)
{
    *wanted = (rp_wanted){node, true, -INFINITY, INFINITY};
    RP_NODE_EACH (child, node) {
        const char *key = child->key->text;
        if (strcmp(key, "min") == 0)
            read_bound(loader, child, &wanted->min);
        else if (strcmp(key, "max") == 0)
            read_bound(loader, child, &wanted->max);
        else if (!rp_loader_report_stray_key(loader, child))
            RP_FAULT(loader, child->key, "a range has 'min' and 'max', and no key '%.60s'", key);
    }
    if (wanted->min > wanted->max && !node->is_faulty)
        RP_FAULT(loader, node, "'min' is more than 'max'");
}

static void read_wanted(rp_loader *loader, const rp_property *property, rp_node *node, void *value)
{
    (void)property;
    rp_wanted *wanted = value;
    *wanted = (rp_wanted){.node = node};
    if (!node) return;
    if (node->kind == RP_NODE_MAP && node->count > 0) {
        read_range(loader, node, wanted);
    } else if (rp_loader_expect(loader, node, RP_NODE_SCALAR, "a word, a number or {min:, max:}")) {
        wanted->is_number = rp_decimal_parse(node->text, &wanted->min);
        wanted->max = wanted->min;
    }
}

static json_t *describe_wanted(const rp_property *property)
{
    (void)property;
    return json_pack("{s[ssss] sb s{s{ss} s{ss}}}", "type", "string", "number", "boolean", "object",
                     "additionalProperties", false, "properties", "min", "type", "number", "max",
                     "type", "number");
}

const rp_form rp_form_wanted = {sizeof(rp_wanted), read_wanted, NULL, describe_wanted};

static void read_values(rp_loader *loader, const rp_property *property, rp_node *node, void *value)
{
    if (!node || !rp_loader_expect(loader, node, RP_NODE_MAP, "a map of names and values")) return;
    rp_wanted *items = rp_pool_alloc(loader->tables, node->count * sizeof *items);
    size_t count = 0;
    RP_NODE_EACH (child, node) {
        if (rp_loader_report_stray_key(loader, child)) continue;
        read_wanted(loader, property, child, &items[count]);
        count += !child->is_faulty;
    }
    *(rp_values *)value = (rp_values){items, count};
}

static json_t *describe_values(const rp_property *property)
{
    return rp_map_describe(describe_wanted(property));
}

const rp_form rp_form_values = {sizeof(rp_values), read_values, NULL, describe_values};

int rp_field_index(const rp_kind *kind, const char *name)
{
    for (size_t i = 0; i < kind->fields.count; i++)
        if (strcmp(kind->fields.items[i].name, name) == 0) return (int)i;
    return -1;
}

static bool has_words(const rp_catalog *catalog, const rp_field *field)
{
    return rp_catalog_range(catalog, field) != INT32_MAX;
}

static bool fits(const rp_catalog *catalog, const rp_field *field, const rp_wanted *wanted)
{
    const char *text = wanted->node->text;
    if (rp_field_is(field, "entity")) return wanted->node->kind == RP_NODE_SCALAR;
    if (rp_field_is(field, "bool")) return strcmp(text, "true") == 0 || strcmp(text, "false") == 0;
    if (!has_words(catalog, field)) return wanted->is_number;
    return strcmp(text, "none") == 0 ||
           rp_catalog_value(catalog, field, rp_bytes_of_text(text), &(int32_t){0});
}

static void report_misfit(rp_loader *loader, const rp_field *field, const rp_wanted *wanted)
{
    rp_node *node = wanted->node;
    if (node->kind != RP_NODE_SCALAR) {
        RP_FAULT(loader, node, "'%s' is not a number, so it takes no range", field->name);
    } else if (has_words(loader->catalog, field)) {
        rp_spelling spelling = {.written = node->text};
        for (int32_t i = 0; i < rp_catalog_range(loader->catalog, field); i++)
            rp_spelling_consider(&spelling, rp_catalog_word(loader->catalog, field, i));
        RP_FAULT(loader, node, "there is no %s '%.60s'%s", field->name, node->text,
                 rp_spelling_hint(&spelling));
    } else {
        RP_FAULT(loader, node, "'%s' must be %s, not '%.60s'", field->name,
                 rp_field_is(field, "bool") ? "true or false" : "a number", node->text);
    }
}

static void check_value(rp_loader *loader, const rp_wanted *wanted, const char *subject,
                        const rp_kind *kinds, size_t kind_count)
{
    const rp_field *named = NULL;
    rp_spelling spelling = {.written = rp_wanted_key(wanted)};
    for (size_t i = 0; i < kind_count; i++) {
        RP_EACH (const rp_field, field, &kinds[i].fields) {
            rp_spelling_consider(&spelling, field->name);
            if (strcmp(field->name, spelling.written) != 0) continue;
            if (fits(loader->catalog, field, wanted)) return;
            named = field;
        }
    }
    if (named)
        report_misfit(loader, named, wanted);
    else
        RP_FAULT(loader, wanted->node->key, "'%s' has no field '%.60s'%s", subject,
                 spelling.written, rp_spelling_hint(&spelling));
}

void rp_values_check(rp_loader *loader, const rp_values *values, const char *subject,
                     const rp_kind *kinds, size_t kind_count)
{
    RP_EACH (const rp_wanted, wanted, values)
        check_value(loader, wanted, subject, kinds, kind_count);
}

void rp_picks_check(rp_loader *loader, const rp_values *values, const rp_kind *kind)
{
    rp_values_check(loader, values, kind->name, kind, 1);
    RP_EACH (const rp_wanted, wanted, values) {
        int index = rp_field_index(kind, rp_wanted_key(wanted));
        if (index < 0 || wanted->node->is_faulty || !wanted->is_number) continue;
        const rp_field *field = &kind->fields.items[index];
        if (has_words(loader->catalog, field) || rp_field_is(field, "entity")) continue;
        if (wanted->min != wanted->max || wanted->min < 0 || wanted->min > RP_AMOUNT_MAX ||
            wanted->min != floor(wanted->min))
            RP_FAULT(loader, wanted->node, "'%s' must be a whole number from 0 to %d", field->name,
                     RP_AMOUNT_MAX);
    }
}

static int32_t pick(const rp_wanted *wanted, const rp_field *field, const rp_catalog *catalog,
                    const rp_labels *labels)
{
    const char *text = wanted->node->text;
    int32_t value;
    if (rp_field_is(field, "entity")) {
        value = labels ? rp_labels_find(labels, text) : 0;
        return value ? value : RP_UNPICKED;
    }
    if (rp_field_is(field, "bool")) return strcmp(text, "true") == 0;
    if (!has_words(catalog, field)) return (int32_t)wanted->min;
    return rp_catalog_value(catalog, field, rp_bytes_of_text(text), &value) ? value : RP_UNPICKED;
}

rp_picks rp_picks_of(const rp_values *values, const rp_kind *kind, const rp_catalog *catalog,
                     const rp_labels *labels)
{
    rp_picks picks = rp_no_picks;
    RP_EACH (const rp_wanted, wanted, values) {
        int index = rp_field_index(kind, rp_wanted_key(wanted));
        picks.fields[index] = pick(wanted, &kind->fields.items[index], catalog, labels);
    }
    return picks;
}
