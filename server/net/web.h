/* Answering an HTTP request: a page, the health check, or the upgrade to WebSocket. */
#pragma once

#include "proto/http.h"
#include "server/net/net.h"

/* Writes the response. Returns whether the connection now speaks WebSocket; if not, it is done. */
bool rp_web_answer(const rp_http_head *request, rp_http_status status, const rp_net_config *config,
                   const rp_net_handler *handler, rp_buffer *out);
