/* JSON Schemas (draft 7) for editors, made from the tables by which files are read. Each function
 * returns a new reference. */
#pragma once

#include "server/content/format.h"

/* A form's own description, with the property's help. */
json_t *rp_property_describe(const rp_property *property);
json_t *rp_record_describe(const rp_record *record);
/* `names` ends in NULL. */
json_t *rp_names_describe(const char *const *names);
/* A map whose keys are the writer's own. Takes over `values`. */
json_t *rp_map_describe(json_t *values);
/* The sections of a pack, without its header. */
json_t *rp_sections_describe(void);

/* Makes a whole document of a description, which it takes over. */
json_t *rp_json_schema(const char *title, json_t *description);
json_t *rp_pack_json_schema(void);
