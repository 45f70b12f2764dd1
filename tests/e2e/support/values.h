/* Messages and programs' output as JSON values. A binary is {"$binary": "HEX"}. Where a helper
 * takes JSON as text, ' stands for ", so that tests need no backslashes. */
#pragma once

#include "proto/read.h"
#include "tests/e2e/support/sandbox.h"

#include <jansson.h>

json_t *value_kept(json_t *value);
/* Of a program's output, so with real quotes. */
json_t *value_parse(const char *text);
json_t *value_of(const char *single_quoted);
const char *value_dump(const json_t *value);

json_t *value_from_msgpack(const rp_object *object);
void value_to_msgpack(rp_buffer *out, json_t *value);
rp_bytes value_binary(const json_t *binary);

/* These fail the test if the key is missing or of another type. */
long long int_at(const json_t *map, const char *key);
const char *text_at(const json_t *map, const char *key);
/* For splicing into JSON text. */
const char *dump_at(const json_t *map, const char *key);

/* Maps may have keys that the pattern lacks; all else must be equal. */
bool value_matches(const json_t *value, json_t *pattern);
#define ASSERT_MATCHES(value, ...) assert_matches(value, formatted(__VA_ARGS__), __FILE__, __LINE__)
void assert_matches(const json_t *value, const char *pattern, const char *file, int line);

#define ASSERT_REFUSED(answer, code) ASSERT_MATCHES(answer, "{'type': 'error', 'code': '%s'}", code)
