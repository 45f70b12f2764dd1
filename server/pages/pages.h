/* What browsers are served. It is all built into the program, so no request reaches the disk. */
#pragma once

#include "base/files.h"

typedef struct {
    const char *type;
    rp_bytes plain, gzipped;
    char tag[24]; /* a weak entity tag, with its quotes */
} rp_page;

/* Each NAME that clients/web builds, and NAME.gz. */
extern const rp_files rp_page_files;

/* In a server that is built without its pages, there is none at any path. */
bool rp_page_find(rp_bytes path, rp_page *page);
