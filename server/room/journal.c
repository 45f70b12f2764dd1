#include "server/room/journal.h"

/* These numbers are stored. */
typedef enum { BEGIN, SEAT, LEAVE, INPUT, CHOOSE, STEPS, HASH, BRING, KINDS } entry_kind;

typedef struct {
    entry_kind kind;
    int32_t seat;
    int64_t number; /* an account, a kind of choice, a count of steps or a hash */
    rp_picks picks;
    rp_seed seed;
    rp_standing_input input;
    rp_character *character;
} entry;

void rp_journal_free(rp_journal *journal)
{
    rp_match_free(journal->match);
    rp_buffer_free(&journal->page);
    free(journal->inputs.items);
}

static rp_standing_input *input_of(rp_journal *journal, int seat)
{
    while (journal->inputs.count <= (size_t)seat)
        *RP_LIST_ADD(&journal->inputs) = (rp_standing_input){0};
    return &journal->inputs.items[seat];
}

/* The format */

static void archive_picks(rp_archive *archive, const rp_kind *kind, rp_picks *picks)
{
    if (rp_archive_is_loading(archive)) *picks = rp_no_picks;
    for (size_t i = 0; i < kind->fields.count; i++)
        rp_archive_int(archive, &picks->fields[i], RP_UNPICKED,
                       rp_catalog_range(archive->catalog, &kind->fields.items[i]) - 1);
}

/* A mask of the values that changed, then the difference in each. */
static void archive_input(rp_archive *archive, const rp_schema *schema,
                          const rp_standing_input *before, rp_standing_input *input)
{
    size_t count = 1 + schema->input.count;
    int32_t mask = 0;
    for (size_t i = 0; i < count; i++) mask |= (input->values[i] != before->values[i]) << i;
    mask = rp_archive_choice(archive, mask, 1 << count);
    for (size_t i = 0; i < count; i++) {
        int64_t from = before->values[i];
        int64_t min = i ? schema->input.items[i - 1].min : 0;
        int64_t max = i ? schema->input.items[i - 1].max : RP_TICK_MAX;
        int64_t change = mask >> i & 1 ? input->values[i] - from : 0;
        if (mask >> i & 1) rp_archive_int64(archive, &change, min - from, max - from);
        input->values[i] = (int32_t)(from + change);
    }
    input->is_given = true;
}

static void archive_entry(rp_archive *archive, rp_journal *journal, entry *e)
{
    const rp_schema *schema = journal->rules->mode->schema;
    e->kind = (entry_kind)rp_archive_choice(archive, (int32_t)e->kind, KINDS);
    if (e->kind >= SEAT && e->kind <= CHOOSE)
        e->seat = rp_archive_choice(archive, e->seat, journal->rules->players_max);
    switch (e->kind) {
    case BEGIN:
        archive_picks(archive, &schema->setup, &e->picks);
        for (uint8_t *byte = e->seed.bytes; byte < e->seed.bytes + sizeof e->seed.bytes; byte++)
            *byte = (uint8_t)rp_archive_choice(archive, *byte, UINT8_MAX + 1);
        break;
    case SEAT:
        rp_archive_int64(archive, &e->number, INT64_MIN, INT64_MAX);
        archive_picks(archive, &schema->loadout, &e->picks);
        break;
    case INPUT: archive_input(archive, schema, input_of(journal, e->seat), &e->input); break;
    case CHOOSE:
        rp_archive_int64(archive, &e->number, 0, (int64_t)schema->choices.count - 1);
        if (!archive->failed) archive_picks(archive, &schema->choices.items[e->number], &e->picks);
        break;
    case STEPS: rp_archive_int64(archive, &e->number, 1, RP_TICK_MAX); break;
    case HASH: rp_archive_int64(archive, &e->number, INT64_MIN, INT64_MAX); break;
    case BRING:
        rp_archive_int64(archive, &e->number, INT64_MIN, INT64_MAX);
        if (!e->character) e->character = rp_character_new(archive->catalog);
        rp_archive_character(archive, e->character);
        break;
    case LEAVE:
    case KINDS: break;
    }
}

/* What entries do */

static void step(rp_journal *journal)
{
    rp_match *match = journal->match;
    RP_EACH (const rp_standing_input, standing, &journal->inputs) {
        if (!standing->is_given) continue;
        rp_input input = {match->tick + 1, match->tick + 1 - standing->values[0]};
        memcpy(input.fields, standing->values + 1, sizeof input.fields);
        match->rules->mode->input(match, (int)(standing - journal->inputs.items), &input);
    }
    rp_match_step(match);
}

static bool play_steps(rp_journal *journal, int64_t count)
{
    for (; count > 0 && journal->match->stage != RP_STAGE_OVER; count--) {
        step(journal);
        journal->events->count = 0;
    }
    return count == 0;
}

static bool may_sit(const rp_match *match, const entry *e)
{
    const rp_mode *mode = match->rules->mode;
    for (int seat = 0; seat < match->seat_count; seat++)
        if (mode->occupant(match, seat) == e->number) return false;
    return !mode->occupant(match, e->seat) && mode->admits(match, e->number) &&
           !(mode->check_loadout && mode->check_loadout(match->rules, &e->picks).objection);
}

/* A mode trusts its host, so what is read must pass the checks that a room makes before it writes.
 */
static bool is_possible(const rp_journal *journal, const entry *e)
{
    const rp_match *match = journal->match;
    const rp_mode *mode = journal->rules->mode;
    if (e->kind == BEGIN)
        return !match &&
               !(mode->check_setup && mode->check_setup(journal->rules, &e->picks).objection);
    if (!match || e->seat >= match->seat_count) return false;
    switch (e->kind) {
    case BRING: return e->number != 0;
    case SEAT: return may_sit(match, e);
    case INPUT: return mode->input && mode->occupant(match, e->seat);
    case LEAVE:
    case CHOOSE: return mode->occupant(match, e->seat) != 0;
    case STEPS: return !rp_mode_has_turns(mode) || match->deadline.ticks != RP_NO_DEADLINE;
    default: return true;
    }
}

static bool apply(rp_journal *journal, const entry *e)
{
    rp_match *match = journal->match;
    if (e->kind == SEAT || e->kind == LEAVE) *input_of(journal, e->seat) = (rp_standing_input){0};
    switch (e->kind) {
    case BEGIN:
        journal->match = rp_match_new(journal->rules, &e->picks, &e->seed, journal->events);
        break;
    case BRING: rp_match_bring(match, e->number, e->character); break;
    case SEAT: rp_match_seat(match, e->seat, e->number, &e->picks); break;
    case LEAVE: rp_match_leave(match, e->seat); break;
    case INPUT: *input_of(journal, e->seat) = e->input; break;
    case CHOOSE:
        return !rp_match_choose(match, e->seat, match->tick,
                                &(rp_choice){(int32_t)e->number, e->picks})
                    .objection;
    case STEPS: return play_steps(journal, e->number);
    case HASH:
        /* So that a page needs nothing of those before it but the state. */
        journal->inputs.count = 0;
        return (uint64_t)e->number == rp_match_hash(match);
    case KINDS: break;
    }
    return true;
}

bool rp_journal_play(rp_journal *journal, rp_bytes page)
{
    rp_archive archive = {.in = page, .catalog = journal->rules->catalog};
    entry e = {0};
    while (archive.in.size > 0) {
        e = (entry){0};
        archive_entry(&archive, journal, &e);
        bool is_applied = !archive.failed && is_possible(journal, &e) && apply(journal, &e);
        free(e.character);
        if (!is_applied) return false;
        journal->events->count = 0;
    }
    return e.kind == HASH;
}

/* Writing */

static void write_down(rp_journal *journal, entry *e)
{
    rp_archive archive = {.out = &journal->page, .catalog = journal->rules->catalog};
    if (journal->unwritten_steps)
        archive_entry(&archive, journal, &(entry){STEPS, .number = journal->unwritten_steps});
    journal->unwritten_steps = 0;
    archive_entry(&archive, journal, e);
}

static void enter(rp_journal *journal, entry *e)
{
    write_down(journal, e);
    apply(journal, e);
}

void rp_journal_begin(rp_journal *journal, const rp_picks *setup, const rp_seed *seed)
{
    enter(journal, &(entry){BEGIN, .picks = *setup, .seed = *seed});
}

void rp_journal_bring(rp_journal *journal, int64_t account, rp_character *character)
{
    enter(journal, &(entry){BRING, .number = account, .character = character});
}

void rp_journal_seat(rp_journal *journal, int seat, int64_t account, const rp_picks *loadout)
{
    enter(journal, &(entry){SEAT, seat, account, *loadout});
}

void rp_journal_leave(rp_journal *journal, int seat)
{
    enter(journal, &(entry){LEAVE, seat});
}

void rp_journal_input(rp_journal *journal, int seat, int32_t ticks_behind, const int32_t *fields)
{
    const rp_standing_input *before = input_of(journal, seat);
    size_t size = journal->rules->mode->schema->input.count * sizeof *fields;
    if (before->is_given && before->values[0] == ticks_behind &&
        memcmp(before->values + 1, fields, size) == 0)
        return;
    entry e = {INPUT, seat, .input.values = {ticks_behind}};
    memcpy(e.input.values + 1, fields, size);
    enter(journal, &e);
}

rp_verdict rp_journal_choose(rp_journal *journal, int seat, int64_t sequence,
                             const rp_choice *choice)
{
    rp_verdict verdict = rp_match_choose(journal->match, seat, sequence, choice);
    if (!verdict.objection)
        write_down(journal, &(entry){CHOOSE, seat, choice->kind, choice->picks});
    return verdict;
}

void rp_journal_step(rp_journal *journal)
{
    journal->unwritten_steps++;
    step(journal);
}

rp_bytes rp_journal_end_page(rp_journal *journal)
{
    write_down(journal, &(entry){HASH, .number = (int64_t)rp_match_hash(journal->match)});
    journal->inputs.count = 0;
    rp_bytes page = rp_buffer_bytes(&journal->page);
    journal->page.size = 0;
    return page;
}
