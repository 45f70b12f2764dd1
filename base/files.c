#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

static void close_keeping_errno(int descriptor)
{
    int cause = errno;
    close(descriptor);
    errno = cause;
}

rp_path rp_path_join(const char *folder, const char *name)
{
    rp_path path;
    size_t length = strlen(folder);
    const char *separator = length == 0 || folder[length - 1] == '/' ? "" : "/";
    if (snprintf(path.text, sizeof path.text, "%s%s%s", folder, separator, name) >= PATH_MAX)
        path.text[0] = '\0';
    return path;
}

static rp_path user_folder(const char *variable, const char *under_home)
{
    const char *chosen = getenv(variable);
    if (chosen && chosen[0] == '/') return rp_path_join(chosen, "riposte");
    const char *home = getenv("HOME");
    if (!home || !home[0]) {
        const struct passwd *user = getpwuid(getuid());
        home = user ? user->pw_dir : ".";
    }
    return rp_path_join(home, under_home);
}

rp_path rp_path_default_data(void)
{
    return user_folder("XDG_DATA_HOME", ".local/share/riposte");
}

rp_path rp_path_client_state(void)
{
    return user_folder("XDG_STATE_HOME", ".local/state/riposte");
}

bool rp_path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool rp_folder_make(const char *path)
{
    rp_path partial = rp_path_join("", path);
    for (char *at = partial.text; *at; at++) {
        if (*at != '/' || at == partial.text) continue;
        *at = '\0';
        if (mkdir(partial.text, S_IRWXU) != 0 && errno != EEXIST) return false;
        *at = '/';
    }
    return mkdir(partial.text, S_IRWXU) == 0 || errno == EEXIST;
}

bool rp_file_read(const char *path, size_t size_max, rp_buffer *out)
{
    /* Without O_NONBLOCK a named pipe would hang the caller. */
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) return false;
    uint8_t chunk[16 * 1024];
    size_t total = 0;
    ssize_t size;
    while ((size = read(file, chunk, sizeof chunk)) > 0) {
        total += (size_t)size;
        if (total > size_max) {
            errno = EFBIG;
            break;
        }
        rp_buffer_append(out, (rp_bytes){chunk, (size_t)size});
    }
    close_keeping_errno(file);
    return size == 0;
}

bool rp_socket_in_folder(int socket, const char *folder, const char *name,
                         int (*use)(int socket, const struct sockaddr_un *address))
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    int room = (int)sizeof address.sun_path;
    if (snprintf(address.sun_path, sizeof address.sun_path, "%s/%s", folder, name) < room)
        return use(socket, &address) == 0;

    int handle = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (handle < 0) return false;
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/%s", handle, name);
    bool used = use(socket, &address) == 0;
    close_keeping_errno(handle);
    return used;
}

size_t rp_raise_descriptor_limit(void)
{
    enum { POSIX_MINIMUM = 20, ENOUGH = 1 << 20 };
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return POSIX_MINIMUM;
    struct rlimit raised = {limit.rlim_max < ENOUGH ? limit.rlim_max : ENOUGH, limit.rlim_max};
    return setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur;
}
