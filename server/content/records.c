/* The forms that hold other values: records, lists and resistances. */
#include "server/content/json_schema.h"
#include "server/content/loader.h"
#include "server/content/spelling.h"
#include "server/game/common/damage.h"

/* A longer list is better looked up in the manual. */
enum { KEY_LIST_BYTES_MAX = 200 };

static void list_keys(rp_buffer *list, const rp_record *record)
{
    if (record->base) list_keys(list, record->base);
    RP_EACH (const rp_property, property, &record->properties)
        rp_buffer_printf(list, "%s%s", list->size ? ", " : "; its keys are ", property->name);
}

static void check_key(rp_loader *loader, const rp_record *record, rp_node *value)
{
    const char *key = value->key->text;
    rp_spelling spelling = {.written = key};
    for (const rp_record *part = record; part; part = part->base)
        RP_EACH (const rp_property, property, &part->properties)
            if (strcmp(property->name, key) == 0) return;
    for (const rp_record *part = record; part; part = part->base)
        RP_EACH (const rp_property, property, &part->properties)
            rp_spelling_consider(&spelling, property->name);

    /* This is how JSON tells an editor where to find completions. */
    bool names_schema = !value->parent->parent && strcmp(key, "$schema") == 0;
    if (names_schema || rp_loader_report_stray_key(loader, value)) return;
    rp_buffer keys = {0};
    if (!spelling.nearest) list_keys(&keys, record);
    bool lists_keys = keys.size > 0 && keys.size <= KEY_LIST_BYTES_MAX;
    RP_FAULT(loader, value->key, "%s has no key '%.60s'%s", record->name, key,
             lists_keys ? (const char *)keys.data : rp_spelling_hint(&spelling));
    rp_buffer_free(&keys);
}

/* `whole` is the record that the user wrote; `part` is it or one of its bases. */
static void read_part(rp_loader *loader, const rp_record *whole, const rp_record *part,
                      rp_node *node, void *value)
{
    if (part->base) read_part(loader, whole, part->base, node, value);
    RP_EACH (const rp_property, property, &part->properties) {
        rp_node *child = rp_node_get(node, property->name);
        if (node && !child && property->required) {
            rp_faults_add(loader->faults, rp_fault_place(node), "%s needs '%s'", whole->name,
                          property->name);
            rp_node_mark_faulty(node);
        }
        property->form->read(loader, property, child, (char *)value + property->offset);
    }
    if (node && part->finish) part->finish(loader, node, value);
}

void rp_record_read(rp_loader *loader, const rp_record *record, rp_node *node, void *value)
{
    if (node && !rp_loader_expect(loader, node, RP_NODE_MAP, "a map of keys and values"))
        node = NULL;
    if (node) {
        RP_NODE_EACH (child, node) check_key(loader, record, child);
    }
    read_part(loader, record, record, node, value);
}

void rp_record_publish(const rp_publisher *to, const rp_record *record, const void *value,
                       rp_map *map)
{
    if (record->base) rp_record_publish(to, record->base, value, map);
    RP_EACH (const rp_property, property, &record->properties) {
        if (property->secret && !to->with_secrets) continue;
        rp_map_key(map, property->name);
        property->form->publish(to, property, (const char *)value + property->offset);
    }
}

static void read_record(rp_loader *loader, const rp_property *property, rp_node *node, void *value)
{
    rp_record_read(loader, property->record, node, value);
}

static void publish_record(const rp_publisher *to, const rp_property *property, const void *value)
{
    rp_map map = rp_map_begin(to->out);
    rp_record_publish(to, property->record, value, &map);
    rp_map_end(&map);
}

static json_t *describe_record(const rp_property *property)
{
    return rp_record_describe(property->record);
}

const rp_form rp_form_record = {0, read_record, publish_record, describe_record};

static void read_optional(rp_loader *loader, const rp_property *property, rp_node *node,
                          void *value)
{
    if (!node || node->kind == RP_NODE_EMPTY) return;
    void *record = rp_pool_alloc(loader->tables, property->record->size);
    rp_record_read(loader, property->record, node, record);
    memcpy(value, &record, sizeof record);
}

static void publish_optional(const rp_publisher *to, const rp_property *property, const void *value)
{
    const void *record;
    memcpy(&record, value, sizeof record);
    if (record)
        publish_record(to, property, record);
    else
        rp_write_nil(to->out);
}

static json_t *describe_optional(const rp_property *property)
{
    json_t *schema = describe_record(property);
    json_object_set_new(schema, "type", json_pack("[ss]", "object", "null"));
    return schema;
}

const rp_form rp_form_optional = {sizeof(void *), read_optional, publish_optional,
                                  describe_optional};

typedef RP_SLICE(char) any_slice;

static size_t size_of(const rp_property *property)
{
    return property->form == &rp_form_record ? property->record->size : property->form->size;
}

static void read_list(rp_loader *loader, const rp_property *property, rp_node *node, void *value)
{
    if (!node || !rp_loader_expect(loader, node, RP_NODE_LIST, "a list")) return;
    if ((double)node->count < property->min || (double)node->count > property->max) {
        RP_FAULT(loader, node, "'%s' must have from %.0f to %.0f items, not %zu",
                 rp_node_label(node), property->min, property->max, node->count);
        return;
    }
    const rp_property *item = property->item;
    char *next = rp_pool_alloc(loader->tables, node->count * size_of(item));
    memcpy(value, &(any_slice){next, node->count}, sizeof(any_slice));
    RP_NODE_EACH (child, node) {
        item->form->read(loader, item, child, next);
        next += size_of(item);
    }
}

static void publish_list(const rp_publisher *to, const rp_property *property, const void *value)
{
    const rp_property *item = property->item;
    any_slice list;
    memcpy(&list, value, sizeof list);
    rp_write_array(to->out, list.count);
    for (size_t i = 0; i < list.count; i++)
        item->form->publish(to, item, list.items + i * size_of(item));
}

static json_t *describe_list(const rp_property *property)
{
    json_t *type = property->min > 0 ? json_string("array") : json_pack("[ss]", "array", "null");
    return json_pack("{so si si so}", "type", type, "minItems", (int)property->min, "maxItems",
                     (int)property->max, "items", rp_property_describe(property->item));
}

const rp_form rp_form_list = {sizeof(any_slice), read_list, publish_list, describe_list};

static const rp_property resistance = {RP_NUMBER(rp_percent, -1000, RP_IMMUNE)};

static void read_resistances(rp_loader *loader, const rp_property *property, rp_node *node,
                             void *value)
{
    (void)property;
    rp_resistances *resistances = value;
    if (!node || !rp_loader_expect(loader, node, RP_NODE_MAP, "a map of damage types to percent"))
        return;
    RP_NODE_EACH (child, node) {
        const rp_damage_type *type = rp_loader_resolve(loader, "damage_types", child->key);
        rp_form_number.read(loader, &resistance, child,
                            type ? &resistances->percent[type->entry.index] : &(int32_t){0});
    }
}

static void publish_resistances(const rp_publisher *to, const rp_property *property,
                                const void *value)
{
    (void)property;
    size_t count = rp_catalog_section(to->catalog, "damage_types")->entries.count;
    rp_write_array(to->out, count);
    for (size_t i = 0; i < count; i++)
        rp_write_int(to->out, ((const rp_resistances *)value)->percent[i]);
}

static json_t *describe_resistances(const rp_property *property)
{
    (void)property;
    return rp_map_describe(rp_property_describe(&resistance));
}

const rp_form rp_form_resistances = {sizeof(rp_resistances), read_resistances, publish_resistances,
                                     describe_resistances};
