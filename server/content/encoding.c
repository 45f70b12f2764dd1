#include "server/content/encoding.h"

#include "base/text.h"

#include <ctype.h>
#include <iconv.h>
#include <stdio.h>

rp_place rp_place_of_offset(const char *file, rp_bytes text, size_t offset)
{
    rp_place place = {file, 1, 1};
    for (size_t i = 0; i < offset && i < text.size; i++) {
        bool ends_line = text.data[i] == '\n' ||
                         (text.data[i] == '\r' && (i + 1 == text.size || text.data[i + 1] != '\n'));
        bool continues_character = (text.data[i] & 0xc0) == 0x80;
        if (ends_line)
            place = (rp_place){file, place.line + 1, 1};
        else if (!continues_character)
            place.column++;
    }
    return place;
}

static bool skip_prefix(rp_bytes *bytes, const char *prefix)
{
    rp_bytes rest = *bytes;
    if (!rp_bytes_equal(rp_bytes_take(&rest, strlen(prefix)), rp_bytes_of_text(prefix)))
        return false;
    *bytes = rest;
    return true;
}

/* Without a byte order mark, the first character gives UTF-16 away: in YAML it is ASCII. */
static const char *detect_utf16(rp_bytes *content)
{
    if (skip_prefix(content, "\xff\xfe")) return "UTF-16LE";
    if (skip_prefix(content, "\xfe\xff")) return "UTF-16BE";
    if (content->size < 2 || (content->data[0] == 0) == (content->data[1] == 0)) return NULL;
    return content->data[0] ? "UTF-16LE" : "UTF-16BE";
}

/* Converts as much as is well-formed. */
static bool convert(const char *encoding, rp_bytes content, rp_buffer *out)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) return false;
    size_t room = content.size * 2;
    char *to = (char *)rp_buffer_extend(out, room);
    char *from = (char *)content.data;
    iconv(converter, &from, &content.size, &to, &room);
    iconv_close(converter);
    out->size -= room;
    return content.size == 0;
}

void rp_encoding_forgive_idle_tabs(rp_buffer *text)
{
    size_t line = 0;
    bool in_indent = true;
    for (size_t i = 0; i <= text->size; i++) {
        uint8_t c = i < text->size ? text->data[i] : '\n';
        bool ends_line = c == '\n' || c == '\r';
        if (in_indent && (ends_line || c == '#')) memset(text->data + line, ' ', i - line);
        in_indent = ends_line || (in_indent && (c == ' ' || c == '\t'));
        if (ends_line) line = i + 1;
    }
}

/* Text copied from a web page has no-break spaces where YAML needs plain ones: in indentation,
 * after a key, a dash or a comma, inside brackets, and at the end of a line. Those between words
 * are meant, and stay. */
static void forgive_no_break_spaces(rp_buffer *text)
{
    static const char no_break[] = "\u00a0";
    size_t kept = 0;
    for (rp_bytes rest = rp_buffer_bytes(text); rest.size > 0;) {
        rp_bytes after = rest;
        size_t blanks = 0;
        while (skip_prefix(&after, no_break) || skip_prefix(&after, " ")) blanks++;
        bool is_layout = blanks > 0 && (kept == 0 || strchr("\r\n:-,[{", text->data[kept - 1]) ||
                                        after.size == 0 || strchr("\r\n#]}", after.data[0]));
        rp_bytes taken = rp_bytes_take(&rest, blanks > 0 ? rest.size - after.size : 1);
        if (is_layout)
            memset(text->data + kept, ' ', blanks);
        else
            memmove(text->data + kept, taken.data, taken.size);
        kept += is_layout ? blanks : taken.size;
    }
    text->size = kept;
}

/* The value of a \uXXXX escape, or 0. */
static unsigned escaped_unit(const uint8_t *at)
{
    char digits[5] = {0};
    memcpy(digits, at + 2, 4);
    return at[0] == '\\' && at[1] == 'u' && strspn(digits, "0123456789abcdefABCDEF") == 4
               ? (unsigned)strtoul(digits, NULL, 16)
               : 0;
}

/* JSON writers spell an emoji as two \u escapes, which YAML knows only as one \U. */
static void join_json_surrogates(rp_buffer *text)
{
    enum { PAIR_BYTES = 12, JOINED_BYTES = 10 };
    size_t kept = 0;
    for (size_t i = 0; i < text->size;) {
        unsigned high = i + PAIR_BYTES <= text->size ? escaped_unit(text->data + i) : 0;
        unsigned low =
            high >> 10 == 0xd800 >> 10 ? escaped_unit(text->data + i + PAIR_BYTES / 2) : 0;
        if (low >> 10 == 0xdc00 >> 10) {
            snprintf((char *)text->data + kept, JOINED_BYTES + 1, "\\U%08x",
                     0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff)));
            kept += JOINED_BYTES;
            i += PAIR_BYTES;
            continue;
        }
        if (text->data[i] == '\\' && i + 1 < text->size) text->data[kept++] = text->data[i++];
        text->data[kept++] = text->data[i++];
    }
    text->size = kept;
}

static bool is_json(const rp_buffer *text)
{
    size_t i = 0;
    while (i < text->size && isspace(text->data[i])) i++;
    if (i == text->size || text->data[i++] != '{') return false;
    while (i < text->size && isspace(text->data[i])) i++;
    return i < text->size && text->data[i] == '"';
}

bool rp_encoding_normalise(const rp_file *file, rp_buffer *out, rp_faults *faults)
{
    rp_bytes content = file->content;
    rp_buffer_extend(out, 0);
    const char *utf16 = detect_utf16(&content);
    bool converted = true;
    if (utf16) {
        converted = convert(utf16, content, out);
    } else {
        while (skip_prefix(&content, "\xef\xbb\xbf")) {
        }
        rp_buffer_append(out, content);
    }

    size_t valid = rp_text_valid_size(rp_buffer_bytes(out));
    if (!converted || valid < out->size) {
        rp_faults_add(faults, rp_place_of_offset(file->name, rp_buffer_bytes(out), valid),
                      "this is not %s text; save the file as UTF-8", utf16 ? utf16 : "UTF-8");
        return false;
    }
    if (is_json(out))
        join_json_surrogates(out);
    else
        forgive_no_break_spaces(out);
    return true;
}
