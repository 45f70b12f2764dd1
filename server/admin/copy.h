/* Copying a data folder that is in use. The copy is a data folder too. */
#pragma once

#include "server/admin/worker.h"

/* A hub has the first two, and a node the third. */
static const char *const rp_database_files[] = {"riposte.db", "secrets.db", "rooms.db"};

typedef struct {
    const char *data_folder;
    const char *name;        /* of the copy, within the data folder's backups/ */
    const char *destination; /* or else this, which must not exist */
    rp_bytes pack_sources;
    /* In the copy, no node is said to have had a later notice. */
    int64_t last_notice;
} rp_copy_request;

void rp_copy_request_write(rp_buffer *out, const rp_copy_request *request);

/* The answer's parts are the copy's path, and its size in bytes as text. */
rp_work rp_copy_work;
