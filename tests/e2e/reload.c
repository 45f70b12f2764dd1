#include "tests/e2e/support/peer.h"

#include <stdio.h>

E2E_SUITE(reload);

/* The small pack, with one more rule set, whose body has this much health. */
static void write_pack(const char *health)
{
    write_file("game/pack.yaml", read_file(SMALL_PACK "/pack.yaml"));
    write_file("game/tuned.yaml",
               formatted("bodies: {tuned: {health: %s, weapons: [stick]}}\n"
                         "rules:\n"
                         "  tuned: {mode: arena, sides: free_for_all, map: plain, body: tuned}\n",
                         health));
}

static server *serve_game(void)
{
    write_pack("30");
    return SERVER_START("--pack", "game");
}

static json_t *join(peer *client)
{
    return peer_sit(client, ASK(client, "{'type': 'join', 'rules': 'tuned'}"));
}

static int32_t own_health(peer *client)
{
    peer_await(client, "update");
    const rp_mirror *mirror = client->mirror;
    rp_mirrored body =
        rp_mirror_find(mirror, rp_mirror_own(mirror)[rp_mirror_own_field(mirror, "body")]);
    return body.fields[rp_mirror_entity_field(mirror, body.kind, "health")];
}

static json_t *fetch(peer *client, const json_t *naming_a_pack)
{
    return ASK(client, "{'type': 'pack', 'hash': %s}", dump_at(naming_a_pack, "pack"));
}

Test(reload, a_running_match_keeps_its_pack_and_a_new_room_gets_the_new_one)
{
    server *host = serve_game();
    peer *early = peer_guest(host, TCP);
    peer *late = peer_guest(host, WS);
    json_t *old_room = join(early);
    write_pack("77");
    ASSERT_MATCHES(ADMIN_JSON(host, "reload"),
                   "{'pack': 'small', 'outcome': 'reloaded', 'rooms_on_older_packs': 1}");

    json_t *news = peer_await(late, "reloaded");
    cr_assert_str_neq(dump_at(news, "pack"), dump_at(old_room, "pack"));
    cr_assert_str_eq(dump_at(peer_await(early, "reloaded"), "pack"), dump_at(news, "pack"));
    cr_assert_str_eq(dump_at(peer_connect(host, TCP)->hello, "pack"), dump_at(news, "pack"));
    cr_assert_str_eq(dump_at(join(late), "pack"), dump_at(news, "pack"));
    cr_assert_eq(own_health(late), 77);
    cr_assert_eq(own_health(early), 30);

    ASSERT_MATCHES(fetch(late, news), "{'type': 'reply'}");
    ASSERT_MATCHES(fetch(late, old_room), "{'type': 'reply'}");
    ASK(early, "{'type': 'leave'}");
    WAIT_UNTIL(server_figure(host, "rooms") == 1);
    ASSERT_REFUSED(fetch(late, old_room), "not_found");
}

Test(reload, sighup_reloads_and_the_last_of_a_burst_counts)
{
    server *host = serve_game();
    peer *client = peer_guest(host, TCP);
    for (int i = 0; i < 20; i++) kill(host->process->pid, SIGHUP);
    write_pack("55");
    kill(host->process->pid, SIGHUP);
    WAIT_UNTIL(strstr(read_file(host->process->err_path), "reloaded the pack"));
    ASSERT_MATCHES(ADMIN_JSON(host, "reload"), "{'outcome': 'unchanged'}");
    join(client);
    cr_assert_eq(own_health(client), 55);
}

Test(reload, a_faulty_pack_changes_nothing_and_its_faults_are_told)
{
    const char *fault = "game/tuned.yaml:1:26: 'health' must be from 1 to 1000000, not -5";
    server *host = serve_game();
    write_pack("-5");
    process *console = ADMIN(host, "reload");
    cr_assert_eq(console->status, 1);
    ASSERT_CONTAINS(console->out, fault);
    ASSERT_CONTAINS(console->err, "nothing was reloaded: the pack game has 1 fault");
    ASSERT_CONTAINS(read_file(host->process->err_path), fault);

    cr_assert_eq(rename("game", "elsewhere"), 0);
    ASSERT_FAILS(ADMIN(host, "reload"), 1, "cannot open the pack folder game");
    peer *client = peer_guest(host, TCP);
    join(client);
    cr_assert_eq(own_health(client), 30);
}

Test(reload, an_unchanged_pack_leaves_open_rooms_open)
{
    server *host = serve_game();
    long long room = int_at(join(peer_guest(host, TCP)), "room");
    write_pack("30.0");
    ASSERT_MATCHES(ADMIN_JSON(host, "reload"), "{'outcome': 'unchanged'}");
    cr_assert_eq(int_at(join(peer_guest(host, TCP)), "room"), room);
}

Test(reload, the_built_in_pack_cannot_be_reloaded_and_sighup_does_no_harm)
{
    server *host = server_launch((launch){WORDS(SERVE)});
    kill(host->process->pid, SIGHUP);
    WAIT_UNTIL(strstr(read_file(host->process->err_path), "the built-in pack"));
    ASSERT_FAILS(ADMIN(host, "reload"), 1, "serve it with --pack DIR");
}

Test(reload, bots_play_on_into_rooms_of_the_new_pack)
{
    server *host = serve_game();
    process *bots =
        BOTS_START(host, "--rules", "quick", "--bots", "6", "--seconds", "100", "--json");
    WAIT_UNTIL(server_figure(host, "players") == 6);
    /* It comes first, so every weapon's index changes. */
    write_file("game/a.yaml", "weapons: {pin: {attack_time: 9, damage: 1, damage_type: blunt}}");
    const char *hash = text_at(ADMIN_JSON(host, "reload"), "hash");
    WAIT_UNTIL(json_array_size(SQL(host,
                                   "SELECT id FROM matches JOIN match_players ON match_id = id "
                                   "WHERE damage_dealt > 0 AND pack = '%s'",
                                   hash)) > 0);
    ASSERT_MATCHES(value_parse(ASSERT_SUCCEEDS(process_stop(bots, SIGINT))),
                   "{'joined': 6, 'errors': 0, 'desyncs': 0}");
}
