#include "tests/fuzz/support/footage.h"

#include "proto/update.h"
#include "tests/fuzz/support/play.h"

void fuzz_footage_begin(fuzz_footage *footage, const rp_rules *rules)
{
    *footage = (fuzz_footage){{rules, &footage->events}, .tick = RP_NO_BASELINE};
    footage->seated = fuzz_match_begin(&footage->journal);
}

void fuzz_footage_free(fuzz_footage *footage)
{
    rp_journal_free(&footage->journal);
    free(footage->events.items);
    rp_view_free(&footage->view);
    rp_buffer_free(&footage->update);
}

rp_bytes fuzz_footage_next(fuzz_footage *footage, int steps, bool is_for_player)
{
    enum { EVENTS_MAX = 3 };
    const rp_match *match = footage->journal.match;
    const rp_mode *mode = match->rules->mode;
    footage->events.count = 0;
    fuzz_match_play(&footage->journal, footage->seated, steps);

    rp_view view = {0};
    rp_own own = {0};
    mode->view(match, RP_NO_SEAT, &view);
    if (is_for_player && footage->seated > 0) mode->own(match, 0, &own);
    rp_buffer shared = {0};
    rp_update_write_shared(&shared, mode->schema, match->tick, footage->events.items,
                           RP_MIN(footage->events.count, EVENTS_MAX), &footage->view, &view);

    /* It has no checksum, which nearly any mutation would fail. */
    rp_update_head head = {match->tick, footage->tick, .lead = 2};
    footage->update.size = 0;
    rp_update_write(&footage->update, mode->schema, &head, &footage->own, &own,
                    rp_buffer_bytes(&shared));
    rp_buffer_free(&shared);
    rp_view_free(&footage->view);
    footage->view = view;
    footage->own = own;
    footage->tick = match->tick;
    return rp_buffer_bytes(&footage->update);
}
