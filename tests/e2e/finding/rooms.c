/* Private rooms, getting ready, the AI in empty seats, and rematches. */
#include "tests/e2e/rooms/matches.h"

#include <ctype.h>

E2E_SUITE(private_rooms);
E2E_SUITE(ready_up);
E2E_SUITE(filling);
E2E_SUITE(rematches);

static player join_by_id(const server *host, const player *creator)
{
    return enter(host, formatted("{'type': 'join', 'room': %lld}", int_at(creator->seat, "room")));
}

Test(private_rooms, are_found_by_their_code_alone)
{
    server *host = game_start();
    player owner = enter(host, "{'type': 'create', 'rules': 'scuffle', 'private': true}");
    long long room = int_at(owner.seat, "room");
    peer *stranger = peer_guest(host, TCP);
    ASSERT_MATCHES(ASK(stranger, "{'type': 'list'}"), "{'rooms': []}");
    ASSERT_REFUSED(ASK(stranger, "{'type': 'join', 'room': %lld}", room), "not_found");
    ASSERT_REFUSED(ASK(stranger, "{'type': 'join', 'room': %lld, 'spectate': true}", room),
                   "not_found");
    ASSERT_REFUSED(ASK(stranger, "{'type': 'join', 'code': '22222222'}"), "not_found");
    cr_assert_neq(int_at(ASK(stranger, "{'type': 'join', 'rules': 'scuffle'}"), "room"), room);
    ASSERT_REFUSED(ASK(stranger, "{'type': 'join', 'code': ''}"), "not_found");

    char typed[16];
    const char *code = text_at(owner.seat, "code");
    snprintf(typed, sizeof typed, " %.4s-%s ", code, code + 4);
    for (char *letter = typed; *letter; letter++) *letter = (char)tolower(*letter);
    ASSERT_MATCHES(enter(host, formatted("{'type': 'join', 'code': '%s'}", typed)).seat,
                   "{'room': %lld, 'seat': 1}", room);
}

Test(private_rooms, stay_private_and_gathering_through_a_crash)
{
    server *host = game_start();
    player owner =
        enter(host, "{'type': 'create', 'rules': 'duo', 'private': true, 'ready_up': true}");
    ASK(owner.client, "{'type': 'ready'}");
    server_kill(host);

    host = game_restart();
    ASSERT_MATCHES(ASK(peer_guest(host, TCP), "{'type': 'list'}"), "{'rooms': []}");
    resume(&owner, host);
    player friend =
        enter(host, formatted("{'type': 'join', 'code': %s}", dump_at(owner.seat, "code")));
    ASK(friend.client, "{'type': 'ready'}");
    WAIT_UNTIL(value_matches(ADMIN_JSON(host, "rooms"), value_of("[{'stage': 'playing'}]")));
}

Test(ready_up, holds_the_match_until_all_are_ready)
{
    server *host = game_start();
    player first = enter(host, "{'type': 'create', 'rules': 'scuffle', 'ready_up': true}");
    player second = join_by_id(host, &first);
    ASK(first.client, "{'type': 'ready'}");
    await_matching(second.client, "roster",
                   "{'gathering': true, 'players': [{'ready': true}, {'ready': false}]}");
    ASK(first.client, "{'type': 'ready', 'ready': false}");
    ASK(second.client, "{'type': 'ready'}");
    peer_await_tick(sit_down(host, "scuffle").client, 10);
    ASSERT_MATCHES(ADMIN_JSON(host, "rooms"), "[{'players': 2, 'tick': 0}, {'players': 1}]");

    ASK(first.client, "{'type': 'ready'}");
    peer_await_tick(second.client, 10);
    ASSERT_REFUSED(ASK(first.client, "{'type': 'ready'}"), "out_of_phase");
}

Test(ready_up, is_not_held_up_by_one_who_has_left)
{
    server *host = game_start();
    player first = enter(host, "{'type': 'create', 'rules': 'quick', 'ready_up': true}");
    player second = join_by_id(host, &first);
    ASK(first.client, "{'type': 'ready'}");
    ASK(second.client, "{'type': 'leave'}");
    ASSERT_MATCHES(peer_await(first.client, "result"), "{'ending': 'time', 'players': [{}]}");
}

static bool shows_party(peer *client, const char *id)
{
    json_t *answer = ASK(client, "{'type': 'pack', 'hash': %s}", dump_at(client->hello, "pack"));
    rp_bytes bytes = value_binary(json_object_get(answer, "pack"));
    rp_value *pack = rp_value_decode(bytes.data, bytes.size);
    int kind = rp_mirror_entity_kind(client->mirror, "side");
    int field = rp_mirror_entity_field(client->mirror, kind, "party");
    bool is_shown = false;
    for (size_t i = 0; i < rp_mirror_count(client->mirror); i++) {
        rp_mirrored entity = rp_mirror_at(client->mirror, i);
        const rp_value *party = entity.kind == kind ? rp_value_at(rp_value_get(pack, "parties"),
                                                                  (size_t)entity.fields[field])
                                                    : NULL;
        is_shown |= rp_value_is_text(rp_value_get(party, "id"), id);
    }
    rp_value_free(pack);
    return is_shown;
}

Test(ready_up, takes_a_loadout_that_others_do_not_see_beforehand)
{
    server *host = SERVER_START("--grace", "600");
    player first = enter(host, "{'type': 'create', 'rules': 'battle_duel', 'ready_up': true, "
                               "'loadout': {'party': 'vanguard'}}");
    player second = join_by_id(host, &first);
    ASSERT_REFUSED(ASK(first.client, "{'type': 'ready', 'loadout': {'party': 'crypt'}}"),
                   "bad_field");
    ASK(first.client, "{'type': 'ready', 'loadout': {'party': 'circle'}}");
    await_matching(first.client, "roster", "{'players': [{'loadout': {'party': 'circle'}}, {}]}");
    json_t *seen = await_matching(second.client, "roster", "{'players': [{'ready': true}, {}]}");
    cr_assert_null(json_object_get(json_array_get(json_object_get(seen, "players"), 0), "loadout"));

    ASK(second.client, "{'type': 'ready', 'loadout': {'party': 'shadows'}}");
    peer_await_tick(second.client, 1);
    cr_assert(shows_party(second.client, "circle") && shows_party(second.client, "shadows"));
}

Test(filling, is_for_the_leader_and_the_ai_makes_way_for_people)
{
    server *host = game_start();
    player first = sit_down(host, "scuffle");
    player second = sit_down(host, "scuffle");
    ASSERT_REFUSED(ASK(second.client, "{'type': 'fill'}"), "forbidden");
    ASSERT_MATCHES(ASK(first.client, "{'type': 'fill', 'count': 1}"), "{'filled': 1}");
    ASSERT_MATCHES(ASK(first.client, "{'type': 'fill'}"), "{'filled': 1}");
    await_matching(second.client, "roster",
                   "{'leader': 0, 'players': [{}, {}, {'ai': true, 'account': -1}, {'ai': true}]}");

    player third = sit_down(host, "scuffle");
    ASSERT_MATCHES(third.seat, "{'room': %lld, 'seat': 3, 'ai_players': 1}",
                   int_at(first.seat, "room"));
    player *all[] = {&first, &second, &third};
    for (size_t i = 0; i < RP_COUNT(all); i++) ASK(all[i]->client, "{'type': 'leave'}");
    WAIT_UNTIL(server_figure(host, "rooms") == 0);
}

Test(filling, gives_a_duel_an_opponent_that_outlives_a_crash)
{
    server *host = SERVER_START("--grace", "600");
    player only = sit_down(host, "battle_duel");
    ASSERT_MATCHES(ASK(only.client, "{'type': 'fill'}"), "{'filled': 1}");
    peer_await_tick(only.client, 1);
    ASSERT_MATCHES(choose(only.client, "guard"), "{'type': 'reply'}");
    server_kill(host);

    resume(&only, SERVER_START("--grace", "600"));
    while (json_object_get(choose(only.client, "guard"), "sequence")) continue;
    ASSERT_MATCHES(peer_await(only.client, "result"), "{'players': [{}, {'account': -1}]}");
}

Test(filling, is_refused_by_a_mode_without_ai_players)
{
    ASSERT_REFUSED(ASK(sit_down(game_start(), "duo").client, "{'type': 'fill'}"), "room_closed");
}

static json_t *ask_for_rematch(const player *who)
{
    return ASK(who->client, "{'type': 'join', 'rematch': %lld}", int_at(who->seat, "room"));
}

Test(rematches, bring_the_same_players_together_and_nobody_else)
{
    server *host = game_start();
    player first = enter(host, "{'type': 'create', 'rules': 'quick', 'ready_up': true}");
    player second = join_by_id(host, &first);
    ASK(first.client, "{'type': 'fill', 'count': 1}");
    ASK(first.client, "{'type': 'ready'}");
    ASK(second.client, "{'type': 'ready'}");
    peer_await(first.client, "result");
    peer_await(second.client, "result");
    ASSERT_REFUSED(ask_for_rematch(&(player){peer_guest(host, TCP), first.seat}), "not_found");

    json_t *next = peer_sit(first.client, ask_for_rematch(&first));
    ASSERT_MATCHES(peer_await(second.client, "rematch"), "{'room': %lld, 'name': %s}",
                   int_at(first.seat, "room"), dump_at(first.client->login, "name"));
    peer_await_tick(sit_down(host, "quick").client, 10);
    ASSERT_MATCHES(peer_sit(second.client, ask_for_rematch(&second)),
                   "{'room': %lld, 'stage': 'waiting'}", int_at(next, "room"));
    ASSERT_MATCHES(peer_await(first.client, "result"),
                   "{'room': %lld, 'players': [{}, {}, {'account': -1}]}", int_at(next, "room"));
}

Test(rematches, get_their_ai_players_back_after_a_restart)
{
    server *host = game_start();
    player first = enter(host, "{'type': 'create', 'rules': 'quick', 'ready_up': true}");
    player second = join_by_id(host, &first);
    ASK(first.client, "{'type': 'fill', 'count': 1}");
    ASK(first.client, "{'type': 'ready'}");
    ASK(second.client, "{'type': 'ready'}");
    peer_await(first.client, "result");
    first.seat = peer_sit(first.client, ask_for_rematch(&first));
    server_stop(host, SIGTERM);

    resume(&first, game_restart());
    ASSERT_MATCHES(peer_await(first.client, "result"), "{'players': [{}, {'account': -1}]}");
}

Test(rematches, keep_the_set_up_and_the_code)
{
    server *host = game_start();
    player only = enter(
        host,
        "{'type': 'create', 'rules': 'solo', 'private': true, 'setup': {'difficulty': 'hard'}}");
    walk(only.client, STEPS_TO_EXIT);
    peer_await(only.client, "result");
    ASSERT_MATCHES(peer_sit(only.client, ask_for_rematch(&only)),
                   "{'code': %s, 'setup': {'difficulty': 'hard'}}", dump_at(only.seat, "code"));
    peer_await(only.client, "update");
    walk(only.client, STEPS_TO_EXIT);
}

Test(ready_up, takes_a_weapon_that_the_body_carries)
{
    server *host = SERVER_START("--grace", "600");
    player only = enter(host, "{'type': 'create', 'rules': 'waves', 'ready_up': true}");
    ASSERT_REFUSED(ASK(only.client, "{'type': 'ready', 'loadout': {'weapon': 'tree_trunk'}}"),
                   "bad_field");
    ASK(only.client, "{'type': 'ready', 'loadout': {'weapon': 'bow'}}");
    peer_await_tick(only.client, 5);
    const rp_mirror *mirror = only.client->mirror;
    cr_assert_eq(rp_mirror_own(mirror)[rp_mirror_own_field(mirror, "slot")], 1);
}
