#include "tests/unit/replays/studio.h"

#include "tests/support/packs.h"

#include <dirent.h>
#include <unistd.h>

studio_parts studio;

static char folder[] = "/tmp/riposte-studio-XXXXXX";
static int64_t last_match;

static const char pack[] =
    "pack: {format: 1, id: studio}\n"
    "damage_types: {blunt: {}}\n"
    "weapons: {stick: {attack_time: 0.2, damage: 10, damage_type: blunt, reach: 2}}\n"
    "bodies: {walker: {health: 30, speed: 6, weapons: [stick]}, ghost: {health: 1, speed: 6}}\n"
    "maps: {pit: {width: 12, spawns: [{at: [0, 0, 0], spread: 5}]}}\n"
    "pieces:\n"
    "  hunter: {behaviour: hunter, symbol: '@', damage: 1, damage_type: blunt}\n"
    "  stairs: {behaviour: exit, symbol: '>'}\n"
    "levels: {corridor: {goal: exit, drawing: \"######\\n#@..>#\\n######\\n\"}}\n"
    "rules:\n"
    "  brawl: {mode: arena, sides: free_for_all, map: pit, body: walker, max_players: 12,\n"
    "          respawn: 0.2}\n"
    "  stroll: {mode: arena, sides: free_for_all, map: pit, body: ghost, max_players: 4,\n"
    "           bodies_block: false}\n"
    "  maze: {mode: puzzle, max_players: 1}\n";

static void take_result(void *context, rp_pack *played, rp_bytes result,
                        rp_result_delivered *delivered, void *sender)
{
    (void)context, (void)played, (void)result;
    delivered(sender, true);
}

static void open_rooms(void)
{
    rp_error error;
    studio.rooms = (rp_rooms){.loop = &studio.loop,
                              .results.deliver = take_result,
                              .pack = &studio.pack,
                              .grace_ms = 600000,
                              .keeps_replays = true};
    cr_assert(rp_rooms_open(&studio.rooms, folder, &error), "%s", error.text);
}

void studio_open(void)
{
    cr_assert(mkdtemp(folder) && uv_loop_init(&studio.loop) == 0);
    studio.folder = folder;
    studio.pack = compile_text(pack);
    open_rooms();
    cr_assert(rp_database_open(&studio.database, folder, "rooms"));
}

void studio_restart(void)
{
    cr_assert(rp_rooms_close(&studio.rooms));
    uv_run(&studio.loop, UV_RUN_NOWAIT);
    open_rooms();
}

void studio_close(void)
{
    rp_database_close(&studio.database);
    rp_rooms_close(&studio.rooms);
    uv_run(&studio.loop, UV_RUN_DEFAULT);
    uv_loop_close(&studio.loop);
    rp_pack_release(studio.pack);

    DIR *files = opendir(folder);
    if (!files) abort();
    for (const struct dirent *file; (file = readdir(files));)
        unlinkat(dirfd(files), file->d_name, 0);
    closedir(files);
    rmdir(folder);
}

rp_room *studio_begin(const char *rules, uint64_t seed)
{
    rp_room *room = rp_room_new(&studio.rooms, ++last_match, studio.pack,
                                rp_pack_rules(studio.pack, rp_bytes_of_text(rules)));
    rp_journal_begin(&room->journal, &rp_no_picks, (rp_seed[]){rp_seed_from_number(seed)});
    room->match = room->journal.match;
    rp_rooms_add(room);
    for (int number = 0; number < room->match->seat_count; number++) {
        rp_seat *seat = rp_room_add_seat(room, number, &(rp_account){number + 1, "Player"});
        seat->held_until_ms = INT64_MAX;
        rp_seat_enter_match(seat);
    }
    return room;
}

void studio_step(rp_room *room, rp_random *whims, int restlessness)
{
    const rp_schema *schema = room->rules->mode->schema;
    for (int seat = 0; seat < room->match->seat_count; seat++) {
        int32_t fields[RP_INPUT_FIELDS_MAX] = {0};
        if (!rp_random_chance(whims, restlessness)) continue;
        for (size_t i = 0; i < schema->input.count; i++)
            fields[i] =
                rp_random_between(whims, schema->input.items[i].min, schema->input.items[i].max);
        rp_journal_input(&room->journal, seat, 0, fields);
    }
    rp_journal_step(&room->journal);
    rp_room_note_change(room);
}

void studio_settle(void)
{
    uv_run(&studio.loop, UV_RUN_NOWAIT);
    while (rp_store_backlog(studio.rooms.saves) > 0) uv_run(&studio.loop, UV_RUN_ONCE);
}

int64_t studio_number(const char *sql)
{
    sqlite3_stmt *row = NULL;
    sqlite3_prepare_v2(studio.database.handle, sql, -1, &row, NULL);
    if (sqlite3_step(row) != SQLITE_ROW)
        cr_assert_fail("%s: %s", sql, sqlite3_errmsg(studio.database.handle));
    int64_t number = sqlite3_column_int64(row, 0);
    sqlite3_finalize(row);
    return number;
}

void studio_change(const char *sql)
{
    if (sqlite3_exec(studio.database.handle, sql, NULL, NULL, NULL) != SQLITE_OK)
        cr_assert_fail("%s: %s", sql, sqlite3_errmsg(studio.database.handle));
}
