/* The subcommands of `riposte`. Each takes its own name as argv[0] and returns the exit status. */
#pragma once

#include "server/content/pack.h"

#include <jansson.h>
#include <stdio.h>

int rp_command_serve(int argc, char **argv);
int rp_command_config(int argc, char **argv);
int rp_command_init(int argc, char **argv);
int rp_command_check(int argc, char **argv);
int rp_command_sim(int argc, char **argv);
int rp_command_replay(int argc, char **argv);
int rp_command_schema(int argc, char **argv);

/* Takes over `schema`. */
void rp_json_schema_append(rp_buffer *out, json_t *schema);

/* Loads a pack, or the starter if `folder` is NULL. On failure, prints its faults to `report`, or
 * logs them if that is NULL, and one sentence to standard error. */
rp_pack *rp_pack_load_or_report(const char *folder, FILE *report);
