/* What is stored of a match: its state, journal pages, roll, result and recording. */
#include "proto/guard.h"
#include "proto/schema.h"
#include "server/progress/results.h"
#include "server/replays/projector.h"
#include "server/room/roll.h"
#include "server/store/recordings.h"
#include "tests/fuzz/support/footage.h"
#include "tests/fuzz/support/play.h"
#include "tests/fuzz/support/script.h"
#include "tests/fuzz/support/system.h"

#include <zstd.h>

enum { STEPS_AFTER_LOADING = 12, JOURNAL_STEPS_MAX = 300 };

static const rp_rules *rules_of(const fuzz_input *input)
{
    const rp_pack *pack = fuzz_example_named(input->arguments[0])->pack;
    return rp_pack_rules(pack, rp_bytes_of_text(input->arguments[1]));
}

/* States and journals */

/* A state that loads must be able to step and save. */
static bool run_state(const fuzz_input *input)
{
    rp_events events = {0};
    rp_journal journal = {rules_of(input), &events};
    if (journal.rules) journal.match = rp_match_load(journal.rules, input->body, &events);
    bool is_loaded = journal.match != NULL;
    if (is_loaded) {
        fuzz_match_play(&journal, journal.match->seat_count, STEPS_AFTER_LOADING);
        fuzz_match_check(journal.match);
    }
    rp_journal_free(&journal);
    free(events.items);
    return is_loaded;
}

typedef struct {
    rp_journal journal;
    rp_bytes page;
    bool is_played;
} rerun;

static void play_page(void *context)
{
    rerun *run = context;
    run->is_played = rp_journal_play(&run->journal, run->page);
}

static bool run_journal(const fuzz_input *input)
{
    rp_events events = {0};
    rerun run = {{rules_of(input), &events}, input->body};
    if (run.journal.rules) fuzz_within_steps(JOURNAL_STEPS_MAX, play_page, &run);
    if (run.is_played) fuzz_match_check(run.journal.match);
    rp_journal_free(&run.journal);
    free(events.items);
    return run.is_played;
}

/* Rolls and results */

static bool run_roll(const fuzz_input *input)
{
    rp_roll roll = {0};
    bool is_read = rp_roll_read(input->body, &roll);
    RP_EACH (const rp_roll_seat, seat, &roll.seats) {
        FUZZ_REQUIRE(seat->number >= 0 && seat->number < RP_SEATS_MAX && seat->account.id);
        FUZZ_REQUIRE(seat == roll.seats.items || seat[-1].number < seat->number);
    }
    free(roll.seats.items);
    return is_read;
}

static bool is_readable(rp_bytes result)
{
    rp_pool pool = {0};
    bool is_read = rp_finished_match_read(result, &pool, &(rp_error){0}) != NULL;
    rp_pool_free(&pool);
    return is_read;
}

/* A result that can be read must go into the store, where it would be tried for ever, and out. */
static bool run_result(const fuzz_input *input)
{
    if (!is_readable(input->body)) return false;
    fuzz_stage stage;
    fuzz_stage_open(&stage, fuzz_example_named(input->arguments[0]));
    fuzz_stage_perform(&stage, rp_bytes_of_text("2 login\n3 login\n"));
    rp_store_match(stage.server->main.parts.store, stage.server->main.reloader.pack, input->body,
                   NULL, NULL);
    fuzz_stage_perform(&stage, rp_bytes_of_text("2 history &\n2 match {\"match\":1} &\n"
                                                "2 profile &\n2 export_account\n"));
    return fuzz_stage_close(&stage);
}

/* Recordings */

static void check_message(void *viewer, rp_bytes message)
{
    *(int *)viewer += 1;
    FUZZ_REQUIRE(rp_guard(message, message.size, &(rp_refusal){0}));
}

static bool run_frames(const fuzz_input *input)
{
    const rp_rules *rules = rules_of(input);
    if (!rules) return false;
    rp_buffer schema = {0};
    rp_schema_write(&schema, rules->mode->schema);
    rp_projector projector;
    rp_projector_init(&projector);
    FUZZ_REQUIRE(rp_projector_set_schema(&projector, rp_buffer_bytes(&schema)));

    /* Rosters are written anew by the reel before a projector gets them. */
    int shown = 0;
    rp_bytes rest = input->body;
    for (rp_frame frame; rp_frame_take(&rest, &frame);) {
        if (!rp_message_is_update(frame.message)) continue;
        if (!rp_projector_feed(&projector, frame.message)) break;
        if (frame.ms > 0)
            rp_projector_show(&projector, &(rp_outlet){.send = check_message}, &shown);
    }
    rp_projector_free(&projector);
    rp_buffer_free(&schema);
    return shown > 0 && rest.size == 0;
}

/* Replays, as a server shows them to a viewer after one column of rooms.db has been changed. */

typedef struct {
    const char *name, *select, *update;
    bool is_compressed;
} column;

#define COLUMN(table, name) name, "SELECT " name " FROM " table, "UPDATE " table " SET " name " = ?"

static const column columns[] = {
    {COLUMN("chapters", "frames"), true},
    {COLUMN("rooms", "summary")},
    {COLUMN("legends", "schema")},
};

/* Leaves `rooms` open. */
static void record_match(fuzz_stage *stage, const char *rules, rp_database *rooms)
{
    rp_buffer script = {0};
    rp_buffer_printf(&script,
                     "0 login\n0 create {\"rules\":\"%.64s\"}\n0 seat {\"ticket\":\"$ticket\"}\n"
                     "wait 500\n0 play 6\n> close ROOM0\n",
                     rules);
    fuzz_stage_open(stage, fuzz_example_named("busy"));
    fuzz_stage_perform(stage, rp_buffer_bytes(&script));
    rp_buffer_free(&script);
    FUZZ_REQUIRE(rp_database_open(rooms, fuzz_folder(), "rooms"));
}

static void change_column(rp_database *rooms, const column *changed, rp_bytes value)
{
    size_t room = ZSTD_compressBound(value.size);
    uint8_t *packed = rp_alloc(room);
    if (changed->is_compressed)
        value = (rp_bytes){packed, ZSTD_compress(packed, room, value.data, value.size, 1)};
    rp_database_run(rooms, changed->update,
                    (rp_argument[]){RP_SQL_BLOB(value.data, value.size), {0}});
    FUZZ_REQUIRE(rp_database_commit(rooms));
    free(packed);
}

static bool run_replay(const fuzz_input *input)
{
    fuzz_stage stage;
    rp_database rooms;
    record_match(&stage, input->arguments[0], &rooms);
    for (size_t i = 0; i < RP_COUNT(columns); i++)
        if (strcmp(columns[i].name, input->arguments[1]) == 0)
            change_column(&rooms, &columns[i], input->body);
    rp_database_close(&rooms);
    int refusals = stage.clients[0].refusals;
    fuzz_stage_perform(&stage, rp_bytes_of_text("0 watch {\"match\":\"$room\"}\nwait 60\n"
                                                "0 playback {\"tick\":2}\n0 resync\nwait 200\n"));
    bool is_shown = stage.clients[0].refusals == refusals;
    fuzz_stage_close(&stage);
    return is_shown;
}

/* Seeds */

static void sow_replay(fuzz_seeds *seeds, const char *rules)
{
    fuzz_stage stage;
    rp_database rooms;
    rp_chapter chapter = {0};
    record_match(&stage, rules, &rooms);
    for (size_t i = 0; i < RP_COUNT(columns); i++) {
        sqlite3_stmt *row = rp_database_run(&rooms, columns[i].select, &(rp_argument){0});
        FUZZ_REQUIRE(row);
        if (columns[i].is_compressed)
            rp_chapter_read_at(&rooms, stage.clients[0].room, RP_TICK_MAX, &chapter);
        else
            rp_buffer_append(&chapter.frames, rp_column_bytes(row, 0));
        fuzz_seed(seeds, &chapter.frames, "replay %s %s", rules, columns[i].name);
    }
    rp_database_close(&rooms);
    fuzz_stage_close(&stage);
}

static void write_result(rp_buffer *out, const rp_pack *pack, const rp_match *match)
{
    rp_result result;
    rp_match_result(match, &result);
    if (result.map) result.feat = (rp_feat){"1", "easy", 4, 1, rp_bytes_of_text("udlr")};
    const rp_usage usages[] = {{1, "weapon", "sword", 3, 2, 10, 1}, {2, "weapon", "sword", 1}};
    const rp_conduct conducts[] = {{1, 2, 10, 500, 1}, {2, 1}};
    rp_finished_match_write(out, &(rp_finished_match){
                                     .id = 1,
                                     .mode = match->rules->mode->name,
                                     .rules = match->rules->entry.id,
                                     .pack_hash = pack->hash,
                                     .is_ranked = match->seat_count > 1,
                                     .result = &result,
                                     .usages = RP_SLICE_OF(usages),
                                     .conducts = RP_SLICE_OF(conducts),
                                 });
    rp_result_free(&result);
}

static void write_roll(rp_buffer *out, const rp_rules *rules)
{
    rp_seat seats[] = {{.account = {1, "Ada"}}, {.account = {-1}}};
    rp_seat *by_number[RP_SEATS_MAX] = {&seats[0], &seats[1]};
    rp_roll_write(out, &(rp_room){.rules = rules, .seats = by_number, .seated = RP_COUNT(seats)});
}

static void sow_match(fuzz_seeds *seeds, const fuzz_example *example, const rp_rules *rules)
{
    enum { EARLY_STEPS = 40, LATE_STEPS = 200, FRAMES = 3 };
    const char *name = example->name;
    rp_buffer body = {0};
    fuzz_footage footage;
    fuzz_footage_begin(&footage, rules);
    rp_journal *journal = &footage.journal;

    fuzz_match_play(journal, footage.seated, EARLY_STEPS);
    rp_buffer_append(&body, rp_journal_end_page(journal));
    fuzz_seed(seeds, &body, "journal %s %s", name, rules->entry.id);
    rp_match_save(journal->match, &body);
    fuzz_seed(seeds, &body, "state %s %s", name, rules->entry.id);
    fuzz_match_play(journal, footage.seated, LATE_STEPS);
    rp_match_save(journal->match, &body);
    fuzz_seed(seeds, &body, "state %s %s", name, rules->entry.id);

    if (example == fuzz_example_named("busy")) {
        for (int i = 0; i < FRAMES; i++)
            rp_frame_write(&body, (rp_frame){2, 33, fuzz_footage_next(&footage, 2, false)});
        fuzz_seed(seeds, &body, "frames %s %s", name, rules->entry.id);
    }
    if (example == fuzz_example_named("busy") || rules->has_characters) {
        write_result(&body, example->pack, journal->match);
        fuzz_seed(seeds, &body, "result %s", rules->has_characters ? name : "starter");
    }
    fuzz_footage_free(&footage);
}

static void sow(fuzz_seeds *seeds)
{
    RP_EACH (const fuzz_example, example, fuzz_examples())
        for (size_t i = 0; i < fuzz_rules_count(example->pack); i++)
            sow_match(seeds, example, fuzz_rules_at(example->pack, i));
    rp_buffer body = {0};
    write_roll(&body, fuzz_rules_at(fuzz_example_named("busy")->pack, 0));
    fuzz_seed(seeds, &body, "roll");
    sow_replay(seeds, "arena");
    sow_replay(seeds, "puzzle_alone");
    fuzz_words(seeds, "void win loss draw none");
}

static const fuzz_form forms[] = {
    {"state", FUZZ_ARCHIVE, run_state},   {"journal", FUZZ_ARCHIVE, run_journal},
    {"roll", FUZZ_MESSAGEPACK, run_roll}, {"result", FUZZ_MESSAGEPACK, run_result},
    {"frames", FUZZ_BYTES, run_frames},   {"replay", FUZZ_MESSAGEPACK, run_replay},
};

const fuzz_target fuzz_checkpoints = {"checkpoints", RP_SLICE_OF(forms), sow};
