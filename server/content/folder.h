/* A pack's files on disk: every .yaml, .yml and .json file in a folder and below it, in order of
 * name. Hidden files and the folder `scenarios` are not part of it. */
#pragma once

#include "base/error.h"
#include "server/content/pack.h"

enum {
    RP_PACK_FILES_MAX = 256,
    RP_PACK_FILE_BYTES_MAX = 1024 * 1024,
    RP_PACK_BYTES_MAX = 4 * 1024 * 1024,
    RP_PACK_FOLDER_DEPTH_MAX = 4,
};

/* Loads the folder, or the built-in starter pack if `folder` is NULL. On failure `error` has one
 * sentence, and `faults` has the details if the trouble is within the files. */
rp_pack *rp_pack_load(const char *folder, rp_faults *faults, rp_error *error);
