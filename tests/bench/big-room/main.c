/* Times a whole room: inputs, the journal, the step, and each client's update up to its sealing.
 * Once a second a player's connection is replaced, which changes the roster. */
#include "proto/motion/angle.h"
#include "proto/stream.h"
#include "server/commands/commands.h"
#include "server/game/arena/schema.h"
#include "server/room/rooms.h"
#include "tests/bench/busy_clock.h"

#include <sodium.h>
#include <stdio.h>

enum {
    WARM_UP_TICKS = 600,
    TIMED_TICKS = 1800,
    TICKS_PER_UPDATE = 2,
    TICKS_PER_DECISION = 30,
    ATTACKING_PERCENT = 50,
    SLOW_LANE_UPDATES = 6, /* until a receipt is back, on a round trip of 150 ms */
    TICKS_BEHIND = 15,
};

typedef struct {
    rp_seat *seat;
    rp_input input;
    rp_stream stream;
    rp_channel channel;
    rp_receipt receipts[SLOW_LANE_UPDATES]; /* of the latest updates, the newest first */
    int64_t bytes;
} client;

static client clients[RP_SEATS_MAX];
static int receipt_delay; /* in updates; 0 without a lane */
static rp_buffer sealed;

static struct totals {
    int64_t plain_ns, roster_ns, plain_ticks, roster_ticks;
    int64_t updates, posted, in_view;
    double reach;
    int32_t stalest_ticks;
} totals;

/* The outlet */

static bool is_congested(void *player)
{
    (void)player;
    return false;
}

static void send_to(void *player, rp_bytes message)
{
    client *to = player;
    sealed.size = 0;
    rp_stream_write(&to->stream, message, &sealed);
    to->bytes += (int64_t)sealed.size;
}

static void ignore(void *player)
{
    (void)player;
}

static bool can_post(void *player, rp_receipt *receipt)
{
    *receipt = ((client *)player)->receipts[RP_MAX(receipt_delay - 1, 0)];
    return receipt_delay > 0;
}

static void post(void *player, uint32_t epoch, rp_bytes update)
{
    client *to = player;
    rp_packet packet;
    rp_datagram datagram = {RP_DATAGRAM_UPDATE, .receipt.epoch = epoch, .message = update};
    rp_channel_seal(&to->channel, &datagram, &packet);
    to->bytes += (int64_t)packet.size;
    totals.posted++;
}

static const rp_outlet outlet = {is_congested, send_to, ignore, ignore, can_post, post};

/* The players */

static void connect_anew(client *player)
{
    if (player->seat->outlet) rp_seat_drop(player->seat);
    rp_seat_resume(player->seat, &outlet, player);
    player->seat->viewer.roster.takes_changes = true;
    memset(player->receipts, 0, sizeof player->receipts);
    rp_inbox_note_lag(&player->seat->inbox, 0, RP_REWIND_CAP_MS_DEFAULT);
}

static void give_input(client *player, int32_t now, rp_random *dice)
{
    int32_t *fields = player->input.fields;
    if ((now + player->seat->number) % TICKS_PER_DECISION == 0) {
        fields[RP_IN_PACE] = RP_FULL_PACE;
        fields[RP_IN_HEADING] = fields[RP_IN_FACING] = rp_random_between(dice, 0, RP_TURN - 1);
        fields[RP_IN_HELD] = rp_random_chance(dice, ATTACKING_PERCENT) ? RP_BUTTON_ATTACK : 0;
    }
    player->input.tick = now + 1;
    player->input.seen_tick = now + 1 - TICKS_BEHIND;
    rp_inbox_put(&player->seat->inbox, &rp_arena_schema, &player->input, now);
}

static void note_update(client *player, int32_t now)
{
    const rp_viewer *viewer = &player->seat->viewer;
    memmove(player->receipts + 1, player->receipts, sizeof player->receipts - sizeof(rp_receipt));
    player->receipts[0] = (rp_receipt){viewer->epoch, now};
    totals.updates++;
    totals.in_view += (int64_t)viewer->interest->known.count;
    totals.reach += viewer->interest->reach;
    RP_EACH (const rp_acquaintance, known, &viewer->interest->known)
        totals.stalest_ticks =
            RP_MAX(totals.stalest_ticks, now + TICKS_PER_UPDATE - known->right_at);
}

/* Returns the processor time that it took. */
static int64_t run_tick(rp_room *room, rp_random *dice)
{
    int32_t tick = room->match->tick + 1;
    bool changes_roster = tick % RP_TICK_HZ == 0;
    if (changes_roster) connect_anew(&clients[tick / RP_TICK_HZ % room->seated]);
    for (int i = 0; i < room->seated; i++) give_input(&clients[i], tick - 1, dice);

    int64_t began_ns = busy_ns();
    rp_room_step(room);
    if (tick % TICKS_PER_UPDATE == 0) rp_room_broadcast(room);
    int64_t spent_ns = busy_ns() - began_ns;

    bool sends_roster = tick % RP_TICK_HZ < TICKS_PER_UPDATE;
    *(sends_roster ? &totals.roster_ns : &totals.plain_ns) += spent_ns;
    ++*(sends_roster ? &totals.roster_ticks : &totals.plain_ticks);
    for (int i = 0; i < room->seated; i++)
        if (clients[i].seat->knows_state) note_update(&clients[i], tick);
    return spent_ns;
}

static int compare_times(const void *a, const void *b)
{
    return RP_COMPARE(*(const int64_t *)a, *(const int64_t *)b);
}

static double mean_ms(int64_t ns, int64_t count)
{
    return (double)ns / (double)count / RP_NS_PER_MS;
}

static void print_summary(int64_t *ticks_ns, int players)
{
    int64_t bytes_most = 0, bytes = 0;
    for (const client *player = clients; player < clients + players; player++) {
        bytes += player->bytes;
        bytes_most = RP_MAX(bytes_most, player->bytes);
    }
    rp_sort(ticks_ns, TIMED_TICKS, sizeof *ticks_ns, compare_times);
    double seconds = (double)TIMED_TICKS / RP_TICK_HZ, updates = (double)totals.updates;
    printf("{\"mean_ms\": %.2f, \"roster_ms\": %.2f, \"p99_ms\": %.2f, ",
           mean_ms(totals.plain_ns, totals.plain_ticks),
           mean_ms(totals.roster_ns, totals.roster_ticks),
           mean_ms(ticks_ns[TIMED_TICKS * 99 / 100], 1));
    printf("\"bytes_most\": %.0f, \"bytes_mean\": %.0f, \"lane_percent\": %.1f, ",
           (double)bytes_most / seconds, (double)bytes / players / seconds,
           100 * (double)totals.posted / updates);
    printf("\"in_view\": %.0f, \"reach_m\": %.1f, \"stalest_ms\": %d}\n",
           (double)totals.in_view / updates, totals.reach / updates * RP_GRID_STEP / RP_METRE,
           totals.stalest_ticks * 1000 / RP_TICK_HZ);
}

static void measure(rp_room *room)
{
    static int64_t ticks_ns[TIMED_TICKS];
    rp_random dice = {.seed = rp_seed_from_number(2)};
    for (int i = 0; i < room->rules->players_max; i++) {
        rp_account account = {i + 1};
        snprintf(account.name, sizeof account.name, "Guest %d", i + 1);
        clients[i].seat = rp_room_add_seat(room, i, &account);
        connect_anew(&clients[i]);
        rp_seat_enter_match(clients[i].seat);
    }
    for (int i = 0; i < WARM_UP_TICKS; i++) run_tick(room, &dice);
    totals = (struct totals){0};
    for (int i = 0; i < room->seated; i++) clients[i].bytes = 0;
    for (int i = 0; i < TIMED_TICKS; i++) ticks_ns[i] = run_tick(room, &dice);
    print_summary(ticks_ns, room->seated);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("Usage: big-room PACK stream|lane|slow-lane\n", stderr);
        return 2;
    }
    if (strcmp(argv[2], "stream") != 0)
        receipt_delay = strcmp(argv[2], "lane") == 0 ? 1 : SLOW_LANE_UPDATES;
    rp_pack *pack = sodium_init() < 0 ? NULL : rp_pack_load_or_report(argv[1], stderr);
    if (!pack) return EXIT_FAILURE;

    rp_rooms host = {.loop = uv_default_loop()};
    rp_room *room = rp_room_new(&host, 1, pack, rp_pack_rules(pack, rp_bytes_of_text("crowd")));
    rp_seed seed = rp_seed_from_number(1);
    rp_journal_begin(&room->journal, &rp_no_picks, &seed);
    room->match = room->journal.match;
    measure(room);
    rp_room_free(room);
    rp_pack_release(pack);
    rp_buffer_free(&sealed);
    return EXIT_SUCCESS;
}
