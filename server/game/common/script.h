/* A match's script: its triggers at work, their variables, and its players' goods.
 *
 * A mode notes what happens as it happens, and runs the script where the state may safely change.
 * All that the script remembers is a row of integers, its cells, so that saving and undo need to
 * know nothing of what they mean. A match that needs none of this has no script. */
#pragma once

#include "server/game/common/mode.h"

/* A trigger may set off another. Past any bound the chain is cut, and clients are told. */
enum {
    RP_CHAIN_LENGTH_MAX = 16,
    RP_CHAINED_NOTES_MAX = 1024,
    RP_CHAIN_EFFECTS_MAX = 16384,
    RP_CHAIN_EVENTS_MAX = 131072, /* or rolls: one effect may reach thousands */
};

/* A mode's schema ends its entities and its events with these. */
/* clang-format off */
#define RP_SCRIPT_ENTITIES                                                      \
    RP_KIND("variable", {"value", "int"}, {"variable", "variables"}),           \
    RP_KIND("spoils", {"count", "int"}, {"seat", "int"}, {"goods", "goods"})
#define RP_SCRIPT_EVENTS                                                        \
    RP_KIND("signal", {"signal", "signals"}, {"seat", "int"}),                  \
    RP_KIND("gain", {"seat", "int"}, {"goods", "goods"}, {"count", "int"}),     \
    RP_KIND("harm", {"target", "entity"}, {"amount", "int"}, {"health", "int"}), \
    RP_KIND("heal", {"target", "entity"}, {"amount", "int"}, {"health", "int"}), \
    {"overrun"}
/* clang-format on */
enum { RP_SCRIPT_VARIABLE, RP_SCRIPT_SPOILS, RP_SCRIPT_ENTITY_KINDS };
enum {
    RP_SCRIPT_SIGNAL,
    RP_SCRIPT_GAIN,
    RP_SCRIPT_HARM,
    RP_SCRIPT_HEAL,
    RP_SCRIPT_OVERRUN,
    RP_SCRIPT_EVENT_KINDS
};
enum { RP_SCRIPT_FIRST_ID = 2100000000 }; /* a mode's own entities stay below this */

#define RP_SCRIPT_EMIT(match, event, ...)                                                          \
    RP_EMIT(match,                                                                                 \
            (int32_t)(match)->rules->mode->schema->events.count - RP_SCRIPT_EVENT_KINDS + (event), \
            __VA_ARGS__)

#define RP_NOBODY ((rp_actor){0, RP_NO_SEAT})

typedef struct {
    rp_occasion occasion;
    rp_actor subject, killer;
    int32_t thing; /* as in a trigger; but for a timer, which trigger's it is */
    int32_t health_before, health, health_max;
    const rp_drop_table *drops; /* of the dead, or of a pickup; or NULL */
} rp_note;

typedef RP_LIST(rp_note) rp_notes;

typedef struct {
    int32_t turn, cell, value;
} rp_former_value;

typedef struct rp_purse rp_purse;

struct rp_script {
    rp_match *match;
    const int32_t *turn;
    const rp_section *variables;
    RP_LIST(const rp_trigger *) triggers;
    unsigned occasions;     /* a bit for each that something waits for */
    RP_LIST(int32_t) shown; /* the variables that clients are sent */
    RP_LIST(rp_purse *) purses;
    RP_LIST(int32_t) cells;
    RP_LIST(rp_former_value) past;
    rp_random random;

    /* Used within a step only. */
    rp_notes notes, notes_in_hand;
    size_t notes_chained, effects_done, rolls_made, first_event;
};

/* The cells: these, the variables, two for each trigger, and then the purses'. */
enum { RP_CELL_DRAWN, RP_CELL_IS_CONCLUDED, RP_CELL_WAVE_CLEARED, RP_CELL_FIRST_VARIABLE };
enum { RP_CELL_HAS_FIRED, RP_CELL_ELAPSED, RP_CELLS_PER_TRIGGER };

static inline size_t rp_script_trigger_cells(const rp_script *script, size_t trigger)
{
    return RP_CELL_FIRST_VARIABLE + script->variables->entries.count +
           trigger * RP_CELLS_PER_TRIGGER;
}

/* script.c */

/* For a mode's `create`: gives the match a script if it needs one. `more` are triggers besides the
 * rules' own, or NULL. `turn` is the match's count of what undo can take back, or NULL. */
void rp_script_open(rp_match *match, const rp_seed *seed, const rp_triggers *more,
                    const int32_t *turn);
void rp_script_free(rp_script *script);

void rp_script_set(rp_script *script, size_t cell, int32_t value);
/* Takes back what the present turn did. */
void rp_script_undo(rp_script *script);
void rp_script_archive(rp_script *script, rp_archive *archive);
/* For the end of a mode's `view`. */
void rp_script_view(const rp_script *script, rp_view *view);
/* Equal for states in which the triggers will do the same. */
uint64_t rp_script_fingerprint(const rp_script *script);

/* triggers.c */

static inline bool rp_script_awaits(const rp_match *match, rp_occasion occasion)
{
    return match->script && match->script->occasions >> occasion & 1;
}

/* These do nothing if there is no script, or play has not begun. */
void rp_script_note(rp_match *match, rp_occasion occasion, rp_actor subject, int32_t thing);
void rp_script_note_wound(rp_match *match, rp_actor subject, int32_t before, int32_t health,
                          int32_t health_max);
void rp_script_note_death(rp_match *match, rp_actor subject, rp_actor killer,
                          const rp_drop_table *drops);
/* `wave` is the latest to have come. It counts as cleared only the first time. */
void rp_script_note_clearing(rp_match *match, int32_t wave);
void rp_script_note_pickup(rp_match *match, rp_actor taker, const rp_entry *kind,
                           const rp_drop_table *drops);

/* Moves the timers on by a tick or a turn. */
void rp_script_pass_time(rp_script *script);
/* Fires the triggers that the notes call for, and those that these set off. */
void rp_script_run(rp_script *script);

/* What the latest run did besides its events, in steps of about the same cost. */
static inline size_t rp_script_effort(const rp_script *script)
{
    return script->notes_chained + script->effects_done + script->rolls_made;
}

/* Once the match is over: fires those that wait for a win. */
void rp_script_conclude(rp_script *script);

bool rp_trigger_may_change(const rp_trigger *trigger, int32_t variable);
bool rp_reach_covers(const rp_reach *reach, rp_actor actor);
