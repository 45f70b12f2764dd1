/* Files and folders. Failures leave their cause in errno. */
#pragma once

#include "base/buffer.h"

#include <limits.h>
#include <sys/un.h>

/* A file that is built into the program. */
typedef struct {
    const char *name;
    rp_bytes content;
} rp_file;

typedef struct {
    const rp_file *items;
    size_t count;
} rp_files;

typedef struct {
    char text[PATH_MAX];
} rp_path;

/* A result that would be too long comes back empty, which no system call accepts. */
rp_path rp_path_join(const char *folder, const char *name);

/* $XDG_DATA_HOME/riposte, or ~/.local/share/riposte. */
rp_path rp_path_default_data(void);
/* $XDG_STATE_HOME/riposte, or ~/.local/state/riposte. */
rp_path rp_path_client_state(void);

bool rp_path_is_folder(const char *path);

/* Makes the folder and its missing parents, for the owner only. */
bool rp_folder_make(const char *path);

/* Appends the file to `out`. Fails with EFBIG beyond `size_max`. */
bool rp_file_read(const char *path, size_t size_max, rp_buffer *out);

/* Calls `use`, which is bind or connect, on a socket in a folder whose path may be longer than a
 * socket address can hold. */
bool rp_socket_in_folder(int socket, const char *folder, const char *name,
                         int (*use)(int socket, const struct sockaddr_un *address));

/* Raises the limit on open files as far as allowed, and returns it. */
size_t rp_raise_descriptor_limit(void);
