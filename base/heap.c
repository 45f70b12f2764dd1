#include "base/heap.h"

#include <stdlib.h>

#ifdef __GLIBC__

#include <malloc.h>

enum { STEP_BYTES = 16 << 20, LARGE_BYTES = 64 << 10 };

static void resize_in_steps(int bytes)
{
    mallopt(M_TOP_PAD, bytes);
    mallopt(M_TRIM_THRESHOLD, 2 * bytes);
}

void rp_heap_steady(void)
{
    resize_in_steps(STEP_BYTES);
}

void rp_heap_trim(void)
{
    malloc_trim(0);
    /* That leaves the end of a thread's own heap, which shrinks only when a large block is freed.
     */
    resize_in_steps(0);
    void *volatile large = malloc(LARGE_BYTES);
    free(large);
    rp_heap_steady();
}

#else

void rp_heap_steady(void)
{
}

void rp_heap_trim(void)
{
}

#endif
