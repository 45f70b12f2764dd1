/* tests/data/golden holds data folders as releases left them. Today's server must take each up.
 *
 * Until a format has been released it may change in place: tests/data/golden/make.sh then makes the
 * newest folder again. */
#include "tests/e2e/replays/dumps.h"
#include "tests/e2e/replays/films.h"
#include "tests/e2e/support/database.h"

#include <glob.h>
#include <sodium.h>

E2E_SUITE(golden);

#define GOLDEN_FOLDERS SMALL_PACK "/../../data/golden/*/matches.json"

/* Making one */

static const char battle_yaml[] =
    "skills: {kick: {power: 10, damage_type: blunt}}\n"
    "fighters:\n"
    "  hare: {hp: 90, speed: 100, basic_attack: kick}\n"
    "  tortoise: {hp: 30, speed: 60, basic_attack: kick}\n"
    "parties: {hares: {fighters: [hare]}, tortoises: {fighters: [tortoise]}}\n"
    "goods: {carrot: {kind: item, start: 5}, rosette: {kind: unlock}}\n"
    "variables: {laps: {shown: true}}\n"
    "rules:\n"
    "  race:\n"
    "    {mode: battle, parties: [hares], enemies: [tortoises], triggers: [\n"
    "      {when: timer, turns: 1, once: true, costs: {carrot: 1}, do: [{add: {laps: 1}}]},\n"
    "      {when: win, do: [{give: {rosette: 1}}]}]}\n";

static bool is_mode(const player *who, const char *mode)
{
    return strcmp(text_at(who->seat, "mode"), mode) == 0;
}

static void play_a_little(player *who)
{
    if (is_mode(who, "arena"))
        peer_await_tick(who->client, who->client->mirror->tick + 20);
    else if (is_mode(who, "puzzle"))
        walk(who->client, 1);
    else
        ASSERT_MATCHES(choose(who->client, "attack"), "{'type': 'reply'}");
}

/* `turns` is how many a puzzle or battle has had. An arena ends when it is left. */
static void play_to_end(player *who, int turns)
{
    int needed = is_mode(who, "puzzle") ? STEPS_TO_EXIT : 3;
    do play_a_little(who);
    while (!is_mode(who, "arena") && ++turns < needed);
    if (is_mode(who, "arena"))
        ASK(who->client, "{'type': 'leave'}");
    else
        ASSERT_MATCHES(peer_await(who->client, "result"), "{'players': [{'outcome': 'win'}]}");
}

static player begin(const server *host, const char *rules)
{
    return enter(host, formatted("{'type': 'create', 'rules': '%s'}", rules));
}

static json_int_t digest_of(const json_t *value)
{
    const char *text = value_dump(value);
    uint8_t hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(hash, (const uint8_t *)text, strlen(text));
    return hash[0] << 16 | hash[1] << 8 | hash[2];
}

/* What does not depend on how fast it was watched. */
static json_t *impression_of(const server *host, long long match)
{
    film replay = watch_whole(host, match);
    const char *last_tick = dump_at(replay.end, "tick");
    return value_of(formatted("{'last_tick': %s, 'state': %s, 'events': %lld, 'ending': %s}",
                              last_tick, dump_at(replay.states, last_tick),
                              digest_of(replay.events),
                              dump_at(json_object_get(replay.end, "result"), "ending")));
}

static json_t *note_unfinished(const player *who)
{
    return value_of(formatted("{'room': %lld, 'seat': 0, 'mode': %s, 'secret': %s, 'tick': %d, "
                              "'state': %u, 'schema': %lld}",
                              room_of(who), dump_at(who->seat, "mode"),
                              dump_at(who->seat, "secret"), who->client->mirror->tick,
                              state_of(who->client),
                              digest_of(json_object_get(who->seat, "schema"))));
}

static void add_finished(json_t *finished, const server *host, const char *rules)
{
    player only = begin(host, rules);
    play_to_end(&only, 0);
    WAIT_UNTIL(json_array_size(SQL(host, "SELECT 1 FROM matches WHERE id = %lld", room_of(&only))));
    json_object_set(finished, formatted("%lld", room_of(&only)),
                    impression_of(host, room_of(&only)));
}

static void make_folder(const char *dumps)
{
    write_game();
    write_file("game/battle.yaml", battle_yaml);
    write_file("made/server.key", formatted("riposte-secret-1 %s\n", repeated("0", 64)));
    server *host = GAME_SERVER("--data", "made");
    json_t *matches = value_of("{'finished': {}, 'unfinished': []}");
    json_t *unfinished = json_object_get(matches, "unfinished");

    const char *const rules[] = {"solo", "race", "scuffle"};
    player stopped[RP_COUNT(rules)];
    for (size_t i = 0; i < RP_COUNT(rules); i++) {
        add_finished(json_object_get(matches, "finished"), host, rules[i]);
        stopped[i] = begin(host, rules[i]);
        play_a_little(&stopped[i]);
        if (is_mode(&stopped[i], "arena")) continue;
        player suspended = begin(host, rules[i]);
        play_a_little(&suspended);
        ASSERT_MATCHES(ASK(suspended.client, "{'type': 'leave'}"), "{'suspended': true}");
        json_array_append(unfinished, note_unfinished(&suspended));
    }
    server_stop(host, SIGTERM);
    for (size_t i = 0; i < RP_COUNT(rules); i++) {
        peer_last_words(stopped[i].client);
        json_array_append(unfinished, note_unfinished(&stopped[i]));
    }
    dump_data_folder("made", dumps);
    write_file(formatted("%s/matches.json", dumps),
               formatted("%s\n", (char *)keep(json_dumps(matches, JSON_INDENT(2)), free)));
}

/* Taking one up */

static void continue_match(const server *host, json_t *note)
{
    player who = {peer_connect(host, TCP), note};
    json_t *seat = ask_to_resume(&who, host);
    ASSERT_MATCHES(seat, "{'type': 'reply'}");
    peer_await(who.client, "update");
    /* An arena goes on at once, and what a later release shows of a state may differ. */
    if (!is_mode(&who, "arena")) cr_assert_eq(who.client->mirror->tick, int_at(note, "tick"));
    if (!is_mode(&who, "arena") &&
        digest_of(json_object_get(seat, "schema")) == int_at(note, "schema"))
        cr_assert_eq(state_of(who.client), int_at(note, "state"));
    play_to_end(&who, 1);

    WAIT_UNTIL(json_array_size(SQL(host, "SELECT 1 FROM matches WHERE id = %lld", room_of(&who))));
    peer *viewer = peer_guest(host, TCP);
    json_t *reply = ask_to_watch(viewer, room_of(&who),
                                 formatted(", 'paused': true, 'tick': %s", dump_at(note, "tick")));
    cr_assert_lt(int_at(reply, "first_tick"), int_at(note, "tick"));
    cr_assert_gt(int_at(reply, "last_tick"), int_at(note, "tick"));
    peer_await(viewer, "update");
    cr_assert_eq(viewer->mirror->tick, int_at(note, "tick"));
    /* A battle's player sees more than a viewer does. */
    if (!is_mode(&who, "battle")) cr_assert_eq(state_of(viewer), int_at(note, "state"));
}

static void take_up(const char *dumps, const char *data, const char *const *pack_options)
{
    load_data_folder(dumps, data);
    json_t *matches = value_parse(read_file(formatted("%s/matches.json", dumps)));
    json_t *finished = json_object_get(matches, "finished");
    json_t *unfinished = json_object_get(matches, "unfinished");
    server *host = server_launch(
        (launch){WORDS(SERVE, "--data", data, "--replay-days", "36500"), pack_options});
    const char *log = read_file(host->process->err_path);
    cr_assert_null(strstr(log, "is void"), "%s (see tests/data/golden/make.sh)", log);
    cr_assert_eq(json_array_size(SQL(host, "SELECT id FROM matches")), json_object_size(finished));

    const char *id;
    size_t index;
    json_t *note;
    json_object_foreach (finished, id, note)
        ASSERT_MATCHES(impression_of(host, strtoll(id, NULL, 10)), "%s", value_dump(note));
    json_array_foreach (unfinished, index, note) continue_match(host, note);

    ASSERT_MATCHES(SQL(host, "SELECT goods, count FROM possessions GROUP BY goods, count "
                             "HAVING count(*) = 3"),
                   "[{'goods': 'carrot', 'count': 4}, {'goods': 'rosette', 'count': 1}]");

    /* A change to the rules must come with a new version, or this finds matches that differ. */
    const process *verified =
        RUN(SERVER_PROGRAM, "replay", "verify", "--data", data, "--all", "--allow-unchecked");
    cr_assert_eq(verified->status, 0, "%s (see tests/data/golden/make.sh)", verified->out);
    server_stop(host, SIGTERM);
}

/* The starter pack has none of their rule sets. */
Test(golden, each_folder_is_taken_up_whole_under_another_pack)
{
    glob_t found;
    cr_assert_eq(glob(GOLDEN_FOLDERS, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        *strrchr(found.gl_pathv[i], '/') = '\0';
        take_up(found.gl_pathv[i], formatted("data%zu", i), NULL);
    }
    globfree(&found);
}

/* The same rule sets now have a wall in the way, and an enemy that three kicks would not fell. */
Test(golden, a_folder_made_today_is_taken_up_under_an_edited_pack)
{
    const char *kept = getenv("RIPOSTE_GOLDEN_FOLDER");
    const char *dumps = kept ? kept : "dumps";
    make_folder(dumps);
    char *puzzle = keep(strdup(read_file("game/puzzle.yaml")), free);
    char *battle = keep(strdup(battle_yaml), free);
    for (char *floor = puzzle; (floor = strstr(floor, ".>"));) *floor = '#';
    strstr(battle, "hp: 30")[strlen("hp: ")] = '8';
    write_file("game/puzzle.yaml", puzzle);
    write_file("game/battle.yaml", battle);

    take_up(dumps, "data", WORDS("--pack", "game"));
    ASSERT_SUCCEEDS(RUN(SERVER_PROGRAM, "replay", "verify", "--data", "data", "--all"));
}
