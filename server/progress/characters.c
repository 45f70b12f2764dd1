#include "server/progress/characters.h"

#include "server/progress/player.h"
#include "server/store/matches.h"

static void give_starting_goods(rp_database *database, int64_t account, rp_character *character,
                                const bool *is_known)
{
    for (size_t i = 0; i < character->goods->entries.count; i++) {
        const rp_goods *goods = rp_character_goods(character, i);
        if (is_known[i] || goods->start == 0) continue;
        /* What a new version of the pack adds does not displace what is worn. */
        bool is_worn = goods->kind == RP_GOODS_EQUIPMENT;
        for (size_t other = 0; is_worn && other < character->goods->entries.count; other++)
            is_worn = !character->possessions[other].is_equipped ||
                      strcmp(rp_character_goods(character, other)->slot, goods->slot) != 0;
        character->possessions[i] = (rp_possession){goods->start, is_worn};
        RP_SQL(
            database,
            "INSERT INTO possessions (account_id, goods, count, is_equipped) VALUES (?, ?, ?, ?)",
            RP_SQL_INT(account), RP_SQL_TEXT(goods->entry.id), RP_SQL_INT(goods->start),
            RP_SQL_INT(is_worn));
    }
}

rp_character *rp_character_load(rp_database *database, const rp_catalog *catalog, int64_t account)
{
    if (!rp_player_exists(database, account)) return NULL;
    rp_character *character = rp_character_new(catalog);
    bool is_known[RP_GOODS_MAX] = {0};
    RP_EACH_ROW (row, database,
                 "SELECT goods, min(count, ?), is_equipped FROM possessions WHERE account_id = ?",
                 RP_SQL_INT(RP_GOODS_COUNT_MAX), RP_SQL_INT(account)) {
        const rp_entry *goods = rp_catalog_find(catalog, "goods", rp_column_bytes(row, 0));
        if (!goods) continue;
        is_known[goods->index] = true;
        character->possessions[goods->index] =
            (rp_possession){sqlite3_column_int(row, 1), sqlite3_column_int(row, 2)};
    }
    give_starting_goods(database, account, character, is_known);
    rp_character_work_out(character);
    return character;
}

static void write_possessions(rp_buffer *out, const rp_character *character)
{
    rp_array all = rp_array_begin(out);
    for (size_t i = 0; i < character->goods->entries.count; i++) {
        const rp_possession *possession = &character->possessions[i];
        if (possession->count == 0) continue;
        rp_map map = rp_map_begin(rp_array_item(&all));
        rp_map_text(&map, "goods", rp_character_goods(character, i)->entry.id);
        rp_map_int(&map, "count", possession->count);
        if (possession->is_equipped) rp_map_bool(&map, "equipped", true);
        rp_map_end(&map);
    }
    rp_array_end(&all);
}

void rp_character_describe(rp_database *database, int64_t account, const rp_character *character,
                           rp_map *map)
{
    rp_map_int(map, "level", character->level);
    rp_map_int(map, "experience", character->experience);
    rp_map bonus = rp_map_begin(rp_map_key(map, "bonus"));
    rp_map_int(&bonus, "health", character->bonus.health);
    rp_map_int(&bonus, "damage", character->bonus.damage);
    rp_map_int(&bonus, "defence", character->bonus.defence);
    rp_map_end(&bonus);
    write_possessions(rp_map_key(map, "goods"), character);
    sqlite3_stmt *latest =
        RP_SQL(database, "SELECT number FROM purchases WHERE account_id = ?", RP_SQL_INT(account));
    rp_map_int(map, "purchases", latest ? sqlite3_column_int64(latest, 0) : 0);
}

int64_t rp_possession_count(rp_database *database, int64_t account, const char *goods)
{
    sqlite3_stmt *row =
        RP_SQL(database, "SELECT count FROM possessions WHERE account_id = ? AND goods = ?",
               RP_SQL_INT(account), RP_SQL_TEXT(goods));
    return row ? sqlite3_column_int64(row, 0) : 0;
}

void rp_possession_change(rp_database *database, const char *goods, int64_t change, rp_gain *gain)
{
    int64_t count = rp_possession_count(database, gain->account, goods) + change;
    RP_SQL(database,
           "INSERT INTO possessions (account_id, goods, count) VALUES (?1, ?2, ?3) "
           "ON CONFLICT DO UPDATE SET count = ?3, is_equipped = is_equipped AND ?3 > 0",
           RP_SQL_INT(gain->account), RP_SQL_TEXT(goods), RP_SQL_INT(count));
    *RP_LIST_ADD(&gain->goods) = (rp_goods_change){goods, change, count};
}

void rp_possession_equip(rp_database *database, int64_t account, const rp_goods *goods,
                         bool is_equipped)
{
    RP_SQL(database,
           "UPDATE possessions SET is_equipped = ?1 "
           "WHERE account_id = ?2 AND goods = ?3 AND is_equipped != ?1",
           RP_SQL_INT(is_equipped), RP_SQL_INT(account), RP_SQL_TEXT(goods->entry.id));
}

static bool still_holds(rp_database *database, const rp_dealing *dealing)
{
    int64_t count = rp_possession_count(database, dealing->account, dealing->goods);
    return count >= RP_MAX(dealing->needed, -dealing->change) &&
           (dealing->below == 0 || count < dealing->below);
}

static void apply(rp_database *database, int64_t match, const rp_dealing *dealing, rp_gain *gain)
{
    int64_t count = rp_possession_count(database, dealing->account, dealing->goods);
    int64_t change = dealing->change;
    if (gain->has_forfeited_goods && change > 0) change = RP_MAX(change - dealing->at_stake, 0);
    change = RP_CLAMP(change, -count, RP_MAX(dealing->ceiling - count, 0));
    if (change == 0) return;
    rp_possession_change(database, dealing->goods, change, gain);
    RP_SQL(database,
           "REPLACE INTO match_goods (account_id, match_id, goods, change) VALUES (?, ?, ?, ?)",
           RP_SQL_INT(dealing->account), RP_SQL_INT(match), RP_SQL_TEXT(dealing->goods),
           RP_SQL_INT(change));
}

/* Another match may have spent the same potion, or won the same prize, in the meantime. Then this
 * one gives nothing that was at stake; but what it used up stays used, or a forfeit would be a way
 * to get it back. */
void rp_dealings_settle(rp_database *database, const rp_finished_match *match, rp_gain *gain)
{
    RP_EACH (const rp_dealing, dealing, &match->result->dealings)
        if (dealing->account == gain->account && !still_holds(database, dealing))
            gain->has_forfeited_goods = true;
    RP_EACH (const rp_dealing, dealing, &match->result->dealings)
        if (dealing->account == gain->account) apply(database, match->id, dealing, gain);
    if (gain->has_forfeited_goods)
        RP_SQL(database,
               "UPDATE match_players SET goods_forfeited = 1 WHERE match_id = ? AND account_id = ?",
               RP_SQL_INT(match->id), RP_SQL_INT(gain->account));
}
