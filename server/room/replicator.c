#include "server/room/replicator.h"

#include "base/prefetch.h"
#include "proto/update.h"

struct rp_snapshot {
    int holders;
    int32_t tick;
    rp_view view;
    bool has_checksum;
    uint32_t checksum;
    rp_shared_part shared; /* from this to the current one */
    rp_snapshot **spares, *next_spare;
};

static const rp_view nothing;

/* Snapshots */

static rp_snapshot *new_snapshot(rp_snapshot **spares, int32_t tick)
{
    rp_snapshot *snapshot = *spares ? *spares : rp_alloc(sizeof *snapshot);
    *spares = snapshot->next_spare;
    *snapshot = (rp_snapshot){.holders = 1, .tick = tick, .view = snapshot->view, .spares = spares};
    rp_view_clear(&snapshot->view);
    return snapshot;
}

static void let_go(rp_snapshot *snapshot)
{
    if (!snapshot || --snapshot->holders > 0) return;
    snapshot->next_spare = *snapshot->spares;
    *snapshot->spares = snapshot;
}

static void free_spares(rp_snapshot *snapshot)
{
    for (rp_snapshot *next; snapshot; snapshot = next) {
        next = snapshot->next_spare;
        rp_view_free(&snapshot->view);
        free(snapshot);
    }
}

static const rp_view *view_of(const rp_snapshot *snapshot)
{
    return snapshot ? &snapshot->view : &nothing;
}

static uint32_t checksum_of(rp_snapshot *snapshot)
{
    if (!snapshot->has_checksum) snapshot->checksum = rp_view_checksum(&snapshot->view);
    snapshot->has_checksum = true;
    return snapshot->checksum;
}

/* The room's side */

void rp_replicator_free(rp_replicator *replicator)
{
    let_go(replicator->current);
    free_spares(replicator->spare_wholes);
    free_spares(replicator->spare_parts);
    free(replicator->events.items);
    rp_buffer_free(&replicator->shared);
    rp_buffer_free(&replicator->unshared);
    rp_survey_free(&replicator->survey);
    rp_roster_free(&replicator->roster);
}

void rp_replicator_prefetch(const rp_replicator *replicator)
{
    const rp_view *views[] = {view_of(replicator->current), view_of(replicator->spare_wholes)};
    for (size_t i = 0; i < RP_COUNT(views); i++) {
        RP_PREFETCH_LIST(&views[i]->entities);
        RP_PREFETCH_LIST(&views[i]->values);
    }
}

void rp_replicator_capture(rp_replicator *replicator, const rp_match *match, int seat)
{
    rp_snapshot *previous = replicator->current;
    replicator->current = new_snapshot(&replicator->spare_wholes, match->tick);
    match->rules->mode->view(match, seat, &replicator->current->view);
    if (match->rules->view_distance)
        rp_survey_take(&replicator->survey, match, &replicator->current->view);
    let_go(previous);
    replicator->captures++;
    replicator->captured_for = seat;
    replicator->shared.size = 0;
}

static int64_t events_end(const rp_replicator *replicator)
{
    return replicator->first_event + (int64_t)replicator->events.count;
}

static rp_event_run events_from(const rp_replicator *replicator, int64_t first)
{
    size_t count = (size_t)(events_end(replicator) - first);
    return (rp_event_run){count ? &replicator->events.items[first - replicator->first_event] : NULL,
                          count};
}

static void drop_events(rp_events *events, size_t count)
{
    if (count == 0) return;
    events->count -= count;
    memmove(events->items, events->items + count, events->count * sizeof(rp_event));
}

void rp_replicator_trim(rp_replicator *replicator, int64_t oldest_needed)
{
    int64_t end = events_end(replicator);
    int64_t first = RP_CLAMP(oldest_needed, end - RP_EVENTS_KEPT_MAX, end);
    if (first <= replicator->first_event) return;
    drop_events(&replicator->events, (size_t)(first - replicator->first_event));
    replicator->first_event = first;
}

/* What a viewer has */

rp_viewer rp_viewer_new(const rp_replicator *replicator)
{
    return (rp_viewer){.next_event = events_end(replicator)};
}

static void forget_unconfirmed(rp_viewer *viewer, size_t count)
{
    if (count == 0) return;
    rp_holding *oldest = viewer->unconfirmed.items;
    for (size_t i = 0; i < count; i++) let_go(oldest[i].snapshot);
    viewer->unconfirmed.count -= count;
    memmove(oldest, oldest + count, viewer->unconfirmed.count * sizeof *oldest);
}

void rp_viewer_release(rp_viewer *viewer)
{
    forget_unconfirmed(viewer, viewer->unconfirmed.count);
    let_go(viewer->baseline.snapshot);
    viewer->baseline = (rp_holding){.event_count = viewer->baseline.event_count};
    viewer->updates_until_checksum = 0;
}

void rp_viewer_free(rp_viewer *viewer)
{
    rp_viewer_release(viewer);
    free(viewer->unconfirmed.items);
    rp_interest_free(viewer->interest);
    *viewer = (rp_viewer){0};
}

static void move_baseline(rp_viewer *viewer, const rp_holding *to)
{
    int64_t event_count = RP_MAX(to->event_count, viewer->baseline.event_count);
    int64_t arrived = event_count - viewer->baseline.event_count;
    if (viewer->interest)
        drop_events(&viewer->interest->events, (size_t)arrived);
    else
        viewer->next_event += arrived;
    let_go(viewer->baseline.snapshot);
    viewer->baseline = (rp_holding){to->snapshot, to->own, event_count};
}

void rp_viewer_confirm(rp_viewer *viewer, rp_receipt receipt)
{
    for (size_t i = 0; receipt.epoch == viewer->epoch && i < viewer->unconfirmed.count; i++) {
        rp_holding *holding = &viewer->unconfirmed.items[i];
        if (holding->snapshot->tick != receipt.tick) continue;
        move_baseline(viewer, holding);
        holding->snapshot = NULL;
        forget_unconfirmed(viewer, i + 1);
        return;
    }
}

int64_t rp_viewer_skip_lost_events(const rp_replicator *replicator, rp_viewer *viewer)
{
    int64_t lost = RP_MAX(replicator->first_event - viewer->next_event, 0);
    int64_t in_doubt = viewer->interest ? 0 : viewer->events_sent - viewer->baseline.event_count;
    viewer->next_event += lost;
    viewer->baseline.event_count += RP_MIN(lost, in_doubt);
    viewer->has_lost_count |= lost && in_doubt;
    viewer->needs_stream |= lost > 0;
    return lost;
}

/* Updates */

static const rp_holding *last_sent(const rp_viewer *viewer)
{
    size_t count = viewer->unconfirmed.count;
    return count ? &viewer->unconfirmed.items[count - 1] : &viewer->baseline;
}

static void write_events_and_body(rp_buffer *out, const rp_replicator *replicator,
                                  const rp_viewer *viewer, rp_event_run events, rp_holding *next)
{
    rp_update_write_shared(out, replicator->schema, next->snapshot->tick, events.items,
                           events.count, view_of(viewer->baseline.snapshot), &next->snapshot->view);
}

/* Each of these two makes `next`, and returns the events and body that lead to it. */

static rp_bytes show_whole(rp_replicator *replicator, rp_viewer *viewer, rp_holding *next)
{
    rp_event_run events = events_from(replicator, viewer->next_event);
    next->snapshot = replicator->current;
    next->snapshot->holders++;
    next->event_count += (int64_t)events.count;

    rp_snapshot *baseline = viewer->baseline.snapshot;
    rp_shared_part *part = baseline ? &baseline->shared : &replicator->shared_from_nothing;
    rp_buffer *shared = &replicator->shared;
    if (part->capture != replicator->captures || part->next_event != viewer->next_event) {
        size_t start = shared->size;
        write_events_and_body(shared, replicator, viewer, events, next);
        *part =
            (rp_shared_part){replicator->captures, viewer->next_event, start, shared->size - start};
    }
    return (rp_bytes){shared->data + part->start, part->size};
}

static rp_bytes show_part(rp_replicator *replicator, rp_viewer *viewer, rp_holding *next)
{
    rp_interest *interest = viewer->interest;
    const rp_snapshot *baseline = viewer->baseline.snapshot;
    next->snapshot = new_snapshot(&replicator->spare_parts, replicator->current->tick);
    rp_interest_choose(interest, &replicator->survey, events_from(replicator, viewer->next_event),
                       baseline ? baseline->tick : RP_NO_BASELINE,
                       view_of(last_sent(viewer)->snapshot), &next->snapshot->view);
    viewer->next_event = events_end(replicator);
    next->event_count += (int64_t)interest->events.count;

    replicator->unshared.size = 0;
    write_events_and_body(&replicator->unshared, replicator, viewer,
                          (rp_event_run){interest->events.items, interest->events.count}, next);
    return rp_buffer_bytes(&replicator->unshared);
}

static rp_holding write_update(rp_replicator *replicator, rp_viewer *viewer, const rp_own *own,
                               int32_t newest_input_tick, rp_buffer *out)
{
    const rp_holding *baseline = &viewer->baseline;
    int32_t tick = replicator->current->tick;
    rp_holding next = {.own = *own, .event_count = baseline->event_count};
    rp_bytes rest = (viewer->interest ? show_part : show_whole)(replicator, viewer, &next);
    rp_update_head head = {
        .tick = tick,
        .baseline_tick = baseline->snapshot ? baseline->snapshot->tick : RP_NO_BASELINE,
        .lead = newest_input_tick ? RP_MAX(newest_input_tick - tick, RP_LEAD_MIN) : RP_LEAD_MIN,
        .has_checksum = --viewer->updates_until_checksum <= 0,
        .may_repeat_events = viewer->events_sent > baseline->event_count || viewer->has_lost_count,
        .events_before = baseline->event_count,
    };
    if (head.has_checksum) {
        head.checksum = rp_own_checksum(checksum_of(next.snapshot), replicator->schema, own);
        viewer->updates_until_checksum =
            replicator->schema->choices.count ? 1 : RP_UPDATES_PER_CHECKSUM;
    }
    out->size = 0;
    rp_update_write(out, replicator->schema, &head, &baseline->own, own, rest);
    viewer->events_sent = next.event_count;
    if (viewer->interest) rp_interest_spend(viewer->interest, out->size);
    return next;
}

/* What is on the stream will arrive, so it needs no confirming. */
static void begin_epoch(rp_viewer *viewer, const rp_holding *streamed)
{
    forget_unconfirmed(viewer, viewer->unconfirmed.count);
    move_baseline(viewer, streamed);
    viewer->epoch++;
    viewer->needs_stream = viewer->has_lost_count = false;
}

bool rp_viewer_update(rp_replicator *replicator, rp_viewer *viewer, const rp_own *own,
                      int32_t newest_input_tick, rp_buffer *out)
{
    rp_holding next = write_update(replicator, viewer, own, newest_input_tick, out);
    const rp_snapshot *last = last_sent(viewer)->snapshot;
    /* Within an epoch an update is named by its tick, which a paused match does not change. */
    bool suits_lane = last && last->tick < next.snapshot->tick && !viewer->needs_stream &&
                      viewer->unconfirmed.count < RP_LANE_UNCONFIRMED_MAX &&
                      out->size <= RP_LANE_UPDATE_BYTES_MAX;
    if (suits_lane)
        *RP_LIST_ADD(&viewer->unconfirmed) = next;
    else
        begin_epoch(viewer, &next);
    return suits_lane;
}
