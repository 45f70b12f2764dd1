/* An rp_value is a decoded object under a name that keeps msgpack-c out of the public header. */
#include "base/memory.h"
#include "clients/c/riposte.h"
#include "proto/read.h"

enum { VALUES_EXPECTED = 1024 };

typedef struct {
    rp_object root;
    rp_decoder decoder;
    uint8_t bytes[];
} owned_value;

static const rp_object *object_of(const rp_value *value)
{
    return (const rp_object *)value;
}

rp_value *rp_value_decode(const void *data, size_t size)
{
    owned_value *owned = rp_alloc(sizeof *owned + size);
    if (size > 0) memcpy(owned->bytes, data, size);
    rp_decoder_init(&owned->decoder, VALUES_EXPECTED);
    const rp_object *root =
        rp_decode(&owned->decoder, (rp_bytes){owned->bytes, size}, size, &(rp_refusal){0});
    if (!root) {
        rp_value_free((rp_value *)owned);
        return NULL;
    }
    owned->root = *root;
    return (rp_value *)owned;
}

void rp_value_free(rp_value *value)
{
    if (!value) return;
    rp_decoder_free(&((owned_value *)value)->decoder);
    free(value);
}

rp_value_type rp_value_type_of(const rp_value *value)
{
    switch (value ? object_of(value)->type : MSGPACK_OBJECT_NIL) {
    case MSGPACK_OBJECT_BOOLEAN: return RP_VALUE_BOOL;
    case MSGPACK_OBJECT_POSITIVE_INTEGER:
    case MSGPACK_OBJECT_NEGATIVE_INTEGER: return RP_VALUE_INT;
    case MSGPACK_OBJECT_FLOAT32:
    case MSGPACK_OBJECT_FLOAT64: return RP_VALUE_FLOAT;
    case MSGPACK_OBJECT_STR: return RP_VALUE_TEXT;
    case MSGPACK_OBJECT_BIN: return RP_VALUE_BINARY;
    case MSGPACK_OBJECT_ARRAY: return RP_VALUE_ARRAY;
    case MSGPACK_OBJECT_MAP: return RP_VALUE_MAP;
    default: return RP_VALUE_NIL;
    }
}

const rp_value *rp_value_get(const rp_value *map, const char *key)
{
    return (const rp_value *)rp_object_get(object_of(map), key);
}

size_t rp_value_count(const rp_value *value)
{
    return rp_value_type_of(value) == RP_VALUE_MAP ? object_of(value)->via.map.size
                                                   : rp_object_count(object_of(value));
}

static const msgpack_object_kv *pair_at(const rp_value *map, size_t index)
{
    return rp_value_type_of(map) == RP_VALUE_MAP && index < rp_value_count(map)
               ? &object_of(map)->via.map.ptr[index]
               : NULL;
}

const rp_value *rp_value_at(const rp_value *value, size_t index)
{
    const msgpack_object_kv *pair = pair_at(value, index);
    return (const rp_value *)(pair ? &pair->val : rp_object_at(object_of(value), index));
}

const rp_value *rp_value_key_at(const rp_value *map, size_t index)
{
    const msgpack_object_kv *pair = pair_at(map, index);
    return pair ? (const rp_value *)&pair->key : NULL;
}

bool rp_value_bool(const rp_value *value)
{
    return rp_value_type_of(value) == RP_VALUE_BOOL && object_of(value)->via.boolean;
}

int64_t rp_value_int(const rp_value *value)
{
    return rp_object_int_or(object_of(value), 0);
}

double rp_value_float(const rp_value *value)
{
    return rp_value_type_of(value) == RP_VALUE_FLOAT ? object_of(value)->via.f64
                                                     : (double)rp_value_int(value);
}

bool rp_value_is_text(const rp_value *value, const char *text)
{
    return rp_object_is_text(object_of(value), text);
}

size_t rp_value_copy(const rp_value *value, char *out, size_t out_size)
{
    rp_bytes bytes = rp_object_bytes(object_of(value));
    if (out_size == 0) return bytes.size;
    size_t size = RP_MIN(bytes.size, out_size - 1);
    if (size > 0) memcpy(out, bytes.data, size);
    out[size] = '\0';
    return bytes.size;
}
