#include "tests/fuzz/fuzz.h"

#include "base/cli.h"
#include "tests/fuzz/support/system.h"
#include "tests/support/wrap.h"

#include <stdarg.h>
#include <stdio.h>

const fuzz_target *const fuzz_targets[] = {
    &fuzz_stream,      &fuzz_guard,   &fuzz_web,   &fuzz_datagrams,
    &fuzz_mirror,      &fuzz_tokens,  &fuzz_packs, &fuzz_scenarios,
    &fuzz_checkpoints, &fuzz_console, &fuzz_lobby, &fuzz_cluster,
    &fuzz_replies,     NULL,
};

/* libFuzzer learns words from what is compared, which takes a third of the time that compiling a
 * pack does. Texts get theirs from schemas and tables instead. ASan still checks each byte. */
static _Thread_local bool is_reading_text;

WRAP(int, strcmp, const char *a, const char *b)
{
    if (!is_reading_text) return REAL(strcmp)(a, b);
    while (*a && *a == *b) a++, b++;
    return (uint8_t)*a - (uint8_t)*b;
}

const fuzz_target *fuzz_target_named(const char *name)
{
    for (const fuzz_target *const *target = fuzz_targets; *target; target++)
        if (strcmp((*target)->name, name) == 0) return *target;
    fprintf(stderr, "there is no fuzz target '%s'\n", name);
    exit(RP_EXIT_USAGE);
}

fuzz_input fuzz_input_read(const fuzz_target *target, rp_bytes bytes)
{
    fuzz_input input = {.body = bytes};
    if (bytes.size == 0) return input;
    rp_bytes line = rp_bytes_take_line(&input.body);
    char heading[256];
    char form[80] = "";
    snprintf(heading, sizeof heading, "%.*s", (int)line.size, (const char *)line.data);
    sscanf(heading, "%79s %79s %79s", form, input.arguments[0], input.arguments[1]);
    RP_EACH (const fuzz_form, each, &target->forms)
        if (strcmp(each->name, form) == 0) input.form = each;
    return input;
}

bool fuzz_run(const fuzz_input *input)
{
    fuzz_system_reset(0);
    is_reading_text = input->form && input->form->notation == FUZZ_TEXT;
    return input->form && input->form->run(input);
}

void fuzz_fail(const char *file, int line, const char *property)
{
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, property);
    abort();
}

/* Seeds */

static rp_bytes keep(fuzz_seeds *seeds, rp_bytes bytes)
{
    return (rp_bytes){rp_pool_copy(&seeds->pool, bytes.data, bytes.size), bytes.size};
}

void fuzz_seed(fuzz_seeds *seeds, rp_buffer *body, const char *heading, ...)
{
    char line[256];
    va_list arguments;
    va_start(arguments, heading);
    vsnprintf(line, sizeof line, heading, arguments);
    va_end(arguments);

    rp_buffer whole = {0};
    rp_buffer_printf(&whole, "%s\n", line);
    rp_buffer_append(&whole, rp_buffer_bytes(body));
    *RP_LIST_ADD(&seeds->inputs) = keep(seeds, rp_buffer_bytes(&whole));
    rp_buffer_free(&whole);
    rp_buffer_free(body);
}

void fuzz_word(fuzz_seeds *seeds, rp_bytes word)
{
    enum { WORD_BYTES_MAX = 64 }; /* libFuzzer's */
    if (word.size == 0 || word.size > WORD_BYTES_MAX) return;
    RP_EACH (const rp_bytes, known, &seeds->words)
        if (rp_bytes_equal(*known, word)) return;
    *RP_LIST_ADD(&seeds->words) = keep(seeds, word);
}

void fuzz_words(fuzz_seeds *seeds, const char *words)
{
    for (size_t size; (size = strcspn(words, " ")); words += size + (words[size] == ' '))
        fuzz_word(seeds, (rp_bytes){(const uint8_t *)words, size});
}

void fuzz_seeds_free(fuzz_seeds *seeds)
{
    free(seeds->inputs.items);
    free(seeds->words.items);
    free((void *)seeds->limits.items);
    rp_pool_free(&seeds->pool);
}

/* Pieces */

void fuzz_piece_write(rp_buffer *body, int action, rp_bytes bytes)
{
    *rp_buffer_extend(body, 1) = (uint8_t)action;
    rp_buffer_append(body, bytes);
    rp_buffer_append(body, rp_bytes_of_text(FUZZ_PIECE_END));
}

bool fuzz_piece_take(rp_bytes *body, fuzz_piece *piece)
{
    free((void *)piece->bytes.data);
    *piece = (fuzz_piece){0};
    if (body->size == 0) return false;
    piece->action = *rp_bytes_take(body, 1).data;
    const uint8_t *end = memmem(body->data, body->size, FUZZ_PIECE_END, strlen(FUZZ_PIECE_END));
    rp_bytes bytes = rp_bytes_take(body, end ? (size_t)(end - body->data) : body->size);
    rp_bytes_take(body, strlen(FUZZ_PIECE_END));
    piece->bytes = (rp_bytes){memcpy(rp_alloc(bytes.size), bytes.data, bytes.size), bytes.size};
    return true;
}
