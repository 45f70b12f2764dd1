#include "server/content/blocks.h"

#include "base/memory.h"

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

/* Where the '|' ends, if the line opens a drawing and does not state its indentation; or NULL. */
static const uint8_t *after_drawing_header(rp_bytes line)
{
    const rp_bytes key = rp_bytes_of_text("drawing:");
    rp_bytes_take(&line, indent_of(line));
    if (!rp_bytes_equal(rp_bytes_take(&line, key.size), key)) return NULL;
    rp_bytes_take(&line, indent_of(line));
    if (!rp_bytes_equal(rp_bytes_take(&line, 1), rp_bytes_of_text("|"))) return NULL;
    for (size_t i = 0; i < RP_MIN(line.size, 2); i++)
        if (line.data[i] >= '0' && line.data[i] <= '9') return NULL;
    return line.data;
}

/* Takes the lines that are deeper than their key, and returns by how much the shallowest is. */
static size_t take_block(rp_bytes *rest, size_t key_indent)
{
    size_t least = INDICATOR_MAX;
    for (rp_bytes ahead = *rest; ahead.size > 0; *rest = ahead) {
        rp_bytes line = take_line(&ahead);
        size_t indent = indent_of(line);
        if (indent == line.size) continue;
        if (indent <= key_indent) break;
        least = RP_MIN(least, indent - key_indent);
    }
    return least;
}

void rp_blocks_pin_drawings(rp_buffer *text)
{
    rp_buffer pinned = {0};
    const uint8_t *copied = text->data;
    for (rp_bytes rest = rp_buffer_bytes(text); rest.size > 0;) {
        rp_bytes line = take_line(&rest);
        const uint8_t *after = after_drawing_header(line);
        if (!after) continue;
        rp_buffer_append(&pinned, (rp_bytes){copied, (size_t)(after - copied)});
        rp_buffer_printf(&pinned, "%zu", take_block(&rest, indent_of(line)));
        copied = after;
    }
    if (copied == text->data) return;
    rp_buffer_append(&pinned, (rp_bytes){copied, (size_t)(text->data + text->size - copied)});
    rp_buffer_free(text);
    *text = pinned;
}

int rp_block_indent(rp_line_cursor *cursor, int line, const char *text)
{
    for (; cursor->line < line; cursor->line++) take_line(&cursor->rest);
    rp_bytes written = cursor->rest;
    for (rp_bytes held = rp_bytes_of_text(text); held.size > 0;) {
        rp_bytes held_line = take_line(&held);
        size_t indent = indent_of(take_line(&written));
        if (indent_of(held_line) < held_line.size) return (int)indent - (int)indent_of(held_line);
    }
    return 0;
}
