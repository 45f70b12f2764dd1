/* One setting of a program, and how text becomes its value, wherever the text came from. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "base/list.h"

enum { RP_OPTIONS_MAX = 96, RP_OPTION_REPEATS_MAX = 32 };

typedef struct {
    const char *items[RP_OPTION_REPEATS_MAX];
    size_t count;
} rp_option_values;

typedef struct {
    const char *name;
    /* Its name in the help; NULL for a flag. FILE and DIR are paths, and lower-case words with bars
     * between them are the only values that it takes. */
    const char *argument;
    const char *help;

    /* Exactly one of the four destinations is set. */
    bool *flag;
    const char **text;
    rp_option_values *texts;
    int64_t *integer;
    int64_t min, max;

    /* The default, which the help shows. Without one the destination keeps what it holds. */
    int64_t otherwise;
    const char *otherwise_text;

    bool (*check)(const char *value, rp_error *error); /* or NULL */
    const char *heading;                               /* of the group that begins with it */
} rp_option;

bool rp_option_is_path(const rp_option *option);
bool rp_option_has_choices(const rp_option *option);
/* Splits the next one off what is left of the argument. */
rp_bytes rp_option_take_choice(rp_bytes *choices);

/* Appends the default, and returns whether there is one. */
bool rp_option_append_default(const rp_option *option, rp_buffer *out);
void rp_option_set_default(const rp_option *option);

/* `label` is what the user called the option, and begins the error. */
bool rp_option_accepts(const rp_option *option, const char *label, const char *value,
                       rp_error *error);
/* Borrows a value that it accepts. A repeatable one must have room for it. */
void rp_option_set(const rp_option *option, const char *value);
