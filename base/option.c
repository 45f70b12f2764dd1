#include "base/option.h"

#include "base/text.h"

#include <assert.h>
#include <ctype.h>
#include <inttypes.h>

bool rp_option_is_path(const rp_option *option)
{
    return option->argument &&
           (strcmp(option->argument, "FILE") == 0 || strcmp(option->argument, "DIR") == 0);
}

bool rp_option_has_choices(const rp_option *option)
{
    return option->argument && islower((unsigned char)option->argument[0]) &&
           strchr(option->argument, '|');
}

rp_bytes rp_option_take_choice(rp_bytes *choices)
{
    rp_bytes choice = rp_bytes_take(choices, strcspn((const char *)choices->data, "|"));
    rp_bytes_take(choices, 1);
    return choice;
}

bool rp_option_append_default(const rp_option *option, rp_buffer *out)
{
    if (option->otherwise) rp_buffer_printf(out, "%" PRId64, option->otherwise);
    if (option->otherwise_text) rp_buffer_printf(out, "%s", option->otherwise_text);
    return option->otherwise || option->otherwise_text;
}

void rp_option_set_default(const rp_option *option)
{
    if (option->otherwise) *option->integer = option->otherwise;
    if (option->otherwise_text) *option->text = option->otherwise_text;
}

static bool check_choice(const rp_option *option, const char *label, const char *value,
                         rp_error *error)
{
    rp_buffer listed = {0};
    bool is_listed = false;
    for (rp_bytes rest = rp_bytes_of_text(option->argument); rest.size > 0;) {
        rp_bytes choice = rp_option_take_choice(&rest);
        is_listed |= rp_bytes_equal(choice, rp_bytes_of_text(value));
        if (listed.size > 0) rp_buffer_printf(&listed, rest.size > 0 ? ", " : " or ");
        rp_buffer_printf(&listed, "%.*s", (int)choice.size, (const char *)choice.data);
    }
    if (!is_listed) rp_error_set(error, "%s is %s, not '%.60s'", label, listed.data, value);
    rp_buffer_free(&listed);
    return is_listed;
}

bool rp_option_accepts(const rp_option *option, const char *label, const char *value,
                       rp_error *error)
{
    if (!value[0]) return RP_FAIL(error, "%s needs a value", label);
    if (option->flag && !rp_text_to_bool(value, &(bool){0}))
        return RP_FAIL(error, "%s is true or false, not '%.60s'", label, value);
    if (option->integer && !rp_text_to_integer(value, option->min, option->max, &(int64_t){0}))
        return RP_FAIL(error,
                       "%s takes a whole number from %" PRId64 " to %" PRId64 ", not '%.60s'",
                       label, option->min, option->max, value);
    if (rp_option_has_choices(option)) return check_choice(option, label, value, error);
    rp_error cause;
    return !option->check || option->check(value, &cause) ||
           RP_FAIL(error, "%s: %s", label, cause.text);
}

void rp_option_set(const rp_option *option, const char *value)
{
    if (option->flag) {
        rp_text_to_bool(value, option->flag);
    } else if (option->integer) {
        rp_text_to_integer(value, option->min, option->max, option->integer);
    } else if (option->text) {
        *option->text = value;
    } else {
        assert(option->texts->count < RP_OPTION_REPEATS_MAX);
        option->texts->items[option->texts->count++] = value;
    }
}
