/* Both sides of the cluster's limits, on a clock that the test sets. */
#include "proto/requests.h"
#include "server/cluster/bus.h"
#include "server/game/arena/state.h"
#include "server/game/common/character.h"
#include "server/sites/sites.h"
#include "server/store/matches.h"
#include "tests/support/expect.h"

enum { MIB = 1 << 20 };

SUITE(cluster_bounds);

Test(cluster_bounds, of_a_nodes_silence)
{
    uv_loop_t loop; /* whose time stands still, since it never runs */
    EXPECT_EQ(uv_loop_init(&loop), 0);
    rp_sites sites = {&loop, .pack = &(rp_pack *){&(rp_pack){0}}};
    rp_site node = {&sites, .takes_rooms = true, .last_match_id = 1};
    *RP_LIST_ADD(&sites.all) = &node;

    node.heard_at_ms = (int64_t)uv_now(&loop) - 3500;
    cr_assert_eq(rp_sites_least_loaded(&sites), &node);
    node.heard_at_ms--;
    cr_assert_null(rp_sites_least_loaded(&sites));
    free(sites.all.items);
    uv_loop_close(&loop);
}

typedef struct {
    int answers, silences;
} asker;

static void hear(void *context, rp_bytes answer)
{
    asker *who = context;
    who->answers += answer.size > 0;
    who->silences += answer.size == 0;
}

Test(cluster_bounds, of_the_time_to_answer)
{
    /* The largest is asked first, and must not hold up the others. */
    const struct {
        size_t size;
        int64_t patience_ms;
    } cases[] = {{1, 3000}, {MIB - 1, 3000}, {MIB, 4000}, {64 * MIB, 67000}};
    rp_questions questions = {0};
    asker prompt[RP_COUNT(cases)] = {0};
    asker late[RP_COUNT(cases)] = {0};
    int64_t serials[RP_COUNT(cases)][2];
    for (size_t i = RP_COUNT(cases); i-- > 0;) {
        int64_t asked_at_ms = (int64_t)i;
        serials[i][0] = rp_questions_add(&questions, cases[i].size, asked_at_ms, hear, &prompt[i]);
        serials[i][1] = rp_questions_add(&questions, cases[i].size, asked_at_ms, hear, &late[i]);
    }
    for (size_t i = 0; i < RP_COUNT(cases); i++) {
        for (int64_t side = 0; side < 2; side++) {
            rp_questions_expire(&questions, (int64_t)i + cases[i].patience_ms - 1 + side);
            rp_questions_answer(&questions, serials[i][side], rp_bytes_of_text("yes"));
        }
        cr_assert(prompt[i].answers == 1 && prompt[i].silences == 0);
        cr_assert(late[i].answers == 0 && late[i].silences == 1);
    }
}

/* A bag reads only the size of the content. */
static size_t count_posted(size_t first_size, size_t second_size)
{
    rp_mailbag bag = {0};
    rp_mailbag_post(&bag, rp_letter_new(NULL, "", NULL, (rp_buffer){.size = first_size}));
    rp_mailbag_post(&bag, rp_letter_new(NULL, "", NULL, (rp_buffer){.size = second_size}));
    rp_letter *letters = rp_mailbag_take_all(&bag);
    EXPECT_EQ(bag.bytes, 0);
    size_t count = 0;
    for (const rp_letter *each = letters; each; each = each->next) count++;
    rp_letters_free(letters);
    return count;
}

Test(cluster_bounds, of_a_queue)
{
    EXPECT_EQ(count_posted(32 * MIB - sizeof(rp_letter) - 1, 128 * MIB), 2);
    EXPECT_EQ(count_posted(32 * MIB - sizeof(rp_letter), 1), 1);
}

/* Gives it one byte of a message, and returns whether that completes it. */
static bool give_byte(rp_assembler *assembler, uint64_t id, size_t size, size_t offset)
{
    rp_buffer fragment = {0};
    rp_buffer whole;
    rp_fragment_write(&fragment, id, (rp_bytes){(const uint8_t *)"ab", size}, offset,
                      RP_FRAGMENT_HEAD_BYTES + 1);
    bool is_whole = rp_assembler_take(assembler, rp_buffer_bytes(&fragment), 0, &whole);
    rp_buffer_free(&fragment);
    rp_buffer_free(&whole);
    return is_whole;
}

Test(cluster_bounds, of_a_message_and_of_all_that_have_come_in_part)
{
    rp_assembler assembler = {0};
    give_byte(&assembler, 1, 128 * MIB + 1, 0);
    EXPECT_EQ(assembler.bytes, 0);
    give_byte(&assembler, 2, 128 * MIB, 0);
    give_byte(&assembler, 3, 128 * MIB - 2, 0);
    give_byte(&assembler, 4, 3, 0);
    EXPECT_EQ(assembler.bytes, 256 * MIB - 2);
    give_byte(&assembler, 5, 2, 0);
    EXPECT_EQ(assembler.bytes, 256 * MIB);
    cr_assert(give_byte(&assembler, 6, 1, 0), "one that comes whole needs no room");
    rp_assembler_free(&assembler);

    for (uint64_t id = 1; id <= 1025; id++) give_byte(&assembler, id, 2, 0);
    cr_assert(give_byte(&assembler, 1024, 2, 1));
    cr_assert_not(give_byte(&assembler, 1025, 2, 1));
    rp_assembler_free(&assembler);
}

Test(cluster_bounds, of_the_time_between_fragments)
{
    rp_assembler assembler = {0};
    give_byte(&assembler, 1, 2, 0);
    give_byte(&assembler, 2, 2, 0);
    rp_assembler_expire(&assembler, 3000);
    cr_assert(give_byte(&assembler, 1, 2, 1));
    rp_assembler_expire(&assembler, 3001);
    cr_assert_not(give_byte(&assembler, 2, 2, 1));
    EXPECT_EQ(assembler.bytes, 0);
}

/* One player's, with every id and number at its longest. */
static size_t size_of_fullest_result(void)
{
    enum { USAGES = 4 }; /* a match keeps 4,096 */
    const char *id = repeat_text("x", RP_NAME_BYTES_MAX);
    const int64_t most = INT64_MAX;
    rp_result result = {id, id, INT32_MAX, .next = id};
    *RP_LIST_ADD(&result.standings) =
        (rp_standing){most, INT32_MAX, .tally = {most, most, most, most, most, most, most, most}};
    for (int i = 0; i < RP_GOODS_MAX; i++)
        *RP_LIST_ADD(&result.dealings) =
            (rp_dealing){most, id, INT32_MAX, INT32_MAX, INT32_MAX, INT32_MAX};
    rp_usage usages[USAGES];
    for (int i = 0; i < USAGES; i++)
        usages[i] = (rp_usage){most, "weapon", id, most, most, most, most};
    rp_conduct conducts[] = {{most, most, INT32_MAX, most, INT32_MAX}};

    rp_buffer out = {0};
    rp_finished_match_write(&out,
                            &(rp_finished_match){most, id, INT32_MAX, id, (const uint8_t *)id,
                                                 .result = &result, .usages = RP_SLICE_OF(usages),
                                                 .conducts = RP_SLICE_OF(conducts)});
    size_t size = out.size;
    rp_buffer_free(&out);
    rp_result_free(&result);
    return size;
}

Test(cluster_bounds, leave_room_for_the_largest_result)
{
    size_t largest = RP_ARENA_PLAYERS_MAX * size_of_fullest_result();
    EXPECT_NEAR((double)largest / MIB, 62, 1);
    cr_assert_leq(2 * largest, RP_BUS_MESSAGE_BYTES_MAX);
}
