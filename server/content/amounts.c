/* The forms of amounts and of requirements: maps from ids to numbers. */
#include "server/content/characters.h"
#include "server/content/json_schema.h"
#include "server/content/loader.h"

enum { AMOUNTS_MAX = 64 };

static rp_property count_of(const rp_property *property)
{
    return (rp_property){RP_NUMBER(rp_whole, property->min, property->max)};
}

/* Those with faults are left out, so that every amount is of something. */
static rp_amounts read_all_but(rp_loader *loader, const rp_property *property, rp_node *node,
                               const rp_node *exception)
{
    if (!node || !rp_loader_expect(loader, node, RP_NODE_MAP, "a map from ids to numbers"))
        return (rp_amounts){0};
    if (node->count > AMOUNTS_MAX) {
        RP_FAULT(loader, node, "'%s' may name at most %d things", rp_node_label(node), AMOUNTS_MAX);
        return (rp_amounts){0};
    }
    const rp_property count = count_of(property);
    rp_amount *amounts = rp_pool_alloc(loader->tables, node->count * sizeof *amounts);
    rp_amount *next = amounts;
    RP_NODE_EACH (child, node) {
        if (child == exception || rp_loader_report_stray_key(loader, child)) continue;
        next->of = rp_loader_resolve(loader, property->section, child->key);
        rp_form_number.read(loader, &count, child, &next->count);
        if (next->of) next++;
    }
    return (rp_amounts){amounts, (size_t)(next - amounts)};
}

static void read_amounts(rp_loader *loader, const rp_property *property, rp_node *node, void *value)
{
    *(rp_amounts *)value = read_all_but(loader, property, node, NULL);
}

static void publish_amounts(const rp_publisher *to, const rp_property *property, const void *value)
{
    const rp_amounts *amounts = value;
    rp_write_array(to->out, amounts->count);
    RP_EACH (const rp_amount, amount, amounts) {
        rp_map map = rp_map_begin(to->out);
        rp_map_int(&map, property->section, amount->of->index);
        rp_map_int(&map, "count", amount->count);
        rp_map_end(&map);
    }
}

static json_t *describe_amounts(const rp_property *property)
{
    const rp_property count = count_of(property);
    json_t *schema = rp_map_describe(rp_property_describe(&count));
    json_object_set_new(schema, "description",
                        json_sprintf("Each key is an id from '%s'.", property->section));
    return schema;
}

const rp_form rp_form_amounts = {sizeof(rp_amounts), read_amounts, publish_amounts,
                                 describe_amounts};

/* A requirement is amounts of goods, and perhaps a "level". */

static const rp_property goods = {RP_GOODS};
static const rp_property level = {RP_NUMBER(rp_whole, 1, RP_EXPERIENCE_LEVELS_MAX)};

static void read_requirement(rp_loader *loader, const rp_property *property, rp_node *node,
                             void *value)
{
    (void)property;
    if (!node || node->kind == RP_NODE_EMPTY) return;
    rp_node *written_level = rp_node_get(node, "level");
    rp_requirement *requirement = rp_pool_alloc(loader->tables, sizeof *requirement);
    requirement->goods = read_all_but(loader, &goods, node, written_level);
    *(const rp_requirement **)value = requirement;
    if (!written_level) return;

    rp_form_number.read(loader, &level, written_level, &requirement->level);
    size_t levels = rp_catalog_section(loader->catalog, "experience_levels")->entries.count;
    if ((size_t)requirement->level > levels && !loader->is_incomplete)
        RP_FAULT(loader, written_level, "nobody can reach level %d: 'experience_levels' has %zu",
                 requirement->level, levels);
}

static void publish_requirement(const rp_publisher *to, const rp_property *property,
                                const void *value)
{
    (void)property;
    const rp_requirement *requirement = *(const rp_requirement *const *)value;
    if (!requirement) {
        rp_write_nil(to->out);
        return;
    }
    rp_map map = rp_map_begin(to->out);
    rp_map_int(&map, "level", requirement->level);
    rp_map_key(&map, "goods");
    publish_amounts(to, &goods, &requirement->goods);
    rp_map_end(&map);
}

static json_t *describe_requirement(const rp_property *property)
{
    (void)property;
    json_t *schema = describe_amounts(&goods);
    json_object_set_new(schema, "properties",
                        json_pack("{so}", "level", rp_property_describe(&level)));
    return schema;
}

const rp_form rp_form_requirement = {sizeof(void *), read_requirement, publish_requirement,
                                     describe_requirement};
