/* Writing MessagePack to a buffer, each value in its shortest form. */
#pragma once

#include "base/buffer.h"

void rp_write_nil(rp_buffer *out);
void rp_write_bool(rp_buffer *out, bool value);
void rp_write_int(rp_buffer *out, int64_t value);
void rp_write_float(rp_buffer *out, double value);
void rp_write_text(rp_buffer *out, const char *text);
void rp_write_string(rp_buffer *out, rp_bytes text);
void rp_write_binary(rp_buffer *out, rp_bytes bytes);
/* The `count` items follow. */
void rp_write_array(rp_buffer *out, size_t count);

/* Arrays and maps that count their own items. The header is put in front when they end. */
typedef struct {
    rp_buffer *out;
    size_t start, count;
} rp_array;

typedef struct {
    rp_array pairs;
} rp_map;

static inline rp_array rp_array_begin(rp_buffer *out)
{
    return (rp_array){out, out->size, 0};
}

/* Returns the buffer, to which the caller writes one value. */
static inline rp_buffer *rp_array_item(rp_array *array)
{
    array->count++;
    return array->out;
}

void rp_array_end(rp_array *array);

static inline rp_map rp_map_begin(rp_buffer *out)
{
    return (rp_map){rp_array_begin(out)};
}

/* Returns the buffer, to which the caller writes the key's value. */
rp_buffer *rp_map_key(rp_map *map, const char *key);
void rp_map_bool(rp_map *map, const char *key, bool value);
void rp_map_int(rp_map *map, const char *key, int64_t value);
void rp_map_text(rp_map *map, const char *key, const char *text);
void rp_map_binary(rp_map *map, const char *key, rp_bytes bytes);
void rp_map_end(rp_map *map);

/* Empties `out` and begins a map with the message's type and, unless it is 0, its id. */
rp_map rp_message_begin(rp_buffer *out, const char *type, int64_t id);
/* Ends the map and returns the whole message. */
rp_bytes rp_message_end(rp_map *message);
