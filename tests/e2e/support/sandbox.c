#include "tests/e2e/support/sandbox.h"

#include "base/files.h"
#include "base/list.h"

#include <errno.h>
#include <ftw.h>
#include <libgen.h>
#include <poll.h>
#include <sodium.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

enum { PAUSE_MS = 5, FOLDER_DEPTH_MAX = 16 };

typedef struct {
    void *thing;
    void (*release)(void *thing);
} kept_thing;

static rp_path folder;
static RP_LIST(kept_thing) kept;

void sandbox_enter(void)
{
    const char *temporary = getenv("TMPDIR");
    folder = rp_path_join(temporary && temporary[0] == '/' ? temporary : "/tmp", "riposte-XXXXXX");
    REQUIRE(mkdtemp(folder.text) && chdir(folder.text) == 0, "cannot make %s: %s", folder.text,
            strerror(errno));
    setenv("HOME", folder.text, true);
    setenv("XDG_DATA_HOME", rp_path_join(folder.text, "share").text, true);
    setenv("XDG_STATE_HOME", rp_path_join(folder.text, "state").text, true);
    REQUIRE(sodium_init() >= 0, "libsodium did not start");
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

void sandbox_leave(void)
{
    while (kept.count > 0) {
        kept_thing last = kept.items[--kept.count];
        last.release(last.thing);
    }
    free(kept.items);
    nftw(folder.text, remove_entry, FOLDER_DEPTH_MAX, FTW_DEPTH | FTW_PHYS);
}

void *keep(void *thing, void (*release)(void *thing))
{
    *RP_LIST_ADD(&kept) = (kept_thing){thing, release};
    return thing;
}

const char *formatted(const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&text, format, arguments) < 0) abort();
    va_end(arguments);
    return keep(text, free);
}

const char *repeated(const char *text, size_t times)
{
    char *all = rp_alloc(strlen(text) * times + 1);
    for (char *end = all; times > 0; times--) end = stpcpy(end, text);
    return keep(all, free);
}

const char *read_file(const char *path)
{
    rp_buffer content = {0};
    REQUIRE(rp_file_read(path, INT_MAX, &content), "cannot read %s: %s", path, strerror(errno));
    *rp_buffer_extend(&content, 1) = '\0';
    return keep(content.data, free);
}

void write_file(const char *path, const char *content)
{
    rp_path copy = rp_path_join("", path);
    FILE *file = rp_folder_make(dirname(copy.text)) ? fopen(path, "we") : NULL;
    REQUIRE(file && fputs(content, file) >= 0 && fclose(file) == 0, "cannot write %s: %s", path,
            strerror(errno));
}

void assert_contains(const char *text, const char *part, const char *file, int line)
{
    cr_assert(strstr(text, part), "%s:%d: \"%s\" is not in: %s", file, line, part, text);
}

void pause_or_give_up(int64_t began_ms, const char *awaited)
{
    REQUIRE(rp_clock_ms() - began_ms < PATIENCE_MS, "gave up waiting for: %s", awaited);
    poll(NULL, 0, PAUSE_MS);
}
