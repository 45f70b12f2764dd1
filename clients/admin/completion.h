/* What the word that is being typed could be. The server's `help` says what each command takes. */
#pragma once

#include "clients/admin/server.h"

typedef struct {
    size_t typed_size;  /* of the unfinished word, at the end of the line */
    rp_words choices;   /* in order, and each once; all begin with that word, but for case */
    size_t common_size; /* of the beginning that they share */
    rp_pool pool;
} rp_completion;

rp_completion rp_complete(rp_server *server, const char *line);
void rp_completion_free(rp_completion *completion);
