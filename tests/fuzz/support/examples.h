/* The packs that targets play on: each folder of server/packs, and tests/data/busy. */
#pragma once

#include "server/content/folder.h"
#include "tests/fuzz/fuzz.h"

#include <jansson.h>

typedef struct {
    char name[NAME_MAX + 1];
    rp_path folder;
    rp_collection sources;
    rp_pack *pack;
} fuzz_example;

typedef RP_LIST(fuzz_example) fuzz_example_list;

/* They are loaded once, and never freed. */
const fuzz_example_list *fuzz_examples(void);
/* The busy pack, if none has that name. */
const fuzz_example *fuzz_example_named(const char *name);

size_t fuzz_rules_count(const rp_pack *pack);
const rp_rules *fuzz_rules_at(const rp_pack *pack, size_t index);

/* Adds every key, choice and limit in a JSON Schema, and takes the schema over. */
void fuzz_words_of_schema(fuzz_seeds *seeds, json_t *schema);
