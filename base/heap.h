/* Advice to the C library's allocator. Only glibc's takes any. */
#pragma once

/* Has the heap resized rarely, in large steps, whose unused pages cost nothing. */
void rp_heap_steady(void);

/* Gives free pages back to the system. Each thread has a heap of its own, which would otherwise
 * stay as large as the largest job that the thread has done. */
void rp_heap_trim(void);
