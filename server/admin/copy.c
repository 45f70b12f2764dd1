#include "server/admin/copy.h"

#include "base/list.h"
#include "proto/read.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <inttypes.h>
#include <libgen.h>
#include <sqlite3.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum {
    DATABASES = RP_COUNT(rp_database_files),
    BUSY_WAIT_MS = 1000,
    TRIES_MAX = 5000,
    PAGES_BETWEEN_SYNCS = 512,
    KEY_FILE_BYTES_MAX = 64 * 1024,
    SPARE_MIB = 64,
    OPEN_FOLDERS_MAX = 8,
};

void rp_copy_request_write(rp_buffer *out, const rp_copy_request *request)
{
    char number[24];
    snprintf(number, sizeof number, "%" PRId64, request->last_notice);
    rp_part_add_text(out, request->data_folder);
    rp_part_add_text(out, request->name);
    rp_part_add_text(out, request->destination ? request->destination : "");
    rp_part_add(out, request->pack_sources);
    rp_part_add_text(out, number);
}

static rp_copy_request read_request(rp_bytes parts)
{
    rp_copy_request request = {.data_folder = rp_part_take_text(&parts)};
    request.name = rp_part_take_text(&parts);
    request.destination = rp_part_take_text(&parts);
    request.pack_sources = rp_part_take(&parts);
    request.last_notice = strtoll(rp_part_take_text(&parts), NULL, 10);
    return request;
}

typedef struct {
    const char *file;
    sqlite3 *reader, *witness, *copy;
} database;

typedef struct {
    rp_copy_request request;
    RP_LIST(database) databases;
    rp_path draft, destination;
    int64_t bytes;
    rp_error *error;
} job;

static bool fail_at(const job *j, const char *path)
{
    return RP_FAIL(j->error, "cannot back up: %s: %s", path, strerror(errno));
}

static bool check(const job *j, const database *of, sqlite3 *connection, int status)
{
    return status == SQLITE_OK ||
           RP_FAIL(j->error, "cannot back up %s: %s", of->file, sqlite3_errmsg(connection));
}

/* The first value of a query, or -1. */
static int64_t ask(sqlite3 *connection, const char *sql)
{
    sqlite3_stmt *row;
    sqlite3_prepare_v2(connection, sql, -1, &row, NULL);
    int64_t value = sqlite3_step(row) == SQLITE_ROW ? sqlite3_column_int64(row, 0) : -1;
    sqlite3_finalize(row);
    return value;
}

/* Snapshots */

static bool open_source(const job *j, const database *of, const char *path, sqlite3 **connection)
{
    int status = sqlite3_open_v2(path, connection, SQLITE_OPEN_READONLY, NULL);
    sqlite3_busy_timeout(*connection, BUSY_WAIT_MS);
    return check(j, of, *connection, status);
}

static bool open_sources(job *j)
{
    for (size_t i = DATABASES; i-- > 0;) {
        rp_path path = rp_path_join(j->request.data_folder, rp_database_files[i]);
        if (access(path.text, F_OK) != 0) continue;
        database *added = RP_LIST_ADD(&j->databases);
        *added = (database){rp_database_files[i]};
        if (!open_source(j, added, path.text, &added->reader) ||
            !open_source(j, added, path.text, &added->witness))
            return false;
        j->bytes += ask(added->reader, "SELECT page_count * page_size "
                                       "FROM pragma_page_count, pragma_page_size");
    }
    return true;
}

/* Rises whenever the server commits to any of them. */
static int64_t count_changes(const job *j)
{
    int64_t sum = 0;
    RP_EACH (const database, each, &j->databases) sum += ask(each->witness, "PRAGMA data_version");
    return sum;
}

/* Snapshots with no commit between them show one instant, as a crash would leave it, and the server
 * knows how to go on from that: no result is lost on its way from one file to another. */
static bool take_snapshots(const job *j)
{
    for (int try = 0; try < TRIES_MAX; try++) {
        int64_t changes = count_changes(j);
        RP_EACH (const database, each, &j->databases)
            if (!check(j, each, each->reader,
                       sqlite3_exec(each->reader, "BEGIN; PRAGMA user_version", NULL, NULL, NULL)))
                return false;
        if (count_changes(j) == changes) return true;
        RP_EACH (const database, each, &j->databases)
            sqlite3_exec(each->reader, "ROLLBACK", NULL, NULL, NULL);
    }
    return RP_FAIL(j->error, "cannot back up: the databases never stood still; try again");
}

/* Files */

static bool sync_path(const job *j, const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    bool is_synced = (file >= 0 && fsync(file) == 0) || fail_at(j, path);
    if (file >= 0) close(file);
    return is_synced;
}

static bool write_file(const job *j, const char *name, rp_bytes content)
{
    rp_path path = rp_path_join(j->draft.text, name);
    rp_path scratch = path;
    const char *folder = dirname(scratch.text);
    FILE *file = rp_folder_make(folder) ? fopen(path.text, "wxe") : NULL;
    if (!file) return fail_at(j, path.text);
    bool is_written = content.size == 0 || fwrite(content.data, content.size, 1, file) == 1;
    if (fclose(file) != 0 || !is_written) return fail_at(j, path.text);
    return sync_path(j, path.text) && sync_path(j, folder);
}

static bool copy_key(const job *j)
{
    rp_path path = rp_path_join(j->request.data_folder, "server.key");
    rp_buffer key = {0};
    return (rp_file_read(path.text, KEY_FILE_BYTES_MAX, &key) || fail_at(j, path.text)) &&
           write_file(j, "server.key", rp_buffer_bytes(&key));
}

/* As the server has it, whatever has become of its folder since. */
static bool write_pack(const job *j)
{
    rp_bytes sources = j->request.pack_sources;
    rp_decoder decoder;
    rp_decoder_init(&decoder, 1);
    const rp_object *items = rp_decode(&decoder, sources, sources.size, &(rp_refusal){0});
    for (size_t i = 0; i < rp_object_count(items); i += 2) {
        rp_bytes name = rp_object_bytes(rp_object_at(items, i));
        rp_path path;
        snprintf(path.text, sizeof path.text, "pack/%.*s", (int)name.size, name.data);
        if (!write_file(j, path.text, rp_object_bytes(rp_object_at(items, i + 1)))) return false;
    }
    return true;
}

/* Synced as it goes, or the server's next commit could wait behind all of it. */
static bool copy_database(const job *j, database *of)
{
    rp_path path = rp_path_join(j->draft.text, of->file);
    int status = sqlite3_open(path.text, &of->copy);
    if (status == SQLITE_OK)
        status = sqlite3_exec(of->copy, "PRAGMA journal_mode = OFF", NULL, NULL, NULL);
    sqlite3_backup *backup =
        status == SQLITE_OK ? sqlite3_backup_init(of->copy, "main", of->reader, "main") : NULL;
    if (!backup) return check(j, of, of->copy, SQLITE_ERROR);
    while (sqlite3_backup_step(backup, PAGES_BETWEEN_SYNCS) == SQLITE_OK)
        if (!sync_path(j, path.text)) return false;
    bool is_whole = sqlite3_backup_remaining(backup) == 0;
    status = sqlite3_backup_finish(backup);
    sqlite3_close(of->reader);
    return check(j, of, of->copy, status == SQLITE_OK && !is_whole ? SQLITE_BUSY : status);
}

static bool finish_database(const job *j, const database *of)
{
    if (ask(of->copy, "SELECT quick_check = 'ok' FROM pragma_quick_check") != 1)
        return RP_FAIL(j->error, "cannot back up %s: it is damaged", of->file);
    char sql[96];
    snprintf(sql, sizeof sql, "UPDATE nodes SET last_notice = min(last_notice, %" PRId64 ")",
             j->request.last_notice);
    bool has_nodes = of->file == rp_database_files[0];
    return (!has_nodes || check(j, of, of->copy, sqlite3_exec(of->copy, sql, NULL, NULL, NULL))) &&
           check(j, of, of->copy, sqlite3_close(of->copy));
}

/* The folder */

static int remove_entry(const char *path, const struct stat *about, int type, struct FTW *place)
{
    (void)about, (void)type, (void)place;
    return remove(path);
}

static void remove_draft(const job *j)
{
    nftw(j->draft.text, remove_entry, OPEN_FOLDERS_MAX, FTW_DEPTH | FTW_PHYS);
}

/* It gets its name only when it is whole. */
static bool make_draft(job *j)
{
    const rp_copy_request *request = &j->request;
    rp_path backups = rp_path_join(request->data_folder, "backups");
    if (request->destination[0]) {
        int length = (int)strlen(request->destination);
        while (length > 1 && request->destination[length - 1] == '/') length--;
        snprintf(j->destination.text, PATH_MAX, "%.*s", length, request->destination);
        snprintf(j->draft.text, PATH_MAX, "%.*s.unfinished", length, request->destination);
    } else {
        j->destination = rp_path_join(backups.text, request->name);
        j->draft = rp_path_join(backups.text, "unfinished");
        remove_draft(j);
    }
    if (access(j->destination.text, F_OK) == 0)
        return RP_FAIL(j->error, "cannot back up: %s exists already", j->destination.text);
    rp_path scratch = j->draft;
    const char *parent = dirname(scratch.text);
    if (!rp_folder_make(parent)) return fail_at(j, parent);
    return mkdir(j->draft.text, S_IRWXU) == 0 || fail_at(j, j->draft.text);
}

/* A backup that filled the disk would stop the server from storing matches. */
static bool check_space(const job *j)
{
    struct statvfs disk;
    if (statvfs(j->draft.text, &disk) != 0) return fail_at(j, j->draft.text);
    int64_t free_mib = (int64_t)(disk.f_bavail * disk.f_frsize >> 20);
    int64_t needed_mib = ((j->bytes + (1 << 20) - 1) >> 20) + SPARE_MIB;
    return free_mib >= needed_mib ||
           RP_FAIL(j->error, "cannot back up: it needs %" PRId64 " MiB, and the disk has %" PRId64,
                   needed_mib, free_mib);
}

static bool fill_draft(job *j)
{
    if (!open_sources(j) || !check_space(j) || !copy_key(j) || !write_pack(j) || !take_snapshots(j))
        return false;
    RP_EACH (database, each, &j->databases)
        if (!copy_database(j, each)) return false;
    RP_EACH (const database, each, &j->databases)
        if (!finish_database(j, each)) return false;
    return sync_path(j, j->draft.text);
}

static bool publish(const job *j)
{
    rp_path scratch = j->destination;
    return (rename(j->draft.text, j->destination.text) == 0 || fail_at(j, j->destination.text)) &&
           sync_path(j, dirname(scratch.text));
}

bool rp_copy_work(rp_bytes request, rp_buffer *answer, rp_error *error)
{
    job j = {read_request(request), .error = error};
    if (!make_draft(&j)) return false;
    bool is_made = fill_draft(&j) && publish(&j);
    free(j.databases.items);
    if (!is_made) remove_draft(&j);

    char number[24];
    char whole[PATH_MAX];
    snprintf(number, sizeof number, "%" PRId64, j.bytes);
    rp_part_add_text(answer, realpath(j.destination.text, whole) ? whole : j.destination.text);
    rp_part_add_text(answer, number);
    return is_made;
}
