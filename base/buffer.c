#include "base/buffer.h"

#include "base/list.h"

#include <stdarg.h>
#include <stdio.h>

rp_bytes rp_bytes_take(rp_bytes *bytes, size_t size)
{
    rp_bytes front = {bytes->data, RP_MIN(size, bytes->size)};
    if (front.size > 0) *bytes = (rp_bytes){bytes->data + front.size, bytes->size - front.size};
    return front;
}

rp_bytes rp_bytes_take_line(rp_bytes *bytes)
{
    size_t size = 0;
    while (size < bytes->size && bytes->data[size] != '\n') size++;
    rp_bytes line = rp_bytes_take(bytes, size);
    rp_bytes_take(bytes, 1);
    return line;
}

uint8_t *rp_buffer_extend(rp_buffer *buffer, size_t size)
{
    if (!buffer->data || buffer->capacity - buffer->size < size)
        buffer->data = rp_grow(buffer->data, &buffer->capacity, buffer->size + size, 1);
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

void rp_buffer_append(rp_buffer *buffer, rp_bytes bytes)
{
    if (bytes.size > 0) memcpy(rp_buffer_extend(buffer, bytes.size), bytes.data, bytes.size);
}

void rp_buffer_printf(rp_buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0) return;

    size_t size = (size_t)length + 1;
    va_start(arguments, format);
    vsnprintf((char *)rp_buffer_extend(buffer, size), size, format, arguments);
    va_end(arguments);
    buffer->size--;
}

void rp_buffer_drop_front(rp_buffer *buffer, size_t size)
{
    if (size == 0) return;
    buffer->size -= size;
    memmove(buffer->data, buffer->data + size, buffer->size);
}

void rp_buffer_free(rp_buffer *buffer)
{
    free(buffer->data);
    *buffer = (rp_buffer){0};
}
