#include "proto/guard.h"

#include "base/text.h"

#include <math.h>

typedef enum { SCALAR, FLOAT, STRING, OPAQUE, EXTENSION, ARRAY, MAP, RESERVED } shape;

/* A value's length is either given by its first byte or read from the bytes after it. */
typedef struct {
    shape shape;
    uint8_t length_bytes;
    uint8_t length;
} format;

enum { FIRST_LISTED = 0xc0, LAST_LISTED = 0xdf };

/* clang-format off */
static const format listed_formats[LAST_LISTED - FIRST_LISTED + 1] = {
    {SCALAR, 0, 0},                                                 /* nil */
    {RESERVED, 0, 0},
    {SCALAR, 0, 0}, {SCALAR, 0, 0},                                 /* false, true */
    {OPAQUE, 1, 0}, {OPAQUE, 2, 0}, {OPAQUE, 4, 0},
    {EXTENSION, 1, 0}, {EXTENSION, 2, 0}, {EXTENSION, 4, 0},
    {FLOAT, 0, 4}, {FLOAT, 0, 8},
    {SCALAR, 0, 1}, {SCALAR, 0, 2}, {SCALAR, 0, 4}, {SCALAR, 0, 8}, /* unsigned */
    {SCALAR, 0, 1}, {SCALAR, 0, 2}, {SCALAR, 0, 4}, {SCALAR, 0, 8}, /* signed */
    {EXTENSION, 0, 1}, {EXTENSION, 0, 2}, {EXTENSION, 0, 4}, {EXTENSION, 0, 8}, {EXTENSION, 0, 16},
    {STRING, 1, 0}, {STRING, 2, 0}, {STRING, 4, 0},
    {ARRAY, 2, 0}, {ARRAY, 4, 0},
    {MAP, 2, 0}, {MAP, 4, 0},
};
/* clang-format on */

typedef struct {
    rp_bytes rest;
    size_t values_left;
    rp_refusal *refusal;
} scan;

static format format_of(uint8_t first)
{
    if (first < 0x80 || first > LAST_LISTED) return (format){SCALAR, 0, 0};
    if (first < 0x90) return (format){MAP, 0, first & 0x0f};
    if (first < 0xa0) return (format){ARRAY, 0, first & 0x0f};
    if (first < FIRST_LISTED) return (format){STRING, 0, first & 0x1f};
    return listed_formats[first - FIRST_LISTED];
}

static bool take(scan *s, uint64_t size, rp_bytes *taken)
{
    if (size > s->rest.size) return RP_REFUSE(s->refusal, RP_MALFORMED, "the message is cut short");
    *taken = (rp_bytes){s->rest.data, size};
    s->rest = (rp_bytes){s->rest.data + size, s->rest.size - size};
    return true;
}

static uint64_t big_endian(rp_bytes bytes)
{
    uint64_t value = 0;
    for (size_t i = 0; i < bytes.size; i++) value = value << 8 | bytes.data[i];
    return value;
}

static bool is_finite(rp_bytes bytes)
{
    if (bytes.size == sizeof(float)) {
        union {
            uint32_t bits;
            float value;
        } single = {(uint32_t)big_endian(bytes)};
        return isfinite(single.value);
    }
    union {
        uint64_t bits;
        double value;
    } twice = {big_endian(bytes)};
    return isfinite(twice.value);
}

static bool check_value(scan *s, int depth, rp_bytes *text);

static bool check_map(scan *s, size_t count, int depth)
{
    if (count > RP_MAP_KEYS_MAX)
        return RP_REFUSE(s->refusal, RP_TOO_LARGE, "a map has more than %d keys", RP_MAP_KEYS_MAX);
    rp_bytes keys[RP_MAP_KEYS_MAX];
    for (size_t i = 0; i < count; i++) {
        if (!check_value(s, depth, &keys[i])) return false;
        if (!keys[i].data)
            return RP_REFUSE(s->refusal, RP_MALFORMED, "a map's key is not a string");
        for (size_t earlier = 0; earlier < i; earlier++)
            if (rp_bytes_equal(keys[earlier], keys[i]))
                return RP_REFUSE(s->refusal, RP_MALFORMED, "a map has the same key twice");
        if (!check_value(s, depth, &(rp_bytes){0})) return false;
    }
    return true;
}

/* Inputs and updates are nearly all integers, in which there is nothing to check. */
static bool skip_scalar(scan *s)
{
    if (s->rest.size == 0 || s->values_left == 0) return false;
    format found = format_of(s->rest.data[0]);
    size_t size = 1U + found.length;
    if (found.shape != SCALAR || size > s->rest.size) return false;
    s->rest = (rp_bytes){s->rest.data + size, s->rest.size - size};
    s->values_left--;
    return true;
}

static bool check_container(scan *s, shape container, uint64_t count, int depth)
{
    if (depth == RP_DEPTH_MAX)
        return RP_REFUSE(s->refusal, RP_TOO_DEEP, "the message nests more than %d deep",
                         RP_DEPTH_MAX);
    if (count > s->rest.size)
        return RP_REFUSE(s->refusal, RP_MALFORMED, "the message is cut short");
    if (container == MAP) return check_map(s, count, depth + 1);
    for (; count > 0; count--)
        if (!skip_scalar(s) && !check_value(s, depth + 1, &(rp_bytes){0})) return false;
    return true;
}

/* `text` receives the value if it is a string. */
static bool check_value(scan *s, int depth, rp_bytes *text)
{
    *text = (rp_bytes){0};
    if (s->values_left-- == 0)
        return RP_REFUSE(s->refusal, RP_TOO_LARGE, "the message has too many values");
    rp_bytes bytes;
    if (!take(s, 1, &bytes)) return false;
    format found = format_of(bytes.data[0]);
    if (!take(s, found.length_bytes, &bytes)) return false;
    uint64_t length = found.length + big_endian(bytes);

    switch (found.shape) {
    case SCALAR:
    case OPAQUE: return take(s, length, &bytes);
    case EXTENSION: return take(s, 1 + length, &bytes);
    case FLOAT:
        if (!take(s, length, &bytes)) return false;
        return is_finite(bytes) || RP_REFUSE(s->refusal, RP_MALFORMED, "a number is not finite");
    case STRING:
        if (!take(s, length, text)) return false;
        return rp_text_is_valid(*text) ||
               RP_REFUSE(s->refusal, RP_MALFORMED, "a string is not UTF-8, or holds a NUL");
    case ARRAY:
    case MAP: return check_container(s, found.shape, length, depth);
    case RESERVED: break;
    }
    return RP_REFUSE(s->refusal, RP_MALFORMED, "the message is not MessagePack");
}

bool rp_guard(rp_bytes message, size_t values_max, rp_refusal *refusal)
{
    scan s = {message, values_max, refusal};
    if (!check_value(&s, 0, &(rp_bytes){0})) return false;
    return s.rest.size == 0 || RP_REFUSE(refusal, RP_MALFORMED, "more bytes follow the message");
}
