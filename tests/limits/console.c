/* What a query or a backup may take, and how much an answer holds. */
#include "server/admin/copy.h"
#include "tests/e2e/support/database.h"
#include "tests/limits/support/rig.h"
#include "tests/limits/support/workers.h"

#include <sys/stat.h>
#include <unistd.h>

E2E_SUITE(console_limits);

#define QUERY "'sql', 'SELECT 1'"
#define BACKUP "'backup'"

enum { MIB = 1 << 20 };

static peer *console;

static void start(void)
{
    console = peer_console(rig_start());
    peer_await(console, "hello");
    rig.lets_time_pass = true;
}

static void assert_fails_with(const json_t *answer, const char *code, const char *cause)
{
    ASSERT_REFUSED(answer, code);
    ASSERT_CONTAINS(text_at(answer, "message"), cause);
}

/* Work that takes its time */

static void begin_slowly(const char *words)
{
    workers_hold();
    SEND(console, "{'type': 'admin', 'id': 1000, 'words': [%s]}", words);
    workers_await_check();
}

static void assert_ends_well(void)
{
    workers_await_check();
    workers_release();
    ASSERT_DONE(peer_receive(console));
}

static void assert_may_take(const char *words, int seconds, const char *code)
{
    start();
    begin_slowly(words);
    rig_pass_ms(seconds * INT64_C(1000) - 1);
    assert_ends_well();

    begin_slowly(words);
    rig_pass_ms(seconds * INT64_C(1000));
    assert_fails_with(peer_receive(console), code, formatted("stopped after %d s", seconds));
}

Test(console_limits, of_a_querys_time)
{
    assert_may_take(QUERY, 5, "query_failed");
}

Test(console_limits, of_a_backups_time)
{
    assert_may_take(BACKUP, 3600, "unavailable");
}

static off_t size_of(const char *path)
{
    struct stat about;
    return stat(path, &about) == 0 ? about.st_size : 0;
}

/* A sparse file stands for the writing that would take minutes. */
static void assert_wal_may_grow(const char *words, const char *code)
{
    const char *wal = "data/riposte.db-wal";
    start();
    cr_assert_eq(truncate(wal, 4 << 20), 0); /* so that it is the largest */
    begin_slowly(words);
    cr_assert_eq(truncate(wal, size_of(wal) + (1 << 30)), 0);
    assert_ends_well();

    cr_assert_eq(truncate(wal, 4 << 20), 0);
    begin_slowly(words);
    cr_assert_eq(truncate(wal, size_of(wal) + (1 << 30) + 1), 0);
    assert_fails_with(peer_receive(console), code, "the WAL has grown");
}

Test(console_limits, of_the_wal_during_a_query)
{
    assert_wal_may_grow(QUERY, "query_failed");
}

Test(console_limits, of_the_wal_during_a_backup)
{
    assert_wal_may_grow(BACKUP, "unavailable");
}

Test(console_limits, of_queries_at_once)
{
    start();
    begin_slowly(QUERY);
    begin_slowly(QUERY);
    assert_fails_with(COMMAND(console, "sql", "SELECT 1"), "unavailable", "running already");
    workers_release();
    for (int i = 0; i < 2; i++) ASSERT_DONE(peer_receive(console));
}

Test(console_limits, of_backups_at_once)
{
    start();
    begin_slowly(BACKUP);
    assert_fails_with(COMMAND(console, "backup"), "unavailable", "being made already");
    assert_ends_well();
}

/* Backups */

Test(console_limits, of_the_space_that_a_backup_leaves)
{
    start();
    long long bytes = 0;
    for (size_t i = 0; i < RP_COUNT(rp_database_files); i++)
        bytes += database_number(
            formatted("data/%s", rp_database_files[i]),
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size");
    cr_assert_lt(bytes, MIB);

    workers_set_free_bytes((65 << 20) - 1);
    assert_fails_with(COMMAND(console, "backup"), "unavailable",
                      "it needs 65 MiB, and the disk has 64");
    cr_assert_eq(rmdir("data/backups"), 0);
    workers_set_free_bytes(65 << 20);
    ASSERT_DONE(COMMAND(console, "backup"));
}

static json_t *back_up_to_path_of(size_t size)
{
    const char *path = keep(getcwd(NULL, 0), free);
    while (size - strlen(path) > 250) path = formatted("%s/%s", path, repeated("x", 200));
    return COMMAND(console, "backup",
                   formatted("%s/%s", path, repeated("y", size - strlen(path) - 1)));
}

Test(console_limits, of_a_backups_path)
{
    start();
    assert_fails_with(back_up_to_path_of(401), "bad_command", "at most 400 bytes");
    ASSERT_DONE(back_up_to_path_of(400));
}

/* Sizes */

/* The rows are kept, since they are read twice. */
static json_t *hold_in_memory(int mib)
{
    return COMMAND(console, "sql",
                   formatted(ENDLESS ", kept AS MATERIALIZED (SELECT i, '%s' FROM n LIMIT %d) "
                                     "SELECT count(*) FROM kept",
                             repeated("x", 4000), mib * 256));
}

Test(console_limits, of_a_querys_memory)
{
    start();
    ASSERT_DONE(hold_in_memory(116));
    assert_fails_with(hold_in_memory(128), "query_failed", "more than 128 MiB of memory");
}

/* It is counted as MessagePack, with the names of its columns. */
static json_t *select_row_of(size_t size)
{
    enum { COLUMNS = 20, TEXT_BYTES = 13500, NAME_BYTES = 2, HEADER_BYTES = 3 };
    size_t last = size - HEADER_BYTES - (size_t)COLUMNS * (NAME_BYTES + HEADER_BYTES) -
                  (size_t)(COLUMNS - 1) * TEXT_BYTES;
    return COMMAND(console, "sql",
                   formatted("SELECT %s substr(t, 1, %zu) AS t FROM (SELECT '%s' AS t)",
                             repeated("t, ", COLUMNS - 1), last, repeated("x", TEXT_BYTES)));
}

Test(console_limits, of_a_row)
{
    start();
    ASSERT_DONE(select_row_of(256 << 10));
    assert_fails_with(select_row_of((256 << 10) + 1), "query_failed", "fewer columns");
}

Test(console_limits, of_a_page_of_an_answer)
{
    start();
    const char *text = repeated("x", 1020); /* which makes a row of 1 KiB */
    for (int rows = 128; rows <= 129; rows++) {
        json_t *page =
            COMMAND(console, "sql", formatted(ENDLESS "SELECT '%s' FROM n LIMIT %d", text, rows));
        cr_assert_eq(json_array_size(json_object_get(page, "rows")), 128);
        cr_assert_eq(json_is_true(json_object_get(page, "more")), rows > 128);
    }
}

/* Stands for the thousands of rooms that it would take: each has a name of 1 MiB, or the rest. */
static void give_large_rows(void *bytes_left, rp_order *order)
{
    size_t *left = bytes_left;
    size_t size = RP_MIN(*left, (size_t)MIB);
    *left -= size;
    rp_buffer rows = {0};
    rp_write_array(&rows, 1);
    rp_map row = rp_map_begin(&rows);
    rp_map_text(&row, "rules", repeated("x", size));
    rp_map answer = rp_answer_begin(order);
    rp_map_int(&answer, "next", *left > 0);
    rp_map_binary(&answer, "rows", rp_message_end(&row));
    rp_buffer_free(&rows);
    rp_answer_send(order, &answer);
}

static json_t *count_live_rooms_of(size_t bytes)
{
    RP_EACH (rp_desk_service, service, &rig.parts.desk.services)
        if (strcmp(service->type, "rows") == 0)
            *service = (rp_desk_service){"rows", give_large_rows, &bytes};
    return COMMAND(console, "sql", "SELECT count(*) FROM live_rooms");
}

Test(console_limits, of_live_tables)
{
    start();
    ASSERT_MATCHES(count_live_rooms_of((32 << 20) - 4096), "{'rows': [[32]]}");
    assert_fails_with(count_live_rooms_of(32 << 20), "query_failed", "over 32 MiB");
}

static size_t count_results(void)
{
    json_t *page = COMMAND(console, "results");
    const char *id = dump_at(page, "id");
    size_t count = json_array_size(json_object_get(page, "rows"));
    while (json_object_get(page, "more"))
        count += json_array_size(json_object_get(page = COMMAND(console, "more", id), "rows"));
    return count;
}

Test(console_limits, of_the_bytes_of_results)
{
    start();
    for (int i = 0; i < 2; i++) walk(sit_down(&rig.host, "solo").client, STEPS_TO_EXIT);
    rig_settle();
    database_change("data/riposte.db", "UPDATE matches SET map = hex(zeroblob(1023 * 512))");
    cr_assert_eq(count_results(), 2);
    database_change("data/riposte.db", "UPDATE matches SET map = hex(zeroblob(1024 * 512))");
    cr_assert_eq(count_results(), 1);
}

static void emit_events(rp_room *room, int count)
{
    while (count-- > 0) RP_EMIT(room->journal.match, 0, 0);
    rp_room_note_change(room);
    for (int32_t tick = room->match->tick + 4; room->match->tick < tick;) rig_pass_ms(16);
}

Test(console_limits, of_a_tail)
{
    start();
    player only = sit_down(&rig.host, "pair");
    rp_room *room = rp_rooms_find(&rig.parts.rooms, int_at(only.seat, "room"));
    emit_events(room, 0);
    long long first = int_at(COMMAND(console, "tail", room_id_of(&only)), "next");
    const char *cursor = formatted("%lld", first);

    emit_events(room, 2048);
    ASSERT_MATCHES(COMMAND(console, "tail", room_id_of(&only), cursor), "{'next': %lld}",
                   first + 512);
    emit_events(room, 1);
    ASSERT_CONTAINS(dump_at(COMMAND(console, "tail", room_id_of(&only), cursor), "rows"),
                    "\"missed events=1\"");
}
