/* Saved state. One function lists a state's fields and serves both to save and to load, so the two
 * cannot drift apart. Integers are variable-length, and the same on every machine. */
#pragma once

#include "server/game/common/content.h"
#include "server/game/common/random.h"

typedef struct {
    rp_buffer *out; /* NULL when loading */
    rp_bytes in;
    const rp_catalog *catalog;
    int32_t version; /* of the mode that saved it; a mode that loads an older one migrates it */
    /* What only undo needs, and what undo leaves as it is. A hash goes without. */
    bool with_history;
    bool failed; /* loading met a value out of range, or the end; later reads give the minimum */
} rp_archive;

static inline bool rp_archive_is_loading(const rp_archive *archive)
{
    return !archive->out;
}

void rp_archive_int64(rp_archive *archive, int64_t *value, int64_t min, int64_t max);
void rp_archive_int(rp_archive *archive, int32_t *value, int32_t min, int32_t max);
/* For what play only adds to, such as a tally. One that has grown past `max` is saved as that. */
void rp_archive_count64(rp_archive *archive, int64_t *value, int64_t max);
void rp_archive_count(rp_archive *archive, int32_t *value, int32_t max);
void rp_archive_bool(rp_archive *archive, bool *value);
void rp_archive_random(rp_archive *archive, rp_random *random);

/* These take the value to save and return the one to keep. */
int32_t rp_archive_choice(rp_archive *archive, int32_t value, int32_t choices);
const void *rp_archive_entry(rp_archive *archive, const char *section, const void *entry);

/* Saves a list's length, or gives an empty list that many zeroed items. */
#define RP_ARCHIVE_LENGTH(archive, list, count_max)                                                \
    do {                                                                                           \
        size_t length =                                                                            \
            (size_t)rp_archive_choice(archive, (int32_t)(list)->count, (count_max) + 1);           \
        RP_LIST_RESERVE(list, length);                                                             \
        (list)->count = length;                                                                    \
    } while (0)

/* Fails a load whose fields are each in range but do not fit together. */
void rp_archive_require(rp_archive *archive, bool condition);
