#include "server/game/common/mode.h"

#include <sodium/crypto_generichash.h>

const char *const rp_stage_names[RP_STAGES + 1] = {"waiting", "playing", "over"};

void rp_match_emit(rp_match *match, rp_event event)
{
    event.tick = match->tick;
    *RP_LIST_ADD(match->events) = event;
}

static void archive_match(rp_match *match, rp_archive *archive)
{
    const rp_mode *mode = match->rules->mode;
    rp_archive_int(archive, &(int32_t){mode->version}, mode->version, mode->version);
    rp_archive_int(archive, &match->tick, 0, RP_TICK_MAX);
    match->stage = (rp_stage)rp_archive_choice(archive, (int32_t)match->stage, RP_STAGES);
    mode->archive(match, archive);
}

void rp_match_save(rp_match *match, rp_buffer *out)
{
    archive_match(match, &(rp_archive){.out = out});
}

rp_match *rp_match_load(const rp_rules *rules, rp_bytes saved, rp_events *events)
{
    rp_match *match = rules->mode->create(rules, &(rp_seed){0}, events);
    rp_archive archive = {.in = saved, .catalog = rules->catalog};
    archive_match(match, &archive);
    if (!archive.failed && archive.in.size == 0) return match;
    rules->mode->destroy(match);
    return NULL;
}

uint64_t rp_match_hash(rp_match *match)
{
    rp_buffer saved = {0};
    rp_match_save(match, &saved);
    uint8_t digest[crypto_generichash_BYTES_MIN];
    crypto_generichash(digest, sizeof digest, saved.data, saved.size, NULL, 0);
    rp_buffer_free(&saved);

    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof hash; i++) hash = hash << 8 | digest[i];
    return hash;
}

void rp_archive_tally(rp_archive *archive, rp_tally *tally)
{
    int64_t *counts[] = {&tally->score, &tally->kills, &tally->deaths, &tally->damage_dealt,
                         &tally->damage_taken};
    for (size_t i = 0; i < RP_COUNT(counts); i++)
        rp_archive_int64(archive, counts[i], 0, INT64_MAX / 2);
}
