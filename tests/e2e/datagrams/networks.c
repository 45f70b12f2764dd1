/* The library's lane on real sockets, over networks that lose, block and move datagrams. */
#include "clients/c/mirror.h"
#include "tests/e2e/support/library.h"
#include "tests/support/relay.h"

#include <netinet/in.h>
#include <unistd.h>

E2E_SUITE(networks);

enum { HEADING, PACE, FACING, HELD, PRESSED, INPUT_FIELDS };

static const rp_line_quality good_link = {.latency_ms = 10};
static const rp_line_quality awful_link = {25, 30, .loss_percent = 25, .duplicate_percent = 10};

typedef struct {
    int32_t tick;
    const char *text;
} heard_event;

typedef struct {
    rp_client *client;
    relay *network; /* or NULL */
    int32_t first_tick;
    RP_LIST(heard_event) events;
    int desyncs;
} player;

/* All that are in the one room. */
static player players[2];
static size_t player_count;

static void close_relay(void *network)
{
    relay_close(network);
}

static void forget_events(void *each)
{
    free(((player *)each)->events.items);
}

static relay *network_to(const server *host, rp_line_quality quality)
{
    return keep(relay_open(host->address.port, quality, 1), close_relay);
}

static player *join_at(const char *address)
{
    player *self = keep(&players[player_count++], forget_events);
    self->client = ready_client(address);
    rp_client_join(self->client, "scuffle");
    await(self->client, RP_NOTICE_UPDATE);
    self->first_tick = rp_mirror_tick(rp_client_mirror(self->client));
    return self;
}

static player *join_through(relay *network)
{
    player *self = join_at(relay_address(network).text);
    self->network = network;
    return self;
}

static void hear(player *self, const rp_notice *notice)
{
    const rp_schema *schema = &rp_client_mirror(self->client)->schema;
    const char *text = formatted("%d %s", notice->event.tick, notice->event.name);
    for (size_t i = 0; i < schema->events.items[notice->event.kind].fields.count; i++)
        text = formatted("%s %d", text, notice->event.fields[i]);
    *RP_LIST_ADD(&self->events) = (heard_event){notice->event.tick, text};
}

/* Everyone attacks all the time. */
static void run_frame(void)
{
    for (player *self = players; self < players + player_count; self++) {
        for (const rp_notice *notice; (notice = rp_client_poll(self->client));) {
            REQUIRE(!notice->code[0] && notice->kind != RP_NOTICE_MISSED, "%s", notice->message);
            self->desyncs += notice->kind == RP_NOTICE_DESYNC;
            if (notice->kind == RP_NOTICE_EVENT) hear(self, notice);
        }
        rp_client_input(self->client, (int32_t[INPUT_FIELDS]){[HELD] = 1}, INPUT_FIELDS);
    }
}

#define PLAY_UNTIL(condition) WAIT_UNTIL((run_frame(), condition))

static int32_t tick_of(const player *self)
{
    return rp_mirror_tick(rp_client_mirror(self->client));
}

static uint64_t count_of(const player *self, rp_counter counter)
{
    return rp_client_counter(self->client, counter);
}

static void play_for(const player *self, uint64_t more, rp_counter counter)
{
    uint64_t wanted = count_of(self, counter) + more;
    PLAY_UNTIL(count_of(self, counter) >= wanted);
}

static const char *events_between(const player *self, int32_t after, int32_t before)
{
    rp_buffer text = {0};
    RP_EACH (const heard_event, event, &self->events)
        if (event->tick > after && event->tick < before)
            rp_buffer_printf(&text, "%s\n", event->text);
    *rp_buffer_extend(&text, 1) = '\0';
    return keep(text.data, free);
}

/* The observer was there first. */
static void assert_same_events(const player *self, const player *observer)
{
    PLAY_UNTIL(self->events.count >= 30);
    int32_t end = tick_of(self);
    PLAY_UNTIL(tick_of(observer) >= end);
    const char *expected = events_between(observer, self->first_tick, end);
    ASSERT_CONTAINS(expected, "swing");
    cr_assert_str_eq(events_between(self, self->first_tick, end), expected);
}

static player *clean_observer(const server *host)
{
    return join_at(formatted("ws://%s", host->at));
}

Test(networks, with_a_quarter_lost_nothing_is_out_of_step_and_no_event_is_lost_or_doubled)
{
    server *host = server_start();
    player *observer = clean_observer(host);
    player *self = join_through(network_to(host, awful_link));
    play_for(self, 40, RP_COUNTER_UDP_UPDATES);
    play_for(self, 1, RP_COUNTER_CHECKSUMS);
    assert_same_events(self, observer);
    cr_assert_eq(self->desyncs, 0);
}

/* In every state that an update could build on. */
static void damage(const player *self)
{
    rp_mirror *mirror = (rp_mirror *)rp_client_mirror(self->client);
    int lives = rp_mirror_entity_field(mirror, rp_mirror_at(mirror, 0).kind, "lives");
    REQUIRE(lives >= 0, "the first entity is not the match");
    mirror->view.values.items[lives] = -1;
    RP_EACH (rp_past_state, state, &mirror->past) state->view.values.items[lives] = -1;
}

Test(networks, with_a_quarter_lost_a_damaged_mirror_repairs_itself_and_keeps_its_events)
{
    server *host = server_start();
    player *observer = clean_observer(host);
    player *self = join_through(network_to(host, awful_link));
    play_for(self, 1, RP_COUNTER_UDP_UPDATES);
    /* Again and again, since a snapshot may happen to come before a checksum does. */
    WAIT_UNTIL((damage(self), run_frame(), self->desyncs > 0));
    play_for(self, 1, RP_COUNTER_CHECKSUMS);
    play_for(self, 5, RP_COUNTER_UDP_UPDATES);
    assert_same_events(self, observer);
    cr_assert_eq(self->desyncs, 1);
}

/* Inputs and updates both get through. */
static void play_without_udp(const player *self)
{
    relay_block_udp(self->network, true);
    play_for(self, 60, RP_COUNTER_INPUTS_ACKNOWLEDGED);
}

Test(networks, play_goes_on_over_the_stream_while_udp_is_blocked_at_first_and_when_it_dies)
{
    server *host = server_start();
    player *observer = clean_observer(host);
    relay *network = network_to(host, good_link);
    relay_block_udp(network, true);
    player *self = join_through(network);
    play_without_udp(self);
    cr_assert_eq(count_of(self, RP_COUNTER_UDP_UPDATES), 0);

    relay_block_udp(network, false);
    play_for(self, 10, RP_COUNTER_UDP_UPDATES);
    play_without_udp(self);
    assert_same_events(self, observer);
    cr_assert_eq(self->desyncs, 0);
    cr_assert_eq(count_of(self, RP_COUNTER_INPUTS_LOST), 0);
}

Test(networks, a_client_whose_address_changes_gets_its_lane_back)
{
    server *host = server_start();
    player *observer = clean_observer(host);
    player *self = join_through(network_to(host, good_link));
    play_for(self, 5, RP_COUNTER_UDP_UPDATES);
    relay_move(self->network);
    /* More than can have been on their way to the old address. */
    play_for(self, RP_LANE_UNCONFIRMED_MAX + 1, RP_COUNTER_UDP_UPDATES);
    assert_same_events(self, observer);
    cr_assert_eq(self->desyncs, 0);
}

static bool has_ipv6(void)
{
    struct sockaddr_in6 address = {.sin6_family = AF_INET6, .sin6_addr = IN6ADDR_LOOPBACK_INIT};
    int probe = socket(AF_INET6, SOCK_DGRAM, 0);
    bool is_bound = probe >= 0 && bind(probe, (struct sockaddr *)&address, sizeof address) == 0;
    if (probe >= 0) close(probe);
    return is_bound;
}

static void assert_lane_works(const server *host, const char *ip)
{
    player *self = join_at(formatted("%s:%u", ip, host->address.port));
    play_for(self, 5, RP_COUNTER_UDP_UPDATES);
    play_for(self, 5, RP_COUNTER_INPUTS_ACKNOWLEDGED);
    cr_assert_eq(self->desyncs, 0);
}

static server *server_on(const char *address)
{
    return SERVER_START("--pack", SMALL_PACK, "--listen", address);
}

/* Left to itself the kernel would answer from 127.0.0.1, which the client would not take. */
Test(networks, a_server_on_all_addresses_answers_from_the_one_that_was_written_to)
{
    assert_lane_works(server_on("0.0.0.0:0"), "127.0.0.2");
}

Test(networks, the_lane_works_over_ipv6)
{
    if (!has_ipv6()) cr_skip_test("this machine has no IPv6 loopback");
    assert_lane_works(server_on("[::1]:0"), "[::1]");
}

Test(networks, a_server_on_all_ipv6_addresses_has_lanes_for_both_families)
{
    if (!has_ipv6()) cr_skip_test("this machine has no IPv6 loopback");
    server *host = server_on("[::]:0");
    assert_lane_works(host, "[::1]");
    assert_lane_works(host, "127.0.0.2");
}
