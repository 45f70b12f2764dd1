/* What the tables of every mode share. Content is checked when it is loaded and never changes, so
 * the rules follow its pointers freely. */
#pragma once

#include "base/buffer.h"
#include "proto/view.h"

/* The first member of everything that has an id. */
typedef struct {
    const char *id, *name;
    int32_t index; /* within its section; this is what travels on the wire */
    const struct rp_place *declared_at;
    rp_bytes meta;                            /* for clients; the rules never look inside */
    const struct rp_requirement *requirement; /* what a character needs for it, or NULL */
} rp_entry;

/* So many of something. */
typedef struct {
    const rp_entry *of;
    int32_t count;
} rp_amount;

typedef RP_SLICE(rp_amount) rp_amounts;

typedef struct {
    const char *name;
    RP_SLICE(const rp_entry *) entries;
} rp_section;

typedef RP_SLICE(rp_section) rp_catalog;

enum { RP_NO_ENTRY = -1 };

/* Takes a pointer to anything that begins with an rp_entry, or NULL. */
static inline int32_t rp_index_of(const void *entry)
{
    return entry ? ((const rp_entry *)entry)->index : RP_NO_ENTRY;
}

/* These return NULL if there is no such thing. */
const rp_section *rp_catalog_section(const rp_catalog *catalog, const char *section);
const void *rp_catalog_at(const rp_catalog *catalog, const char *section, int32_t index);
const void *rp_catalog_find(const rp_catalog *catalog, const char *section, rp_bytes id);

/* The values of a schema's field, if it is an enum or an index into a section. */

/* How many there are; INT32_MAX for any other field. */
int32_t rp_catalog_range(const rp_catalog *catalog, const rp_field *field);
/* The name or id of one, or NULL. */
const char *rp_catalog_word(const rp_catalog *catalog, const rp_field *field, int32_t value);
bool rp_catalog_value(const rp_catalog *catalog, const rp_field *field, rp_bytes word,
                      int32_t *value);
