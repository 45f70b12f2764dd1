#include "base/heap.h"

#include <stdlib.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

void rp_heap_steady(void)
{
#ifdef __GLIBC__
    enum { STEP_BYTES = 16 << 20 };
    mallopt(M_TOP_PAD, STEP_BYTES);
    mallopt(M_TRIM_THRESHOLD, 2 * STEP_BYTES);
#endif
}

void rp_heap_trim(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
