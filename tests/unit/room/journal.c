#include "server/room/journal.h"
#include "tests/support/busy.h"
#include "tests/support/expect.h"
#include "tests/support/seeds.h"

SUITE(journal);

enum { PAGES = 6, TICKS_PER_PAGE = 100 };

typedef struct {
    rp_pack *pack;
    rp_events events;
    rp_journal journal;
    rp_buffer pages[PAGES], checkpoints[PAGES];
} record;

static rp_journal new_journal(record *made)
{
    return (rp_journal){rp_pack_rules(made->pack, rp_bytes_of_text("arena")), &made->events};
}

static void give_whims(rp_journal *journal, int seat, rp_random *whims, int32_t *fields)
{
    const rp_schema *schema = journal->rules->mode->schema;
    for (size_t i = 0; i < schema->input.count; i++)
        if (rp_random_chance(whims, 5))
            fields[i] =
                rp_random_between(whims, schema->input.items[i].min, schema->input.items[i].max);
    rp_journal_input(journal, seat, rp_random_between(whims, 0, 1) * 9, fields);
}

/* Two players, one of whom leaves and comes back. */
static void record_arena(record *made, unsigned seed)
{
    *made = (record){busy_pack_load()};
    made->journal = new_journal(made);
    rp_journal *journal = &made->journal;
    rp_random whims = {.seed = rp_seed_from_number(~seed)};
    int32_t fields[2][RP_INPUT_FIELDS_MAX] = {0};
    rp_journal_begin(journal, &rp_no_picks, (rp_seed[]){rp_seed_from_number(seed)});
    for (int seat = 0; seat < 3; seat++) rp_journal_seat(journal, seat, seat + 1, &rp_no_picks);
    for (int page = 0; page < PAGES; page++) {
        for (int tick = 0; tick < TICKS_PER_PAGE; tick++) {
            if (page == 3 && tick == 50) rp_journal_leave(journal, 1);
            if (page == 3 && tick == 50) rp_journal_seat(journal, 1, 2, &rp_no_picks);
            for (int seat = 0; seat < 2; seat++) give_whims(journal, seat, &whims, fields[seat]);
            rp_journal_step(journal);
        }
        rp_buffer_append(&made->pages[page], rp_journal_end_page(journal));
        rp_match_save(journal->match, &made->checkpoints[page]);
    }
}

static void discard(record *made)
{
    for (int page = 0; page < PAGES; page++) {
        rp_buffer_free(&made->pages[page]);
        rp_buffer_free(&made->checkpoints[page]);
    }
    rp_journal_free(&made->journal);
    free(made->events.items);
    rp_pack_release(made->pack);
}

Test(journal, plays_to_the_same_state_from_the_beginning_or_from_any_checkpoint)
{
    FOR_SEEDS (3) {
        record made;
        record_arena(&made, seed);
        for (int first = 0; first < PAGES; first++) {
            rp_journal again = new_journal(&made);
            if (first > 0)
                again.match = rp_match_load(
                    again.rules, rp_buffer_bytes(&made.checkpoints[first - 1]), &made.events);
            for (int page = first; page < PAGES; page++)
                HOLDS(rp_journal_play(&again, rp_buffer_bytes(&made.pages[page])));
            HOLDS(rp_match_hash(again.match) == rp_match_hash(made.journal.match));
            rp_journal_free(&again);
        }
        discard(&made);
    }
}

Test(journal, refuses_a_page_that_is_out_of_order_or_cut_short)
{
    record made;
    record_arena(&made, 1);
    rp_bytes first = rp_buffer_bytes(&made.pages[0]);
    rp_journal journals[] = {new_journal(&made), new_journal(&made), new_journal(&made)};
    cr_assert_not(rp_journal_play(&journals[0], rp_buffer_bytes(&made.pages[1])));
    cr_assert_not(rp_journal_play(&journals[1], (rp_bytes){first.data, first.size - 1}));
    cr_assert(rp_journal_play(&journals[2], first));
    cr_assert_not(rp_journal_play(&journals[2], rp_buffer_bytes(&made.pages[2])));
    for (size_t i = 0; i < RP_COUNT(journals); i++) rp_journal_free(&journals[i]);
    discard(&made);
}

Test(journal, writes_nothing_for_an_input_that_has_not_changed)
{
    record made;
    record_arena(&made, 1);
    const int32_t fields[RP_INPUT_FIELDS_MAX] = {1, 2};
    rp_journal_input(&made.journal, 0, 3, fields);
    size_t size = made.journal.page.size;
    for (int tick = 0; tick < 50; tick++) {
        rp_journal_step(&made.journal);
        rp_journal_input(&made.journal, 0, 3, fields);
    }
    EXPECT_EQ(made.journal.page.size, size);
    discard(&made);
}
