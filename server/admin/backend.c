/* The commands for a game's own backend. Both are safe to repeat after any failure. */
#include "base/text.h"
#include "server/admin/call.h"
#include "server/progress/shop.h"
#include "server/store/columns.h"

#include <inttypes.h>

enum { RESULTS_USUAL = 100, RESULTS_MAX = 1000, RESULTS_BYTES = 1024 * 1024, KEY_BYTES_MAX = 128 };

static bool read_number(rp_call *call, size_t place, const char *name, int64_t min, int64_t max,
                        int64_t *number)
{
    const char *word = call->arguments[place];
    return !word[0] || rp_text_to_integer(word, min, max, number) ||
           RP_REFUSE(&call->refusal, RP_BAD_COMMAND,
                     "%s is a whole number from %" PRId64 " to %" PRId64 ", not '%.64s'", name, min,
                     max, word);
}

/* results */

static void write_goods(rp_buffer *out, rp_database *database, int64_t account, int64_t match)
{
    rp_array all = rp_array_begin(out);
    RP_EACH_ROW (row, database,
                 "SELECT goods, change FROM match_goods WHERE account_id = ? AND match_id = ?",
                 RP_SQL_INT(account), RP_SQL_INT(match)) {
        rp_map map = rp_map_begin(rp_array_item(&all));
        rp_columns_write(&map, row);
        rp_map_end(&map);
    }
    rp_array_end(&all);
}

static void write_players(rp_buffer *out, rp_database *database, int64_t match)
{
    rp_array all = rp_array_begin(out);
    RP_EACH_ROW (
        row, database,
        "SELECT p.account_id AS account, name, min(issuer) AS issuer, subject, side, outcome, "
        "left_early, goods_forfeited, "
        "score, kills, deaths, damage_dealt, damage_taken, rating_after AS rating "
        "FROM match_players AS p LEFT JOIN accounts ON id = p.account_id "
        "LEFT JOIN identities AS i ON i.account_id = p.account_id "
        "WHERE match_id = ? GROUP BY p.account_id",
        RP_SQL_INT(match)) {
        rp_map map = rp_map_begin(rp_array_item(&all));
        rp_columns_write(&map, row);
        write_goods(rp_map_key(&map, "goods"), database, sqlite3_column_int64(row, 0), match);
        rp_map_end(&map);
    }
    rp_array_end(&all);
}

bool rp_decide_results(rp_call *call, rp_database *database)
{
    int64_t cursor = 0;
    int64_t limit = RESULTS_USUAL;
    if (!read_number(call, 0, "CURSOR", 0, RP_ID_MAX, &cursor) ||
        !read_number(call, 1, "LIMIT", 1, RESULTS_MAX, &limit))
        return false;

    rp_table *table = &call->table;
    rp_table_free(table);
    *table = (rp_table){0};
    RP_TABLE_COLUMNS(table, "cursor", "match", "mode", "rules", "map", "started_at", "ended_at",
                     "ending", "winning_side", "is_ranked", "is_practice", "players");
    RP_EACH_ROW (
        row, database,
        "SELECT sequence, id, mode, rules, map, started_at, ended_at, ending, winning_side, "
        "is_ranked, is_practice FROM matches WHERE sequence > ? ORDER BY sequence LIMIT ?",
        RP_SQL_INT(cursor), RP_SQL_INT(limit)) {
        if (table->cells.size > RESULTS_BYTES) break;
        for (int i = 0; i < sqlite3_column_count(row); i++)
            rp_column_write(rp_table_cell(table), row, i);
        write_players(rp_table_cell(table), database, sqlite3_column_int64(row, 1));
    }
    return true;
}

/* give */

enum { ACCOUNT, GOODS, COUNT, KEY };

typedef struct {
    rp_job job;
    rp_call *call;
    rp_pack *pack;
    const char *key;
    int64_t count;

    bool is_refused, is_repeat;
    int64_t has;
    rp_gains gains;
} gift;

bool rp_decide_give(rp_call *call, rp_database *database)
{
    const char *key = call->arguments[KEY];
    gift *g = call->state = rp_pool_alloc(&call->pool, sizeof *g);
    *g = (gift){.call = call, .key = key};
    rp_error_set(&call->detail, "%.20s %.64s, key %.128s", call->arguments[COUNT],
                 call->arguments[GOODS], key);
    if (strlen(key) > KEY_BYTES_MAX)
        return RP_REFUSE(&call->refusal, RP_BAD_COMMAND, "a KEY is at most %d bytes",
                         KEY_BYTES_MAX);
    return read_number(call, COUNT, "COUNT", -RP_GOODS_COUNT_MAX, RP_GOODS_COUNT_MAX, &g->count) &&
           rp_call_find_inferior(call, database);
}

static bool give_anew(gift *g, rp_database *database)
{
    rp_call *call = g->call;
    const char *id = call->arguments[GOODS];
    const rp_entry *goods = rp_catalog_find(&g->pack->catalog, "goods", rp_bytes_of_text(id));
    if (!goods) return RP_REFUSE(&call->refusal, RP_NOT_FOUND, "the pack has no goods '%.64s'", id);
    rp_character *character = rp_character_load(database, &g->pack->catalog, call->target.id);
    bool fits = character ? rp_shop_allows_change(character, goods, g->count, &call->refusal)
                          : RP_REFUSE(&call->refusal, RP_NOT_FOUND, "the account has been deleted");
    free(character);
    if (!fits) return false;
    rp_possession_change(database, id, g->count, rp_gains_add(&g->gains, call->target.id));
    RP_SQL(database,
           "INSERT INTO gifts (key, account_id, goods, count, given_at) "
           "VALUES (?, ?, ?, ?, datetime())",
           RP_SQL_TEXT(g->key), RP_SQL_INT(call->target.id), RP_SQL_TEXT(id), RP_SQL_INT(g->count));
    return true;
}

/* A repeat is known before the pack is asked, so it is still one after the goods have gone. */
static void give(rp_job *job, rp_databases *databases)
{
    gift *g = (gift *)job;
    rp_call *call = g->call;
    rp_database *database = &databases->main;
    rp_gains_clear(&g->gains);
    sqlite3_stmt *earlier =
        RP_SQL(database, "SELECT (account_id, goods, count) = (?, ?, ?) FROM gifts WHERE key = ?",
               RP_SQL_INT(call->target.id), RP_SQL_TEXT(call->arguments[GOODS]),
               RP_SQL_INT(g->count), RP_SQL_TEXT(g->key));
    g->is_repeat = earlier != NULL;
    g->is_refused = earlier ? !sqlite3_column_int(earlier, 0) : !give_anew(g, database);
    if (g->is_repeat && g->is_refused)
        RP_REFUSAL_SET(&call->refusal, RP_BAD_COMMAND, "that KEY has been used for another gift");
    g->has = rp_possession_count(database, call->target.id, call->arguments[GOODS]);
}

static void on_given(rp_job *job, bool is_stored)
{
    gift *g = (gift *)job;
    rp_call *call = g->call;
    if (is_stored) rp_admin_tell_of_gains(call->admin, &g->gains);
    rp_gains_clear(&g->gains);
    rp_pack_release(g->pack);
    if (!is_stored) {
        RP_CALL_REFUSE(call, RP_UNAVAILABLE, RP_WHY_NOT_STORED);
    } else if (g->is_refused) {
        rp_call_refuse(call, &call->refusal);
    } else {
        rp_table *table = &call->table;
        rp_write_int(rp_table_field(table, "account"), call->target.id);
        rp_write_text(rp_table_field(table, "goods"), call->arguments[GOODS]);
        rp_write_text(rp_table_field(table, "outcome"), g->is_repeat ? "given already" : "given");
        rp_write_int(rp_table_field(table, "has"), g->has);
        rp_call_finish(call);
    }
}

void rp_run_give(rp_call *call)
{
    gift *g = call->state;
    g->job = (rp_job){.run = give, .done = on_given};
    g->pack = rp_pack_hold(call->admin->reloader->pack);
    g->gains.catalog = &g->pack->catalog;
    if (!rp_store_submit(call->admin->sites->store, &g->job)) on_given(&g->job, false);
}
