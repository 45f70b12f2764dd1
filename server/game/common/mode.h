/* A mode is one table of functions. Rooms, replication and the network know nothing else of it.
 *
 * The functions are pure: the same rules, seed and calls give the same events and state.
 *
 * A real-time mode is given inputs and stepped 60 times a second. A turn mode is given choices, and
 * is stepped only when its deadline passes. */
#pragma once

#include "proto/refusal.h"
#include "proto/view.h"
#include "server/game/common/archive.h"
#include "server/game/common/result.h"
#include "server/game/common/solution.h"
#include "server/game/common/triggers.h"

enum { RP_SEATS_MAX = 256, RP_NO_SEAT = -1, RP_NO_DEADLINE = -1 };

typedef struct rp_mode rp_mode;
typedef struct rp_rules rp_rules;
typedef struct rp_script rp_script;

/* The first member of each mode's rule set. */
struct rp_rules {
    rp_entry entry;
    const rp_mode *mode;
    const rp_catalog *catalog;
    int32_t players_min, players_max;
    int32_t teams;          /* 1 if all play together, and 0 if each fights for themselves */
    int32_t ranked_players; /* in a match from the ranked queue; 0 if there is none */
    int32_t view_distance;  /* in position units; 0 if everyone sees everything */
    bool is_recorded;
    bool gives_hints; /* players may ask for the choices that solve a set-up */
    bool has_characters;
    rp_triggers triggers;
    const rp_entry *venue; /* where it is played, unless that is for the set-up to say; or NULL */
    const rp_rules *next;  /* what its winners go on to, or NULL */
};

typedef enum { RP_STAGE_WAITING, RP_STAGE_PLAYING, RP_STAGE_OVER, RP_STAGES } rp_stage;

extern const char *const rp_stage_names[RP_STAGES + 1];

/* How long a turn match waits for a choice. The match has no clock: its host does the waiting. */
typedef struct {
    int32_t ticks;  /* 0: step at once; or RP_NO_DEADLINE */
    int32_t serial; /* changes whenever the wait begins anew */
} rp_deadline;

/* The first member of each mode's state. */
typedef struct {
    const rp_rules *rules;
    rp_events *events; /* the caller's; the match only appends */
    rp_picks setup;    /* the mode settles those that were left open */
    int32_t seat_count;
    /* Steps taken and choices accepted. In a turn mode this is the sequence number. */
    int32_t tick;
    rp_stage stage;
    rp_deadline deadline;
    rp_script *script; /* NULL unless it has triggers or characters; see script.h */
} rp_match;

/* Zeroed, it accepts. */
typedef struct {
    const char *objection; /* a static sentence, or NULL */
    rp_refusal_code code;
} rp_verdict;

#define RP_ACCEPTED ((rp_verdict){0})
#define RP_OBJECTION(refusal_code, sentence) ((rp_verdict){(sentence), (refusal_code)})

enum { RP_PREVIEW_VALUES_MAX = 32 };

typedef struct {
    int32_t items[RP_PREVIEW_VALUES_MAX];
    size_t count;
} rp_preview;

/* Where an entity is, for rules with a view distance. Zeroed, it is in everyone's view. */
typedef struct {
    int32_t x, z;       /* on the wire's grid */
    int32_t weight;     /* one of twice the weight is refreshed twice as often */
    int32_t generation; /* changes when the id comes to stand for something new */
} rp_location;

/* An event that counts towards win rates, for the `weapon`, `skill` or `item` that it names. All
 * but the first are names of its fields. With an amount it is a blow, unless its `outcome` is
 * `miss`. */
typedef struct {
    const char *event, *actor, *amount, *health_left;
    bool is_kill;
} rp_deed;

/* Picks arrive as RP_UNPICKED or within their type's range. An objection changes nothing. */
struct rp_mode {
    const char *name;
    /* Rises with every change to what the same inputs lead to, or to the saved state. */
    int32_t version;
    const rp_schema *schema;
    bool has_private_views;
    RP_SLICE(rp_deed) deeds;

    /* Each may be NULL if the schema has no such fields. */
    rp_verdict (*check_setup)(const rp_rules *rules, const rp_picks *setup);
    rp_verdict (*check_loadout)(const rp_rules *rules, const rp_picks *loadout);

    rp_match *(*create)(const rp_match *base, const rp_seed *seed);
    void (*destroy)(rp_match *match);

    /* Whether this account could take a free seat now. */
    bool (*admits)(const rp_match *match, int64_t account);
    /* The account that has the seat, or 0. Of one that has been left since play began, a turn mode
     * may say either. */
    int64_t (*occupant)(const rp_match *match, int seat);
    void (*seat)(rp_match *match, int seat, int64_t account, const rp_picks *loadout);
    void (*leave)(rp_match *match, int seat);

    /* Real time only: the seat's intent for the next step, within the schema's ranges. */
    void (*input)(rp_match *match, int seat, const rp_input *input);
    /* Turns only, while the stage is playing. `preview`, which may be NULL, says what a choice
     * would lead to without making it. */
    rp_verdict (*choose)(rp_match *match, int seat, const rp_choice *choice);
    rp_verdict (*preview)(const rp_match *match, int seat, const rp_choice *choice,
                          rp_preview *preview);
    void (*step)(rp_match *match);

    /* Adds to an empty view what this seat may know; RP_NO_SEAT is anyone. Unless the mode has
     * private views, it is only ever asked for that. */
    void (*view)(const rp_match *match, int seat, rp_view *view);
    void (*own)(const rp_match *match, int seat, rp_own *own);
    /* Both, if its rules can have a view distance. A seat looks from the entity that is its focus.
     * An event reaches those who see an entity that it names, or the place in its `x` and `z`; and
     * if it has neither, everyone. */
    rp_location (*locate)(const rp_match *match, int kind, const int32_t *fields);
    int32_t (*focus)(const rp_match *match, int seat);

    /* Saves, or loads into a match that was just created. */
    void (*archive)(rp_match *match, rp_archive *archive);

    /* Before the match is over, this is the result of stopping it now. */
    void (*result)(const rp_match *match, rp_result *result);

    /* For a mode that opens a script. `enact` carries out an effect up to RP_DO_LOSE. `react`,
     * which may be NULL, follows each round of effects, and notes what they have led to. */
    void (*enact)(rp_match *match, const rp_effect *effect, const rp_reach *reach);
    void (*react)(rp_match *match);
    /* May be NULL. If the rules put their set-ups in an order, this moves to the next, or from an
     * open one to the first. Returns whether there is one. */
    bool (*next_setup)(const rp_rules *rules, rp_picks *setup);

    /* Both or neither, for a mode whose set-ups are puzzles. `list_setups` appends every one that
     * the rules allow, with nothing left open; `solve` takes one of those. It can take seconds, and
     * reads only the rules, so it may run on any thread. */
    void (*list_setups)(const rp_rules *rules, rp_setups *setups);
    void (*solve)(const rp_rules *rules, const rp_picks *setup, const rp_search_limits *limits,
                  rp_solution *solution);
};

static inline bool rp_mode_has_turns(const rp_mode *mode)
{
    return mode->choose != NULL;
}

/* A seat with an account below 0 is played by the mode's own AI. */
static inline bool rp_account_is_ai(int64_t account)
{
    return account < 0;
}

/* Whether `settled` has all that `wanted` picks. */
bool rp_picks_satisfy(const rp_picks *settled, const rp_picks *wanted);

/* For modes */

/* Appends an event of the present tick. Fields left out are 0. */
#define RP_EMIT(match, event_kind, ...)                                                            \
    rp_match_emit(match, (rp_event){.kind = (event_kind), .fields = {__VA_ARGS__}})

static inline void rp_match_emit(rp_match *match, rp_event event)
{
    event.tick = match->tick;
    *RP_LIST_ADD(match->events) = event;
}

static inline void rp_match_wait(rp_match *match, int32_t ticks)
{
    match->deadline = (rp_deadline){ticks, match->deadline.serial + 1};
}

void rp_archive_tally(rp_archive *archive, rp_tally *tally);

/* For hosts. Those that change a turn match go on stepping it until it has to wait. */

/* `setup` has passed the mode's check, or is NULL. */
rp_match *rp_match_new(const rp_rules *rules, const rp_picks *setup, const rp_seed *seed,
                       rp_events *events);
void rp_match_free(rp_match *match);

/* Copies the character that an account is about to sit down with, if the rules have characters. One
 * who has played in this match before goes on with what they had. */
void rp_match_bring(rp_match *match, int64_t account, const rp_character *character);
/* `loadout` has passed the mode's check, or is NULL. */
void rp_match_seat(rp_match *match, int seat, int64_t account, const rp_picks *loadout);
void rp_match_leave(rp_match *match, int seat);
void rp_match_step(rp_match *match);

/* `sequence` is the tick that the player was looking at. */
rp_verdict rp_match_choose(rp_match *match, int seat, int64_t sequence, const rp_choice *choice);
rp_verdict rp_match_preview(const rp_match *match, int seat, int64_t sequence,
                            const rp_choice *choice, rp_preview *preview);

/* The mode's, with what it means for characters and the campaign. */
void rp_match_result(const rp_match *match, rp_result *result);

void rp_match_save(rp_match *match, rp_buffer *out);
/* Returns NULL if the bytes are not a state of this mode, of this version or an earlier one, that
 * fits these rules. */
rp_match *rp_match_load(const rp_rules *rules, rp_bytes saved, rp_events *events);
/* Of the saved state less its history, so that padding and pointers play no part, and an undo
 * brings back the hash that was. */
uint64_t rp_match_hash(rp_match *match);
