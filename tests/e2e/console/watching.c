/* Looking at the live server, and steering it. */
#include "tests/e2e/console/staff.h"

E2E_SUITE(console_watching);

Test(console_watching, players_are_listed_wherever_they_are)
{
    server *host = staffed_start();
    player playing = sit_down(host, "pair");
    peer_hang_up(sit_down(host, "pair").client);
    enter(host, formatted("{'type': 'join', 'room': %s, 'spectate': true}", room_id_of(&playing)));
    peer *reader = staff(host, "Rita", "read-only");
    WAIT_UNTIL(server_figure(host, "players_away") == 1);

    ASSERT_MATCHES(ADMIN_JSON(host, "players"),
                   "[{'name': 'Guest 1', 'doing': 'playing', 'room': %s, 'address': '127.0.0.1'},"
                   " {'doing': 'away', 'address': null}, {'doing': 'watching'},"
                   " {'name': 'Rita', 'doing': 'lobby', 'room': null}]",
                   room_id_of(&playing));
    cr_assert_eq(json_array_size(ADMIN_JSON(host, "players", room_id_of(&playing))), 3);
    ASSERT_MATCHES(ADMIN_JSON(host, "player", "1"),
                   "{'name': 'Guest 1', 'is_guest': 1, 'is_on': 1, 'room': %s, 'node': '%s', "
                   "'banned_until': null, 'matches': 0}",
                   room_id_of(&playing), host->at);
    ASSERT_MATCHES(COMMAND(reader, "sql", "SELECT count(*), count(address) FROM live_sessions"),
                   "{'rows': [[3, 0]]}");
    ASSERT_MATCHES(ADMIN_JSON(host, "rooms", "pair"), "[{'players': 2, 'spectators': 1}]");
    ASSERT_MATCHES(ADMIN_JSON(host, "rooms", "puzzle"), "[]");
    ASSERT_MATCHES(ADMIN_JSON(host, "top"), "[{'node': '%s', 'state': 'up', 'rooms': 1}]",
                   host->at);
}

Test(console_watching, a_room_shows_its_state_and_its_events_from_a_cursor)
{
    server *host = staffed_start();
    peer *reader = staff(host, "Rita", "read-only");
    player walker = sit_down(host, "solo");
    const char *room = room_id_of(&walker);
    walk(walker.client, 1);
    json_t *first = COMMAND(reader, "tail", room);
    ASSERT_CONTAINS(dump_at(first, "rows"), "x=2 y=1 direction=right");
    ASSERT_MATCHES(COMMAND(reader, "tail", room, dump_at(first, "next")),
                   "{'rows': [], 'next': %s}", dump_at(first, "next"));

    walk(walker.client, 1);
    const char *later = dump_at(COMMAND(reader, "tail", room, dump_at(first, "next")), "rows");
    ASSERT_CONTAINS(later, "x=3 y=1");
    cr_assert_null(strstr(later, "x=2"));
    const char *state = ASSERT_SUCCEEDS(ADMIN(host, "room", room));
    ASSERT_CONTAINS(state, "\"level\":\"corridor\"");
    ASSERT_CONTAINS(state, "Guest 2");
    ASSERT_FAILS(ADMIN(host, "room", "7"), 1, "there is no room");
    ASSERT_FAILS(ADMIN(host, "tail", "hall"), 2, "is not a room's id");
}

Test(console_watching, a_followed_tail_has_each_event_once_until_the_room_is_closed)
{
    server *host = staffed_start();
    player fighter = sit_down(host, "scuffle");
    process *tail = process_start((launch){WORDS(ADMIN_PROGRAM, "--data", host->data, "--follow",
                                                 "--csv", "tail", room_id_of(&fighter))});
    WAIT_UNTIL(peer_poll(fighter.client) && strstr(read_file(tail->out_path), "\n40,"));
    json_t *slowest = json_array_get(ADMIN_JSON(host, "slow"), 0);
    cr_assert(int_at(slowest, "events_per_s") > 0 && int_at(slowest, "bytes_per_s") > 0);

    ASSERT_MATCHES(ADMIN_JSON(host, "close", room_id_of(&fighter)), "{'rules': 'scuffle'}");
    ASSERT_MATCHES(peer_await(fighter.client, "result"), "{'ending': 'stopped'}");
    const char *lines = ASSERT_SUCCEEDS(process_finish(tail));
    ASSERT_CONTAINS(lines, "weapon=stick");
    ASSERT_CONTAINS(tail->err, "has closed");
    long long expected = 0;
    for (const char *line = strchr(lines, '\n') + 1; *line; line = strchr(line, '\n') + 1) {
        long long number = strtoll(line, NULL, 10);
        REQUIRE(!expected || number == expected, "%lld follows %lld", number, expected - 1);
        expected = number + 1;
    }
    WAIT_UNTIL(sql_number(host, "SELECT count(*) FROM matches WHERE ending = 'stopped'") == 1);
}

Test(console_watching, an_announcement_reaches_the_lobby_and_the_rooms)
{
    server *host = staffed_start();
    peer *idler = peer_guest(host, WS);
    player seated = sit_down(host, "solo");
    ASSERT_MATCHES(ADMIN_JSON(host, "announce", "Back", "at 5 €"), "{'connections_told': 2}");
    ASSERT_MATCHES(peer_await(idler, "announcement"), "{'text': 'Back at 5 €'}");
    ASSERT_MATCHES(peer_await(seated.client, "announcement"), "{'text': 'Back at 5 €'}");
    ASSERT_FAILS(ADMIN(host, "announce", "\033[2J"), 2, "one plain line");
}

Test(console_watching, a_draining_server_plays_its_matches_out_and_opens_no_more)
{
    server *host = staffed_start();
    player walker = sit_down(host, "solo");
    ASSERT_MATCHES(ADMIN_JSON(host, "drain"), "{'state': 'draining', 'rooms': 1}");
    peer *late = peer_guest(host, TCP);
    ASSERT_MATCHES(ASK(late, "{'type': 'join', 'rules': 'solo'}"), "{'type': 'error'}");
    walk(walker.client, STEPS_TO_EXIT);
    ASSERT_MATCHES(ADMIN_JSON(host, "status"), "{'state': 'draining', 'rooms': 0}");
    ASSERT_SUCCEEDS(ADMIN(host, "undrain"));
    ASSERT_DONE(ASK(late, "{'type': 'join', 'rules': 'solo'}"));
}

/* Sends the inputs of the next half second, each of which claims to see this far back. */
static void claim_lag(peer *client, int ticks_behind)
{
    peer_poll(client);
    int tick = client->mirror->tick;
    SEND(client, "[1, %d, %d, [[]%s]]", tick + 1, ticks_behind, repeated(", []", 31));
    peer_await_tick(client, tick + 8);
}

Test(console_watching, suspects_are_those_who_are_refused_or_claim_too_much_lag)
{
    server *host = staffed_start();
    player honest = sit_down(host, "pair");
    player cheat = sit_down(host, "pair");
    for (int i = 0; i < 12; i++)
        ASSERT_REFUSED(ASK(cheat.client, "{'type': 'teleport'}"), "unknown_type");
    peer_await_tick(honest.client, 66);
    peer_await_tick(cheat.client, 66);
    const char *sampled = "SELECT count(rewind_ms) FROM live_players";
    for (int rounds = 0; sql_number(host, sampled) < 2; rounds++) {
        REQUIRE(rounds < 50, "no input came in time");
        claim_lag(honest.client, 6);
        claim_lag(cheat.client, 66); /* more than any round trip explains */
    }
    ASSERT_MATCHES(SQL(host, "SELECT * FROM live_players ORDER BY account_id"),
                   "[{'refusals': 0, 'rewind_ms': 100, 'overclaimed_percent': 0},"
                   " {'refusals': 12, 'rewind_ms': 1100, 'overclaimed_percent': 100}]");
    const char *signs = "[{'account': 2, 'sign': 'overclaimed_percent', 'figure': 100},"
                        " {'account': 2, 'sign': 'refusals', 'figure': 12}]";
    ASSERT_MATCHES(ADMIN_JSON(host, "suspects"), "%s", signs);

    ASSERT_SUCCEEDS(ADMIN(host, "close", room_id_of(&cheat)));
    peer_hang_up(cheat.client);
    WAIT_UNTIL(sql_number(host, "SELECT count(*) FROM match_conduct") == 1);
    ASSERT_MATCHES(ADMIN_JSON(host, "suspects"), "%s", signs);
}
