#include "base/list.h"

#include <string.h>

/* A list of large items begins with fewer. */
enum { FIRST_ITEMS_MAX = 16, FIRST_BYTES_MAX = 512 };

void *rp_grow(void *items, size_t *capacity, size_t wanted, size_t item_size)
{
    size_t first_capacity = RP_MIN((size_t)FIRST_ITEMS_MAX, FIRST_BYTES_MAX / item_size);
    size_t grown_capacity = RP_MAX(RP_MAX(*capacity * 2, wanted), first_capacity);
    void *grown = rp_alloc(grown_capacity * item_size);
    if (items) memcpy(grown, items, *capacity * item_size);
    free(items);
    *capacity = grown_capacity;
    return grown;
}

static void swap(unsigned char *a, unsigned char *b, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        unsigned char kept = a[i];
        a[i] = b[i];
        b[i] = kept;
    }
}

/* Shell sort with the gaps 1, 4, 13, 40... */
void rp_sort(void *items, size_t count, size_t item_size,
             int (*compare)(const void *, const void *))
{
    unsigned char *bytes = items;
    size_t gap = 1;
    while (gap < count / 3) gap = gap * 3 + 1;
    for (; gap > 0; gap /= 3) {
        for (size_t next = gap; next < count; next++) {
            for (size_t at = next; at >= gap; at -= gap) {
                unsigned char *earlier = bytes + (at - gap) * item_size;
                unsigned char *later = bytes + at * item_size;
                if (compare(earlier, later) <= 0) break;
                swap(earlier, later, item_size);
            }
        }
    }
}
