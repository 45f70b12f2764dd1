/* The forms of single values: numbers, truths, choices, text, points and references. */
#include "proto/motion/vector.h"
#include "server/content/json_schema.h"
#include "server/content/loader.h"

#include <ctype.h>
#include <strings.h>

const rp_unit rp_whole = {"", 1};
const rp_unit rp_percent = {" percent", 1};
const rp_unit rp_in_metres = {" metres", RP_METRE};
const rp_unit rp_in_seconds = {" seconds", RP_TICK_HZ};
const rp_unit rp_in_speed = {" metres a second", (double)RP_METRE / RP_TICK_HZ};
const rp_unit rp_in_acceleration = {" metres a second squared",
                                    (double)RP_METRE / RP_TICK_HZ / RP_TICK_HZ};

/* strtod alone would also take hexadecimal, "inf" and "nan". */
bool rp_decimal_parse(const char *text, double *value)
{
    char *end;
    *value = strtod(text, &end);
    return end != text && *end == '\0' && text[strspn(text, "+-.0123456789eE")] == '\0';
}

/* Only a value that is really 0 becomes 0, which often means "never" or "none". */
static int32_t to_units(double value, const rp_unit *unit)
{
    int32_t units = rp_round(value * unit->scale);
    return units == 0 && value > 0 ? 1 : units;
}

/* In much of the world, "2.000" is two thousand. */
static bool may_mean_thousands(const char *number)
{
    size_t digits = strspn(number, "0123456789");
    return digits >= 1 && digits <= 3 && number[0] != '0' && strcmp(number + digits, ".000") == 0;
}

static void read_number(rp_loader *loader, const rp_property *property, rp_node *node, void *value)
{
    const rp_unit *unit = property->unit;
    *(int32_t *)value = to_units(RP_CLAMP(property->otherwise, property->min, property->max), unit);
    if (!node || !rp_loader_expect(loader, node, RP_NODE_SCALAR, "a number")) return;

    const char *label = rp_node_label(node);
    double number;
    if (!rp_decimal_parse(node->text, &number)) {
        bool has_comma =
            isdigit((unsigned char)node->text[node->text[0] == '-']) && strchr(node->text, ',');
        RP_FAULT(loader, node, "'%s' must be a number, not '%.60s'%s", label, node->text,
                 has_comma ? "; write decimals with a point, and thousands with no separator" : "");
    } else if (unit->scale == 1 && may_mean_thousands(node->text)) {
        RP_FAULT(loader, node, "'%s' is %.60s, which may mean %.0f or %.0f; write one of those",
                 label, node->text, number, number * 1000);
    } else if (number < property->min || number > property->max) {
        RP_FAULT(loader, node, "'%s' must be from %.10g to %.10g%s, not %.60s", label,
                 property->min, property->max, unit->name, node->text);
    } else if (unit->scale == 1 && number != (int32_t)number) {
        RP_FAULT(loader, node, "'%s' must be a whole number%s, not %.60s", label,
                 unit == &rp_percent ? " of percent" : "", node->text);
    } else {
        *(int32_t *)value = to_units(number, unit);
    }
}

static void publish_number(const rp_publisher *to, const rp_property *property, const void *value)
{
    (void)property;
    rp_write_int(to->out, *(const int32_t *)value);
}

static json_t *json_of_number(double number)
{
    return number == floor(number) ? json_integer((json_int_t)number) : json_real(number);
}

static json_t *describe_number(const rp_property *property)
{
    const rp_unit *unit = property->unit;
    json_t *schema = json_pack(
        "{ss so so so}", "type", unit->scale == 1 ? "integer" : "number", "minimum",
        json_of_number(property->min), "maximum", json_of_number(property->max), "description",
        json_sprintf("From %.10g to %.10g%s.", property->min, property->max, unit->name));
    /* A default of 0 may stand for one that the record works out from other keys. */
    if (property->otherwise != 0)
        json_object_set_new(schema, "default", json_of_number(property->otherwise));
    return schema;
}

const rp_form rp_form_number = {sizeof(int32_t), read_number, publish_number, describe_number};

static void read_bool(rp_loader *loader, const rp_property *property, rp_node *node, void *value)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    *(bool *)value = property->otherwise != 0;
    if (!node || !rp_loader_expect(loader, node, RP_NODE_SCALAR, "true or false")) return;
    for (size_t i = 0; i < RP_COUNT(words); i++) {
        if (strcasecmp(node->text, words[i]) != 0) continue;
        *(bool *)value = i % 2;
        return;
    }
    RP_FAULT(loader, node, "'%s' must be true or false, not '%.60s'", rp_node_label(node),
             node->text);
}

static void publish_bool(const rp_publisher *to, const rp_property *property, const void *value)
{
    (void)property;
    rp_write_bool(to->out, *(const bool *)value);
}

static json_t *describe_bool(const rp_property *property)
{
    return json_pack("{ss sb}", "type", "boolean", "default", property->otherwise != 0);
}

const rp_form rp_form_bool = {sizeof(bool), read_bool, publish_bool, describe_bool};

static void read_choice(rp_loader *loader, const rp_property *property, rp_node *node, void *value)
{
    *(unsigned *)value = (unsigned)property->otherwise;
    if (!node || !rp_loader_expect(loader, node, RP_NODE_SCALAR, "a word")) return;
    for (unsigned i = 0; property->choices[i]; i++) {
        if (strcmp(node->text, property->choices[i]) != 0) continue;
        *(unsigned *)value = i;
        return;
    }
    rp_buffer allowed = {0};
    for (unsigned i = 0; property->choices[i]; i++)
        rp_buffer_printf(&allowed, "%s%s", i ? ", " : "", property->choices[i]);
    RP_FAULT(loader, node, "'%s' must be one of %s, not '%.60s'", rp_node_label(node),
             (const char *)allowed.data, node->text);
    rp_buffer_free(&allowed);
}

static void publish_choice(const rp_publisher *to, const rp_property *property, const void *value)
{
    rp_write_text(to->out, property->choices[*(const unsigned *)value]);
}

static json_t *describe_choice(const rp_property *property)
{
    json_t *schema = rp_names_describe(property->choices);
    if (property->name && !property->required)
        json_object_set_new(schema, "default",
                            json_string(property->choices[(size_t)property->otherwise]));
    return schema;
}

const rp_form rp_form_choice = {sizeof(unsigned), read_choice, publish_choice, describe_choice};

void rp_text_read(rp_loader *loader, const rp_property *property, rp_node *node, void *value)
{
    *(const char **)value = "";
    if (!node || !rp_loader_expect(loader, node, RP_NODE_SCALAR, "text")) return;
    size_t size = strlen(node->text);
    if ((double)size > property->max)
        RP_FAULT(loader, node, "'%s' may be at most %.0f bytes long", rp_node_label(node),
                 property->max);
    else
        *(const char **)value = rp_pool_copy(loader->tables, node->text, size);
}

static void publish_text(const rp_publisher *to, const rp_property *property, const void *value)
{
    (void)property;
    rp_write_text(to->out, *(const char *const *)value);
}

json_t *rp_text_describe(const rp_property *property)
{
    /* To a validator, unquoted digits are a number. */
    json_t *schema = json_pack("{s[ss]}", "type", "string", "number");
    if (property->max > 0) json_object_set_new(schema, "maxLength", json_of_number(property->max));
    return schema;
}

const rp_form rp_form_text = {sizeof(const char *), rp_text_read, publish_text, rp_text_describe};

static const rp_property coordinate = {RP_NUMBER(rp_in_metres, -1000, 1000)};

static void read_point(rp_loader *loader, const rp_property *property, rp_node *node, void *value)
{
    (void)property;
    rp_point *point = value;
    if (!node || !rp_loader_expect(loader, node, RP_NODE_LIST, "[x, y, z]")) return;
    if (node->count != 3) {
        RP_FAULT(loader, node, "'%s' must be [x, y, z], but has %zu numbers%s", rp_node_label(node),
                 node->count, node->count > 3 ? "; write decimals with a point" : "");
        return;
    }
    read_number(loader, &coordinate, rp_node_at(node, 0), &point->x);
    read_number(loader, &coordinate, rp_node_at(node, 1), &point->y);
    read_number(loader, &coordinate, rp_node_at(node, 2), &point->z);
}

static void publish_point(const rp_publisher *to, const rp_property *property, const void *value)
{
    (void)property;
    const rp_point *point = value;
    rp_write_array(to->out, 3);
    rp_write_int(to->out, point->x);
    rp_write_int(to->out, point->y);
    rp_write_int(to->out, point->z);
}

static json_t *describe_point(const rp_property *property)
{
    (void)property;
    return json_pack("{ss si si so ss}", "type", "array", "minItems", 3, "maxItems", 3, "items",
                     describe_number(&coordinate), "description", "[x, y, z] in metres; y is up.");
}

const rp_form rp_form_point = {sizeof(rp_point), read_point, publish_point, describe_point};

/* The member is a pointer to some struct, so it is copied as bytes and not through another type. */
static void read_reference(rp_loader *loader, const rp_property *property, rp_node *node,
                           void *value)
{
    const void *entry = node ? rp_loader_resolve(loader, property->section, node) : NULL;
    memcpy(value, &entry, sizeof entry);
}

static void publish_reference(const rp_publisher *to, const rp_property *property,
                              const void *value)
{
    (void)property;
    const void *entry;
    memcpy(&entry, value, sizeof entry);
    if (entry)
        rp_write_int(to->out, rp_index_of(entry));
    else
        rp_write_nil(to->out);
}

static json_t *describe_reference(const rp_property *property)
{
    json_t *schema = rp_text_describe(property);
    json_object_set_new(schema, "description", json_sprintf("An id from '%s'.", property->section));
    return schema;
}

const rp_form rp_form_reference = {sizeof(void *), read_reference, publish_reference,
                                   describe_reference};
