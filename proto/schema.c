#include "proto/schema.h"

#include "proto/write.h"

enum { KINDS_MAX = 256 };

static void write_field(rp_buffer *out, const rp_field *field)
{
    rp_map map = rp_map_begin(out);
    rp_map_text(&map, "name", field->name);
    rp_map_text(&map, "type", field->type);
    if (field->values) {
        rp_array values = rp_array_begin(rp_map_key(&map, "values"));
        for (const char *const *value = field->values; *value; value++)
            rp_write_text(rp_array_item(&values), *value);
        rp_array_end(&values);
    }
    rp_map_end(&map);
}

static void write_kind(rp_buffer *out, const rp_kind *kind)
{
    rp_map map = rp_map_begin(out);
    rp_map_text(&map, "name", kind->name);
    rp_write_array(rp_map_key(&map, "fields"), kind->fields.count);
    RP_EACH (const rp_field, field, &kind->fields) write_field(out, field);
    rp_map_end(&map);
}

static void write_input_field(rp_buffer *out, const rp_input_field *field)
{
    static const char *const persistences[] = {
        [RP_INPUT_KEEP] = "keep", [RP_INPUT_HOLD] = "hold", [RP_INPUT_PRESS] = "press"};
    rp_map map = rp_map_begin(out);
    rp_map_text(&map, "name", field->name);
    rp_map_int(&map, "min", field->min);
    rp_map_int(&map, "max", field->max);
    rp_map_text(&map, "persistence", persistences[field->persistence]);
    rp_map_end(&map);
}

void rp_schema_write(rp_buffer *out, const rp_schema *schema)
{
    rp_map map = rp_map_begin(out);
    rp_write_array(rp_map_key(&map, "entities"), schema->entities.count);
    RP_EACH (const rp_kind, kind, &schema->entities) write_kind(out, kind);
    rp_write_array(rp_map_key(&map, "events"), schema->events.count);
    RP_EACH (const rp_kind, kind, &schema->events) write_kind(out, kind);
    write_kind(rp_map_key(&map, "own"), &schema->own);
    rp_write_array(rp_map_key(&map, "input"), schema->input.count);
    RP_EACH (const rp_input_field, field, &schema->input) write_input_field(out, field);
    rp_write_array(rp_map_key(&map, "choices"), schema->choices.count);
    RP_EACH (const rp_kind, kind, &schema->choices) write_kind(out, kind);
    write_kind(rp_map_key(&map, "setup"), &schema->setup);
    write_kind(rp_map_key(&map, "loadout"), &schema->loadout);
    rp_map_end(&map);
}

static const char *read_name(const rp_object *map, rp_pool *pool)
{
    rp_bytes name = rp_object_bytes(rp_object_get(map, "name"));
    return rp_pool_copy(pool, name.data, name.size);
}

static bool read_kind(const rp_object *object, rp_pool *pool, rp_kind *kind)
{
    const rp_object *list = rp_object_get(object, "fields");
    size_t count = rp_object_count(list);
    if (count > RP_FIELDS_MAX) return false;
    rp_field *fields = rp_pool_alloc(pool, count * sizeof *fields);
    for (size_t i = 0; i < count; i++) fields[i].name = read_name(rp_object_at(list, i), pool);
    *kind = (rp_kind){read_name(object, pool), {fields, count}};
    return true;
}

static const rp_kind *read_kinds(const rp_object *list, rp_pool *pool, size_t *count)
{
    *count = rp_object_count(list);
    if (*count > KINDS_MAX) return NULL;
    rp_kind *kinds = rp_pool_alloc(pool, *count * sizeof *kinds);
    for (size_t i = 0; i < *count; i++)
        if (!read_kind(rp_object_at(list, i), pool, &kinds[i])) return NULL;
    return kinds;
}

bool rp_schema_read(const rp_object *object, rp_pool *pool, rp_schema *schema)
{
    /* Input fields beyond those that fit are left out, which the server reads as 0. */
    const rp_object *input = rp_object_get(object, "input");
    size_t input_count = RP_MIN(rp_object_count(input), (size_t)RP_INPUT_FIELDS_MAX);
    rp_input_field *input_fields = rp_pool_alloc(pool, input_count * sizeof *input_fields);
    for (size_t i = 0; i < input_count; i++) {
        const rp_object *field = rp_object_at(input, i);
        input_fields[i].name = read_name(field, pool);
        if (rp_object_is_text(rp_object_get(field, "persistence"), "press"))
            input_fields[i].persistence = RP_INPUT_PRESS;
    }

    *schema = (rp_schema){.input = {input_fields, input_count}};
    schema->entities.items =
        read_kinds(rp_object_get(object, "entities"), pool, &schema->entities.count);
    schema->events.items = read_kinds(rp_object_get(object, "events"), pool, &schema->events.count);
    return schema->entities.items && schema->events.items &&
           read_kind(rp_object_get(object, "own"), pool, &schema->own);
}
