#include "server/room/inbox.h"

#include <string.h>

static void make_standing(rp_inbox *inbox, const rp_schema *schema, rp_input input, int32_t tick)
{
    for (size_t i = 0; i < schema->input.count; i++)
        if (schema->input.items[i].persistence == RP_INPUT_PRESS)
            input.fields[i] |= inbox->standing.fields[i];
    inbox->standing = input;
    inbox->standing_at = tick;
}

void rp_inbox_note_lag(rp_inbox *inbox, int32_t round_trip_ms, int32_t rewind_cap_ms)
{
    if (round_trip_ms) rp_round_trip_note(&inbox->round_trip, round_trip_ms * INT64_C(1000));
    inbox->rewind_ticks_max = rp_rewind_allowance(rewind_cap_ms, &inbox->round_trip);
}

bool rp_inbox_is_overclaim(const rp_inbox *inbox, int64_t ticks_behind)
{
    return ticks_behind > rp_rewind_allowance(RP_REWIND_CAP_MS_MAX, &inbox->round_trip);
}

bool rp_inbox_put(rp_inbox *inbox, const rp_schema *schema, const rp_input *input, int32_t now)
{
    if (input->tick <= inbox->newest_tick) return true;
    if (input->tick - now > RP_INBOX_TICKS || inbox->early_count == RP_INBOX_TICKS) return false;
    inbox->newest_tick = input->tick;
    if (input->tick > now)
        inbox->early[inbox->early_count++] = *input;
    else
        make_standing(inbox, schema, *input, now + 1);
    return true;
}

bool rp_inbox_take(rp_inbox *inbox, const rp_schema *schema, int32_t tick, rp_input *input)
{
    while (inbox->early_count > 0 && inbox->early[0].tick <= tick) {
        make_standing(inbox, schema, inbox->early[0], tick);
        memmove(inbox->early, inbox->early + 1, --inbox->early_count * sizeof(rp_input));
    }
    if (inbox->standing_at == 0) return false;

    bool is_stale = tick - inbox->standing_at > RP_HOLD_TICKS;
    *input = inbox->standing;
    for (size_t i = 0; i < schema->input.count; i++) {
        rp_input_persistence persistence = schema->input.items[i].persistence;
        if (persistence == RP_INPUT_PRESS) inbox->standing.fields[i] = 0;
        if (persistence == RP_INPUT_HOLD && is_stale) input->fields[i] = 0;
    }
    return true;
}

void rp_inbox_restart(rp_inbox *inbox)
{
    *inbox = (rp_inbox){.standing = inbox->standing, .standing_at = -RP_HOLD_TICKS};
}
