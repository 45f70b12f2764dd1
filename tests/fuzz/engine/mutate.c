#include "tests/fuzz/engine/mutate.h"

#include "proto/write.h"
#include "server/game/common/archive.h"
#include "tests/fuzz/support/system.h"

#include <ctype.h>
#include <inttypes.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t size_max);

/* In one mutation. Long inputs are slow, and seldom show more. */
enum { GROWTH_MAX = 256 };

/* What is to be replaced by what. */
typedef struct {
    size_t start, end;
    rp_buffer with;
} edit;

static int64_t any_number(void)
{
    return fuzz_below(2) ? fuzz_extreme_number() : (int64_t)fuzz_below(20) - 2;
}

/* Binary notations */

static void edit_messagepack(const fuzz_body *body, edit *e)
{
    enum { UINT_8 = 0xcc, INT_64 = 0xd3 };
    uint8_t first = body->data[e->start];
    e->end += 1 + (first >= UINT_8 && first <= INT_64 ? 1U << (first - UINT_8) % 4 : 0);
    rp_write_int(&e->with, any_number());
}

static void edit_archive(const fuzz_body *body, edit *e)
{
    enum { MORE_FOLLOWS = 0x80 };
    while (e->start > 0 && body->data[e->start - 1] & MORE_FOLLOWS) e->start--;
    while (e->end < body->size && body->data[e->end++] & MORE_FOLLOWS) continue;
    int64_t number = any_number();
    rp_archive_int64(&(rp_archive){.out = &e->with}, &number, INT64_MIN, INT64_MAX);
}

/* Text */

static bool is_in_word(uint8_t byte)
{
    return isalnum(byte) || byte == '_' || byte == '.';
}

static bool is_in_line(uint8_t byte)
{
    return byte != '\n';
}

/* The run of such bytes that is at or after that place. */
static rp_bytes find_run(const fuzz_body *body, size_t start, bool (*is_inside)(uint8_t))
{
    while (start < body->size && !is_inside(body->data[start])) start++;
    size_t end = start;
    while (start > 0 && is_inside(body->data[start - 1])) start--;
    while (end < body->size && is_inside(body->data[end])) end++;
    return (rp_bytes){body->data + start, end - start};
}

static void select_run(const fuzz_body *body, edit *e, bool (*is_inside)(uint8_t))
{
    rp_bytes run = find_run(body, e->start, is_inside);
    e->start = (size_t)(run.data - body->data);
    e->end = e->start + run.size;
}

static void write_number(rp_buffer *out)
{
    static const char *const spellings[] = {"0.0001", "0.017", "0.5", "60",  "100",
                                            "999",    "3600",  "1e9", ".nan"};
    if (fuzz_below(2))
        rp_buffer_printf(out, "%" PRId64, any_number());
    else
        rp_buffer_printf(out, "%s", FUZZ_ANY(spellings));
}

static void write_word(const fuzz_body *body, const fuzz_seeds *seeds, rp_buffer *out)
{
    rp_buffer_append(out, fuzz_below(2) ? seeds->words.items[fuzz_below(seeds->words.count)]
                                        : find_run(body, fuzz_below(body->size), is_in_word));
}

static void edit_number(const fuzz_body *body, edit *e)
{
    while (e->start < body->size && !isdigit(body->data[e->start])) e->start++;
    select_run(body, e, is_in_word);
    write_number(&e->with);
}

/* An extreme number is refused, but one at its key's very limit gets as far as play. */
static void set_to_limit(const fuzz_body *body, const fuzz_seeds *seeds, edit *e)
{
    enum { TRIES = 64 };
    for (int i = 0; i < TRIES; i++) {
        const char *pair = seeds->limits.items[fuzz_below(seeds->limits.count)];
        size_t key_size = strcspn(pair, " ") + 1;
        const uint8_t *key = memmem(body->data + e->start, body->size - e->start, pair, key_size);
        if (!key) continue;
        e->start = (size_t)(key - body->data) + key_size;
        select_run(body, e, is_in_word);
        rp_buffer_printf(&e->with, "%s", pair + key_size);
        return;
    }
}

/* Puts a new key before a word, in a YAML map of either style. */
static void add_key(const fuzz_body *body, const fuzz_seeds *seeds, edit *e)
{
    select_run(body, e, is_in_word);
    e->end = e->start;
    write_word(body, seeds, &e->with);
    rp_buffer_printf(&e->with, ": ");
    if (fuzz_below(2))
        write_number(&e->with);
    else
        write_word(body, seeds, &e->with);
    size_t line = e->start;
    while (line > 0 && body->data[line - 1] == ' ') line--;
    if (line == 0 || body->data[line - 1] == '\n')
        rp_buffer_printf(&e->with, "\n%*s", (int)(e->start - line), "");
    else
        rp_buffer_printf(&e->with, ", ");
}

/* Drops a line, or puts another before it. */
static void edit_lines(const fuzz_body *body, const fuzz_input *input, edit *e)
{
    select_run(body, e, is_in_line);
    if (fuzz_below(4) == 0) {
        e->end++;
        return;
    }
    e->end = e->start;
    if (input->form->invent && fuzz_below(4))
        input->form->invent(input, &e->with);
    else
        rp_buffer_append(&e->with, find_run(body, fuzz_below(body->size), is_in_line));
    rp_buffer_printf(&e->with, "\n");
}

static void edit_text(const fuzz_body *body, const fuzz_input *input, const fuzz_seeds *seeds,
                      edit *e)
{
    if (fuzz_below(4) < (input->form->invent ? 3 : 1)) {
        edit_lines(body, input, e);
    } else if (seeds->limits.count > 0 && fuzz_below(2)) {
        set_to_limit(body, seeds, e);
    } else if (fuzz_below(3) == 0) {
        edit_number(body, e);
    } else if (fuzz_below(2)) {
        add_key(body, seeds, e);
    } else {
        select_run(body, e, is_in_word);
        write_word(body, seeds, &e->with);
    }
}

static void apply(fuzz_body *body, const edit *e)
{
    size_t tail = body->size - RP_MIN(e->end, body->size);
    size_t size = e->start + e->with.size + tail;
    if (size > body->size_max) return;
    memmove(body->data + size - tail, body->data + body->size - tail, tail);
    if (e->with.size > 0) memcpy(body->data + e->start, e->with.data, e->with.size);
    body->size = size;
}

void fuzz_mutate(fuzz_body *body, const fuzz_input *input, const fuzz_seeds *seeds)
{
    fuzz_notation notation = input->form->notation;
    size_t blind_one_in = input->form->invent ? 10 : notation == FUZZ_TEXT ? 4 : 2;
    if (notation == FUZZ_BYTES || body->size == 0 || fuzz_below(blind_one_in) == 0) {
        size_t size_max = RP_MIN(body->size_max, body->size + GROWTH_MAX);
        if (size_max > 0) body->size = LLVMFuzzerMutate(body->data, body->size, size_max);
        return;
    }
    edit e = {.start = fuzz_below(body->size)};
    e.end = e.start;
    if (notation == FUZZ_MESSAGEPACK) edit_messagepack(body, &e);
    if (notation == FUZZ_ARCHIVE) edit_archive(body, &e);
    if (notation == FUZZ_TEXT) edit_text(body, input, seeds, &e);
    apply(body, &e);
    rp_buffer_free(&e.with);
}
