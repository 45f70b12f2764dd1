/* Work that waits for a database, a search or a reload. */
#include "tests/limits/support/rig.h"

E2E_SUITE(queue_limits);

enum { WAITING_ID = 1000 };

/* The store */

static uv_sem_t gate;

static void wait_at_gate(rp_job *job, rp_databases *databases)
{
    (void)job, (void)databases;
    uv_sem_wait(&gate);
    uv_sem_post(&gate);
}

static void end_nothing(rp_job *job, bool is_stored)
{
    (void)job, (void)is_stored;
}

static void open_gate(void *nothing)
{
    (void)nothing;
    uv_sem_post(&gate);
}

static void block_store(size_t backlog)
{
    static rp_job jobs[RP_STORE_QUEUE_MAX];
    rig_settle();
    uv_sem_init(&gate, 0);
    keep(NULL, open_gate);
    for (size_t i = 0; i < backlog; i++) {
        jobs[i] = (rp_job){.run = wait_at_gate, .done = end_nothing};
        REQUIRE(rp_store_submit(rig.parts.store, &jobs[i]), "job %zu was refused", i);
    }
}

static void assert_last_to_wait(peer *within, peer *beyond, const char *type)
{
    SEND(within, "{'type': '%s', 'id': %d}", type, WAITING_ID);
    ASSERT_SERVED(within);
    ASSERT_REFUSED(ASK(beyond, "{'type': '%s'}", type), "unavailable");
    open_gate(NULL);
    ASSERT_MATCHES(peer_receive(within), "{'type': 'reply', 'id': %d}", WAITING_ID);
    ASSERT_DONE(ASK(beyond, "{'type': '%s'}", type));
}

Test(queue_limits, of_logins)
{
    const server *host = rig_start();
    block_store(8191);
    assert_last_to_wait(peer_connect(host, TCP), peer_connect(host, TCP), "login");
}

Test(queue_limits, of_browsing)
{
    const server *host = rig_start();
    peer *within = peer_guest(host, TCP), *beyond = peer_guest(host, TCP);
    block_store(2047);
    assert_last_to_wait(within, beyond, "profile");
}

Test(queue_limits, of_commands_under_way)
{
    peer *console = peer_console(rig_start());
    peer_await(console, "hello");
    block_store(1);
    for (int i = 0; i < 256; i++)
        SEND(console, "{'type': 'admin', 'id': %d, 'words': ['results']}", WAITING_ID);
    ASSERT_MATCHES(COMMAND(console, "results"),
                   "{'code': 'unavailable', 'message': 'too many commands are under way'}");
    open_gate(NULL);
    for (int i = 0; i < 256; i++) ASSERT_DONE(peer_receive(console));
    ASSERT_DONE(COMMAND(console, "results"));
}

typedef struct {
    rp_job job;
    int64_t outage_ms;
} unlucky_job;

static void fail_once(rp_job *job, rp_databases *databases)
{
    unlucky_job *unlucky = (unlucky_job *)job;
    if (unlucky->outage_ms) RP_SQL(&databases->rooms, "SELECT * FROM nowhere", {0});
    clock_pass_ns(unlucky->outage_ms * RP_NS_PER_MS);
    unlucky->outage_ms = 0;
}

static bool is_stored_at_a_stop(int64_t outage_ms)
{
    cr_assert(rp_folder_make("other"));
    rp_store *store = rp_store_open_rooms(&rig.loop, "other", &(rp_error){0});
    unlucky_job unlucky = {{fail_once, end_nothing, .is_vital = true}, outage_ms};
    rp_store_cork(store, true); /* so that the outage begins with the stop */
    rp_store_submit(store, &unlucky.job);
    return rp_store_close(store);
}

Test(queue_limits, of_a_stops_wait_for_a_failing_database)
{
    rig_start();
    cr_assert(is_stored_at_a_stop(4999));
    cr_assert_not(is_stored_at_a_stop(5000));
}

/* Solutions. The loop does not turn, so no search ends. */

static void ignore_solution(void *context, const rp_riddle *riddle, const rp_solution *solution)
{
    (void)context, (void)riddle, (void)solution;
}

/* A pick that the mode has no use for makes each another riddle. */
static bool ask_for_solution(int32_t number)
{
    rp_pack *pack = rig.reloader.pack;
    rp_riddle riddle = {pack, rp_pack_rules(pack, rp_bytes_of_text("solo"))};
    rp_setups setups = {0};
    riddle.rules->mode->list_setups(riddle.rules, &setups);
    riddle.setup = setups.items[0];
    riddle.setup.fields[RP_PICKS_MAX - 1] = number;
    free(setups.items);
    return rp_hints_request(&rig.parts.lobby.hints, &riddle, ignore_solution, NULL);
}

Test(queue_limits, of_searches_and_of_those_who_wait_for_them)
{
    rig_start();
    int32_t taken = 0;
    while (taken < 2000 && ask_for_solution(taken)) taken++;
    cr_assert_eq(taken, 1024);
    while (taken < 70000 && ask_for_solution(0)) taken++;
    cr_assert_eq(taken, 65536);
}

/* Reloads */

static int outcomes[RP_RELOAD_FAILED + 1];

static void count_outcome(void *context, const rp_reload *reload)
{
    (void)context;
    outcomes[reload->outcome]++;
}

Test(queue_limits, of_reloads)
{
    rig_start();
    for (int i = 0; i < 1 + 64 + 1; i++) rp_reloader_request(&rig.reloader, count_outcome, NULL);
    WAIT_UNTIL(!rig.reloader.is_reading);
    cr_assert_eq(outcomes[RP_RELOAD_UNCHANGED], 1 + 64);
    cr_assert_eq(outcomes[RP_RELOAD_FAILED], 1);
}
