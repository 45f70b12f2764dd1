#include "proto/write.h"

#include <msgpack.h>

static int append(void *out, const char *data, size_t size)
{
    rp_buffer_append(out, (rp_bytes){(const uint8_t *)data, size});
    return 0;
}

#define PACKER(out) (&(msgpack_packer){(out), append})

void rp_write_nil(rp_buffer *out)
{
    msgpack_pack_nil(PACKER(out));
}

void rp_write_bool(rp_buffer *out, bool value)
{
    if (value)
        msgpack_pack_true(PACKER(out));
    else
        msgpack_pack_false(PACKER(out));
}

void rp_write_int(rp_buffer *out, int64_t value)
{
    msgpack_pack_int64(PACKER(out), value);
}

void rp_write_float(rp_buffer *out, double value)
{
    msgpack_pack_double(PACKER(out), value);
}

void rp_write_text(rp_buffer *out, const char *text)
{
    rp_write_string(out, rp_bytes_of_text(text));
}

void rp_write_string(rp_buffer *out, rp_bytes text)
{
    msgpack_pack_str(PACKER(out), text.size);
    rp_buffer_append(out, text);
}

void rp_write_binary(rp_buffer *out, rp_bytes bytes)
{
    msgpack_pack_bin(PACKER(out), bytes.size);
    rp_buffer_append(out, bytes);
}

void rp_write_array(rp_buffer *out, size_t count)
{
    msgpack_pack_array(PACKER(out), count);
}

/* Moves the header that was just written after the items to before them. */
static void move_header_to_front(const rp_array *array, size_t items_end)
{
    uint8_t header[5];
    size_t header_size = array->out->size - items_end;
    uint8_t *items = array->out->data + array->start;
    memcpy(header, array->out->data + items_end, header_size);
    memmove(items + header_size, items, items_end - array->start);
    memcpy(items, header, header_size);
}

void rp_array_end(rp_array *array)
{
    size_t items_end = array->out->size;
    rp_write_array(array->out, array->count);
    move_header_to_front(array, items_end);
}

void rp_map_end(rp_map *map)
{
    size_t items_end = map->pairs.out->size;
    msgpack_pack_map(PACKER(map->pairs.out), map->pairs.count);
    move_header_to_front(&map->pairs, items_end);
}

rp_buffer *rp_map_key(rp_map *map, const char *key)
{
    rp_write_text(rp_array_item(&map->pairs), key);
    return map->pairs.out;
}

void rp_map_bool(rp_map *map, const char *key, bool value)
{
    rp_write_bool(rp_map_key(map, key), value);
}

void rp_map_int(rp_map *map, const char *key, int64_t value)
{
    rp_write_int(rp_map_key(map, key), value);
}

void rp_map_text(rp_map *map, const char *key, const char *text)
{
    rp_write_text(rp_map_key(map, key), text);
}

void rp_map_binary(rp_map *map, const char *key, rp_bytes bytes)
{
    rp_write_binary(rp_map_key(map, key), bytes);
}

rp_map rp_message_begin(rp_buffer *out, const char *type, int64_t id)
{
    out->size = 0;
    rp_map message = rp_map_begin(out);
    rp_map_text(&message, "type", type);
    if (id != 0) rp_map_int(&message, "id", id);
    return message;
}

rp_bytes rp_message_end(rp_map *message)
{
    rp_map_end(message);
    return rp_buffer_bytes(message->pairs.out);
}
