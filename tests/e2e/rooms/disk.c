/* A disk that is full, and a database that is locked from outside. */
#include "tests/e2e/rooms/matches.h"
#include "tests/e2e/support/database.h"

#include <sys/resource.h>

E2E_SUITE(disk);

typedef struct {
    server *host;
    player puzzler, fighter;
} scene;

static scene set_scene(void)
{
    server *host = game_start();
    scene s = {host, sit_down(host, "solo"), sit_down(host, "scuffle")};
    walk(s.puzzler.client, 1);
    return s;
}

static void assert_degraded(scene *s, const char *cause)
{
    peer *puzzler = s->puzzler.client;
    int32_t tick = puzzler->mirror->tick;
    send_step_right(puzzler);
    WAIT_UNTIL(server_trouble(s->host));
    ASSERT_CONTAINS(server_trouble(s->host), cause);

    ASSERT_REFUSED(choose(puzzler, "wait"), "unavailable");
    cr_assert_eq(puzzler->mirror->tick, tick, "a move that is not stored has been shown");
    peer_poll(s->fighter.client);
    peer_await_tick(s->fighter.client, s->fighter.client->mirror->tick + 30);
}

static void assert_recovered(scene *s)
{
    WAIT_UNTIL(!server_trouble(s->host));
    peer_await_tick(s->puzzler.client, 2);
    server_kill(s->host);
    resume(&s->puzzler, game_restart());
    walk(s->puzzler.client, STEPS_TO_EXIT - 2);
    ASSERT_MATCHES(peer_await(s->puzzler.client, "result"), "{'ending': 'solved'}");
}

static void limit_file_size(const server *host, rlim_t bytes)
{
    cr_assert_eq(
        prlimit(host->process->pid, RLIMIT_FSIZE, &(struct rlimit){bytes, RLIM_INFINITY}, NULL), 0);
}

Test(disk, when_locked_acknowledges_nothing_keeps_arenas_ticking_and_recovers)
{
    scene s = set_scene();
    sqlite3 *intruder = database_lock("data/rooms.db");
    assert_degraded(&s, "rooms.db: database is locked");
    database_unlock(intruder);
    assert_recovered(&s);
}

Test(disk, when_full_acknowledges_nothing_keeps_arenas_ticking_and_recovers)
{
    scene s = set_scene();
    limit_file_size(s.host, 4096);
    assert_degraded(&s, "rooms.db: disk I/O error");
    limit_file_size(s.host, RLIM_INFINITY);
    assert_recovered(&s);
}

Test(disk, holds_an_arenas_result_back_but_not_its_players)
{
    server *host = game_start();
    sqlite3 *intruder = database_lock("data/rooms.db");
    player patient = sit_down(host, "quick");
    player impatient = sit_down(host, "quick");
    WAIT_UNTIL(server_figure(host, "rooms") == 0 && server_trouble(host));
    ASSERT_MATCHES(ASK(impatient.client, "{'type': 'leave'}"), "{'type': 'reply'}");
    ASSERT_REFUSED(ASK(impatient.client, "{'type': 'join', 'rules': 'solo'}"), "unavailable");
    ASSERT_MATCHES(SQL(host, "SELECT id FROM matches"), "[]");

    database_unlock(intruder);
    ASSERT_MATCHES(peer_await(patient.client, "result"), "{'ending': 'time'}");
}
