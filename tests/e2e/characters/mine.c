#include "tests/e2e/characters/mine.h"

static const char pack[] =
    "pack: {format: 1, id: mine}\n"
    "damage_types: {plain: {}}\n"
    "goods:\n"
    "  xp: {kind: experience}\n"
    "  gold: {kind: currency, start: 10}\n"
    "  pass: {kind: unlock}\n"
    "  cap: {kind: equipment, slot: head, start: 1, max: 1, bonus: {health: 10}}\n"
    "  helm: {kind: equipment, slot: head, max: 1, bonus: {health: 50}}\n"
    "  crown: {kind: equipment, slot: head, requires: {level: 2}}\n"
    "  candle: {kind: item}\n"
    "experience_levels: {novice: {}, miner: {experience: 10, bonus: {health: 100}}}\n"
    "drop_tables: {nugget: {always: {gold: 3, xp: 6}}}\n"
    "shop:\n"
    "  helm: {costs: {gold: 8}, gives: {helm: 1}}\n"
    "  crown: {costs: {gold: 1}, gives: {crown: 1}}\n"
    "  candle: {costs: {gold: 2}, gives: {candle: 1}}\n"
    "  pass: {costs: {gold: 1}, gives: {pass: 1}, requires: {level: 2}}\n"
    "pieces:\n"
    "  miner: {behaviour: hunter, symbol: H}\n"
    "  nugget: {behaviour: key, symbol: n, drops: nugget}\n"
    "  stairs: {behaviour: exit, symbol: E}\n"
    "levels:\n"
    "  shaft: {goal: exit, drawing: Hn..E}\n"
    "  twin_shafts: {goal: exit, min_hunters: 2, drawing: \"H...E\\nH...E\"}\n"
    "bodies: {digger: {health: 100}}\n"
    "maps: {cave: {width: 20, spawns: [{at: [0, 0, 0], spread: 5}]}}\n"
    "rules:\n"
    "  dig: {mode: puzzle, max_players: 1, levels: [shaft]}\n"
    "  toll:\n"
    "    {mode: puzzle, max_players: 1, levels: [shaft],\n"
    "     triggers: [{when: win, costs: {gold: 12}, do: [{give: {candle: 1}}]}]}\n"
    "  prize:\n"
    "    {mode: puzzle, max_players: 1, levels: [shaft],\n"
    "     triggers: [{when: win, lacks: {pass: 1}, do: [{give: {pass: 1, gold: 100}}]}]}\n"
    "  roam: {mode: arena, sides: free_for_all, map: cave, body: digger}\n"
    "  vault: {mode: arena, sides: free_for_all, map: cave, body: digger, requires: {pass: 1}}\n"
    "  first:\n"
    "    {mode: puzzle, min_players: 2, max_players: 2, levels: [twin_shafts], next: second,\n"
    "     triggers: [{when: win, do: [{give: {pass: 1}}]}]}\n"
    "  second: {mode: puzzle, max_players: 1, levels: [shaft], requires: {pass: 1}, next: third}\n"
    "  third:\n"
    "    {mode: arena, sides: coop, map: cave, body: digger, goal: trigger,\n"
    "     triggers: [{when: timer, seconds: 0.5, do: [{end: win}]}]}\n";

void mine_write(const char *more)
{
    write_file("mine/a.yaml", pack);
    write_file("mine/b.yaml", more);
}

server *mine_restart(void)
{
    return SERVER_START("--pack", "mine");
}

server *mine_serve(void)
{
    mine_write(MINE_RELICS);
    return mine_restart();
}

peer *log_in_as(const server *host, const peer *earlier)
{
    peer *client = peer_connect(host, WS);
    client->login = ASK(client, "{'type': 'login', 'token': %s}", dump_at(earlier->login, "token"));
    return client;
}

long long account_of(const peer *client)
{
    return int_at(client->login, "account");
}

player mine_enter(peer *client, const char *rules)
{
    player who = {client,
                  peer_sit(client, ASK(client, "{'type': 'create', 'rules': '%s'}", rules))};
    ASSERT_MATCHES(who.seat, "{'type': 'reply'}");
    peer_await(client, "update");
    return who;
}

json_t *mine_finish(const player *who)
{
    walk(who->client, STEPS_TO_EXIT);
    return await_matching(who->client, "progress",
                          formatted("{'room': %lld}", int_at(who->seat, "room")));
}

json_t *mine_play(peer *client, const char *rules)
{
    player who = mine_enter(client, rules);
    return mine_finish(&who);
}

long long count_of(peer *client, const char *goods)
{
    json_t *all = json_object_get(ASK(client, "{'type': 'character'}"), "goods");
    for (size_t i = 0; i < json_array_size(all); i++)
        if (strcmp(text_at(json_array_get(all, i), "goods"), goods) == 0)
            return int_at(json_array_get(all, i), "count");
    return 0;
}
