#include "tests/fuzz/support/examples.h"

#include "tests/fuzz/support/compiling.h"

#include <glob.h>
#include <libgen.h>
#include <stdio.h>

static void load(fuzz_example *example, char *folder)
{
    *example = (fuzz_example){.folder = rp_path_join("", folder), .sources.noun = "pack"};
    snprintf(example->name, sizeof example->name, "%s", basename(folder));
    rp_faults faults = {0};
    rp_error error;
    example->pack = rp_pack_load(example->folder.text, &faults, &error);
    rp_faults_print(&faults, stderr);
    FUZZ_REQUIRE(example->pack);
    FUZZ_REQUIRE(rp_collection_add_folder(&example->sources, example->folder.text, &error));
    RP_EACH (const rp_file, file, &example->sources.files) fuzz_keep_tree(file);
}

const fuzz_example_list *fuzz_examples(void)
{
    static fuzz_example_list examples;
    if (examples.count > 0) return &examples;
    glob_t folders;
    FUZZ_REQUIRE(glob(SOURCE_ROOT "/tests/data/busy/", 0, NULL, &folders) == 0);
    FUZZ_REQUIRE(glob(SOURCE_ROOT "/server/packs/*/", GLOB_APPEND, NULL, &folders) == 0);
    for (size_t i = 0; i < folders.gl_pathc; i++) load(RP_LIST_ADD(&examples), folders.gl_pathv[i]);
    globfree(&folders);
    return &examples;
}

const fuzz_example *fuzz_example_named(const char *name)
{
    const fuzz_example_list *examples = fuzz_examples();
    RP_EACH (const fuzz_example, example, examples)
        if (strcmp(example->name, name) == 0) return example;
    return examples->items;
}

size_t fuzz_rules_count(const rp_pack *pack)
{
    return rp_catalog_section(&pack->catalog, "rules")->entries.count;
}

const rp_rules *fuzz_rules_at(const rp_pack *pack, size_t index)
{
    return rp_catalog_at(&pack->catalog, "rules", (int32_t)index);
}

static void add_limit(fuzz_seeds *seeds, const char *key, const json_t *limit)
{
    if (!json_is_number(limit)) return;
    rp_buffer pair = {0};
    rp_buffer_printf(&pair, "%s: %.12g", key, json_number_value(limit));
    *RP_LIST_ADD(&seeds->limits) = rp_pool_copy(&seeds->pool, pair.data, pair.size);
    rp_buffer_free(&pair);
}

static void add_words(fuzz_seeds *seeds, json_t *schema)
{
    const char *key;
    size_t index;
    json_t *value;
    json_object_foreach (json_object_get(schema, "properties"), key, value) {
        fuzz_word(seeds, rp_bytes_of_text(key));
        add_limit(seeds, key, json_object_get(value, "minimum"));
        add_limit(seeds, key, json_object_get(value, "maximum"));
    }
    json_array_foreach (json_object_get(schema, "enum"), index, value)
        if (json_is_string(value)) fuzz_word(seeds, rp_bytes_of_text(json_string_value(value)));
    json_object_foreach (schema, key, value) add_words(seeds, value);
    json_array_foreach (schema, index, value) add_words(seeds, value);
}

void fuzz_words_of_schema(fuzz_seeds *seeds, json_t *schema)
{
    add_words(seeds, schema);
    json_decref(schema);
}
