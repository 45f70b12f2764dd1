#include "server/content/folder.h"

#include "server/packs/packs.h"

#include <dirent.h>
#include <errno.h>
#include <strings.h>

static bool is_content(const char *name)
{
    const char *ending = strrchr(name, '.');
    return ending && (strcasecmp(ending, ".yaml") == 0 || strcasecmp(ending, ".yml") == 0 ||
                      strcasecmp(ending, ".json") == 0);
}

bool rp_collection_add_file(rp_collection *collection, const char *path, rp_error *error)
{
    if (collection->files.count == RP_PACK_FILES_MAX)
        return RP_FAIL(error, "a %s may have at most %d files, and %s is one more",
                       collection->noun, RP_PACK_FILES_MAX, path);
    rp_buffer content = {0};
    bool is_read = rp_file_read(path, RP_PACK_FILE_BYTES_MAX, &content);
    int cause = errno;
    rp_file file = {rp_pool_copy(&collection->pool, path, strlen(path)),
                    {rp_pool_copy(&collection->pool, content.data, content.size), content.size}};
    rp_buffer_free(&content);
    if (!is_read && cause == EFBIG)
        return RP_FAIL(error, "%s is over %d MiB; split it into several files", path,
                       RP_PACK_FILE_BYTES_MAX >> 20);
    if (!is_read) return RP_FAIL(error, "cannot read %s: %s", path, strerror(cause));

    *RP_LIST_ADD(&collection->files) = file;
    collection->bytes += file.content.size;
    return collection->bytes <= RP_PACK_BYTES_MAX ||
           RP_FAIL(error, "a %s may be at most %d MiB, and %s takes it past that", collection->noun,
                   RP_PACK_BYTES_MAX >> 20, path);
}

static bool add_folder(rp_collection *collection, const char *path, int depth, rp_error *error)
{
    if (depth > RP_PACK_FOLDER_DEPTH_MAX)
        return RP_FAIL(error, "%s is more than %d folders deep in the %s", path,
                       RP_PACK_FOLDER_DEPTH_MAX, collection->noun);
    DIR *folder = opendir(path);
    if (!folder)
        return RP_FAIL(error, "cannot open the %s folder %s: %s", collection->noun, path,
                       strerror(errno));
    bool is_whole = true;
    for (const struct dirent *item; is_whole && (item = readdir(folder));) {
        if (item->d_name[0] == '.' ||
            (depth == 0 && strcmp(item->d_name, RP_SCENARIOS_FOLDER) == 0))
            continue;
        rp_path child = rp_path_join(path, item->d_name);
        if (rp_path_is_folder(child.text))
            is_whole = add_folder(collection, child.text, depth + 1, error);
        else if (is_content(item->d_name))
            is_whole = rp_collection_add_file(collection, child.text, error);
    }
    closedir(folder);
    return is_whole;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const rp_file *)a)->name, ((const rp_file *)b)->name);
}

bool rp_collection_add_folder(rp_collection *collection, const char *path, rp_error *error)
{
    size_t first = collection->files.count;
    if (!add_folder(collection, path, 0, error)) return false;
    if (collection->files.count > first)
        rp_sort(collection->files.items + first, collection->files.count - first, sizeof(rp_file),
                compare_names);
    return true;
}

void rp_collection_free(rp_collection *collection)
{
    free(collection->files.items);
    rp_pool_free(&collection->pool);
}

static rp_pack *compile(const rp_files *files, const char *name, rp_node *amendments,
                        rp_faults *faults, rp_error *error)
{
    rp_pack *pack = rp_pack_compile_amended(files, amendments, faults);
    if (!pack)
        rp_error_set(error, "the pack %s has %zu fault%s", name, faults->count,
                     faults->count == 1 ? "" : "s");
    return pack;
}

rp_pack *rp_pack_load(const char *folder, rp_faults *faults, rp_error *error)
{
    return rp_pack_load_amended(folder, NULL, faults, error);
}

rp_pack *rp_pack_load_amended(const char *folder, rp_node *amendments, rp_faults *faults,
                              rp_error *error)
{
    if (!folder) return compile(&rp_starter_files, "starter", amendments, faults, error);

    rp_collection c = {.noun = "pack"};
    rp_pack *pack = NULL;
    if (rp_collection_add_folder(&c, folder, error)) {
        if (c.files.count == 0)
            rp_error_set(error, "the pack folder %s has no .yaml, .yml or .json file", folder);
        else
            pack = compile(&(rp_files){c.files.items, c.files.count}, folder, amendments, faults,
                           error);
    }
    rp_collection_free(&c);
    return pack;
}

/* A folder that cannot be read counts as a pack, so that loading it says what is wrong. */
static bool holds_pack(const char *folder)
{
    rp_collection c = {.noun = "pack"};
    bool holds = !rp_collection_add_folder(&c, folder, &(rp_error){0}) || c.files.count > 0;
    rp_collection_free(&c);
    return holds;
}

bool rp_pack_folder_of_scenario(const char *file, rp_path *folder)
{
    if (!realpath(file, folder->text)) return false;
    for (int depth = 0; depth <= RP_PACK_FOLDER_DEPTH_MAX + 1; depth++) {
        char *slash = strrchr(folder->text, '/');
        if (slash == folder->text) return false;
        *slash = '\0';
        if (strcmp(slash + 1, RP_SCENARIOS_FOLDER) == 0) return holds_pack(folder->text);
    }
    return false;
}
