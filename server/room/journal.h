/* Everything that is done to a match, written down as it is done. With the pack and the mode's
 * version, it is the match: playing it again must lead through the same hashes. */
#pragma once

#include "server/game/common/mode.h"

/* What a seat gave the last step. An input is written only when it differs from this. */
typedef struct {
    bool is_given;
    int32_t values[1 + RP_INPUT_FIELDS_MAX]; /* how many ticks behind it saw, then its fields */
} rp_standing_input;

/* Set `rules` and `events`, and `match` if it was loaded; zero the rest. */
typedef struct {
    const rp_rules *rules;
    rp_events *events;
    rp_match *match;
    rp_buffer page;
    int32_t unwritten_steps;
    RP_LIST(rp_standing_input) inputs;
} rp_journal;

/* Frees the match too. */
void rp_journal_free(rp_journal *journal);

void rp_journal_begin(rp_journal *journal, const rp_picks *setup, const rp_seed *seed);
void rp_journal_bring(rp_journal *journal, int64_t account, rp_character *character);
void rp_journal_seat(rp_journal *journal, int seat, int64_t account, const rp_picks *loadout);
void rp_journal_leave(rp_journal *journal, int seat);
/* Stands for every step until the seat gives another. Give it again after a page has ended. */
void rp_journal_input(rp_journal *journal, int seat, int32_t ticks_behind, const int32_t *fields);
rp_verdict rp_journal_choose(rp_journal *journal, int seat, int64_t sequence,
                             const rp_choice *choice);
void rp_journal_step(rp_journal *journal);

static inline bool rp_journal_has_news(const rp_journal *journal)
{
    return journal->page.size > 0 || journal->unwritten_steps > 0;
}

/* Ends the page with the state's hash, and returns it. It lasts until the next entry. */
rp_bytes rp_journal_end_page(rp_journal *journal);

/* Does what a page says, without writing it down again, and drops the events. Returns false if the
 * page makes no sense or leads to another hash. */
bool rp_journal_play(rp_journal *journal, rp_bytes page);
