/* A match's own generator. Players see its rolls, so it is ChaCha20: no run of rolls gives away
 * the next. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint8_t bytes[32];
} rp_seed;

/* The state is `seed` and `drawn` alone; setting `drawn` winds the generator to any point. */
typedef struct {
    rp_seed seed;
    int64_t drawn;
    int64_t cached_block_end; /* 0 while nothing is cached */
    uint8_t block[64];
} rp_random;

/* For tests and simulations, where a person picks the seed. */
rp_seed rp_seed_from_number(uint64_t number);

/* Both ends are included, and every value is equally likely. */
int32_t rp_random_between(rp_random *random, int32_t low, int32_t high);

/* Draws nothing if the outcome is certain. */
bool rp_random_chance(rp_random *random, int32_t percent);
