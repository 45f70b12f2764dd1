/* Packs. One that compiles must be fit to send, to play and to save. */
#include "proto/guard.h"
#include "server/content/json_schema.h"
#include "server/content/sources.h"
#include "tests/fuzz/support/examples.h"
#include "tests/fuzz/support/play.h"
#include "tests/fuzz/support/system.h"

enum { RULES_PLAYED_MAX = 3, STEPS = 40 };

static void play(const rp_rules *rules)
{
    rp_events events = {0};
    rp_journal journal = {rules, &events};
    fuzz_match_play(&journal, fuzz_match_begin(&journal), STEPS);
    fuzz_match_check(journal.match);
    if (rules->mode->solve) {
        rp_solution solution;
        rules->mode->solve(rules, &journal.match->setup, &(rp_search_limits){STEPS}, &solution);
        free(solution.choices.items);
    }
    rp_journal_free(&journal);
    free(events.items);
}

/* Which rule sets are played goes by the hash, since all would take too long. */
static bool compile(const rp_files *files)
{
    rp_faults faults = {0};
    rp_pack *pack = rp_pack_compile(files, &faults);
    FUZZ_REQUIRE(!pack == (faults.count > 0));
    rp_faults_print(&faults, stdout);
    rp_faults_free(&faults);
    if (!pack) return false;

    rp_bytes sent = rp_buffer_bytes(&pack->public_part);
    FUZZ_REQUIRE(rp_guard(sent, sent.size, &(rp_refusal){0}));
    size_t count = fuzz_rules_count(pack);
    for (size_t i = 0; i < RP_MIN(count, RULES_PLAYED_MAX); i++)
        play(fuzz_rules_at(pack, (pack->hash[0] + i) % count));
    rp_pack_release(pack);
    return true;
}

static bool run_alone(const fuzz_input *input)
{
    return compile(&(rp_files){&(rp_file){"pack.yaml", input->body}, 1});
}

static const char *short_name(const rp_file *file)
{
    return strrchr(file->name, '/') + 1;
}

/* The body takes the place of one file of an example. */
static bool run_file(const fuzz_input *input)
{
    rp_file files[RP_PACK_FILES_MAX];
    size_t count = 0;
    RP_EACH (const rp_file, file, &fuzz_example_named(input->arguments[0])->sources.files) {
        bool is_replaced = strcmp(short_name(file), input->arguments[1]) == 0;
        files[count++] = (rp_file){short_name(file), is_replaced ? input->body : file->content};
    }
    return compile(&(rp_files){files, count});
}

/* As rooms.db keeps a pack. */
static bool run_stored(const fuzz_input *input)
{
    rp_pack *pack = rp_pack_compile_sources(input->body);
    bool is_compiled = pack != NULL;
    rp_pack_release(pack);
    return is_compiled;
}

static void sow(fuzz_seeds *seeds)
{
    rp_buffer body = {0};
    const fuzz_example *busy = fuzz_example_named("busy");
    RP_EACH (const fuzz_example, example, fuzz_examples()) {
        RP_EACH (const rp_file, file, &example->sources.files) {
            rp_buffer_append(&body, file->content);
            if (example != busy || strcmp(short_name(file), "pack.yaml") == 0) {
                fuzz_seed(seeds, &body, "file %s %s", example->name, short_name(file));
                continue;
            }
            /* Each of these has all of one mode, and compiles many times faster alone. */
            FUZZ_REQUIRE(rp_file_read(rp_path_join(busy->folder.text, "pack.yaml").text,
                                      RP_PACK_FILE_BYTES_MAX, &body));
            fuzz_seed(seeds, &body, "alone");
        }
    }
    rp_buffer_append(&body, busy->pack->sources);
    fuzz_seed(seeds, &body, "stored");
    fuzz_words_of_schema(seeds, rp_pack_json_schema());
    fuzz_words(seeds,
               "[] {} ~ |+ |2 >- &a *a !!str --- \r\n \t \xff\xfe \xef\xbb\xbf \u2028 e\u0301");
}

static const fuzz_form forms[] = {
    {"alone", FUZZ_TEXT, run_alone},
    {"file", FUZZ_TEXT, run_file},
    {"stored", FUZZ_MESSAGEPACK, run_stored},
};

const fuzz_target fuzz_packs = {"packs", RP_SLICE_OF(forms), sow};
