/* The system as targets see it, so that an input does the same each time and takes no longer than
 * it must: the monotonic clock stands still, libsodium's randomness is seeded, and fsync is free.
 */
#pragma once

#include "base/files.h"

/* Also sends standard output nowhere. */
void fuzz_system_start(void);
void fuzz_system_reset(uint64_t seed);

void fuzz_time_pass(int64_t ms);

size_t fuzz_below(size_t count);
#define FUZZ_ANY(array) ((array)[fuzz_below(sizeof(array) / sizeof *(array))])

/* Near a power of two, or near one of the project's own limits; of either sign. */
int64_t fuzz_extreme_number(void);

/* A temporary folder, which goes when the process ends well. */
const char *fuzz_folder(void);
void fuzz_folder_empty(void);
/* In that folder. Returns its path. */
rp_path fuzz_file_write(const char *name, rp_bytes content);
