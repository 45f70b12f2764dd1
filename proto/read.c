#include "proto/read.h"

#include "proto/guard.h"
#include "proto/protocol.h"

void rp_decoder_init(rp_decoder *decoder, size_t values_expected)
{
    if (!msgpack_zone_init(&decoder->zone, values_expected * sizeof(rp_object))) abort();
}

void rp_decoder_free(rp_decoder *decoder)
{
    msgpack_zone_destroy(&decoder->zone);
}

const rp_object *rp_decode(rp_decoder *decoder, rp_bytes message, size_t values_max,
                           rp_refusal *refusal)
{
    if (!rp_guard(message, values_max, refusal)) return NULL;
    msgpack_zone_clear(&decoder->zone);
    if (msgpack_unpack((const char *)message.data, message.size, NULL, &decoder->zone,
                       &decoder->root) == MSGPACK_UNPACK_SUCCESS)
        return &decoder->root;
    RP_REFUSAL_SET(refusal, RP_MALFORMED, "the message is not MessagePack");
    return NULL;
}

const rp_object *rp_object_get(const rp_object *map, const char *key)
{
    if (!rp_object_is(map, MSGPACK_OBJECT_MAP)) return NULL;
    for (uint32_t i = 0; i < map->via.map.size; i++)
        if (rp_object_is_text(&map->via.map.ptr[i].key, key)) return &map->via.map.ptr[i].val;
    return NULL;
}

static bool to_any_int(const rp_object *object, int64_t *value)
{
    switch (object ? object->type : MSGPACK_OBJECT_NIL) {
    case MSGPACK_OBJECT_POSITIVE_INTEGER:
        *value = object->via.i64;
        return object->via.u64 <= INT64_MAX;
    case MSGPACK_OBJECT_NEGATIVE_INTEGER: *value = object->via.i64; return true;
    case MSGPACK_OBJECT_FLOAT32:
    case MSGPACK_OBJECT_FLOAT64:
        if (!(object->via.f64 >= -RP_ID_MAX && object->via.f64 <= RP_ID_MAX)) return false;
        *value = (int64_t)object->via.f64;
        return (double)*value == object->via.f64;
    default: return false;
    }
}

bool rp_object_to_int(const rp_object *object, int64_t min, int64_t max, int64_t *value)
{
    int64_t found;
    if (!to_any_int(object, &found) || found < min || found > max) return false;
    *value = found;
    return true;
}

bool rp_object_to_int32(const rp_object *object, int32_t *value)
{
    int64_t found;
    if (!rp_object_to_int(object, INT32_MIN, INT32_MAX, &found)) return false;
    *value = (int32_t)found;
    return true;
}

int64_t rp_object_int_or(const rp_object *object, int64_t otherwise)
{
    int64_t found;
    return to_any_int(object, &found) ? found : otherwise;
}

rp_bytes rp_object_bytes(const rp_object *object)
{
    if (rp_object_is(object, MSGPACK_OBJECT_STR))
        return (rp_bytes){(const uint8_t *)object->via.str.ptr, object->via.str.size};
    if (rp_object_is(object, MSGPACK_OBJECT_BIN))
        return (rp_bytes){(const uint8_t *)object->via.bin.ptr, object->via.bin.size};
    return (rp_bytes){0};
}

bool rp_object_is_text(const rp_object *object, const char *text)
{
    return rp_object_is(object, MSGPACK_OBJECT_STR) &&
           rp_bytes_equal(rp_object_bytes(object), rp_bytes_of_text(text));
}

bool rp_object_copy_text(const rp_object *object, char *out, size_t out_size)
{
    out[0] = '\0';
    if (!rp_object_is(object, MSGPACK_OBJECT_STR) || object->via.str.size >= out_size) return false;
    if (object->via.str.size > 0) memcpy(out, object->via.str.ptr, object->via.str.size);
    out[object->via.str.size] = '\0';
    return true;
}

bool rp_object_copy_binary(const rp_object *object, uint8_t *out, size_t size)
{
    if (!rp_object_is(object, MSGPACK_OBJECT_BIN) || object->via.bin.size != size) return false;
    memcpy(out, object->via.bin.ptr, size);
    return true;
}

static int append(void *out, const char *data, size_t size)
{
    rp_buffer_append(out, (rp_bytes){(const uint8_t *)data, size});
    return 0;
}

void rp_object_write(rp_buffer *out, const rp_object *object)
{
    msgpack_pack_object(&(msgpack_packer){out, append}, *object);
}

bool rp_refusal_read(const rp_object *message, rp_refusal *refusal)
{
    if (!rp_object_is_text(rp_object_get(message, "type"), "error")) return false;
    rp_bytes why = rp_object_bytes(rp_object_get(message, "message"));
    RP_REFUSAL_SET(refusal, RP_UNAVAILABLE, "%.*s", (int)why.size,
                   why.size ? (const char *)why.data : "");
    for (rp_refusal_code code = 0; code < RP_REFUSAL_CODES; code++)
        if (rp_object_is_text(rp_object_get(message, "code"), rp_refusal_name(code)))
            refusal->code = code;
    return true;
}
