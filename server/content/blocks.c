#include "server/content/blocks.h"

#include "base/memory.h"
#include "server/content/encoding.h"

enum { INDICATOR_MAX = 9 };

/* Without its ending, which is LF, CRLF or CR. */
static rp_bytes take_line(rp_bytes *rest)
{
    size_t size = 0;
    while (size < rest->size && rest->data[size] != '\n' && rest->data[size] != '\r') size++;
    rp_bytes line = rp_bytes_take(rest, size);
    bool is_pair = rest->size >= 2 && rest->data[0] == '\r' && rest->data[1] == '\n';
    rp_bytes_take(rest, is_pair ? 2 : 1);
    return line;
}

static size_t indent_of(rp_bytes line)
{
    size_t indent = 0;
    while (indent < line.size && line.data[indent] == ' ') indent++;
    return indent;
}

/* Where the '|' ends, if the line opens a drawing; or NULL. */
static const uint8_t *after_drawing_header(rp_bytes line)
{
    const rp_bytes key = rp_bytes_of_text("drawing:");
    rp_bytes_take(&line, indent_of(line));
    if (!rp_bytes_equal(rp_bytes_take(&line, key.size), key)) return NULL;
    rp_bytes_take(&line, indent_of(line));
    return rp_bytes_equal(rp_bytes_take(&line, 1), rp_bytes_of_text("|")) ? line.data : NULL;
}

static bool states_its_depth(const uint8_t *after, rp_bytes header)
{
    for (const uint8_t *at = after; at < after + 2 && at < header.data + header.size; at++)
        if (*at >= '0' && *at <= '9') return true;
    return false;
}

static bool is_blank(uint8_t c)
{
    return c == ' ' || c == '\t';
}

static rp_bytes trimmed(rp_bytes line)
{
    while (line.size > 0 && is_blank(line.data[0])) rp_bytes_take(&line, 1);
    while (line.size > 0 && is_blank(line.data[line.size - 1])) line.size--;
    return line;
}

/* As opposed to a remark, or a key that has been commented out. */
static bool looks_like_walls(rp_bytes text)
{
    return text.size > 1 && text.data[0] == '#' && !memchr(text.data, ':', text.size) &&
           (text.data[1] != ' ' || text.data[text.size - 1] == '#');
}

typedef struct {
    size_t depth;          /* by how much its shallowest row is deeper than its key */
    const char *complaint; /* or NULL */
    const uint8_t *at;
} block;

/* Takes the lines that are deeper than their key. */
static block take_block(rp_bytes *rest, size_t key_indent)
{
    block found = {.depth = INDICATOR_MAX};
    bool follows_gap = false;
    for (rp_bytes ahead = *rest; ahead.size > 0; *rest = ahead) {
        rp_bytes line = take_line(&ahead);
        rp_bytes text = trimmed(line);
        size_t indent = indent_of(line);
        bool is_stray_row = indent <= key_indent && !follows_gap && looks_like_walls(text);
        follows_gap = text.size == 0;
        if (follows_gap) continue;
        if (indent <= key_indent && !is_stray_row) break;
        found.at = line.data + indent;
        if (*found.at == '\t')
            found.complaint = "a tab cannot indent a drawing; use spaces";
        else if (is_stray_row)
            found.complaint = "YAML takes this row for a comment; indent it further than "
                              "'drawing', or if it is a comment, put a blank line above it";
        if (found.complaint) break;
        found.depth = RP_MIN(found.depth, indent - key_indent);
    }
    return found;
}

static block check_for_missing_bar(rp_bytes line, rp_bytes rest)
{
    if (!rp_bytes_equal(trimmed(line), rp_bytes_of_text("drawing:"))) return (block){0};
    rp_bytes row = trimmed(take_line(&rest));
    if (!looks_like_walls(row)) return (block){0};
    return (block){.complaint = "YAML takes this row for a comment; write 'drawing: |' above it",
                   .at = row.data};
}

bool rp_blocks_pin_drawings(rp_buffer *text, const char *file, rp_faults *faults)
{
    rp_buffer pinned = {0};
    const uint8_t *copied = text->data;
    for (rp_bytes rest = rp_buffer_bytes(text); rest.size > 0;) {
        rp_bytes line = take_line(&rest);
        const uint8_t *after = after_drawing_header(line);
        block drawing =
            after ? take_block(&rest, indent_of(line)) : check_for_missing_bar(line, rest);
        if (drawing.complaint) {
            size_t offset = (size_t)(drawing.at - text->data);
            rp_faults_add(faults, rp_place_of_offset(file, rp_buffer_bytes(text), offset), "%s",
                          drawing.complaint);
            rp_buffer_free(&pinned);
            return false;
        }
        if (!after) continue;
        rp_buffer_append(&pinned, (rp_bytes){copied, (size_t)(after - copied)});
        if (!states_its_depth(after, line)) rp_buffer_printf(&pinned, "%zu", drawing.depth);
        copied = after;
    }
    if (copied == text->data) return true;
    rp_buffer_append(&pinned, (rp_bytes){copied, (size_t)(text->data + text->size - copied)});
    rp_buffer_free(text);
    *text = pinned;
    return true;
}

static void move_to(rp_line_cursor *cursor, int line)
{
    for (; cursor->line < line; cursor->line++) take_line(&cursor->rest);
}

rp_bytes rp_rest_of_line(rp_line_cursor *cursor, rp_place place)
{
    move_to(cursor, place.line);
    rp_bytes line = take_line(&(rp_bytes){cursor->rest.data, cursor->rest.size});
    for (int column = 1; column < place.column && line.size > 0; column++) do
            rp_bytes_take(&line, 1);
        while (line.size > 0 && (line.data[0] & 0xc0) == 0x80);
    return trimmed(line);
}

int rp_block_indent(rp_line_cursor *cursor, int line, const char *text)
{
    move_to(cursor, line);
    rp_bytes written = cursor->rest;
    for (rp_bytes held = rp_bytes_of_text(text); held.size > 0;) {
        rp_bytes held_line = take_line(&held);
        size_t indent = indent_of(take_line(&written));
        if (indent_of(held_line) < held_line.size) return (int)indent - (int)indent_of(held_line);
    }
    return 0;
}
