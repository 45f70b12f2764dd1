#include "tests/e2e/progress/den.h"

#include <sqlite3.h>

static const char pack[] =
    "pack: {format: 1, id: den}\n"
    "damage_types: {plain: {}}\n"
    "pieces:\n"
    "  hunter: {behaviour: hunter, symbol: H, health: 3, damage: 1, damage_type: plain}\n"
    "  rat: {behaviour: rat, symbol: r, health: 1, damage: 1, damage_type: plain, period: 99}\n"
    "  stairs: {behaviour: exit, symbol: E}\n"
    "levels:\n"
    "  nest:\n"
    "    goal: exit\n"
    "    drawing: |\n"
    "      #####\n"
    "      #HrE#\n"
    "      #####\n"
    "rules:\n"
    "  solo: {mode: puzzle, max_players: 1}\n"
    "achievements:\n"
    "  ratter: {at_least: {kills: 2}}\n"
    "  sure_footed: {earned: in_one_match, at_least: {levels_solved: 1}, at_most: {undos: 0}}\n"
    "costumes:\n"
    "  rags: {}\n"
    "  pelt: {achievement: ratter}\n";

void den_write(const char *more)
{
    write_file("den/a.yaml", pack);
    write_file("den/b.yaml", more);
}

server *den_serve(void)
{
    den_write(DEN_HALL("#H.E#"));
    return SERVER_START("--pack", "den");
}

static const char *choice_of(char letter)
{
    static const char letters[] = "URDL";
    static const char *const directions[] = {"up", "right", "down", "left"};
    const char *step = strchr(letters, letter);
    if (step) return formatted("'move', 'with': {'direction': '%s'}", directions[step - letters]);
    return letter == '<' ? "'undo'" : "'wait'";
}

json_t *den_solve(peer *client, const char *level, const char *moves)
{
    json_t *room =
        ASK(client, "{'type': 'create', 'rules': 'solo', 'setup': {'level': '%s'}}", level);
    ASSERT_MATCHES(peer_sit(client, room), "{'type': 'reply'}");
    long long sequence = 0;
    for (const char *move = moves; *move; move++)
        sequence = int_at(ASK(client, "{'type': 'choose', 'sequence': %lld, 'choice': %s}",
                              sequence, choice_of(*move)),
                          "sequence");
    json_t *progress = peer_await(client, "progress");
    ASSERT_MATCHES(progress, "{'room': %lld}", int_at(room, "room"));
    return progress;
}

long long den_account(const peer *client)
{
    return int_at(client->login, "account");
}

void den_execute(const server *host, const char *sql)
{
    sqlite3 *database;
    sqlite3_open(formatted("%s/riposte.db", host->data), &database);
    sqlite3_busy_timeout(database, PATIENCE_MS);
    int status = sqlite3_exec(database, sql, NULL, NULL, NULL);
    cr_assert_eq(status, SQLITE_OK, "%s", sqlite3_errmsg(database));
    sqlite3_close(database);
}
