#include "server/replays/pruning.h"
#include "tests/support/seeds.h"
#include "tests/unit/replays/studio.h"

#include <sys/stat.h>

STUDIO_SUITE(pruning);

enum { NOW = 2000000000, DAY = 86400, MIB = 1 << 20, PAGE_SECONDS = 4 };

static const rp_retention_limits usual = {2048LL * MIB, 14LL * DAY};

typedef enum { OVER, PENDING, SUSPENDED, LIVE, LIVE_WITH_NO_CHECKPOINT, STANDINGS } standing;

/* A page and a chapter of 4 KiB every four seconds; the checkpoint is two pages from the end. */
static void add_match(int id, standing how, int age, int pages)
{
    static const char *const states[] = {"over", "over", "suspended", "live", "live"};
    int began_at = NOW - age - pages * PAGE_SECONDS;
    int kept_since = how == OVER ? NOW - age : how >= LIVE ? began_at : 0;
    studio_change(format_text(
        "PRAGMA synchronous = OFF; BEGIN;"
        "INSERT INTO rooms (id, pack, mode, rules, state, changed_at, summary, is_pending, "
        "kept_since) "
        "VALUES (%d, x'00', '', '', '%s', 0, x'80', %d, nullif(%d, 0));"
        "WITH pages (n) AS (SELECT 1 UNION SELECT n + 1 FROM pages LIMIT %d) "
        "INSERT INTO journals SELECT %d, n, 1, %d + n * %d, 0, zeroblob(100) FROM pages;"
        "INSERT INTO chapters SELECT NULL, room_id, 1, page, page, 0, 0, written_at, "
        "zeroblob(4096) "
        "FROM journals WHERE room_id = %d;"
        "INSERT INTO checkpoints SELECT %d, %d, 0, x'00' WHERE %d; COMMIT",
        id, states[how], how == PENDING, kept_since, pages, id, began_at, PAGE_SECONDS, id, id,
        pages - 2, how == SUSPENDED || how == LIVE));
}

static int64_t rows_of(const char *table, int id)
{
    return studio_number(format_text("SELECT count(*) FROM %s WHERE room_id = %d", table, id));
}

static bool is_there(int id)
{
    return studio_number(format_text("SELECT count(*) FROM rooms WHERE id = %d", id));
}

static bool take_step(rp_retention_limits limits)
{
    int64_t before = sqlite3_total_changes64(studio.database.handle);
    bool has_pruned = rp_prune(&studio.database, limits, NOW);
    if (!rp_database_commit(&studio.database)) cr_assert_fail("%s", studio.database.error.text);
    if (sqlite3_total_changes64(studio.database.handle) - before > 700)
        cr_assert_fail("a step is too large");
    return has_pruned;
}

static void prune(rp_retention_limits limits)
{
    while (take_step(limits)) continue;
    rp_database_checkpoint(&studio.database);
}

static int64_t file_bytes(void)
{
    struct stat about;
    cr_assert_eq(stat(rp_path_join(studio.folder, "rooms.db").text, &about), 0);
    return about.st_size;
}

Test(pruning, with_nothing_due_writes_nothing)
{
    add_match(1, OVER, 14 * DAY - 1, 10);
    add_match(2, LIVE, 0, 10);
    cr_assert_not(rp_prune(&studio.database, usual, NOW));
    cr_assert(sqlite3_get_autocommit(studio.database.handle));
}

Test(pruning, a_large_match_goes_in_steps_and_cannot_be_watched_meanwhile)
{
    add_match(1, OVER, 14 * DAY, 1200);
    cr_assert(take_step(usual));
    EXPECT_EQ(studio_number("SELECT summary IS NULL AND is_trimmed FROM rooms"), 1);
    prune(usual);
    cr_assert_not(is_there(1));
    EXPECT_EQ(rows_of("journals", 1) + rows_of("chapters", 1), 0);
    cr_assert_lt(file_bytes(), MIB / 4);
}

Test(pruning, for_space_takes_the_oldest_until_the_file_is_within_the_limit)
{
    for (int id = 1; id <= 40; id++) add_match(id, OVER, (41 - id) * 100, 25);
    prune(usual);
    cr_assert_gt(file_bytes(), 4 * MIB);
    prune((rp_retention_limits){2LL * MIB, usual.seconds});
    cr_assert(file_bytes() <= 2LL * MIB && file_bytes() > 3 * MIB / 2);
    EXPECT_EQ(studio_number("SELECT min(id) + count(*) FROM rooms"), 41);
}

Test(pruning, an_endless_match_keeps_its_latest_days)
{
    add_match(1, LIVE, 0, 300);
    prune((rp_retention_limits){usual.bytes, 600});
    for (const char *const *table = (const char *const[]){"journals", "chapters", NULL}; *table;
         table++)
        EXPECT_NEAR((double)rows_of(*table, 1) * PAGE_SECONDS, 600 - 30, 30 + PAGE_SECONDS);
    EXPECT_EQ(studio_number("SELECT max(page) - min(page) + 1 FROM journals"),
              rows_of("journals", 1));
    EXPECT_EQ(studio_number("SELECT is_trimmed FROM rooms"), 1);
}

Test(pruning, whatever_the_limits_it_spares_results_and_what_recovery_needs)
{
    enum { MATCHES = 12 };
    FOR_SEEDS (12) {
        rp_random whims = {.seed = rp_seed_from_number(seed)};
        struct {
            standing how;
            int age, pages;
        } made[MATCHES];
        studio_change("DELETE FROM rooms; DELETE FROM journals; DELETE FROM chapters;"
                      "DELETE FROM checkpoints");
        for (int id = 0; id < MATCHES; id++) {
            made[id].how = (standing)rp_random_between(&whims, OVER, STANDINGS - 1);
            made[id].age = rp_random_between(&whims, 0, seed % 2 ? 200 : 30 * DAY);
            made[id].pages = rp_random_between(&whims, 3, 40);
            add_match(id, made[id].how, made[id].age, made[id].pages);
        }
        rp_retention_limits limits = {seed % 3 * MIB / 2, seed % 4 * 5LL * DAY};
        prune(limits);

        for (int id = 0; id < MATCHES; id++) {
            standing how = made[id].how;
            bool is_young = made[id].age < RP_KEPT_SECONDS_MIN;
            if (how == OVER && !is_young) {
                HOLDS(made[id].age < limits.seconds || !is_there(id));
                HOLDS(rows_of("journals", id) == (is_there(id) ? made[id].pages : 0));
                continue;
            }
            HOLDS(is_there(id));
            HOLDS(rows_of("checkpoints", id) == (how == SUSPENDED || how == LIVE));
            HOLDS(rows_of("journals", id) >= (how == LIVE ? 2 : made[id].pages));
            HOLDS(how >= LIVE || rows_of("chapters", id) == made[id].pages);
        }
    }
}
