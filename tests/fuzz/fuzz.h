/* What a fuzz target is. An input is a heading and a body:
 *
 *     FORM [ARGUMENT [ARGUMENT]]\n
 *     BODY
 *
 * The heading says which of the target's parsers gets the body, and only the body is mutated. */
#pragma once

#include "base/buffer.h"
#include "base/list.h"

#include <stdnoreturn.h>

/* How a body spells its numbers, so that they can be replaced by extreme ones. */
typedef enum { FUZZ_BYTES, FUZZ_MESSAGEPACK, FUZZ_ARCHIVE, FUZZ_TEXT } fuzz_notation;

typedef struct fuzz_form fuzz_form;

typedef struct {
    const fuzz_form *form; /* NULL if the target has none of that name */
    char arguments[2][80];
    rp_bytes body;
} fuzz_input;

struct fuzz_form {
    const char *name;
    fuzz_notation notation;
    /* Aborts on a fault. Returns whether the parser accepted the body. */
    bool (*run)(const fuzz_input *input);
    /* For a body that is a script: appends a random line that makes sense. Otherwise NULL. */
    void (*invent)(const fuzz_input *input, rp_buffer *out);
};

/* What fuzzing starts from: whole inputs, and the words of a dictionary. */
typedef struct {
    RP_LIST(rp_bytes) inputs, words;
    RP_LIST(const char *) limits; /* "KEY: NUMBER", for the least or the most that a key takes */
    rp_pool pool;
} fuzz_seeds;

typedef struct {
    const char *name;
    RP_SLICE(fuzz_form) forms;
    void (*sow)(fuzz_seeds *seeds);
} fuzz_target;

extern const fuzz_target fuzz_checkpoints, fuzz_cluster, fuzz_console, fuzz_datagrams, fuzz_guard,
    fuzz_lobby, fuzz_mirror, fuzz_packs, fuzz_replies, fuzz_scenarios, fuzz_stream, fuzz_tokens,
    fuzz_web;

/* Ends with NULL. */
extern const fuzz_target *const fuzz_targets[];

/* Exits if there is none. */
const fuzz_target *fuzz_target_named(const char *name);
fuzz_input fuzz_input_read(const fuzz_target *target, rp_bytes bytes);

/* Every input begins with the same clock and the same random numbers. */
bool fuzz_run(const fuzz_input *input);

/* For targets */

noreturn void fuzz_fail(const char *file, int line, const char *property);
#define FUZZ_REQUIRE(property) ((property) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #property))

/* Empties `body`, so that the next can be written there. */
void fuzz_seed(fuzz_seeds *seeds, rp_buffer *body, const char *heading, ...)
    __attribute__((format(printf, 3, 4)));
void fuzz_word(fuzz_seeds *seeds, rp_bytes word);
/* Takes a list with spaces between. */
void fuzz_words(fuzz_seeds *seeds, const char *words);
void fuzz_seeds_free(fuzz_seeds *seeds);

/* A body may be a row of pieces, each a byte that says what to do and the bytes to do it with. They
 * end in a mark, since a length in front would not survive mutation. */
#define FUZZ_PIECE_END "\n%%\n"

typedef struct {
    uint8_t action;
    rp_bytes bytes; /* in memory of their own, so that reading past them is caught */
} fuzz_piece;

void fuzz_piece_write(rp_buffer *body, int action, rp_bytes bytes);

/* Replaces `piece`, which begins zeroed. Call it until it fails, which frees the last. */
bool fuzz_piece_take(rp_bytes *body, fuzz_piece *piece);
