#include "server/game/common/archive.h"

#include <assert.h>

enum { MORE_FOLLOWS = 0x80, DIGIT_BITS = 7 };

/* The sign goes in the lowest bit, so that small negative numbers are short too. */
static void put(rp_buffer *out, int64_t value)
{
    uint64_t rest = value < 0 ? ~((uint64_t)value << 1) : (uint64_t)value << 1;
    for (; rest >= MORE_FOLLOWS; rest >>= DIGIT_BITS)
        *rp_buffer_extend(out, 1) = (uint8_t)(rest | MORE_FOLLOWS);
    *rp_buffer_extend(out, 1) = (uint8_t)rest;
}

static bool take(rp_bytes *in, int64_t *value)
{
    uint64_t bits = 0;
    for (int shift = 0; shift < 64 && in->size > 0; shift += DIGIT_BITS) {
        uint8_t digit = rp_bytes_take(in, 1).data[0];
        bits |= (uint64_t)(digit & (MORE_FOLLOWS - 1)) << shift;
        if (digit & MORE_FOLLOWS) continue;
        *value = (int64_t)(bits & 1 ? ~(bits >> 1) : bits >> 1);
        return true;
    }
    return false;
}

void rp_archive_require(rp_archive *archive, bool condition)
{
    assert(condition || rp_archive_is_loading(archive));
    if (!condition) archive->failed = true;
}

void rp_archive_int64(rp_archive *archive, int64_t *value, int64_t min, int64_t max)
{
    if (archive->out)
        put(archive->out, *value);
    else
        rp_archive_require(archive, take(&archive->in, value));
    rp_archive_require(archive, *value >= min && *value <= max);
    if (archive->failed) *value = min;
}

void rp_archive_int(rp_archive *archive, int32_t *value, int32_t min, int32_t max)
{
    int64_t wide = *value;
    rp_archive_int64(archive, &wide, min, max);
    *value = (int32_t)wide;
}

void rp_archive_count64(rp_archive *archive, int64_t *value, int64_t max)
{
    int64_t held = RP_MIN(*value, max);
    rp_archive_int64(archive, &held, 0, max);
    if (rp_archive_is_loading(archive)) *value = held;
}

void rp_archive_count(rp_archive *archive, int32_t *value, int32_t max)
{
    int64_t wide = *value;
    rp_archive_count64(archive, &wide, max);
    *value = (int32_t)wide;
}

int32_t rp_archive_choice(rp_archive *archive, int32_t value, int32_t choices)
{
    rp_archive_int(archive, &value, 0, choices - 1);
    return value;
}

void rp_archive_bool(rp_archive *archive, bool *value)
{
    *value = rp_archive_choice(archive, *value, 2);
}

void rp_archive_random(rp_archive *archive, rp_random *random)
{
    for (size_t i = 0; i < sizeof random->seed.bytes; i++)
        random->seed.bytes[i] =
            (uint8_t)rp_archive_choice(archive, random->seed.bytes[i], UINT8_MAX + 1);
    rp_archive_count64(archive, &random->drawn, INT64_MAX / 2);
    if (rp_archive_is_loading(archive)) random->cached_block_end = 0;
}

const void *rp_archive_entry(rp_archive *archive, const char *section, const void *entry)
{
    int32_t index = rp_index_of(entry);
    rp_archive_int(archive, &index, RP_NO_ENTRY, INT32_MAX);
    if (!rp_archive_is_loading(archive)) return entry;
    entry = rp_catalog_at(archive->catalog, section, index);
    rp_archive_require(archive, entry || index == RP_NO_ENTRY);
    return entry;
}
