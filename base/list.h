/* Typed arrays. A list keeps its memory when emptied, so reusing one each tick allocates nothing
 * once it has seen its peak. A zeroed list is empty, and owns only `items`. */
#pragma once

#include "base/memory.h"

#define RP_LIST(type)                                                                              \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* A run of items that somebody else owns. */
#define RP_SLICE(type)                                                                             \
    struct {                                                                                       \
        type const *items;                                                                         \
        size_t count;                                                                              \
    }

/* clang-format off */
#define RP_SLICE_OF(array) {(array), RP_COUNT(array)}
/* clang-format on */

#define RP_LIST_RESERVE(list, wanted)                                                              \
    ((list)->capacity < (wanted)                                                                   \
         ? (void)((list)->items =                                                                  \
                      rp_grow((list)->items, &(list)->capacity, (wanted), sizeof *(list)->items))  \
         : (void)0)

/* Appends an item and gives its address. Pointers to earlier items may go stale. */
#define RP_LIST_ADD(list)                                                                          \
    (RP_LIST_RESERVE(list, (list)->count + 1), &(list)->items[(list)->count++])

#define RP_LIST_FREE(list)                                                                         \
    (free((list)->items), (list)->items = NULL, (void)((list)->count = (list)->capacity = 0))

/* Walks a list or a slice. The body must not add to it. */
#define RP_EACH(type, item, list)                                                                  \
    for (type *item = (list)->items; (list)->count && item < (list)->items + (list)->count; item++)

#define RP_LIST_SORT(list, compare)                                                                \
    rp_sort((list)->items, (list)->count, sizeof *(list)->items, compare)

void *rp_grow(void *items, size_t *capacity, size_t wanted, size_t item_size)
    __attribute__((returns_nonnull));

/* Unlike qsort, this never allocates, and it orders equal items alike under every C library. */
void rp_sort(void *items, size_t count, size_t item_size,
             int (*compare)(const void *, const void *));
