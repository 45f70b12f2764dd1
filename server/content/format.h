/* The vocabulary in which the pack format is declared. One table for each record says how it is
 * read and checked, and what clients and editors are told of it. */
#pragma once

#include "proto/write.h"
#include "server/content/tree.h"
#include "server/game/common/mode.h"

#include <jansson.h>

typedef struct rp_loader rp_loader;
typedef struct rp_property rp_property;
typedef struct rp_record rp_record;

typedef struct {
    rp_buffer *out;
    const rp_catalog *catalog;
    bool with_secrets;
} rp_publisher;

/* One way of writing a value. */
typedef struct {
    size_t size;
    /* `node` is NULL for a key that was left out. After a fault, `value` is still safe to use. */
    void (*read)(rp_loader *loader, const rp_property *property, rp_node *node, void *value);
    void (*publish)(const rp_publisher *to, const rp_property *property, const void *value);
    /* A new JSON Schema of the value; see json_schema.h. */
    json_t *(*describe)(const rp_property *property);
} rp_form;

/* What designers write, and how many of the rules' integer units make one of it. */
typedef struct {
    const char *name;
    double scale;
} rp_unit;

extern const rp_unit rp_whole, rp_percent, rp_in_metres, rp_in_seconds, rp_in_speed,
    rp_in_acceleration;

struct rp_property {
    const char *name;
    size_t offset;
    const char *help;
    const rp_form *form;
    bool required;
    bool secret; /* never sent to clients */
    const rp_unit *unit;
    double min, max; /* of a number, or of a list's length */
    double otherwise;
    const char *const *choices;
    const char *section;
    const rp_record *record;
    const rp_property *item;
};

struct rp_record {
    const char *name; /* with its article, for messages: "a weapon" */
    size_t size;
    const rp_record *base; /* the record of the first member, whose keys it shares */
    RP_SLICE(rp_property) properties;
    /* Checks what concerns several keys, and works out defaults that depend on others. It also runs
     * after faults, so that all are found at once; references may then be NULL. */
    void (*finish)(rp_loader *loader, rp_node *node, void *record);
};

/* A top-level key of a pack: entries by id. Entries may refer to earlier sections and their own. */
typedef struct {
    const char *name;
    const rp_record *record;
    size_t count_max;
} rp_section_format;

typedef struct {
    const rp_mode *mode;
    RP_SLICE(rp_section_format) sections;
    const rp_record *rules;
} rp_mode_format;

extern const rp_form rp_form_number, rp_form_bool, rp_form_choice, rp_form_text, rp_form_point,
    rp_form_reference, rp_form_record, rp_form_optional, rp_form_list, rp_form_resistances,
    rp_form_meta;

#define RP_KEY(key, type, member, text)                                                            \
    .name = (key), .offset = offsetof(type, member), .help = (text)

/* int32_t */
#define RP_NUMBER(in, low, high) .form = &rp_form_number, .unit = &(in), .min = (low), .max = (high)
#define RP_BOOL .form = &rp_form_bool
/* An enum, from its names in order and then NULL. */
#define RP_CHOICE(names) .form = &rp_form_choice, .choices = (names)
/* const char * */
#define RP_TEXT(bytes_max) .form = &rp_form_text, .max = (bytes_max)
/* rp_point, written [x, y, z] in metres. */
#define RP_POINT .form = &rp_form_point
/* A pointer to an entry, written as its id. */
#define RP_REFERENCE(to) .form = &rp_form_reference, .section = (to)
/* A struct in place; and a pointer to one, which is NULL if the key is left out. */
#define RP_RECORD(of) .form = &rp_form_record, .record = &(of)
#define RP_OPTIONAL(of) .form = &rp_form_optional, .record = &(of)
/* RP_SLICE */
#define RP_LIST_OF(of, low, high)                                                                  \
    .form = &rp_form_list, .item = &(const rp_property){of}, .min = (low), .max = (high)
#define RP_RESISTANCES .form = &rp_form_resistances
#define RP_META(type, member)                                                                      \
    RP_KEY("meta", type, member, "Anything; it reaches clients untouched."), .form = &rp_form_meta

enum { RP_ENTRIES_MAX = 4096, RP_AMOUNT_MAX = 1000000 };

/* The bases of entries and of rule sets. */
extern const rp_record rp_entry_record, rp_rules_record;
extern const rp_record rp_pack_header_record;

/* The parts of rp_form_text, for forms that are written as text. */
void rp_text_read(rp_loader *loader, const rp_property *property, rp_node *node, void *value);
json_t *rp_text_describe(const rp_property *property);

/* Accepts only decimal notation. */
bool rp_decimal_parse(const char *text, double *value);

void rp_record_read(rp_loader *loader, const rp_record *record, rp_node *node, void *value);
void rp_record_publish(const rp_publisher *to, const rp_record *record, const void *value,
                       rp_map *map);
