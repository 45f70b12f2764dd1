/* Packs written inside a test, for any mode. */
#pragma once

#include "server/content/pack.h"
#include "tests/support/expect.h"

/* Lays `changes` over `base`: maps merge key by key, `null` removes a key, and any other value
 * replaces what was there. The text lasts until the test ends. */
const char *merge_yaml(const char *base, const char *changes);

/* The file is called pack.yaml. A fault fails the test. */
rp_pack *compile_bytes(rp_bytes content);
rp_pack *compile_text(const char *yaml);

/* The report that a user would read, or "" if the pack is sound. It lasts until the test ends. */
const char *faults_of_files(const rp_files *files);
const char *faults_of(const char *yaml);
/* Of a file a.yaml that stands beside a sound pack. */
const char *faults_beside(const char *base, const char *yaml);

/* A ^ in the text marks the place of its one fault. */
#define EXPECT_FAULT_BESIDE(base, marked, cause)                                                   \
    expect_fault_beside(EXPECTATION("the report"), base, marked, cause)
void expect_fault_beside(expectation at, const char *base, const char *marked, const char *cause);
