#include "server/game/common/random.h"

#include <sodium/crypto_stream_chacha20.h>

enum { WORD_BYTES = 4, BLOCK_WORDS = 16 };

rp_seed rp_seed_from_number(uint64_t number)
{
    rp_seed seed = {0};
    for (int i = 0; i < 8; i++) seed.bytes[i] = (uint8_t)(number >> 8 * i);
    return seed;
}

static uint32_t draw(rp_random *random)
{
    static const uint8_t zeros[sizeof random->block];
    int64_t block = random->drawn / BLOCK_WORDS;
    if (random->cached_block_end != block + 1) {
        crypto_stream_chacha20_xor_ic(random->block, zeros, sizeof zeros, zeros, (uint64_t)block,
                                      random->seed.bytes);
        random->cached_block_end = block + 1;
    }
    const uint8_t *word = &random->block[random->drawn++ % BLOCK_WORDS * WORD_BYTES];
    return word[0] | (uint32_t)word[1] << 8 | (uint32_t)word[2] << 16 | (uint32_t)word[3] << 24;
}

int32_t rp_random_between(rp_random *random, int32_t low, int32_t high)
{
    if (low >= high) return low;
    uint64_t span = (uint64_t)((int64_t)high - low) + 1;
    uint64_t unbiased_end = (UINT64_C(1) << 32) / span * span;
    uint32_t word;
    do word = draw(random);
    while (word >= unbiased_end);
    return (int32_t)(low + (int64_t)(word % span));
}

bool rp_random_chance(rp_random *random, int32_t percent)
{
    return percent >= 100 || (percent > 0 && rp_random_between(random, 0, 99) < percent);
}
