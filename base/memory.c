#include "base/memory.h"

#include <stdalign.h>
#include <stdio.h>
#include <string.h>

enum { POOL_BLOCK_BYTES = 16 * 1024 };

struct rp_pool_block {
    struct rp_pool_block *older;
    size_t used, size;
    alignas(max_align_t) unsigned char data[];
};

void *rp_alloc(size_t size)
{
    void *memory = calloc(1, size ? size : 1);
    if (memory) return memory;
    fputs("riposte: out of memory\n", stderr);
    abort();
}

char *rp_strdup(const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(rp_alloc(size), text, size);
}

void *rp_pool_alloc(rp_pool *pool, size_t size)
{
    size = (size + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
    struct rp_pool_block *block = pool->newest;
    if (!block || block->size - block->used < size) {
        size_t block_size = RP_MAX(size, (size_t)POOL_BLOCK_BYTES);
        block = rp_alloc(sizeof *block + block_size);
        block->size = block_size;
        block->older = pool->newest;
        pool->newest = block;
    }
    block->used += size;
    return block->data + block->used - size;
}

void *rp_pool_copy(rp_pool *pool, const void *data, size_t size)
{
    void *copy = rp_pool_alloc(pool, size + 1);
    return size ? memcpy(copy, data, size) : copy;
}

void rp_pool_free(rp_pool *pool)
{
    while (pool->newest) {
        struct rp_pool_block *block = pool->newest;
        pool->newest = block->older;
        free(block);
    }
}
