#include "tests/bench/profiles/population.h"

#include "server/content/folder.h"
#include "server/game/puzzle/content.h"

#include <sqlite3.h>
#include <stdio.h>

/* From -1 to 1. */
#define BELL "((random() / 9.3e18 + random() / 9.3e18 + random() / 9.3e18) / 3)"
#define SOME_TIME "datetime('now', -(abs(random()) %% 30000000) || ' seconds')"

static void execute(const char *data_folder, char *script)
{
    sqlite3 *database;
    sqlite3_open(rp_path_join(data_folder, "riposte.db").text, &database);
    char *whole = sqlite3_mprintf("PRAGMA busy_timeout = 5000; PRAGMA cache_size = -262144; "
                                  "BEGIN; %z; COMMIT; PRAGMA wal_checkpoint(TRUNCATE)",
                                  script);
    if (sqlite3_exec(database, whole, NULL, NULL, NULL) != SQLITE_OK) {
        fprintf(stderr, "profiles: %s\n", sqlite3_errmsg(database));
        exit(EXIT_FAILURE);
    }
    sqlite3_free(whole);
    sqlite3_close(database);
}

static void add_careers(const char *data_folder, int64_t first, int spread)
{
    rp_pack *starter = rp_pack_load(NULL, &(rp_faults){0}, &(rp_error){0});
    const rp_puzzle_level *level =
        rp_catalog_find(&starter->catalog, "levels", rp_bytes_of_text(SOLVED_LEVEL));
    execute(
        data_folder,
        sqlite3_mprintf(
            "CREATE TEMP VIEW new AS SELECT id, %d AS spread FROM accounts WHERE id >= %lld;"
            "INSERT INTO stats SELECT id, column1, 40, 18, 20, 2, 1, 900, 300, 280, 15000, "
            "14000, 3, 9, 2, 1, 30, 4 FROM new CROSS JOIN (VALUES ('arena'), ('battle'), "
            "('puzzle'));"
            "INSERT INTO achievements SELECT id, column1, datetime(), 1 FROM new "
            "CROSS JOIN (VALUES ('all_rounder'), ('centurion'), ('first_victory'));"
            "INSERT INTO ratings SELECT id, %Q, 1500 + spread * 1000 * " BELL
            ", 70, 0.06, 40, " SOME_TIME " FROM new;"
            "INSERT INTO records SELECT id, %Q, 'normal', 1, %Q, round(120 + spread * 100 * " BELL
            "), round(200 + spread * 200 * " BELL "), 1, " SOME_TIME
            ", CAST(printf('%%.120c', 'R') AS BLOB) FROM new",
            spread, (long long)first, RATED_RULES, level->version, SOLVED_LEVEL));
    rp_pack_release(starter);
}

void population_add(const char *data_folder, int64_t accounts)
{
    execute(
        data_folder,
        sqlite3_mprintf("WITH ids (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids LIMIT %lld) "
                        "INSERT INTO accounts (id, name, is_guest, created_at, last_login_at) "
                        "SELECT id, 'Guest ' || id, 1, datetime(), datetime() FROM ids",
                        (long long)accounts));
    add_careers(data_folder, 1, 1);
}

void population_add_median(const char *data_folder, int64_t first)
{
    add_careers(data_folder, first, 0);
}
