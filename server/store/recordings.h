/* Recordings in rooms.db. One is a row of chapters, each compressed by itself and each beginning
 * with a roster and a snapshot, so that any can be played, or deleted, without those before it. */
#pragma once

#include "server/content/pack.h"
#include "server/store/database.h"

/* A message that a spectator was sent, and how long after the frame before. A chapter's first
 * frame is at its `first_tick`. */
typedef struct {
    int32_t ticks, ms;
    rp_bytes message;
} rp_frame;

void rp_frame_write(rp_buffer *out, rp_frame frame);
/* Splits off the first frame. Fails if there is none, or it is cut short. */
bool rp_frame_take(rp_bytes *frames, rp_frame *frame);

/* A recording has rosters besides, which are maps. */
static inline bool rp_message_is_update(rp_bytes message)
{
    enum { SHORT_ARRAY = 0x90, LENGTH_BITS = 0x0f };
    return message.size > 1 && (message.data[0] & ~LENGTH_BITS) == SHORT_ARRAY &&
           message.data[1] == RP_ARRAY_UPDATE;
}

/* What one save adds to a recording: with a checkpoint or a result, the whole of the chapter that
 * this ends; otherwise that chapter's newest frames, which are stored loose. */
typedef struct {
    rp_bytes frames;
    bool begins_chapter, ends_chapter;
    int32_t first_tick, last_tick; /* of the chapter so far, like `ms` */
    int64_t ms;
    const rp_schema *schema;
    const rp_pack *pack;
} rp_footage;

/* The rest runs on the store's thread. */

/* The room has its row already. `page` is that of the journal in the same save. */
void rp_recording_add(rp_database *database, int64_t room, int64_t page, const rp_footage *footage);
void rp_recording_forget(rp_database *database, int64_t room);

/* Before any save: makes chapters of the loose frames that a crash has left. */
void rp_loose_frames_recover(rp_database *database);
/* Looks at a few, from after that id, and deletes those that are in a chapter by now. Returns where
 * to go on, or 0 at the end. */
int64_t rp_loose_frames_sweep(rp_database *database, int64_t after);

typedef struct {
    int32_t first_tick, last_tick;
    int64_t ms;
    int64_t last_chapter;
} rp_recording_span;

/* Fails if the room has no chapter. */
bool rp_recording_measure(rp_database *database, int64_t room, rp_recording_span *span);

typedef struct {
    int64_t id, legend;
    int32_t first_tick;
    rp_buffer frames; /* the caller's to free; empty if they are damaged */
} rp_chapter;

/* Both replace `chapter`, or fail if there is no such one. */
bool rp_chapter_read_at(rp_database *database, int64_t room, int32_t tick, rp_chapter *chapter);
bool rp_chapter_read_next(rp_database *database, int64_t room, rp_chapter *chapter);

typedef struct {
    int64_t id;
    uint8_t public_hash[RP_HASH_BYTES];
    rp_buffer schema; /* the caller's to free */
} rp_legend;

bool rp_legend_read(rp_database *database, int64_t id, rp_legend *legend);
/* Replaces `out` with the public part of a pack that was recorded with. */
bool rp_legend_read_pack(rp_database *database, rp_bytes public_hash, rp_buffer *out);
