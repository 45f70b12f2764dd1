#include "base/text.h"

#include "base/memory.h"

#include <ctype.h>
#include <errno.h>
#include <strings.h>
#include <utf8proc.h>

/* Returns the size of the first character, or 0 if it is malformed. */
static size_t first_character(rp_bytes text, int32_t *character)
{
    utf8proc_ssize_t size = utf8proc_iterate(text.data, (utf8proc_ssize_t)text.size, character);
    return size > 0 ? (size_t)size : 0;
}

size_t rp_text_valid_size(rp_bytes text)
{
    rp_bytes rest = text;
    while (rest.size > 0) {
        int32_t character;
        size_t size = first_character(rest, &character);
        if (size == 0 || character == 0) break;
        rp_bytes_take(&rest, size);
    }
    return text.size - rest.size;
}

static bool is_printable(int32_t character)
{
    enum { ZERO_WIDTH_NON_JOINER = 0x200c, ZERO_WIDTH_JOINER = 0x200d };
    switch (utf8proc_category(character)) {
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP: return false;
    /* Persian, Indic scripts and emoji are spelled with the joiners. */
    case UTF8PROC_CATEGORY_CF:
        return character == ZERO_WIDTH_NON_JOINER || character == ZERO_WIDTH_JOINER;
    default: return true;
    }
}

size_t rp_text_append_printable(rp_buffer *out, rp_bytes text)
{
    size_t columns = 0;
    while (text.size > 0) {
        int32_t character;
        size_t size = first_character(text, &character);
        rp_bytes taken = rp_bytes_take(&text, size ? size : 1);
        if (size > 0 && is_printable(character)) {
            rp_buffer_append(out, taken);
            columns += (size_t)utf8proc_charwidth(character);
            continue;
        }
        size_t before = out->size;
        if (size > 1)
            rp_buffer_printf(out, "\\u%04x", (unsigned)character);
        else if (taken.data[0] == '\n')
            rp_buffer_printf(out, "\\n");
        else
            rp_buffer_printf(out, "\\x%02x", taken.data[0]);
        columns += out->size - before;
    }
    return columns;
}

bool rp_text_to_integer(const char *text, int64_t min, int64_t max, int64_t *value)
{
    if (!isdigit((unsigned char)text[text[0] == '-'])) return false;
    char *end;
    errno = 0;
    long long parsed = strtoll(text, &end, 10);
    if (errno != 0 || *end != '\0' || parsed < min || parsed > max) return false;
    *value = parsed;
    return true;
}

bool rp_text_to_bool(const char *text, bool *value)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (size_t i = 0; i < RP_COUNT(words); i++) {
        if (strcasecmp(text, words[i]) != 0) continue;
        *value = i % 2;
        return true;
    }
    return false;
}

/* A password may well hold a slash or an at sign, so this goes by the word's last at sign. */
void rp_text_append_without_logins(rp_buffer *out, const char *text)
{
    for (const char *scheme_end; (scheme_end = strstr(text, "://"));) {
        const char *login = scheme_end + strlen("://");
        size_t size = strcspn(login, " ");
        while (size > 0 && login[size] != '@') size--;
        rp_buffer_printf(out, "%.*s%s", (int)(login - text), text, size > 0 ? "***" : "");
        text = login + size;
    }
    rp_buffer_printf(out, "%s", text);
}
