/* Both sides of the limits that would take too long to reach through sockets. */
#include "server/game/arena/schema.h"
#include "server/net/sources.h"
#include "server/room/meter.h"
#include "server/room/rematches.h"
#include "tests/unit/replays/studio.h"

#include <time.h>

STUDIO_SUITE(room_bounds);

static rp_refusal refusal;

static size_t no_backlog(const void *context)
{
    (void)context;
    return 0;
}

static rp_room *open_room(int64_t id)
{
    studio.rooms.results.backlog = no_backlog;
    return rp_rooms_create(&studio.rooms, id, rp_pack_rules(studio.pack, rp_bytes_of_text("maze")),
                           &rp_no_picks, &refusal);
}

Test(room_bounds, of_rooms)
{
    int64_t opened = 0;
    while (opened <= RP_ROOMS_MAX && open_room(opened + 1)) opened++;
    EXPECT_EQ(opened, 16384);
    EXPECT_EQ(refusal.code, RP_SERVER_FULL);
}

static void run_nothing(rp_job *job, rp_databases *databases)
{
    (void)job, (void)databases;
}

static void end_nothing(rp_job *job, bool is_stored)
{
    (void)job, (void)is_stored;
}

Test(room_bounds, of_writes_that_wait_for_the_disk)
{
    static rp_job jobs[RP_STORE_QUEUE_MAX + 1];
    studio_settle();
    size_t taken = 0;
    for (size_t i = 0; i < RP_COUNT(jobs); i++) {
        jobs[i] = (rp_job){.run = run_nothing, .done = end_nothing};
        taken += rp_store_submit(studio.rooms.saves, &jobs[i]);
    }
    EXPECT_EQ(taken, 8192);
    cr_assert_null(open_room(1));
    EXPECT_EQ(refusal.code, RP_UNAVAILABLE);
    studio_settle();
    cr_assert_not_null(open_room(1));
}

Test(room_bounds, of_spectators)
{
    rp_room *room = studio_begin("stroll", 1);
    int64_t admitted = 0;
    while (admitted < 1000 && rp_room_admits(room, 100 + admitted, RP_ROLE_SPECTATOR, &refusal))
        rp_room_reserve(room, 100 + admitted++, RP_ROLE_SPECTATOR);
    EXPECT_EQ(admitted, 256);
    EXPECT_EQ(refusal.code, RP_ROOM_FULL);
}

Test(room_bounds, of_muted_accounts)
{
    rp_seat *seat = studio_begin("stroll", 1)->seats[0];
    int64_t muted = 0;
    while (muted < 1000 && rp_seat_mute(seat, 100 + muted, true, &refusal)) muted++;
    EXPECT_EQ(muted, 64);
    EXPECT_EQ(refusal.code, RP_TOO_LARGE);
    cr_assert(rp_seat_mute(seat, 100, false, &refusal) && rp_seat_mute(seat, 99, true, &refusal));
}

Test(room_bounds, of_choices_ahead_of_the_disk)
{
    rp_room *room = studio_begin("maze", 1);
    studio_settle();
    room->saves_begun += 31;
    cr_assert(rp_seat_may_ask(room->seats[0], &refusal));
    room->saves_begun++;
    cr_assert_not(rp_seat_may_ask(room->seats[0], &refusal));
    EXPECT_EQ(refusal.code, RP_UNAVAILABLE);
    room->saves_begun -= 32;
}

Test(room_bounds, of_the_time_for_a_rematch)
{
    const rp_room *room = studio_begin("stroll", 1);
    rp_rematches rematches = {0};
    rp_rematches_note(&rematches, room);
    cr_assert_not_null(rp_rematches_find(&rematches, room->id, rp_room_now_ms(room) + 120000));
    cr_assert_null(rp_rematches_find(&rematches, room->id, rp_room_now_ms(room) + 120001));
}

Test(room_bounds, of_addresses_that_are_remembered)
{
    rp_sources sources;
    rp_sources_init(&sources);
    uint32_t known = 0;
    rp_ip ip = {{0x20, 0x01}};
    do memcpy(ip.bytes + sizeof known, &known, sizeof known);
    while (rp_sources_get(&sources, ip) && ++known < 300000);
    EXPECT_EQ(known, 200000);
    rp_sources_forget(&sources, 0);
    cr_assert_not_null(rp_sources_get(&sources, ip));
    rp_sources_forget(&sources, 0);
}

Test(room_bounds, of_a_resume_secrets_life)
{
    const int64_t hour_ms = INT64_C(3600) * 1000;
    rp_claim claim = {.account = 1, .issued_at_ms = time(NULL) * 1000 - (30 * 24 - 1) * hour_ms};
    cr_assert(rp_claim_holds(&studio.rooms.secrets, &claim));
    claim.issued_at_ms -= hour_ms + 1;
    cr_assert_not(rp_claim_holds(&studio.rooms.secrets, &claim));
}

Test(room_bounds, of_matches_that_are_remembered_for_a_rematch)
{
    rp_room *room = studio_begin("stroll", 1);
    rp_rematches rematches = {0};
    int64_t first = room->id;
    for (; room->id < first + 16384; room->id++) rp_rematches_note(&rematches, room);
    cr_assert_not_null(rp_rematches_find(&rematches, first, rp_room_now_ms(room)));
    rp_rematches_note(&rematches, room);
    room->id = first;
    EXPECT_EQ(HASH_COUNT(rematches.by_id), 16384);
    cr_assert_null(rp_rematches_find(&rematches, first, rp_room_now_ms(room)));
    rp_rematches_free(&rematches);
}

static bool is_never_congested(void *player)
{
    (void)player;
    return false;
}

Test(room_bounds, of_messages_held_for_a_save)
{
    rp_seat seat = {.outlet = &(rp_outlet){is_never_congested}};
    rp_buffer_extend(&seat.held, (size_t)256 * 1024);
    cr_assert_not(rp_seat_is_congested(&seat));
    rp_buffer_extend(&seat.held, 1);
    cr_assert(rp_seat_is_congested(&seat));
    rp_buffer_free(&seat.held);
}

static rp_seat *replace_first_player(rp_room *room, int64_t account)
{
    rp_seat_give_up(room->seats[0]);
    rp_seat *seat = rp_room_add_seat(room, 0, &(rp_account){account, "Player"});
    rp_seat_enter_match(seat);
    rp_journal_step(&room->journal);
    return seat;
}

Test(room_bounds, of_players_over_an_arenas_life)
{
    rp_room *room = studio_begin("stroll", 1);
    rp_seat_give_up(room->seats[3]);
    int64_t players = 4;
    while (players < 2000 && rp_room_admits(room, players + 1, RP_ROLE_PLAYER, &refusal))
        replace_first_player(room, ++players);
    EXPECT_EQ(players, 1024);
    EXPECT_EQ(refusal.code, RP_ROOM_CLOSED);
    cr_assert(rp_room_admits(room, 4, RP_ROLE_PLAYER, &refusal));
}

static int32_t body_of(const rp_room *room, int64_t account)
{
    rp_view view = {0};
    int32_t id = 0;
    room->rules->mode->view(room->match, RP_NO_SEAT, &view);
    RP_EACH (const rp_entity, entity, &view.entities)
        if (rp_room_owner_of(room, &view, entity) == account) id = entity->id;
    rp_view_free(&view);
    return id;
}

/* The pack has one weapon, and an arena too few players, so one comes back under many ids. */
static bool is_a_newcomers_swing_counted(rp_room *room, rp_meter *meter, int64_t account)
{
    rp_seat *seat = replace_first_player(room, 1);
    rp_event swing = {.kind = RP_EVENT_SWING, .fields = {body_of(room, 1)}};
    seat->account.id = account;
    rp_meter_read(meter, &swing, 1);
    seat->account.id = 1;
    return rp_meter_total(meter, account).uses == 1;
}

Test(room_bounds, of_usage_that_is_counted)
{
    rp_room *room = studio_begin("stroll", 1);
    rp_meter *meter = rp_meter_new(room);
    int64_t counted = 0;
    while (counted < 5000 && is_a_newcomers_swing_counted(room, meter, 100 + counted)) counted++;
    EXPECT_EQ(counted, 4096);
    rp_meter_free(meter);
}
