#include "server/room/replicator.h"

#include "proto/update.h"

struct rp_snapshot {
    int holders;
    int32_t tick;
    rp_view view;
    bool has_checksum;
    uint32_t checksum;
    rp_snapshot *next_spare;
};

static void let_go(rp_replicator *replicator, rp_snapshot *snapshot)
{
    if (!snapshot || --snapshot->holders > 0) return;
    snapshot->next_spare = replicator->spare;
    replicator->spare = snapshot;
}

void rp_replicator_free(rp_replicator *replicator)
{
    let_go(replicator, replicator->current);
    while (replicator->spare) {
        rp_snapshot *snapshot = replicator->spare;
        replicator->spare = snapshot->next_spare;
        rp_view_free(&snapshot->view);
        free(snapshot);
    }
    free(replicator->events.items);
    rp_buffer_free(&replicator->shared);
}

void rp_replicator_capture(rp_replicator *replicator, const rp_match *match, int seat)
{
    let_go(replicator, replicator->current);
    rp_snapshot *snapshot = replicator->spare ? replicator->spare : rp_alloc(sizeof *snapshot);
    replicator->spare = snapshot->next_spare;
    *snapshot = (rp_snapshot){.holders = 1, .tick = match->tick, .view = snapshot->view};
    rp_view_clear(&snapshot->view);
    match->rules->mode->view(match, seat, &snapshot->view);
    replicator->current = snapshot;
    replicator->captured_for = seat;
    replicator->shared.size = 0;
}

static int64_t events_end(const rp_replicator *replicator)
{
    return replicator->first_event + (int64_t)replicator->events.count;
}

void rp_replicator_trim(rp_replicator *replicator, int64_t oldest_needed)
{
    rp_events *events = &replicator->events;
    int64_t end = events_end(replicator);
    int64_t first = RP_CLAMP(oldest_needed, end - RP_EVENTS_KEPT_MAX, end);
    if (first <= replicator->first_event) return;
    events->count = (size_t)(end - first);
    memmove(events->items, events->items + (first - replicator->first_event),
            events->count * sizeof(rp_event));
    replicator->first_event = first;
}

rp_viewer rp_viewer_new(const rp_replicator *replicator)
{
    return (rp_viewer){.next_event = events_end(replicator)};
}

void rp_viewer_release(rp_replicator *replicator, rp_viewer *viewer)
{
    let_go(replicator, viewer->baseline);
    *viewer = (rp_viewer){.next_event = viewer->next_event};
}

int64_t rp_viewer_skip_lost_events(const rp_replicator *replicator, rp_viewer *viewer)
{
    int64_t lost = RP_MAX(replicator->first_event - viewer->next_event, 0);
    viewer->next_event += lost;
    return lost;
}

static rp_bytes shared_part_for(rp_replicator *replicator, const rp_viewer *viewer)
{
    static const rp_view nothing;
    rp_buffer *shared = &replicator->shared;
    if (shared->size > 0 && replicator->shared_baseline == viewer->baseline &&
        replicator->shared_next_event == viewer->next_event)
        return rp_buffer_bytes(shared);

    size_t count = (size_t)(events_end(replicator) - viewer->next_event);
    const rp_event *events =
        count ? &replicator->events.items[viewer->next_event - replicator->first_event] : NULL;
    shared->size = 0;
    rp_update_write_shared(shared, replicator->schema, replicator->current->tick, events, count,
                           viewer->baseline ? &viewer->baseline->view : &nothing,
                           &replicator->current->view);
    replicator->shared_baseline = viewer->baseline;
    replicator->shared_next_event = viewer->next_event;
    return rp_buffer_bytes(shared);
}

static uint32_t checksum_of(rp_snapshot *snapshot)
{
    if (!snapshot->has_checksum) snapshot->checksum = rp_view_checksum(&snapshot->view);
    snapshot->has_checksum = true;
    return snapshot->checksum;
}

void rp_viewer_update(rp_replicator *replicator, rp_viewer *viewer, const rp_own *own,
                      int32_t newest_input_tick, rp_buffer *out)
{
    rp_snapshot *current = replicator->current;
    rp_update_head head = {
        .tick = current->tick,
        .baseline_tick = viewer->baseline ? viewer->baseline->tick : RP_NO_BASELINE,
        .lead = newest_input_tick ? RP_MAX(newest_input_tick - current->tick, RP_LEAD_MIN)
                                  : RP_LEAD_MIN,
        .has_checksum = --viewer->updates_until_checksum <= 0,
    };
    if (head.has_checksum) {
        head.checksum = rp_own_checksum(checksum_of(current), replicator->schema, own);
        viewer->updates_until_checksum =
            replicator->schema->choices.count ? 1 : RP_UPDATES_PER_CHECKSUM;
    }
    out->size = 0;
    rp_update_write(out, replicator->schema, &head, &viewer->own, own,
                    shared_part_for(replicator, viewer));

    current->holders++;
    let_go(replicator, viewer->baseline);
    viewer->baseline = current;
    viewer->own = *own;
    viewer->next_event = events_end(replicator);
}
