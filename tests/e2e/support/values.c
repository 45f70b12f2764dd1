#include "tests/e2e/support/values.h"

#include "base/memory.h"
#include "proto/write.h"

#include <sodium.h>

#define BINARY_KEY "$binary"

static void release(void *value)
{
    json_decref(value);
}

json_t *value_kept(json_t *value)
{
    return keep(value, release);
}

json_t *value_parse(const char *text)
{
    json_error_t error;
    json_t *value = json_loads(text, JSON_DECODE_ANY, &error);
    REQUIRE(value, "not JSON (%s): %s", error.text, text);
    return value_kept(value);
}

json_t *value_of(const char *single_quoted)
{
    char *text = keep(rp_strdup(single_quoted), free);
    for (char *quote = text; (quote = strchr(quote, '\''));) *quote = '"';
    return value_parse(text);
}

const char *value_dump(const json_t *value)
{
    return value ? keep(json_dumps(value, JSON_ENCODE_ANY), free) : "nothing";
}

static json_t *convert_binary(rp_bytes bytes)
{
    size_t size = 2 * bytes.size + 1;
    char *hex = sodium_bin2hex(keep(rp_alloc(size), free), size, bytes.data, bytes.size);
    return json_pack("{ss}", BINARY_KEY, hex);
}

static json_t *convert(const rp_object *object)
{
    json_t *value;
    switch (object->type) {
    case MSGPACK_OBJECT_NIL: return json_null();
    case MSGPACK_OBJECT_BOOLEAN: return json_boolean(object->via.boolean);
    case MSGPACK_OBJECT_POSITIVE_INTEGER:
    case MSGPACK_OBJECT_NEGATIVE_INTEGER: return json_integer(object->via.i64);
    case MSGPACK_OBJECT_FLOAT32:
    case MSGPACK_OBJECT_FLOAT64: return json_real(object->via.f64);
    case MSGPACK_OBJECT_STR: return json_stringn(object->via.str.ptr, object->via.str.size);
    case MSGPACK_OBJECT_ARRAY:
        value = json_array();
        for (size_t i = 0; i < rp_object_count(object); i++)
            json_array_append_new(value, convert(rp_object_at(object, i)));
        return value;
    case MSGPACK_OBJECT_MAP:
        value = json_object();
        for (size_t i = 0; i < object->via.map.size; i++) {
            const msgpack_object_kv *pair = &object->via.map.ptr[i];
            json_object_setn_new(value, pair->key.via.str.ptr, pair->key.via.str.size,
                                 convert(&pair->val));
        }
        return value;
    default: return convert_binary(rp_object_bytes(object));
    }
}

json_t *value_from_msgpack(const rp_object *object)
{
    return value_kept(convert(object));
}

rp_bytes value_binary(const json_t *binary)
{
    const char *hex = text_at(binary, BINARY_KEY);
    size_t size = strlen(hex) / 2;
    uint8_t *bytes = keep(rp_alloc(size + 1), free);
    REQUIRE(sodium_hex2bin(bytes, size, hex, strlen(hex), NULL, NULL, NULL) == 0, "not hex: %s",
            hex);
    return (rp_bytes){bytes, size};
}

static void write_map(rp_buffer *out, json_t *value)
{
    rp_map map = rp_map_begin(out);
    const char *key;
    json_t *item;
    json_object_foreach (value, key, item) value_to_msgpack(rp_map_key(&map, key), item);
    rp_map_end(&map);
}

void value_to_msgpack(rp_buffer *out, json_t *value)
{
    switch (json_typeof(value)) {
    case JSON_NULL: rp_write_nil(out); break;
    case JSON_TRUE:
    case JSON_FALSE: rp_write_bool(out, json_is_true(value)); break;
    case JSON_INTEGER: rp_write_int(out, json_integer_value(value)); break;
    case JSON_REAL: rp_write_float(out, json_real_value(value)); break;
    case JSON_STRING: rp_write_text(out, json_string_value(value)); break;
    case JSON_ARRAY:
        rp_write_array(out, json_array_size(value));
        for (size_t i = 0; i < json_array_size(value); i++)
            value_to_msgpack(out, json_array_get(value, i));
        break;
    case JSON_OBJECT:
        if (json_object_get(value, BINARY_KEY))
            rp_write_binary(out, value_binary(value));
        else
            write_map(out, value);
        break;
    }
}

long long int_at(const json_t *map, const char *key)
{
    const json_t *value = json_object_get(map, key);
    REQUIRE(json_is_integer(value), "no integer '%s' in %s", key, value_dump(map));
    return json_integer_value(value);
}

const char *text_at(const json_t *map, const char *key)
{
    const json_t *value = json_object_get(map, key);
    REQUIRE(json_is_string(value), "no string '%s' in %s", key, value_dump(map));
    return json_string_value(value);
}

const char *dump_at(const json_t *map, const char *key)
{
    const json_t *value = json_object_get(map, key);
    REQUIRE(value, "no '%s' in %s", key, value_dump(map));
    return value_dump(value);
}

bool value_matches(const json_t *value, json_t *pattern)
{
    if (json_is_object(pattern) && json_is_object(value)) {
        const char *key;
        json_t *wanted;
        json_object_foreach (pattern, key, wanted)
            if (!value_matches(json_object_get(value, key), wanted)) return false;
        return true;
    }
    if (json_is_array(pattern) && json_is_array(value)) {
        for (size_t i = 0; i < json_array_size(pattern); i++)
            if (!value_matches(json_array_get(value, i), json_array_get(pattern, i))) return false;
        return json_array_size(value) == json_array_size(pattern);
    }
    return json_equal(value, pattern);
}

void assert_matches(const json_t *value, const char *pattern, const char *file, int line)
{
    cr_assert(value_matches(value, value_of(pattern)), "%s:%d: expected %s, but got %s", file, line,
              pattern, value_dump(value));
}
