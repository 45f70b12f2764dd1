/* A pack's files on disk: every .yaml, .yml and .json file in a folder and below it, in order of
 * name. Hidden files and the folder `scenarios` are not part of it. */
#pragma once

#include "base/error.h"
#include "server/content/pack.h"

#define RP_SCENARIOS_FOLDER "scenarios"

enum {
    RP_PACK_FILES_MAX = 256,
    RP_PACK_FILE_BYTES_MAX = 1024 * 1024,
    RP_PACK_BYTES_MAX = 4 * 1024 * 1024,
    RP_PACK_FOLDER_DEPTH_MAX = 4,
};

/* Loads the folder, or the built-in starter pack if `folder` is NULL. On failure `error` has one
 * sentence, and `faults` has the details if the trouble is within the files. */
rp_pack *rp_pack_load(const char *folder, rp_faults *faults, rp_error *error);
/* See rp_pack_compile_amended. */
rp_pack *rp_pack_load_amended(const char *folder, rp_node *amendments, rp_faults *faults,
                              rp_error *error);

/* Finds the pack in whose scenarios folder a file lies, if there is one. */
bool rp_pack_folder_of_scenario(const char *file, rp_path *folder);

/* Files read into memory, within a pack's limits. Set `noun`, and zero the rest. */
typedef struct {
    const char *noun; /* what they make up, for messages */
    RP_LIST(rp_file) files;
    size_t bytes;
    rp_pool pool;
} rp_collection;

bool rp_collection_add_file(rp_collection *collection, const char *path, rp_error *error);
bool rp_collection_add_folder(rp_collection *collection, const char *path, rp_error *error);
void rp_collection_free(rp_collection *collection);
