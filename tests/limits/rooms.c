/* How long a place in a room is kept. */
#include "tests/limits/support/rig.h"

E2E_SUITE(seat_limits);

/* So that no connection falls silent for too long meanwhile. */
static const server *start_patient(void)
{
    return RIG_START("--timeout=3600");
}

static const rp_room *room_with(const json_t *answer)
{
    return rp_rooms_find(&rig.parts.rooms, int_at(answer, "room"));
}

static void pass_ms(int64_t ms)
{
    rig_pass_ms(ms);
    rig_settle();
}

Test(seat_limits, of_a_tickets_life)
{
    const server *host = start_patient();
    peer *prompt = peer_guest(host, TCP), *late = peer_guest(host, TCP);
    json_t *first = ASK(prompt, "{'type': 'join', 'rules': 'duo'}");
    json_t *second = ASK(late, "{'type': 'join', 'rules': 'duo'}");
    pass_ms(9999);
    ASSERT_DONE(peer_sit(prompt, first));
    pass_ms(1);
    ASSERT_REFUSED(peer_sit(late, second), "bad_ticket");
}

Test(seat_limits, of_a_held_seat)
{
    const server *host = start_patient();
    player prompt = sit_down(host, "duo"), late = sit_down(host, "duo");
    peer_hang_up(prompt.client);
    peer_hang_up(late.client);
    WAIT_UNTIL(room_with(late.seat)->away == 2);
    pass_ms(29999);
    resume(&prompt, host);
    pass_ms(1);
    ASSERT_REFUSED(ask_to_resume(&late, host), "room_closed");
}

Test(seat_limits, of_seats_that_are_held_after_a_restart)
{
    const server *host = start_patient();
    player only = sit_down(host, "duo");
    sit_down(host, "duo");
    walk(only.client, 1);
    rig_restart();
    pass_ms(4 * 30000 - 1);
    cr_assert_eq(room_with(only.seat)->away, 2);
    pass_ms(1);
    cr_assert_null(room_with(only.seat));
}

/* One of two has come, and the rule set needs no more. */
static void assert_waits(void (*prepare)(rp_past_match *past, rp_room *room), int64_t ms)
{
    peer *first = peer_guest(start_patient(), TCP);
    json_t *ticket = ASK(first, "{'type': 'create', 'rules': 'pair', 'ready_up': true}");
    rp_room *room = rp_rooms_find(&rig.parts.rooms, int_at(ticket, "room"));
    rp_past_match *past = keep(rp_alloc(sizeof *past + 2 * sizeof(rp_past_player)), free);
    past->player_count = 2;
    past->players[0].has_won = past->players[1].has_won = true;
    prepare(past, room);
    ASSERT_DONE(peer_sit(first, ticket));
    ASSERT_DONE(ASK(first, "{'type': 'ready'}"));
    pass_ms(ms - 1);
    cr_assert(room->facts.is_gathering);
    pass_ms(1);
    cr_assert_not(room->facts.is_gathering);
}

Test(seat_limits, of_the_wait_for_a_rematch)
{
    assert_waits(rp_rematch_prepare, 20000);
}

static void prepare_sequel(rp_past_match *past, rp_room *room)
{
    rp_sequel_prepare(past, room);
}

Test(seat_limits, of_the_wait_for_a_sequel)
{
    assert_waits(prepare_sequel, 20000);
}

static void prepare_reunion(rp_past_match *past, rp_room *room)
{
    past->company.size = past->player_count + 1;
    rp_sequel_prepare(past, room);
}

Test(seat_limits, of_the_wait_for_those_who_played_apart)
{
    assert_waits(prepare_reunion, 60000);
}

static void note_refusal(void *is_refused, rp_bytes answer)
{
    *(bool *)is_refused = memmem(answer.data, answer.size, "server_full", strlen("server_full"));
}

/* As a hub asks a node. */
static bool reserve_viewing(void)
{
    rp_buffer order = {0};
    bool is_refused;
    value_to_msgpack(&order, value_of("{'type': 'viewing', 'request': {'match': 1}}"));
    rp_desk_take(&rig.parts.desk, rp_buffer_bytes(&order), note_refusal, &is_refused);
    rp_buffer_free(&order);
    return !is_refused;
}

Test(seat_limits, of_tickets_to_replays)
{
    rig_start();
    int reserved = 0;
    while (reserved < 1000 && reserve_viewing()) reserved++;
    cr_assert_eq(reserved, 256);
    pass_ms(9999);
    cr_assert_not(reserve_viewing());
    pass_ms(1);
    cr_assert(reserve_viewing());
}
