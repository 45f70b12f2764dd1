/* Text that came from outside: checking it, reading numbers from it, and showing it safely. */
#pragma once

#include "base/buffer.h"

/* The length of the longest prefix that is UTF-8 without a NUL. */
size_t rp_text_valid_size(rp_bytes text);

static inline bool rp_text_is_valid(rp_bytes text)
{
    return rp_text_valid_size(text) == text.size;
}

/* Appends the text with anything that could move a cursor, end a line or change the writing
 * direction spelled as an escape. Returns the terminal columns that it takes. */
size_t rp_text_append_printable(rp_buffer *out, rp_bytes text);

/* Accepts only a whole decimal number from `min` to `max`. */
bool rp_text_to_integer(const char *text, int64_t min, int64_t max, int64_t *value);
/* Accepts true, yes, on and 1, and their opposites, in any case. */
bool rp_text_to_bool(const char *text, bool *value);

/* Appends the text with "***" for the login of any URL in it: scheme://LOGIN@host. */
void rp_text_append_without_logins(rp_buffer *out, const char *text);
