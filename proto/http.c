#include "proto/http.h"

#include "base/memory.h"

#include <http_parser.h>
#include <strings.h>

typedef enum { PART_TARGET, PART_NAME, PART_VALUE } part;

struct rp_http_head {
    http_parser parser;
    size_t bytes_read;
    bool complete;
    part current;
    rp_buffer parts; /* the target, then names and values in turn, each ending in a NUL */
};

/* The parser hands over each part in as many pieces as it arrived in. */
static int add_piece(http_parser *parser, part kind, const char *data, size_t size)
{
    rp_http_head *head = parser->data;
    if (kind != head->current) *rp_buffer_extend(&head->parts, 1) = '\0';
    head->current = kind;
    rp_buffer_append(&head->parts, (rp_bytes){(const uint8_t *)data, size});
    return memchr(data, '\0', size) ? -1 : 0;
}

static int on_target(http_parser *parser, const char *data, size_t size)
{
    return add_piece(parser, PART_TARGET, data, size);
}

static int on_name(http_parser *parser, const char *data, size_t size)
{
    return add_piece(parser, PART_NAME, data, size);
}

static int on_value(http_parser *parser, const char *data, size_t size)
{
    return add_piece(parser, PART_VALUE, data, size);
}

static int on_head_complete(http_parser *parser)
{
    enum { STOP_HERE = 2 };
    rp_http_head *head = parser->data;
    head->complete = true;
    memset(rp_buffer_extend(&head->parts, 3), '\0', 3); /* an empty name ends the list */
    return STOP_HERE;
}

rp_http_head *rp_http_head_new(bool is_request)
{
    rp_http_head *head = rp_alloc(sizeof *head);
    http_parser_init(&head->parser, is_request ? HTTP_REQUEST : HTTP_RESPONSE);
    head->parser.data = head;
    return head;
}

void rp_http_head_free(rp_http_head *head)
{
    if (!head) return;
    rp_buffer_free(&head->parts);
    free(head);
}

rp_http_status rp_http_head_read(rp_http_head *head, rp_bytes *input)
{
    static const http_parser_settings settings = {
        .on_url = on_target,
        .on_header_field = on_name,
        .on_header_value = on_value,
        .on_headers_complete = on_head_complete,
    };
    if (input->size == 0) return RP_HTTP_MORE;
    size_t offered = RP_MIN(input->size, RP_HTTP_HEAD_BYTES_MAX - head->bytes_read);
    size_t used = http_parser_execute(&head->parser, &settings, (const char *)input->data, offered);
    rp_bytes_take(input, used);
    head->bytes_read += used;
    if (HTTP_PARSER_ERRNO(&head->parser) != HPE_OK) return RP_HTTP_MALFORMED;
    if (head->complete) return RP_HTTP_COMPLETE;
    return head->bytes_read == RP_HTTP_HEAD_BYTES_MAX ? RP_HTTP_TOO_LARGE : RP_HTTP_MORE;
}

const char *rp_http_method(const rp_http_head *head)
{
    return http_method_str((enum http_method)head->parser.method);
}

const char *rp_http_target(const rp_http_head *head)
{
    return (const char *)head->parts.data;
}

unsigned rp_http_status_code(const rp_http_head *head)
{
    return head->parser.status_code;
}

static const char *next_part(const char *text)
{
    return text + strlen(text) + 1;
}

/* `after` is within the target or an earlier value. */
static const char *next_value(const char *after, const char *name)
{
    for (const char *at = next_part(after); *at; at = next_part(next_part(at)))
        if (strcasecmp(at, name) == 0) return next_part(at);
    return NULL;
}

const char *rp_http_header(const rp_http_head *head, const char *name)
{
    return next_value(rp_http_target(head), name);
}

rp_http_items rp_http_items_of(const rp_http_head *head, const char *name)
{
    return (rp_http_items){.name = name, .rest = rp_http_header(head, name)};
}

bool rp_http_items_next(rp_http_items *items)
{
    static const char separators[] = ", \t";
    for (; items->rest; items->rest = next_value(items->rest, items->name)) {
        items->text = items->rest + strspn(items->rest, separators);
        items->size = strcspn(items->text, separators);
        items->rest = items->text + items->size;
        if (items->size > 0) return true;
    }
    return false;
}

bool rp_http_item_is(const rp_http_items *items, const char *token)
{
    return items->size == strlen(token) && strncasecmp(items->text, token, items->size) == 0;
}

bool rp_http_header_lists(const rp_http_head *head, const char *name, const char *token)
{
    for (rp_http_items items = rp_http_items_of(head, name); rp_http_items_next(&items);)
        if (rp_http_item_is(&items, token)) return true;
    return false;
}
