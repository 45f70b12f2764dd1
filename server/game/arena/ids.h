/* Finding an item in a list that is in order of id, where each item begins with its int32_t id. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* NULL if there is none. */
#define RP_FIND_ID(list, id) rp_find_id((list)->items, (list)->count, sizeof *(list)->items, id)

/* Ids are handed out in turn, so an item is no farther from either end of the list than its id is
 * from that end's. Unless many have gone from in between, that leaves little to search. */
static inline void *rp_find_id(void *items, size_t count, size_t item_size, int32_t id)
{
#define ID_AT(index) (*(const int32_t *)(void *)((char *)items + (index)*item_size))
    if (count == 0 || id < ID_AT(0) || id > ID_AT(count - 1)) return NULL;
    size_t from_first = (size_t)(id - ID_AT(0));
    size_t from_last = (size_t)(ID_AT(count - 1) - id);
    size_t low = from_last < count ? count - 1 - from_last : 0;
    size_t high = from_first < count ? from_first : count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (ID_AT(middle) < id)
            low = middle + 1;
        else
            high = middle;
    }
    return ID_AT(low) == id ? (char *)items + low * item_size : NULL;
#undef ID_AT
}
