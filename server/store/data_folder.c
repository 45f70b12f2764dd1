#include "server/store/data_folder.h"

#include "base/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sodium.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define KEY_FILE "server.key"
#define KEY_LABEL "riposte-secret-1"

static bool is_empty(const char *path)
{
    DIR *folder = opendir(path);
    int entries = 0;
    while (folder && entries <= 2 && readdir(folder)) entries++;
    if (folder) closedir(folder);
    return entries == 2;
}

int rp_data_folder_lock(const char *folder, rp_error *error)
{
    int lock = rp_folder_make(folder) ? open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (lock < 0) {
        rp_error_set(error, "cannot use %s as the data folder: %s", folder, strerror(errno));
        return -1;
    }
    if (access(folder, W_OK | X_OK) != 0) {
        rp_error_set(error, "cannot write to the data folder %s: %s", folder, strerror(errno));
    } else if (flock(lock, LOCK_EX | LOCK_NB) != 0) {
        if (errno == EWOULDBLOCK)
            rp_error_set(error, "the data folder %s is locked by another running server", folder);
        else
            rp_error_set(error, "cannot lock the data folder %s: %s", folder, strerror(errno));
    } else {
        /* A folder that holds other things, such as /tmp, is not ours to close to others. */
        if (is_empty(folder)) fchmod(lock, S_IRWXU);
        return lock;
    }
    close(lock);
    return -1;
}

/* Written aside and renamed, so that a crash leaves the whole key or none. */
static bool write_secret(const char *folder, const rp_key *secret)
{
    rp_path draft = rp_path_join(folder, KEY_FILE ".new");
    int file = open(draft.text, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0) return false;
    bool is_written =
        dprintf(file, KEY_LABEL " %s\n", rp_key_format(secret).text) > 0 && fsync(file) == 0;
    return close(file) == 0 && is_written &&
           rename(draft.text, rp_path_join(folder, KEY_FILE).text) == 0;
}

bool rp_data_folder_secret(const char *folder, rp_key *secret, rp_error *error)
{
    rp_path path = rp_path_join(folder, KEY_FILE);
    FILE *file = fopen(path.text, "re");
    if (!file && errno != ENOENT)
        return RP_FAIL(error, "cannot read %s: %s", path.text, strerror(errno));
    if (!file) {
        randombytes_buf(secret->bytes, sizeof secret->bytes);
        return write_secret(folder, secret) ||
               RP_FAIL(error, "cannot write %s: %s", path.text, strerror(errno));
    }
    char hex[128];
    bool is_read = fscanf(file, KEY_LABEL " %127s", hex) == 1 && rp_key_parse(hex, secret);
    fclose(file);
    return is_read ||
           RP_FAIL(error, "%s is damaged; restore it, or remove it to start with a new key",
                   path.text);
}
