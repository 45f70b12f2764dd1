/* The message that carries a match to a client:
 *
 *     [2, tick, age, lead, own, events, body]      and at times: checksum, events before
 *
 * The first five items are one client's. The events and the body are written separately, so that
 * clients with the same baseline can share their bytes. */
#pragma once

#include "proto/read.h"
#include "proto/view.h"

enum { RP_NO_BASELINE = -1, RP_LEAD_MIN = -32 };

typedef struct {
    int32_t tick;
    int32_t baseline_tick; /* RP_NO_BASELINE in a full snapshot */
    int32_t lead;          /* the newest input received, less `tick`; at least RP_LEAD_MIN */
    bool has_checksum;
    uint32_t checksum;
    /* If updates since the baseline have gone by a lane, the client may have the first events. */
    bool may_repeat_events;
    int64_t events_before; /* how many the seat was sent before them */
} rp_update_head;

/* Writes the part that can be shared. */
void rp_update_write_shared(rp_buffer *out, const rp_schema *schema, int32_t tick,
                            const rp_event *events, size_t event_count, const rp_view *baseline,
                            const rp_view *view);

void rp_update_write(rp_buffer *out, const rp_schema *schema, const rp_update_head *head,
                     const rp_own *own_baseline, const rp_own *own, rp_bytes shared);

typedef struct {
    rp_update_head head;
    const rp_object *own, *events, *body;
    bool came_by_lane; /* the reader's to set */
} rp_update;

bool rp_update_read(const rp_object *message, rp_update *update);

/* Fails for a kind that the schema lacks; the caller skips that event. */
bool rp_update_read_event(const rp_update *update, size_t index, const rp_schema *schema,
                          rp_event *event);
