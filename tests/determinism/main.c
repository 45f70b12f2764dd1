/* Plays a mode's seeded match and compares it with its recording. */
#include "server/game/common/script.h"
#include "tests/determinism/recording.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>

enum { STEPS_MAX = 100000, STEPS_PER_STATE_HASH = 20 };

/* FNV-1a, a word at a time. */
static void mix(uint64_t *hash, uint64_t word)
{
    *hash = (*hash ^ word) * UINT64_C(1099511628211);
}

static uint64_t hash_events(const rp_events *events)
{
    uint64_t hash = events->count;
    RP_EACH (const rp_event, event, events) {
        mix(&hash, (uint32_t)event->kind);
        mix(&hash, (uint32_t)event->tick);
        for (size_t i = 0; i < RP_EVENT_FIELDS_MAX; i++) mix(&hash, (uint32_t)event->fields[i]);
    }
    return hash;
}

/* A match in which something never happens says nothing about it. These have no triggers. */
static bool is_busy(const recording *row, const rp_schema *schema, const rp_events *events)
{
    uint64_t seen = row->absent_events;
    RP_EACH (const rp_event, event, events) seen |= UINT64_C(1) << event->kind;
    for (size_t kind = 0; kind < schema->events.count - RP_SCRIPT_EVENT_KINDS; kind++) {
        if (seen >> kind & 1) continue;
        printf("%s: the match has no '%s' event\n", row->rules, schema->events.items[kind].name);
        return false;
    }
    return true;
}

static bool plays_as_recorded(const rp_pack *pack, const recording *row)
{
    rp_events events = {0};
    hashes found = {0};
    busy_match busy = busy_begin(pack, row->rules, row->player, row->seed, &events);
    for (int step = 0; step < STEPS_MAX && busy.match->stage != RP_STAGE_OVER; step++) {
        if (step % STEPS_PER_STATE_HASH == 0) mix(&found.states, rp_match_hash(busy.match));
        busy_step(&busy);
    }
    mix(&found.states, rp_match_hash(busy.match));
    found.events = hash_events(&events);

    bool is_same = found.events == row->recorded.events && found.states == row->recorded.states;
    printf("%s: %zu events, {0x%016" PRIx64 ", 0x%016" PRIx64 "}, %s\n", row->rules, events.count,
           found.events, found.states, is_same ? "as recorded" : "NOT as recorded");
    bool passed = is_busy(row, busy.match->rules->mode->schema, &events) && is_same;
    busy_end(&busy);
    free(events.items);
    return passed;
}

int main(void)
{
    if (sodium_init() < 0) return EXIT_FAILURE;
    rp_pack *pack = busy_pack_load();
    bool passed = plays_as_recorded(pack, &recorded_match);
    rp_pack_release(pack);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
