/* Allocation. Running out of memory aborts: every input is bounded before it gets here, so no
 * caller could do better. */
#pragma once

#include <stddef.h>
#include <stdlib.h>

#define RP_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define RP_MIN(a, b) ((a) < (b) ? (a) : (b))
#define RP_MAX(a, b) ((a) > (b) ? (a) : (b))
#define RP_CLAMP(value, low, high) RP_MIN(RP_MAX(value, low), high)
#define RP_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Zeroed; release with free(). */
void *rp_alloc(size_t size) __attribute__((returns_nonnull));
char *rp_strdup(const char *text) __attribute__((returns_nonnull));

/* Many allocations with one lifetime. A zeroed pool is empty. */
typedef struct {
    struct rp_pool_block *newest;
} rp_pool;

void *rp_pool_alloc(rp_pool *pool, size_t size) __attribute__((returns_nonnull));
/* The copy is followed by a NUL, so that text can be used as a C string. */
void *rp_pool_copy(rp_pool *pool, const void *data, size_t size) __attribute__((returns_nonnull));
void rp_pool_free(rp_pool *pool);
