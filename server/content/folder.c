#include "server/content/folder.h"

#include "server/packs/packs.h"

#include <dirent.h>
#include <errno.h>
#include <strings.h>
#include <sys/stat.h>

typedef struct {
    RP_LIST(rp_file) files;
    size_t bytes;
    rp_pool pool;
    rp_error *error;
} collection;

static bool is_content(const char *name)
{
    const char *ending = strrchr(name, '.');
    return ending && (strcasecmp(ending, ".yaml") == 0 || strcasecmp(ending, ".yml") == 0 ||
                      strcasecmp(ending, ".json") == 0);
}

static bool add_file(collection *c, const char *path)
{
    if (c->files.count == RP_PACK_FILES_MAX)
        return RP_FAIL(c->error, "a pack may have at most %d files, and %s is one more",
                       RP_PACK_FILES_MAX, path);
    rp_buffer content = {0};
    bool is_read = rp_file_read(path, RP_PACK_FILE_BYTES_MAX, &content);
    int cause = errno;
    rp_file file = {rp_pool_copy(&c->pool, path, strlen(path)),
                    {rp_pool_copy(&c->pool, content.data, content.size), content.size}};
    rp_buffer_free(&content);
    if (!is_read && cause == EFBIG)
        return RP_FAIL(c->error, "%s is over %d MiB; split it into several files", path,
                       RP_PACK_FILE_BYTES_MAX >> 20);
    if (!is_read) return RP_FAIL(c->error, "cannot read %s: %s", path, strerror(cause));

    *RP_LIST_ADD(&c->files) = file;
    c->bytes += file.content.size;
    return c->bytes <= RP_PACK_BYTES_MAX ||
           RP_FAIL(c->error, "a pack may be at most %d MiB, and %s takes it past that",
                   RP_PACK_BYTES_MAX >> 20, path);
}

static bool add_folder(collection *c, const char *path, int depth)
{
    if (depth > RP_PACK_FOLDER_DEPTH_MAX)
        return RP_FAIL(c->error, "%s is more than %d folders deep in the pack", path,
                       RP_PACK_FOLDER_DEPTH_MAX);
    DIR *folder = opendir(path);
    if (!folder)
        return RP_FAIL(c->error, "cannot open the pack folder %s: %s", path, strerror(errno));
    bool is_whole = true;
    for (const struct dirent *item; is_whole && (item = readdir(folder));) {
        if (item->d_name[0] == '.' || (depth == 0 && strcmp(item->d_name, "scenarios") == 0))
            continue;
        rp_path child = rp_path_join(path, item->d_name);
        struct stat status;
        if (stat(child.text, &status) == 0 && S_ISDIR(status.st_mode))
            is_whole = add_folder(c, child.text, depth + 1);
        else if (is_content(item->d_name))
            is_whole = add_file(c, child.text);
    }
    closedir(folder);
    return is_whole;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const rp_file *)a)->name, ((const rp_file *)b)->name);
}

static rp_pack *compile(const rp_files *files, const char *name, rp_faults *faults, rp_error *error)
{
    rp_pack *pack = rp_pack_compile(files, faults);
    if (!pack)
        rp_error_set(error, "the pack %s has %zu fault%s", name, faults->count,
                     faults->count == 1 ? "" : "s");
    return pack;
}

rp_pack *rp_pack_load(const char *folder, rp_faults *faults, rp_error *error)
{
    if (!folder) return compile(&rp_starter_files, "starter", faults, error);

    collection c = {.error = error};
    rp_pack *pack = NULL;
    if (add_folder(&c, folder, 0)) {
        RP_LIST_SORT(&c.files, compare_names);
        if (c.files.count == 0)
            rp_error_set(error, "the pack folder %s has no .yaml, .yml or .json file", folder);
        else
            pack = compile(&(rp_files){c.files.items, c.files.count}, folder, faults, error);
    }
    free(c.files.items);
    rp_pool_free(&c.pool);
    return pack;
}
