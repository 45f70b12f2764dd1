#include "server/content/json_schema.h"

#include "server/content/sections.h"

#include <assert.h>

json_t *rp_property_describe(const rp_property *property)
{
    assert(property->form->describe);
    json_t *schema = property->form->describe(property);
    if (!property->help) return schema;
    const char *detail = json_string_value(json_object_get(schema, "description"));
    json_object_set_new(
        schema, "description",
        json_sprintf("%s%s%s", property->help, detail ? " " : "", detail ? detail : ""));
    return schema;
}

static void add_properties(const rp_record *record, json_t *properties, json_t *required)
{
    if (record->base) add_properties(record->base, properties, required);
    RP_EACH (const rp_property, property, &record->properties) {
        json_object_set_new(properties, property->name, rp_property_describe(property));
        if (property->required) json_array_append_new(required, json_string(property->name));
    }
}

/* The loader takes an empty value for an empty map. */
static json_t *map_or_nothing(void)
{
    return json_pack("[ss]", "object", "null");
}

static json_t *closed_map(json_t *properties)
{
    return json_pack("{so sb so}", "type", map_or_nothing(), "additionalProperties", false,
                     "properties", properties);
}

json_t *rp_record_describe(const rp_record *record)
{
    json_t *properties = json_object();
    json_t *required = json_array();
    add_properties(record, properties, required);
    json_t *schema = closed_map(properties);
    if (json_array_size(required) > 0) {
        json_object_set_new(schema, "type", json_string("object"));
        json_object_set(schema, "required", required);
    }
    json_decref(required);
    return schema;
}

json_t *rp_names_describe(const char *const *names)
{
    json_t *all = json_array();
    for (; *names; names++) json_array_append_new(all, json_string(*names));
    return json_pack("{so}", "enum", all);
}

json_t *rp_map_describe(json_t *values)
{
    return json_pack("{so so}", "type", map_or_nothing(), "additionalProperties", values);
}

/* The keys of every mode's rule set, each under the condition that `mode` names it. */
static json_t *describe_rule_set(void)
{
    json_t *cases = json_array();
    rp_mode_formats modes = rp_modes_list();
    RP_EACH (const rp_mode_format *const, format, &modes)
        json_array_append_new(cases, json_pack("{s{s[s] s{s{ss}}} so}", "if", "required", "mode",
                                               "properties", "mode", "const", (*format)->mode->name,
                                               "then", rp_record_describe((*format)->rules)));
    json_t *schema = rp_record_describe(&rp_rules_record);
    json_object_del(schema, "additionalProperties");
    json_object_set_new(schema, "allOf", cases);
    return schema;
}

json_t *rp_sections_describe(void)
{
    json_t *properties = json_object();
    rp_section_formats sections = rp_sections_list();
    RP_EACH (const rp_section_format, section, &sections) {
        const rp_record *record = section->record;
        json_t *entries = rp_map_describe(record == &rp_rules_record ? describe_rule_set()
                                                                     : rp_record_describe(record));
        json_object_set_new(entries, "maxProperties", json_integer((json_int_t)section->count_max));
        json_object_set_new(entries, "description",
                            json_sprintf("Each key is the id of %s.", record->name));
        json_object_set_new(properties, section->name, entries);
    }
    return closed_map(properties);
}

json_t *rp_json_schema(const char *title, json_t *description)
{
    json_object_set_new(json_object_get(description, "properties"), "$schema",
                        json_pack("{ss}", "type", "string"));
    json_t *document =
        json_pack("{ss ss}", "$schema", "http://json-schema.org/draft-07/schema#", "title", title);
    json_object_update_new(document, description);
    return document;
}

json_t *rp_pack_json_schema(void)
{
    const rp_property header = {.help = "What the pack is called. Exactly one file has this.",
                                RP_RECORD(rp_pack_header_record)};
    json_t *schema = rp_sections_describe();
    json_object_set_new(json_object_get(schema, "properties"), "pack",
                        rp_property_describe(&header));
    return rp_json_schema("A file of a Riposte pack", schema);
}
