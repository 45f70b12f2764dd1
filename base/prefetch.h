/* Between two ticks the kernel's work empties the caches, so much of what a player costs is waiting
 * for memory. Code that knows what it will soon read asks for all of it at once. */
#pragma once

#include <stddef.h>

enum { RP_CACHE_LINE_BYTES = 64 };

#define RP_PREFETCH(pointer) rp_prefetch(pointer, sizeof *(pointer))
#define RP_PREFETCH_LIST(list) rp_prefetch((list)->items, (list)->count * sizeof *(list)->items)

static inline void rp_prefetch(const void *start, size_t size)
{
    if (!start || size == 0) return;
    const char *bytes = start;
    for (size_t at = 0; at < size; at += RP_CACHE_LINE_BYTES) __builtin_prefetch(bytes + at);
    __builtin_prefetch(bytes + size - 1);
    __asm__ volatile(""); /* or gcc finds that this function does nothing, and drops it */
}
