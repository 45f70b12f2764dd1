/* Answering an HTTP request: a page, the health check, metrics, or the upgrade to WebSocket. */
#pragma once

#include "server/net/connection.h"

/* Writes the response to the connection's request. Returns whether it now speaks WebSocket; if not,
 * it is done. */
bool rp_web_answer(const rp_connection *connection, rp_http_status status, rp_buffer *out);
