#include "tests/unit/progress/ledger.h"
#include "server/progress/results.h"

#include "server/content/folder.h"
#include "server/packs/packs.h"
#include "server/progress/news.h"
#include "tests/support/decode.h"
#include "tests/support/packs.h"

#include <dirent.h>
#include <inttypes.h>
#include <unistd.h>

test_ledger ledger;

static char folder[] = "/tmp/riposte-ledger-XXXXXX";
static rp_buffer news;
static int64_t last_match_id;

/* Frees the buffer. The text lasts until the test ends. */
static const char *take_text(rp_buffer *text)
{
    const char *kept = format_text("%.*s", (int)text->size, text->size ? (char *)text->data : "");
    rp_buffer_free(text);
    return kept;
}

void ledger_open(void)
{
    rp_error error;
    rp_faults faults = {0};
    cr_assert(mkdtemp(folder) && uv_loop_init(&ledger.loop) == 0);
    ledger.pack = rp_pack_load(NULL, &faults, &error);
    ledger.store = rp_store_open(&ledger.loop, folder, &error);
    cr_assert(ledger.pack && ledger.store, "%s", error.text);
    cr_assert(rp_database_open(&ledger.database, folder, "riposte"));
    ledger_sql(format_text("WITH ids (id) AS (SELECT 1 UNION SELECT id + 1 FROM ids LIMIT %d) "
                           "INSERT INTO accounts (id, name, is_guest, created_at, last_login_at) "
                           "SELECT id, 'P' || id, 1, datetime(), datetime() FROM ids",
                           LEDGER_ACCOUNTS));
}

void ledger_close(void)
{
    rp_database_close(&ledger.database);
    rp_store_close(ledger.store);
    uv_run(&ledger.loop, UV_RUN_DEFAULT);
    uv_loop_close(&ledger.loop);
    rp_pack_release(ledger.pack);
    rp_buffer_free(&news);

    DIR *files = opendir(folder);
    if (!files) abort();
    for (const struct dirent *file; (file = readdir(files));)
        unlinkat(dirfd(files), file->d_name, 0);
    closedir(files);
    rmdir(folder);
}

const char *ledger_amend_pack(const char *yaml)
{
    RP_LIST(rp_file) files = {0};
    RP_EACH (const rp_file, file, &rp_starter_files) *RP_LIST_ADD(&files) = *file;
    *RP_LIST_ADD(&files) = (rp_file){"more.yaml", rp_bytes_of_text(yaml)};
    rp_files all = {files.items, files.count};
    const char *report = faults_of_files(&all);
    if (!report[0]) {
        rp_pack_release(ledger.pack);
        ledger.pack = rp_pack_compile(&all, &(rp_faults){0});
    }
    free(files.items);
    return report;
}

void ledger_settle(void)
{
    while (rp_store_backlog(ledger.store) > 0) uv_run(&ledger.loop, UV_RUN_ONCE);
}

static void show(rp_buffer *out, const rp_object *value)
{
    if (value->type == MSGPACK_OBJECT_MAP) {
        rp_buffer_printf(out, "{");
        for (size_t i = 0; i < value->via.map.size; i++) {
            rp_buffer_printf(out, "%s", i ? ", " : "");
            show(out, &value->via.map.ptr[i].key);
            rp_buffer_printf(out, ": ");
            show(out, &value->via.map.ptr[i].val);
        }
        rp_buffer_printf(out, "}");
    } else if (value->type == MSGPACK_OBJECT_ARRAY) {
        rp_buffer_printf(out, "[");
        for (size_t i = 0; i < rp_object_count(value); i++) {
            rp_buffer_printf(out, "%s", i ? ", " : "");
            show(out, rp_object_at(value, i));
        }
        rp_buffer_printf(out, "]");
    } else if (value->type == MSGPACK_OBJECT_STR) {
        rp_buffer_append(out, rp_object_bytes(value));
    } else if (value->type == MSGPACK_OBJECT_BOOLEAN) {
        rp_buffer_printf(out, "%s", value->via.boolean ? "true" : "false");
    } else {
        rp_buffer_printf(out, "%" PRId64, rp_object_int_or(value, INT64_MIN));
    }
}

const char *ledger_show(const rp_object *value)
{
    if (!value) return "nothing";
    rp_buffer text = {0};
    show(&text, value);
    return take_text(&text);
}

void ledger_hear(const rp_gains *gains)
{
    rp_buffer message = {0};
    RP_EACH (const rp_gain, gain, gains)
        rp_buffer_printf(&news, "%" PRId64 ": %s\n", gain->account,
                         ledger_show(decode(rp_gain_message(&message, gains, gain))));
    rp_buffer_free(&message);
}

const char *ledger_news(void)
{
    ledger_settle();
    return take_text(&news);
}

static void on_stored(void *context, bool is_stored, const rp_gains *gains)
{
    (void)context;
    if (!is_stored) cr_assert_fail("the match was not stored");
    ledger_hear(gains);
}

void ledger_submit(made_up_match match)
{
    rp_result result = {
        .ending = match.ending ? match.ending : "time",
        .map = match.map,
        .is_practice = match.is_practice,
        .standings.items = match.standings,
        .feat = match.feat,
    };
    while (result.standings.count < RP_COUNT(match.standings) &&
           match.standings[result.standings.count].account)
        result.standings.count++;
    int64_t ended_at = match.ended_at ? match.ended_at : LEDGER_NOW;
    rp_finished_match finished = {
        .id = match.id ? match.id : ++last_match_id,
        .mode = match.mode ? match.mode : "arena",
        .rules = match.rules ? match.rules : "brawl",
        .pack_hash = ledger.pack->hash,
        .started_at = ended_at - 60,
        .ended_at = ended_at,
        .is_ranked = match.is_ranked,
        .result = &result,
    };
    rp_buffer encoded = {0};
    rp_finished_match_write(&encoded, &finished);
    rp_database_commit(&ledger.database); /* lets go of what it was reading */
    rp_store_match(ledger.store, ledger.pack, rp_buffer_bytes(&encoded), on_stored, NULL);
    rp_buffer_free(&encoded);
}

const char *ledger_apply(made_up_match match)
{
    ledger_submit(match);
    return ledger_news();
}

static int add_row(void *text, int count, char **values, char **names)
{
    (void)names;
    const char *separator = ((rp_buffer *)text)->size ? "; " : "";
    for (int i = 0; i < count; i++, separator = " ")
        rp_buffer_printf(text, "%s%s", separator, values[i] ? values[i] : "-");
    return 0;
}

const char *ledger_sql(const char *sql)
{
    sqlite3 *handle = ledger.database.handle;
    rp_buffer text = {0};
    if (!rp_database_commit(&ledger.database)) cr_assert_fail("%s", ledger.database.error.text);
    if (sqlite3_exec(handle, sql, add_row, &text, NULL) != SQLITE_OK)
        cr_assert_fail("%s: %s", sql, sqlite3_errmsg(handle));
    return take_text(&text);
}
