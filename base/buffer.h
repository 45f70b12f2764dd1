/* Bytes: borrowed (rp_bytes) and owned (rp_buffer). A zeroed buffer is empty. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const uint8_t *data;
    size_t size;
} rp_bytes;

typedef struct {
    uint8_t *data;
    size_t size, capacity;
} rp_buffer;

static inline rp_bytes rp_bytes_of_text(const char *text)
{
    return (rp_bytes){(const uint8_t *)text, strlen(text)};
}

static inline bool rp_bytes_equal(rp_bytes a, rp_bytes b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

/* Splits off the first `size` bytes, or all of them if there are fewer. */
rp_bytes rp_bytes_take(rp_bytes *bytes, size_t size);

/* Splits off the first line, and drops its line feed. */
rp_bytes rp_bytes_take_line(rp_bytes *bytes);

static inline rp_bytes rp_buffer_bytes(const rp_buffer *buffer)
{
    return (rp_bytes){buffer->data, buffer->size};
}

/* Lengthens the buffer and returns the new part, for the caller to fill. */
uint8_t *rp_buffer_extend(rp_buffer *buffer, size_t size) __attribute__((returns_nonnull));
void rp_buffer_append(rp_buffer *buffer, rp_bytes bytes);
/* Leaves a NUL after the last byte, so that `data` can be read as a C string. */
void rp_buffer_printf(rp_buffer *buffer, const char *format, ...)
    __attribute__((format(printf, 2, 3), nonnull(2)));
void rp_buffer_drop_front(rp_buffer *buffer, size_t size);
void rp_buffer_free(rp_buffer *buffer);
