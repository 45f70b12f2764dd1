/* Times turns and undos through the calls that a room makes, on a level of 20 pieces. In every turn
 * the hunter steps, each rat finds its way to the hunter, and each patroller walks. */
#include "server/content/pack.h"
#include "server/game/puzzle/state.h"
#include "tests/bench/busy_clock.h"

#include <sodium.h>
#include <stdio.h>

/* A match has a cap on its actions, so each is replaced before it gets there. */
enum { MATCHES = 50, PAIRS_PER_MATCH = 40000, WALK_TURNS = 8 };
enum { EARLY_TURN = 5, LATE_TURN = 5000, UNDOS_PER_SAMPLE = 4, SAMPLES = 10001 };

static const char pack_text[] =
    "pack: {format: 1, id: bench}\n"
    "damage_types: {cut: {}}\n"
    "rules: {bench: {mode: puzzle}}\n"
    "pieces:\n"
    "  hunter: {behaviour: hunter, symbol: '@', health: 1000000}\n"
    "  rat: {behaviour: rat, symbol: r, damage: 1, damage_type: cut}\n"
    "  guard: {behaviour: patroller, damage: 1, damage_type: cut}\n"
    "  boss: {behaviour: boss, symbol: B, size: 2, damage: 1, damage_type: cut, period: 3}\n"
    "  dynamite: {behaviour: dynamite, symbol: '!', damage: 1, damage_type: cut}\n"
    "  rubble: {behaviour: weak_wall, symbol: '%'}\n"
    "  crate: {behaviour: block, symbol: $}\n"
    "  key: {behaviour: key, symbol: k}\n"
    "  door: {behaviour: door, symbol: D, opened_by: key}\n"
    "  plate: {behaviour: switch, symbol: _}\n"
    "  gate: {behaviour: door, symbol: G, opened_by: plate}\n"
    "  stairs: {behaviour: exit, symbol: '>'}\n"
    "levels:\n"
    "  chase:\n"
    "    goal: exit\n"
    "    legend: {p: {piece: guard, route: RRR}, o: {piece: guard, route: RDLU},\n"
    "             h: {piece: crate, only: hard}}\n"
    "    drawing: |\n"
    "      ################\n"
    "      #@.h...#...r..k#\n"
    "      #hh$...#.r.....#\n"
    "      #....!....#..r.#\n"
    "      #.##......#....#\n"
    "      #....p....#o...#\n"
    "      #.r..###.......#\n"
    "      #......_..r.%BB#\n"
    "      #p...$....###BB#\n"
    "      #.....p...DG..>#\n"
    "      ################\n";

static const rp_rules *rules;
static rp_events events;

/* On hard, three more crates keep the rats off the hunter, so turn 5,000 is as busy as turn 5. */
static rp_match *begin(rp_puzzle_difficulty difficulty)
{
    rp_picks setup = rp_no_picks;
    setup.fields[RP_PUZZLE_SETUP_DIFFICULTY] = (int32_t)difficulty;
    rp_match *match = rp_match_new(rules, &setup, &(rp_seed){0}, &events);
    rp_match_seat(match, 0, 1, NULL);
    return match;
}

/* Returns the number of its events. */
static size_t choose(rp_match *match, rp_puzzle_choice_kind kind, int32_t direction)
{
    events.count = 0;
    if (rp_match_choose(match, 0, match->tick, &(rp_choice){(int32_t)kind, {{direction}}})
            .objection)
        abort();
    return events.count;
}

/* The hunter paces between two cells. */
static size_t take_turn(rp_match *match, int turn)
{
    return choose(match, RP_PUZZLE_CHOICE_MOVE, turn % 2 ? RP_PUZZLE_RIGHT : RP_PUZZLE_LEFT);
}

static void undo(rp_match *match, int turns)
{
    while (turns-- > 0) choose(match, RP_PUZZLE_CHOICE_UNDO, RP_UNPICKED);
}

static void print_pairs(void)
{
    double event_count = 0;
    int64_t began_ns = busy_ns();
    for (int i = 0; i < MATCHES; i++) {
        rp_match *match = begin(RP_PUZZLE_NORMAL);
        for (int pairs = 0; pairs < PAIRS_PER_MATCH; pairs += WALK_TURNS) {
            for (int turn = 1; turn <= WALK_TURNS; turn++)
                event_count += (double)take_turn(match, turn);
            undo(match, WALK_TURNS);
        }
        rp_match_free(match);
    }
    double pairs = (double)MATCHES * PAIRS_PER_MATCH;
    printf("\"pairs_per_second\": %.0f, \"events_per_turn\": %.1f",
           pairs * RP_NS_PER_S / (double)(busy_ns() - began_ns), event_count / pairs);
}

/* Takes back the last few turns, and plays them again. The thread's clock is too slow to read. */
static int64_t time_undos(rp_match *match, int last_turn)
{
    int64_t began_ns = rp_clock_ns();
    undo(match, UNDOS_PER_SAMPLE);
    int64_t spent_ns = rp_clock_ns() - began_ns;
    for (int turn = last_turn - UNDOS_PER_SAMPLE + 1; turn <= last_turn; turn++)
        take_turn(match, turn);
    return spent_ns;
}

static int compare_ns(const void *a, const void *b)
{
    return RP_COMPARE(*(const int64_t *)a, *(const int64_t *)b);
}

/* The two matches take turns, so that a change in the machine's speed falls on both. */
static void print_undo_costs(void)
{
    static const int last_turns[] = {EARLY_TURN, LATE_TURN};
    static int64_t samples_ns[2][SAMPLES];
    rp_match *matches[] = {begin(RP_PUZZLE_HARD), begin(RP_PUZZLE_HARD)};
    for (int which = 0; which < 2; which++)
        for (int turn = 1; turn <= last_turns[which]; turn++) take_turn(matches[which], turn);
    for (int i = 0; i < SAMPLES; i++)
        for (int which = 0; which < 2; which++)
            samples_ns[which][i] = time_undos(matches[which], last_turns[which]);

    double medians_ns[2];
    for (int which = 0; which < 2; which++) {
        rp_sort(samples_ns[which], SAMPLES, sizeof(int64_t), compare_ns);
        int64_t median_ns = samples_ns[which][SAMPLES / 2];
        medians_ns[which] = (double)median_ns / UNDOS_PER_SAMPLE;
        rp_match_free(matches[which]);
    }
    printf("\"early_undo_ns\": %.0f, \"late_undo_ns\": %.0f, \"undo_ratio\": %.2f", medians_ns[0],
           medians_ns[1], medians_ns[1] / medians_ns[0]);
}

int main(void)
{
    if (sodium_init() < 0) return EXIT_FAILURE;
    rp_faults faults = {0};
    rp_file file = {"bench.yaml", rp_bytes_of_text(pack_text)};
    rp_pack *pack = rp_pack_compile(&(rp_files){&file, 1}, &faults);
    rp_faults_print(&faults, stderr);
    if (!pack) return EXIT_FAILURE;
    rules = rp_pack_rules(pack, rp_bytes_of_text("bench"));
    rp_match *sample = begin(RP_PUZZLE_NORMAL);

    printf("{\"pieces\": %zu, ", ((const rp_puzzle *)sample)->pieces.count);
    rp_match_free(sample);
    print_pairs();
    printf(", ");
    print_undo_costs();
    printf("}\n");
    free(events.items);
    rp_pack_release(pack);
    return EXIT_SUCCESS;
}
