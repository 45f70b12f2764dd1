#include "server/replays/verifier.h"

#include "server/room/room.h"
#include "server/store/matches.h"

#include <inttypes.h>
#include <stdio.h>

enum { PAGES_READ_AT_ONCE = 256 };

#define FIND(run, what, ...) ((run)->out->finding = (what), RP_FAIL(&(run)->out->why, __VA_ARGS__))

typedef struct {
    rp_database *database;
    rp_saved_room saved;
    rp_journal journal;
    rp_events events;
    rp_verification *out;
} rerun;

bool rp_verifier_open(rp_verifier *verifier, const char *folder, rp_error *error)
{
    *verifier = (rp_verifier){0};
    return rp_database_open_to_read(&verifier->database, folder, "rooms") ||
           RP_FAIL(error, "cannot read the data folder %s: %s", folder,
                   verifier->database.error.text);
}

void rp_verifier_close(rp_verifier *verifier)
{
    rp_stored_packs_free(&verifier->packs);
    rp_database_close(&verifier->database);
}

int64_t rp_verifier_next_match(rp_verifier *verifier, int64_t after)
{
    sqlite3_stmt *row =
        RP_SQL(&verifier->database, "SELECT min(id) FROM rooms WHERE id > ?", RP_SQL_INT(after));
    int64_t match = row ? sqlite3_column_int64(row, 0) : 0;
    rp_database_commit(&verifier->database);
    return match;
}

static bool agrees_with_checkpoint(rerun *run)
{
    rp_match *loaded = rp_match_load(run->journal.rules, run->saved.checkpoint, &run->events);
    bool agrees = loaded && loaded->tick == run->journal.match->tick &&
                  rp_match_hash(loaded) == rp_match_hash(run->journal.match);
    rp_match_free(loaded);
    return agrees || FIND(run, RP_DIFFERS, "its checkpoint is not where its journal leads");
}

static bool play_page(rerun *run, const rp_journal_page *page)
{
    int32_t version = run->journal.rules->mode->version;
    if (page->mode_version != version)
        return FIND(run, RP_UNCHECKED,
                    "it was played under version %d of the rules, and this is %d",
                    page->mode_version, version);
    if (!rp_journal_play(&run->journal, page->entries))
        return FIND(run, RP_DIFFERS,
                    "page %" PRId64
                    " of its journal, which begins at tick %d, leads to another state",
                    page->number, run->out->tick);
    run->out->pages = page->number;
    run->out->tick = run->journal.match->tick;
    return page->number != run->saved.last_page || agrees_with_checkpoint(run);
}

/* An endless match's journal need not fit in memory. */
static bool play_journal(rerun *run)
{
    bool is_sound = true;
    for (size_t count = PAGES_READ_AT_ONCE; is_sound && count == PAGES_READ_AT_ONCE;) {
        rp_saved_room part = {.id = run->saved.id, .last_page = run->out->pages};
        rp_saved_room_read_pages(run->database, &part, PAGES_READ_AT_ONCE);
        if (part.is_damaged) is_sound = FIND(run, RP_DIFFERS, "its journal is damaged");
        RP_EACH (const rp_journal_page, page, &part.pages)
            is_sound = is_sound && play_page(run, page);
        count = part.pages.count;
        rp_saved_room_free(&part);
    }
    return is_sound && (run->out->pages >= RP_MAX(run->saved.last_page, 1) ||
                        FIND(run, RP_DIFFERS, "the end of its journal is missing"));
}

static bool are_dealings_alike(const rp_result *a, const rp_result *b)
{
    bool are_alike = a->dealings.count == b->dealings.count;
    for (size_t i = 0; are_alike && i < a->dealings.count; i++) {
        const rp_dealing *first = &a->dealings.items[i];
        const rp_dealing *second = &b->dealings.items[i];
        are_alike = first->account == second->account && first->change == second->change &&
                    strcmp(first->goods, second->goods) == 0;
    }
    return are_alike;
}

/* Nothing else would show that the last pages are gone. */
static bool agrees_with_result(rerun *run)
{
    rp_error error;
    const rp_finished_match *stored =
        rp_finished_match_read(run->saved.result, &run->saved.pool, &error);
    if (!stored) return FIND(run, RP_DIFFERS, "its result cannot be read: %s", error.text);
    if (strcmp(stored->result->ending, "void") == 0)
        return FIND(run, RP_UNCHECKED, "it ended void, so its result is not its journal's");

    rp_result result;
    rp_buffer then = {0};
    rp_buffer now = {0};
    rp_match_result(run->journal.match, &result);
    rp_result_message_write(&then, run->saved.id, stored->result);
    rp_result_message_write(&now, run->saved.id, &result);
    bool agrees = rp_bytes_equal(rp_buffer_bytes(&then), rp_buffer_bytes(&now)) &&
                  are_dealings_alike(stored->result, &result);
    rp_buffer_free(&then);
    rp_buffer_free(&now);
    rp_result_free(&result);
    return agrees || FIND(run, RP_DIFFERS, "its journal leads to another result");
}

static bool check(rerun *run, const rp_pack *pack)
{
    const rp_saved_room *saved = &run->saved;
    if (saved->is_damaged) return FIND(run, RP_DIFFERS, "its checkpoint is damaged");
    if (saved->is_trimmed) return FIND(run, RP_UNCHECKED, "its journal has been trimmed");
    run->journal.rules = pack ? rp_pack_rules(pack, rp_bytes_of_text(saved->rules)) : NULL;
    if (!run->journal.rules) return FIND(run, RP_UNCHECKED, "its pack no longer loads");
    return play_journal(run) && (saved->state != RP_SAVED_OVER || agrees_with_result(run));
}

bool rp_verify(rp_verifier *verifier, int64_t match, rp_verification *verification)
{
    rp_database *database = &verifier->database;
    rerun run = {database, .journal.events = &run.events, .out = verification};
    *verification = (rp_verification){match};

    /* One transaction, so that a server that saves or prunes meanwhile changes nothing here. */
    RP_SQL(database, "BEGIN", {0});
    bool is_there = rp_saved_room_read(database, match, &run.saved);
    if (is_there) {
        snprintf(verification->mode, sizeof verification->mode, "%s", run.saved.mode);
        snprintf(verification->rules, sizeof verification->rules, "%s", run.saved.rules);
        check(&run, rp_stored_packs_find(&verifier->packs, database, &run.saved));
    }
    rp_journal_free(&run.journal);
    rp_saved_room_free(&run.saved);
    free(run.events.items);
    return rp_database_commit(database) && is_there;
}
