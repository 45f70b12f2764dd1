/* Pools that give each allocation memory of its own, so that ASan sees where each table ends. */
#include "base/memory.h"
#include "tests/support/wrap.h"

#include <stdalign.h>
#include <string.h>

struct rp_pool_block {
    struct rp_pool_block *older;
    alignas(max_align_t) unsigned char data[];
};

WRAP(void *, rp_pool_alloc, rp_pool *pool, size_t size)
{
    struct rp_pool_block *block = rp_alloc(sizeof *block + size);
    block->older = pool->newest;
    pool->newest = block;
    return block->data;
}

WRAP(void *, rp_pool_copy, rp_pool *pool, const void *data, size_t size)
{
    void *copy = rp_pool_alloc(pool, size + 1);
    return size ? memcpy(copy, data, size) : copy;
}

WRAP(void, rp_pool_free, rp_pool *pool)
{
    for (struct rp_pool_block *block; (block = pool->newest); free(block))
        pool->newest = block->older;
}
