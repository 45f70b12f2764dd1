/* Runs the seeds and the kept inputs of every target once, without libFuzzer.
 *
 *     replay [TARGET [FILE...]] */
#include "base/files.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/support/system.h"

#include <glob.h>
#include <stdio.h>

enum { INPUT_BYTES_MAX = 1024 * 1024 };

static bool replay(const fuzz_target *target, rp_bytes bytes)
{
    uint8_t *exact = memcpy(rp_alloc(bytes.size), bytes.data, bytes.size);
    fuzz_input input = fuzz_input_read(target, (rp_bytes){exact, bytes.size});
    FUZZ_REQUIRE(input.form);
    bool is_accepted = fuzz_run(&input);
    free(exact);
    return is_accepted;
}

static void replay_files(const fuzz_target *target, char *const *paths, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        rp_buffer content = {0};
        fprintf(stderr, "  %s\n", paths[i]);
        FUZZ_REQUIRE(rp_file_read(paths[i], INPUT_BYTES_MAX, &content));
        replay(target, rp_buffer_bytes(&content));
        rp_buffer_free(&content);
    }
}

/* Seeds that are mostly refused would leave the fuzzer at the door. */
static void replay_seeds(const fuzz_target *target)
{
    fuzz_seeds seeds = {0};
    fuzz_system_reset(0);
    target->sow(&seeds);
    RP_EACH (const fuzz_form, form, &target->forms) {
        int count = 0;
        int accepted = 0;
        RP_EACH (const rp_bytes, seed, &seeds.inputs) {
            if (fuzz_input_read(target, *seed).form != form) continue;
            count++;
            accepted += replay(target, *seed);
        }
        fprintf(stderr, "%s, %s: %d of %d seeds accepted\n", target->name, form->name, accepted,
                count);
        FUZZ_REQUIRE(2 * accepted > count);
    }
    fuzz_seeds_free(&seeds);
}

static void replay_all(const fuzz_target *target)
{
    replay_seeds(target);
    rp_path folder = rp_path_join(SOURCE_ROOT "/tests/fuzz/inputs", target->name);
    glob_t kept;
    if (glob(rp_path_join(folder.text, "*").text, 0, NULL, &kept) != 0) return;
    replay_files(target, kept.gl_pathv, kept.gl_pathc);
    globfree(&kept);
}

int main(int argc, char **argv)
{
    fuzz_system_start();
    if (argc > 2)
        replay_files(fuzz_target_named(argv[1]), argv + 2, (size_t)argc - 2);
    else if (argc == 2)
        replay_all(fuzz_target_named(argv[1]));
    else
        for (const fuzz_target *const *target = fuzz_targets; *target; target++)
            replay_all(*target);
    return EXIT_SUCCESS;
}
