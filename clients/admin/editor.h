/* The prompt: line editing, history and completion. */
#pragma once

#include "clients/admin/server.h"

#define RP_PROMPT "riposte> "

typedef struct rp_editor rp_editor;

/* NULL if the terminal cannot be set up. */
rp_editor *rp_editor_new(rp_server *server);
void rp_editor_free(rp_editor *editor);

/* Replaces `line` with a C string. Returns false at Ctrl-D or Ctrl-C, or if the server has gone. */
bool rp_editor_read(rp_editor *editor, rp_buffer *line);
