#include "base/cli.h"
#include "base/log.h"
#include "base/text.h"
#include "server/commands/commands.h"
#include "server/replays/verifier.h"

#include <inttypes.h>

static const char *const finding_keys[RP_FINDINGS] = {"verified", "differs", "unchecked"};
static const char *const finding_words[RP_FINDINGS] = {"verified", "differs", "cannot be checked"};

typedef struct {
    bool is_json;
    int64_t counts[RP_FINDINGS], total;
} report;

static void print_json(const rp_verification *v)
{
    json_t *match = json_pack("{sI ss? ss? ss sI si}", "match", (json_int_t)v->match, "mode",
                              v->mode, "rules", v->rules, "status", finding_keys[v->finding],
                              "pages", (json_int_t)v->pages, "tick", v->tick);
    if (v->finding != RP_VERIFIED) json_object_set_new(match, "reason", json_string(v->why.text));
    json_dumpf(match, stdout, JSON_COMPACT);
    json_decref(match);
}

static void print_line(const rp_verification *v)
{
    rp_buffer line = {0};
    rp_buffer_printf(&line, "%" PRId64 "  ", v->match);
    rp_text_append_printable(&line, rp_bytes_of_text(v->rules));
    rp_buffer_printf(&line, "  %s", finding_words[v->finding]);
    if (v->finding == RP_VERIFIED)
        printf("%s up to tick %d\n", (const char *)line.data, v->tick);
    else
        printf("%s: %s\n", (const char *)line.data, v->why.text);
    rp_buffer_free(&line);
}

/* Each is printed as it is known, since a folder can hold millions. */
static void verify(rp_verifier *verifier, int64_t match, report *r)
{
    rp_verification verification;
    if (!rp_verify(verifier, match, &verification)) return;
    if (r->is_json) fputs(r->total ? "," : "{\"matches\":[", stdout);
    (r->is_json ? print_json : print_line)(&verification);
    r->counts[verification.finding]++;
    r->total++;
}

static void print_totals(const report *r, bool is_all)
{
    if (r->is_json) {
        fputs(r->total ? "]" : "{\"matches\":[]", stdout);
        for (rp_finding i = 0; i < RP_FINDINGS; i++)
            printf(",\"%s\":%" PRId64, finding_keys[i], r->counts[i]);
        puts("}");
    } else if (is_all) {
        printf("%" PRId64 " verified, %" PRId64 " differ, %" PRId64 " cannot be checked\n",
               r->counts[RP_VERIFIED], r->counts[RP_DIFFERS], r->counts[RP_UNCHECKED]);
    }
}

/* All of them if `only` is 0. Fails if the matches cannot be read. */
static bool verify_folder(const char *folder, int64_t only, report *r, rp_error *error)
{
    rp_verifier verifier;
    bool is_read = rp_verifier_open(&verifier, folder, error);
    if (is_read && only) verify(&verifier, only, r);
    for (int64_t match = 0; is_read && !only && (match = rp_verifier_next_match(&verifier, match));)
        verify(&verifier, match, r);

    if (is_read && verifier.database.failed)
        is_read = RP_FAIL(error, "cannot read the matches: %s", verifier.database.error.text);
    if (is_read && only && r->total == 0)
        is_read =
            RP_FAIL(error, "%s has no match %" PRId64 ", or retention has deleted its journal",
                    folder, only);
    rp_verifier_close(&verifier);
    return is_read;
}

int rp_command_replay(int argc, char **argv)
{
    rp_path default_data = rp_path_default_data();
    const char *folder = default_data.text;
    bool is_all = false;
    bool allows_unchecked = false;
    report r = {0};
    const rp_option options[] = {
        {"data", "DIR", "the data folder, which a server may be using (as for serve)",
         .text = &folder},
        {"all", NULL, "every match that is stored", .flag = &is_all},
        {"allow-unchecked", NULL, "fail only for a match that differs", .flag = &allows_unchecked},
        {"json", NULL, "print one JSON object", .flag = &r.is_json},
    };
    const rp_command command = {
        .name = "riposte replay",
        .usage = "verify [OPTIONS] (MATCH | --all)",
        .about =
            "Plays a match's journal again, and compares the states and the result with those\n"
            "that were stored. Fails unless every match is verified.",
        .options = RP_SLICE_OF(options),
        .operands_max = 2,
    };
    int first = rp_cli_parse(&command, argc, argv);
    if (first == argc || strcmp(argv[first], "verify") != 0)
        rp_cli_wrong_call(&command, "the first word must be 'verify'");
    const char *named = first + 1 < argc ? argv[first + 1] : NULL;
    int64_t match = 0;
    if (!named == !is_all) rp_cli_wrong_call(&command, "give either a match's id or --all");
    if (named && !rp_text_to_integer(named, 1, RP_ID_MAX, &match))
        rp_cli_wrong_call(&command, "'%s' is not the id of a match", named);

    rp_error error;
    bool is_read = verify_folder(folder, match, &r, &error);
    if (is_read) print_totals(&r, is_all);
    if (!is_read) rp_complain("riposte", "%s", error.text);
    bool has_passed =
        is_read && r.counts[RP_DIFFERS] == 0 && (allows_unchecked || r.counts[RP_UNCHECKED] == 0);
    return has_passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
