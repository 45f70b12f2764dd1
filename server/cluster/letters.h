/* Whole messages that wait between the loop and the threads of NATS. */
#pragma once

#include "base/buffer.h"

enum { RP_BUS_SUBJECT_SIZE = 192, RP_MAILBAG_FULL_BYTES = 32 << 20 };

typedef struct rp_letter {
    const void *topic; /* on the way in */
    char subject[RP_BUS_SUBJECT_SIZE], reply_to[RP_BUS_SUBJECT_SIZE];
    rp_buffer content;
    struct rp_letter *prev, *next;
} rp_letter;

/* Takes `content` over. `reply_to` may be NULL. */
rp_letter *rp_letter_new(const void *topic, const char *subject, const char *reply_to,
                         rp_buffer content);
/* Frees those that follow it too. */
void rp_letters_free(rp_letter *letters);

/* Zeroed, it is empty. */
typedef struct {
    rp_letter *letters;
    size_t bytes;
} rp_mailbag;

/* A bag that is full frees the letter. Any other takes it, so that none is too large to pass. */
void rp_mailbag_post(rp_mailbag *bag, rp_letter *letter);
/* Oldest first. */
rp_letter *rp_mailbag_take_all(rp_mailbag *bag);
