#include "tests/fuzz/support/system.h"

#include "base/clock.h"
#include "base/log.h"
#include "proto/motion/vector.h"
#include "proto/protocol.h"
#include "proto/view.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/wrap.h"

#include <ftw.h>
#include <signal.h>
#include <sodium.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { FIRST_MS = 1000000, OPEN_FOLDERS_MAX = 8 };

static _Atomic int64_t now_ms;
static _Atomic uint64_t drawn;
static rp_path folder;

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved */

REPLACES_LIBC int clock_gettime(clockid_t clock, struct timespec *now)
{
    if (clock != CLOCK_MONOTONIC && clock != CLOCK_MONOTONIC_COARSE)
        return (int)syscall(SYS_clock_gettime, clock, now);
    int64_t ms = now_ms;
    *now = (struct timespec){ms / 1000, ms % 1000 * RP_NS_PER_MS};
    return 0;
}

REPLACES_LIBC int fsync(int file)
{
    (void)file;
    return 0;
}

REPLACES_LIBC int fdatasync(int file)
{
    return fsync(file);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

void fuzz_time_pass(int64_t ms)
{
    atomic_fetch_add(&now_ms, ms);
}

/* Randomness */

/* SplitMix64, whose one addition any thread can make. */
static uint32_t draw(void)
{
    uint64_t bits = atomic_fetch_add(&drawn, UINT64_C(0x9e3779b97f4a7c15));
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return (uint32_t)(bits ^ bits >> 31);
}

static void draw_bytes(void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) ((uint8_t *)bytes)[i] = (uint8_t)draw();
}

size_t fuzz_below(size_t count)
{
    return draw() % count;
}

int64_t fuzz_extreme_number(void)
{
    static const uint64_t limits[] = {0,           1000,         1000000,   1000000000,
                                      RP_TICK_MAX, INT32_MAX,    RP_ID_MAX, 4000 * RP_METRE,
                                      1 << 30,     INT64_MAX / 2};
    uint64_t near = fuzz_below(2) ? FUZZ_ANY(limits) : UINT64_C(1) << fuzz_below(64);
    near += fuzz_below(2) ? 0 : fuzz_below(4) - 2;
    return (int64_t)(fuzz_below(5) ? near : -near);
}

/* The folder */

static int remove_inner(const char *path, const struct stat *about, int kind, struct FTW *place)
{
    (void)about, (void)kind;
    return place->level > 0 ? remove(path) : 0;
}

void fuzz_folder_empty(void)
{
    nftw(fuzz_folder(), remove_inner, OPEN_FOLDERS_MAX, FTW_DEPTH | FTW_PHYS);
}

static void remove_folder(void)
{
    fuzz_folder_empty();
    rmdir(folder.text);
}

const char *fuzz_folder(void)
{
    if (folder.text[0]) return folder.text;
    const char *parent = getenv("TMPDIR");
    folder = rp_path_join(parent ? parent : "/tmp", "riposte-fuzz-XXXXXX");
    FUZZ_REQUIRE(mkdtemp(folder.text));
    atexit(remove_folder);
    return folder.text;
}

rp_path fuzz_file_write(const char *name, rp_bytes content)
{
    rp_path path = rp_path_join(fuzz_folder(), name);
    remove(path.text); /* a file that is cut short and written again is flushed to the disk */
    FILE *file = fopen(path.text, "w");
    FUZZ_REQUIRE(file && (content.size == 0 || fwrite(content.data, content.size, 1, file) == 1));
    FUZZ_REQUIRE(fclose(file) == 0);
    return path;
}

void fuzz_system_start(void)
{
    static randombytes_implementation seeded = {.random = draw, .buf = draw_bytes};
    randombytes_set_implementation(&seeded);
    FUZZ_REQUIRE(sodium_init() == 0);
    FUZZ_REQUIRE(freopen("/dev/null", "w", stdout));
    signal(SIGPIPE, SIG_IGN);
    rp_log_configure("error", false);
    fuzz_system_reset(0);
}

void fuzz_system_reset(uint64_t seed)
{
    now_ms = FIRST_MS;
    drawn = seed;
}
