/* What libFuzzer calls. It passes over arguments that begin with two dashes, so those are ours:
 *
 *     fuzzer --target=NAME [--sow=FOLDER] [libFuzzer's own...]
 *
 * With --sow, the seeds are first written to FOLDER/seeds/ and FOLDER/dictionary. */
#include "base/files.h"
#include "tests/fuzz/engine/mutate.h"
#include "tests/fuzz/support/system.h"

#include <stdio.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
/* libFuzzer looks for this one at run time. */
__attribute__((visibility("default"))) size_t
LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t size_max, unsigned seed);

static const fuzz_target *target;
static fuzz_seeds seeds;

static FILE *create(const char *folder, const char *name)
{
    FILE *file = rp_folder_make(folder) ? fopen(rp_path_join(folder, name).text, "w") : NULL;
    FUZZ_REQUIRE(file);
    return file;
}

static void write_seeds(const char *folder)
{
    for (size_t i = 0; i < seeds.inputs.count; i++) {
        char name[24];
        snprintf(name, sizeof name, "%zu", i);
        FILE *file = create(rp_path_join(folder, "seeds").text, name);
        fwrite(seeds.inputs.items[i].data, 1, seeds.inputs.items[i].size, file);
        FUZZ_REQUIRE(fclose(file) == 0);
    }
    FILE *dictionary = create(folder, "dictionary");
    RP_EACH (const rp_bytes, word, &seeds.words) {
        fputc('"', dictionary);
        for (size_t i = 0; i < word->size; i++) fprintf(dictionary, "\\x%02x", word->data[i]);
        fputs("\"\n", dictionary);
    }
    FUZZ_REQUIRE(fclose(dictionary) == 0);
}

static const char *find_option(char *const *arguments, const char *prefix)
{
    for (; *arguments; arguments++)
        if (strncmp(*arguments, prefix, strlen(prefix)) == 0) return *arguments + strlen(prefix);
    return "";
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    (void)argc;
    fuzz_system_start();
    target = fuzz_target_named(find_option(*argv, "--target="));
    target->sow(&seeds);
    fuzz_word(&seeds, rp_bytes_of_text(FUZZ_PIECE_END));
    const char *folder = find_option(*argv, "--sow=");
    if (folder[0]) write_seeds(folder);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_input input = fuzz_input_read(target, (rp_bytes){data, size});
    fuzz_run(&input);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t size_max, unsigned seed)
{
    fuzz_input input = fuzz_input_read(target, (rp_bytes){data, size});
    if (!input.form) return size;
    fuzz_system_reset(seed);
    size_t heading_size = size - input.body.size;
    fuzz_body body = {data + heading_size, input.body.size, size_max - heading_size};
    fuzz_mutate(&body, &input, &seeds);
    return heading_size + body.size;
}
