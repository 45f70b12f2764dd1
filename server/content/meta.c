/* The form of `meta`: any YAML, kept as MessagePack. Unquoted text that JSON would read as a number
 * or a truth is one; all else, such as `no`, `007` or `0xff`, stays text. */
#include "base/text.h"
#include "proto/guard.h"
#include "proto/protocol.h"
#include "server/content/json_schema.h"
#include "server/content/loader.h"

#include <ctype.h>
#include <math.h>

static const char *skip_digits(const char *text)
{
    size_t count = strspn(text, "0123456789");
    return count > 0 ? text + count : NULL;
}

static bool is_json_number(const char *text)
{
    text += *text == '-';
    if (text[0] == '0' && isdigit((unsigned char)text[1])) return false;
    text = skip_digits(text);
    if (text && *text == '.') text = skip_digits(text + 1);
    if (text && (*text == 'e' || *text == 'E'))
        text = skip_digits(text + 1 + (text[1] == '+' || text[1] == '-'));
    return text && *text == '\0';
}

static void write_scalar(rp_buffer *out, const rp_node *node)
{
    const char *text = node->as_written;
    bool is_number = !node->is_quoted && is_json_number(text);
    int64_t whole;
    if (is_number && rp_text_to_integer(text, -RP_ID_MAX, RP_ID_MAX, &whole))
        rp_write_int(out, whole);
    else if (is_number && strpbrk(text, ".eE") && isfinite(strtod(text, NULL)))
        rp_write_float(out, strtod(text, NULL));
    else if (!node->is_quoted && (strcmp(text, "true") == 0 || strcmp(text, "false") == 0))
        rp_write_bool(out, text[0] == 't');
    else
        rp_write_text(out, text);
}

static void write_node(rp_loader *loader, rp_buffer *out, rp_node *node)
{
    if (node->kind == RP_NODE_EMPTY) {
        rp_write_nil(out);
    } else if (node->kind == RP_NODE_SCALAR) {
        write_scalar(out, node);
    } else if (node->kind == RP_NODE_LIST) {
        rp_write_array(out, node->count);
        RP_NODE_EACH (child, node) write_node(loader, out, child);
    } else {
        if (node->count > RP_MAP_KEYS_MAX)
            RP_FAULT(loader, node, "a map in 'meta' may have at most %d keys", RP_MAP_KEYS_MAX);
        rp_map map = rp_map_begin(out);
        RP_NODE_EACH (child, node)
            write_node(loader, rp_map_key(&map, child->key->as_written), child);
        rp_map_end(&map);
    }
}

static void read_meta(rp_loader *loader, const rp_property *property, rp_node *node, void *value)
{
    (void)property;
    if (!node || !rp_loader_expect(loader, node, RP_NODE_MAP, "a map") || node->count == 0) return;
    rp_buffer packed = {0};
    write_node(loader, &packed, node);
    *(rp_bytes *)value =
        (rp_bytes){rp_pool_copy(loader->tables, packed.data, packed.size), packed.size};
    rp_buffer_free(&packed);
}

static void publish_meta(const rp_publisher *to, const rp_property *property, const void *value)
{
    (void)property;
    const rp_bytes *packed = value;
    if (packed->size > 0) {
        rp_buffer_append(to->out, *packed);
        return;
    }
    rp_map empty = rp_map_begin(to->out);
    rp_map_end(&empty);
}

static json_t *describe_meta(const rp_property *property)
{
    (void)property;
    return rp_map_describe(json_true());
}

const rp_form rp_form_meta = {sizeof(rp_bytes), read_meta, publish_meta, describe_meta};
