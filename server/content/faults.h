/* What is wrong with a set of files, each fault with its place. A zeroed list is empty. */
#pragma once

#include "base/buffer.h"
#include "base/list.h"

#include <stdio.h>

enum { RP_FAULTS_MAX = 200 };

/* Lines and columns count from 1. With no line, it is the whole file. */
typedef struct rp_place {
    const char *file;
    int line, column;
} rp_place;

typedef struct {
    rp_place place;
    const char *text;
} rp_fault;

typedef struct {
    RP_LIST(rp_fault) kept;
    size_t count; /* including those beyond RP_FAULTS_MAX */
    rp_pool strings;
} rp_faults;

void rp_faults_add(rp_faults *faults, rp_place place, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Appends a line for each, "FILE:LINE:COLUMN: cause", in the order of the files. */
void rp_faults_format(rp_faults *faults, rp_buffer *out);
void rp_faults_print(rp_faults *faults, FILE *stream);
void rp_faults_free(rp_faults *faults);
