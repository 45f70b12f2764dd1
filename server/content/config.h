/* Settings from a YAML file and from the environment, by the table that the command line uses. A
 * flag outranks a variable, and a variable the file; a list is taken whole from one of them. */
#pragma once

#include "base/cli.h"
#include "server/content/faults.h"

#include <jansson.h>

#define RP_VARIABLE_PREFIX "RIPOSTE_SERVE_"

enum { RP_CONFIG_BYTES_MAX = 256 * 1024 };

/* Set `command` and `strings`, and zero the rest. The option "config" names the file, and is no key
 * of it. */
typedef struct {
    const rp_command *command;
    const char *origins[RP_OPTIONS_MAX]; /* where each was set; NULL if it has its default */
    rp_faults faults;
    rp_pool *strings; /* which the destinations point into */
} rp_config;

/* Call these in this order, after rp_cli_parse. Even what is outranked is checked. */
void rp_config_read_environment(rp_config *config, char *const *variables);
void rp_config_read_file(rp_config *config, const char *path);

/* config_description.c */
/* Appends a file that sets what the destinations hold, and says where each value came from. */
void rp_config_format(const rp_config *config, rp_buffer *out);
json_t *rp_config_json_schema(const rp_command *command);

static inline bool rp_config_has_key(const rp_option *option)
{
    return strcmp(option->name, "config") != 0;
}
