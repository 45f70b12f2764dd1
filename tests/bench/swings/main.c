/* swings PORT udp|tcp FRAMES_PER_SECOND ROUND_TRIP_MS JITTER_MS LOSS_PERCENT SECONDS
 *
 * Fights duels on the server at that port of 127.0.0.1. Each player is a game's frame loop around
 * the client library, behind a relay of its own. */
#include "base/clock.h"
#include "base/text.h"
#include "proto/motion/life.h"
#include "tests/support/duel.h"
#include "tests/support/relay.h"

#include <stdio.h>
#include <time.h>

enum { DUELS = 32, PLAYERS = 2 * DUELS };
enum { WARM_UP_TICKS = 2 * RP_TICK_HZ, COOL_DOWN_TICKS = 2 * RP_TICK_HZ, SEATING_SECONDS_MAX = 30 };

typedef struct player player;

struct player {
    relay *network;
    rp_client *client;
    player *opponent;
    duel *fight;
    bool is_attacker, is_ready, has_asked, is_done;
    int64_t room;
    int64_t frame_ns, next_frame_ns;
    int32_t intent[RP_IN_FIELDS];
    double ends_at; /* in its own time; 0 until it has seen its opponent */
};

static struct {
    int64_t port, frames_per_second, round_trip_ms, jitter_ms, loss_percent, seconds;
    bool uses_udp;
} options;

static struct {
    duel_score score;
    double behind_sum, frames;
    uint64_t corrections;
} total;

static void die(const char *why)
{
    fprintf(stderr, "swings: %s\n", why);
    exit(EXIT_FAILURE);
}

static void take_notice(player *self, const rp_notice *notice)
{
    if (notice->code[0]) die(notice->message);
    if (notice->kind == RP_NOTICE_DESYNC) die("a mirror was wrong");
    self->is_ready |= notice->kind == RP_NOTICE_READY;
    if (notice->kind == RP_NOTICE_SEATED) {
        self->room = rp_value_int(rp_value_get(notice->value, "room"));
        rp_client_predict(self->client, NULL);
    }
    if (notice->kind == RP_NOTICE_EVENT && self->is_attacker &&
        strcmp(notice->event.name, "hit") == 0)
        duel_note_hit(self->fight, notice->event.tick);
}

static void ask_for_seat(player *self)
{
    if (!self->is_ready || self->has_asked) return;
    if (self->is_attacker)
        self->has_asked = rp_client_create(self->client, "duel");
    else if (self->opponent->room)
        self->has_asked = rp_client_join_room(self->client, self->opponent->room);
}

static void attack(player *self, const rp_scene *scene)
{
    duel *fight = self->fight;
    if (!rp_scene_find(scene, fight->target)) return;
    if (self->ends_at == 0) {
        fight->next_swing_at = scene->own_tick + WARM_UP_TICKS;
        self->ends_at = fight->next_swing_at + (double)options.seconds * RP_TICK_HZ;
    }
    if (scene->own_tick < self->ends_at) duel_hunt(fight, scene, self->intent);
    self->is_done = scene->own_tick > self->ends_at + COOL_DOWN_TICKS;
    duel_watch(fight, scene, (int)options.frames_per_second);
    if (fight->swings.count == 0) return;
    total.behind_sum += scene->own_tick - scene->seen_tick;
    total.frames++;
}

static void run_frame(player *self)
{
    for (const rp_notice *notice; (notice = rp_client_poll(self->client));)
        take_notice(self, notice);
    ask_for_seat(self);
    rp_client_input(self->client, self->intent, RP_IN_FIELDS);
    self->intent[RP_IN_PRESSED] = 0;
    const rp_scene *scene = rp_client_scene(self->client);
    if (scene && self->is_attacker) {
        attack(self, scene);
    } else if (scene) {
        self->fight->target = scene->self->id;
        duel_strafe(self->fight, scene, self->intent);
    }
}

/* No two displays have quite the same rate, so frames drift against the server's ticks. */
static void connect_player(player *self, uint64_t seed)
{
    rp_line_quality quality = {(int32_t)options.round_trip_ms / 2, (int32_t)options.jitter_ms,
                               (int32_t)options.loss_percent};
    int32_t frame_ns = (int32_t)(RP_NS_PER_S / options.frames_per_second);
    rp_random *dice = &self->fight->whims;
    self->frame_ns = frame_ns + rp_random_between(dice, -frame_ns / 1000, frame_ns / 1000);
    self->next_frame_ns = rp_clock_ns() + rp_random_between(dice, 0, frame_ns);
    self->network = relay_open((uint16_t)options.port, quality, seed);
    self->client = rp_client_new();
    rp_client_remember_keys_in(self->client, NULL);
    rp_client_use_udp(self->client, options.uses_udp);
    rp_client_connect(self->client, relay_address(self->network).text, NULL);
}

static void play(player *players)
{
    int64_t gives_up_at_ns = rp_clock_ns() + (options.seconds + SEATING_SECONDS_MAX) * RP_NS_PER_S;
    for (;;) {
        player *next = players;
        int done = 0;
        for (player *each = players; each < players + PLAYERS; each++) {
            if (each->next_frame_ns < next->next_frame_ns) next = each;
            done += each->is_done;
        }
        if (done == DUELS) return;
        if (next->next_frame_ns > gives_up_at_ns) die("the duels did not finish");
        int64_t wait_ns = next->next_frame_ns - rp_clock_ns();
        if (wait_ns > 0) nanosleep(&(struct timespec){.tv_nsec = wait_ns}, NULL);
        run_frame(next);
        next->next_frame_ns += next->frame_ns;
    }
}

static bool read_options(int argc, char **argv)
{
    if (argc != 8) return false;
    options.uses_udp = strcmp(argv[2], "udp") == 0;
    return rp_text_to_integer(argv[1], 1, UINT16_MAX, &options.port) &&
           (options.uses_udp || strcmp(argv[2], "tcp") == 0) &&
           rp_text_to_integer(argv[3], 10, 1000, &options.frames_per_second) &&
           rp_text_to_integer(argv[4], 0, 1000, &options.round_trip_ms) &&
           rp_text_to_integer(argv[5], 0, 1000, &options.jitter_ms) &&
           rp_text_to_integer(argv[6], 0, 50, &options.loss_percent) &&
           rp_text_to_integer(argv[7], 1, 600, &options.seconds);
}

int main(int argc, char **argv)
{
    static duel fights[DUELS];
    static player players[PLAYERS];
    if (!read_options(argc, argv))
        die("give a port, udp or tcp, frames a second, round trip, jitter, loss and seconds");
    for (size_t i = 0; i < DUELS; i++) fights[i].whims.seed = rp_seed_from_number(i);
    for (size_t i = 0; i < PLAYERS; i++) {
        players[i] =
            (player){.opponent = &players[i ^ 1], .fight = &fights[i / 2], .is_attacker = i % 2};
        connect_player(&players[i], i);
    }
    play(players);

    for (player *each = players; each < players + PLAYERS; each++) {
        total.corrections += rp_client_counter(each->client, RP_COUNTER_CORRECTIONS);
        if (each->is_attacker) duel_end(each->fight, &total.score);
        rp_client_free(each->client);
        relay_close(each->network);
    }
    printf("{\"connected\": %d, \"landed_percent\": %.1f, \"unseen_percent\": %.1f, "
           "\"behind_ms\": %.0f, \"corrections\": %llu}\n",
           total.score.seen_to_connect, duel_percent_landed(&total.score),
           100.0 * total.score.landed_unseen / RP_MAX(total.score.seen_to_miss, 1),
           total.behind_sum / total.frames * 1000 / RP_TICK_HZ,
           (unsigned long long)total.corrections);
    return EXIT_SUCCESS;
}
