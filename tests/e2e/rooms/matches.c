#include "tests/e2e/rooms/matches.h"

#define STEP_RIGHT "'choice': 'move', 'with': {'direction': 'right'}"

void write_game(void)
{
    write_file("game/pack.yaml", read_file(SMALL_PACK "/pack.yaml"));
    write_file("game/puzzle.yaml",
               "pieces:\n"
               "  hunter: {behaviour: hunter, symbol: '@', damage: 1, damage_type: blunt}\n"
               "  stairs: {behaviour: exit, symbol: '>'}\n"
               "levels:\n"
               "  corridor:\n"
               "    goal: exit\n"
               "    drawing: |\n"
               "      #######\n"
               "      #@...>#\n"
               "      #@...>#\n"
               "      #######\n"
               "rules:\n"
               "  solo: {mode: puzzle, max_players: 1}\n"
               "  duo: {mode: puzzle, min_players: 2, max_players: 2, turn_time: 600}\n"
               "  hasty: {mode: puzzle, min_players: 2, max_players: 2, turn_time: 1, "
               "max_absences: 100}\n");
}

server *game_restart(void)
{
    return GAME_SERVER("--grace", "600");
}

server *game_start(void)
{
    write_game();
    return game_restart();
}

player enter(const server *host, const char *request)
{
    peer *client = peer_guest(host, TCP);
    json_t *seat = peer_sit(client, peer_ask(client, value_of(request)));
    ASSERT_MATCHES(seat, "{'type': 'reply'}");
    peer_await(client, "update");
    return (player){client, seat};
}

player sit_down(const server *host, const char *rules)
{
    return enter(host, formatted("{'type': 'join', 'rules': '%s'}", rules));
}

json_t *ask_to_resume(player *who, const server *host)
{
    json_t *login = who->client->login;
    who->client = peer_connect(host, TCP);
    who->client->login = login;
    return ASK(who->client, "{'type': 'resume', 'room': %lld, 'secret': %s}",
               int_at(who->seat, "room"), dump_at(who->seat, "secret"));
}

void resume(player *who, const server *host)
{
    ASSERT_MATCHES(ask_to_resume(who, host), "{'type': 'reply', 'room': %lld, 'seat': %lld}",
                   int_at(who->seat, "room"), int_at(who->seat, "seat"));
    peer_await(who->client, "update");
}

static json_t *choose_as_written(peer *client, const char *keys)
{
    json_t *answer =
        ASK(client, "{'type': 'choose', 'sequence': %d, %s}", client->mirror->tick, keys);
    if (json_object_get(answer, "sequence"))
        peer_await_tick(client, (int32_t)int_at(answer, "sequence"));
    return answer;
}

json_t *choose(peer *client, const char *choice)
{
    return choose_as_written(client, formatted("'choice': '%s'", choice));
}

json_t *step_right(peer *client)
{
    return choose_as_written(client, STEP_RIGHT);
}

void send_step_right(peer *client)
{
    SEND(client, "{'type': 'choose', 'id': 1000, 'sequence': %d, " STEP_RIGHT "}",
         client->mirror->tick);
}

void walk(peer *client, int steps)
{
    while (steps-- > 0) ASSERT_MATCHES(step_right(client), "{'type': 'reply'}");
}

uint32_t state_of(const peer *client)
{
    return rp_view_checksum(&client->mirror->view);
}

json_t *await_matching(peer *client, const char *type, const char *pattern)
{
    for (;;) {
        json_t *message = peer_await(client, type);
        if (value_matches(message, value_of(pattern))) return message;
    }
}
