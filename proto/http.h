/* The head of one HTTP/1 request or response. This is the only file that knows http-parser. */
#pragma once

#include "base/buffer.h"

enum { RP_HTTP_HEAD_BYTES_MAX = 8 * 1024 };

typedef struct rp_http_head rp_http_head;

typedef enum {
    RP_HTTP_MORE,
    RP_HTTP_COMPLETE,
    RP_HTTP_MALFORMED,
    RP_HTTP_TOO_LARGE
} rp_http_status;

rp_http_head *rp_http_head_new(bool is_request);
void rp_http_head_free(rp_http_head *head);

/* Consumes input up to the end of the head, and no further. */
rp_http_status rp_http_head_read(rp_http_head *head, rp_bytes *input);

/* These are for a complete head. */
const char *rp_http_method(const rp_http_head *head);
const char *rp_http_target(const rp_http_head *head);
unsigned rp_http_status_code(const rp_http_head *head);
/* The first header of that name, or NULL. */
const char *rp_http_header(const rp_http_head *head, const char *name);
/* Whether any header of that name lists `token` among its comma-separated values. */
bool rp_http_header_lists(const rp_http_head *head, const char *name, const char *token);

/* Walks the comma-separated values of every header of one name, in order. */
typedef struct {
    const char *text; /* the current one, which does not end in a NUL */
    size_t size;
    const char *name, *rest;
} rp_http_items;

rp_http_items rp_http_items_of(const rp_http_head *head, const char *name);
bool rp_http_items_next(rp_http_items *items);
bool rp_http_item_is(const rp_http_items *items, const char *token);
