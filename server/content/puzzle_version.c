/* A level's version: a hash of all that decides how it plays, and of nothing else. Kinds are
 * numbered as the level meets them, so ids, names, symbols and the rest of the pack play no part.
 */
#include "server/content/puzzle.h"

#include <sodium.h>

typedef struct {
    rp_archive archive;
    const rp_catalog *catalog;
    RP_LIST(const rp_puzzle_kind *) kinds;
    RP_LIST(int32_t) variables; /* numbered likewise */
} stamp;

static void add(stamp *s, int64_t value)
{
    rp_archive_int64(&s->archive, &value, INT64_MIN, INT64_MAX);
}

static void add_reference(stamp *s, const rp_puzzle_kind *kind)
{
    size_t number = 0;
    while (number < s->kinds.count && s->kinds.items[number] != kind) number++;
    if (kind && number == s->kinds.count) *RP_LIST_ADD(&s->kinds) = kind;
    add(s, kind ? (int64_t)number : RP_NO_ENTRY);
}

static void add_placement(stamp *s, const rp_puzzle_placement *placement)
{
    add_reference(s, placement->kind);
    add(s, placement->cell);
    add(s, placement->only);
    add(s, placement->countdown);
    add(s, (int64_t)placement->route.count);
    RP_EACH (const uint8_t, step, &placement->route) add(s, *step);
}

static void add_kind(stamp *s, const rp_puzzle_kind *kind)
{
    add(s, kind->behaviour);
    for (int difficulty = 0; difficulty < RP_PUZZLE_DIFFICULTIES; difficulty++) {
        add(s, kind->stats[difficulty].health);
        add(s, kind->stats[difficulty].period);
    }
    add(s, kind->size);
    add(s, kind->radius);
    add(s, kind->is_pushable);
    add(s, kind->pressed_by);
    add_reference(s, kind->opened_by);
    add(s, (int64_t)kind->phases.count);
    RP_EACH (const rp_puzzle_phase, phase, &kind->phases) {
        add(s, phase->health_percent);
        add(s, phase->haste);
        add_reference(s, phase->summons);
        add(s, phase->brood_max);
        add(s, phase->chases);
    }
}

static void add_variable(stamp *s, int32_t index)
{
    size_t number = 0;
    while (number < s->variables.count && s->variables.items[number] != index) number++;
    if (number == s->variables.count) *RP_LIST_ADD(&s->variables) = index;
    add(s, (int64_t)number);
    add(s, ((const rp_variable *)rp_catalog_at(s->catalog, "variables", index))->start);
}

static void add_effect(stamp *s, const rp_effect *effect)
{
    add(s, effect->verb);
    add(s, effect->to);
    add(s, effect->amount);
    add_reference(s, (const rp_puzzle_kind *)effect->entry);
    add_reference(s, rp_catalog_at(s->catalog, "pieces", effect->thing));
    add(s, (int64_t)effect->amounts.count);
    RP_EACH (const rp_amount, amount, &effect->amounts) {
        add_variable(s, amount->of->index);
        add(s, amount->count);
    }
}

static void add_trigger(stamp *s, const rp_trigger *trigger)
{
    add(s, trigger->occasion);
    add(s, trigger->who);
    add(s, trigger->is_once);
    add_reference(s, (const rp_puzzle_kind *)trigger->kind);
    if (trigger->occasion == RP_WHEN_CHANGE)
        add_variable(s, trigger->thing);
    else if (trigger->occasion == RP_WHEN_HEALTH || trigger->occasion == RP_WHEN_TIMER)
        add(s, trigger->thing);
    else
        add_reference(s, rp_catalog_at(s->catalog, "pieces", trigger->thing));
    add(s, (int64_t)trigger->comparisons.count);
    RP_EACH (const rp_comparison, comparison, &trigger->comparisons) {
        add_variable(s, comparison->variable->entry.index);
        add(s, comparison->least);
        add(s, comparison->most);
    }
    RP_EACH (const rp_effect, effect, &trigger->effects)
        if (effect->verb < RP_DO_GIVE) add_effect(s, effect);
    add(s, RP_VERBS);
}

/* Damage types and resistances matter only through what each kind would do to each other. */
static void add_damage(stamp *s)
{
    RP_EACH (const rp_puzzle_kind *const, source, &s->kinds)
        RP_EACH (const rp_puzzle_kind *const, target, &s->kinds)
            for (rp_puzzle_difficulty each = 0; each < RP_PUZZLE_DIFFICULTIES; each++)
                add(s, rp_puzzle_damage(*source, *target, each));
}

void rp_puzzle_level_stamp(rp_puzzle_level *level, const rp_catalog *catalog)
{
    rp_buffer bytes = {0};
    stamp s = {.archive.out = &bytes, .catalog = catalog};
    add(&s, level->tasks);
    add(&s, level->seed);
    add(&s, level->width);
    add(&s, level->height);
    RP_EACH (const rp_puzzle_cell, cell, &level->cells) add(&s, cell->tile == RP_PUZZLE_FLOOR);
    add(&s, (int64_t)level->placements.count);
    RP_EACH (const rp_puzzle_placement, placement, &level->placements) add_placement(&s, placement);
    RP_EACH (const rp_trigger, trigger, &level->triggers)
        if (rp_trigger_shapes_play(trigger)) add_trigger(&s, trigger);
    for (size_t i = 0; i < s.kinds.count; i++) add_kind(&s, s.kinds.items[i]);
    add_damage(&s);

    uint8_t digest[(sizeof level->version - 1) / 2];
    crypto_generichash(digest, sizeof digest, bytes.data, bytes.size, NULL, 0);
    sodium_bin2hex(level->version, sizeof level->version, digest, sizeof digest);
    rp_buffer_free(&bytes);
    free(s.kinds.items);
    free(s.variables.items);
}
