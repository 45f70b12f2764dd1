/* Reading MessagePack. Every accessor takes NULL, or a value of another type, as "not there", so
 * that look-ups can be chained. */
#pragma once

#include "proto/refusal.h"

#include <msgpack.h>

typedef msgpack_object rp_object;

/* Holds one message at a time. While messages have at most `values_expected` parts, decoding
 * allocates nothing. */
typedef struct {
    msgpack_zone zone;
    rp_object root;
} rp_decoder;

void rp_decoder_init(rp_decoder *decoder, size_t values_expected);
void rp_decoder_free(rp_decoder *decoder);

/* Guards, then decodes. The result borrows from `message` and lasts until the next call. */
const rp_object *rp_decode(rp_decoder *decoder, rp_bytes message, size_t values_max,
                           rp_refusal *refusal);

const rp_object *rp_object_get(const rp_object *map, const char *key);

static inline bool rp_object_is(const rp_object *object, msgpack_object_type type)
{
    return object && object->type == type;
}

static inline bool rp_object_is_absent(const rp_object *object)
{
    return !object || object->type == MSGPACK_OBJECT_NIL;
}

static inline size_t rp_object_count(const rp_object *array)
{
    return rp_object_is(array, MSGPACK_OBJECT_ARRAY) ? array->via.array.size : 0;
}

static inline const rp_object *rp_object_at(const rp_object *array, size_t index)
{
    return index < rp_object_count(array) ? &array->via.array.ptr[index] : NULL;
}

/* A whole float counts as an integer: that is how JavaScript sends large ones. */
bool rp_object_to_int(const rp_object *object, int64_t min, int64_t max, int64_t *value);
bool rp_object_to_int32(const rp_object *object, int32_t *value);
int64_t rp_object_int_or(const rp_object *object, int64_t otherwise);

/* The bytes of a string or a binary; none for anything else. */
rp_bytes rp_object_bytes(const rp_object *object);
bool rp_object_is_text(const rp_object *object, const char *text);

/* Copies a string with a NUL after it. If it is absent or too long, leaves "" and returns false. */
bool rp_object_copy_text(const rp_object *object, char *out, size_t out_size);
/* If it is not a binary of exactly that size, changes nothing and returns false. */
bool rp_object_copy_binary(const rp_object *object, uint8_t *out, size_t size);

static inline bool rp_object_is_true(const rp_object *object)
{
    return rp_object_is(object, MSGPACK_OBJECT_BOOLEAN) && object->via.boolean;
}

/* Encodes it again. */
void rp_object_write(rp_buffer *out, const rp_object *object);

/* Returns whether the message is an `error`. A code that we lack is read as `unavailable`. */
bool rp_refusal_read(const rp_object *message, rp_refusal *refusal);
