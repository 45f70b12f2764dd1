/* What crosses between a mode and its clients: entities, events and inputs, all made of integers,
 * and the tables that name those integers. Nothing here knows any one mode. */
#pragma once

#include "base/list.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    RP_FIELDS_MAX = 31,       /* a field mask is a positive 32-bit integer */
    RP_TICK_MAX = 2000000000, /* over a year at 60 Hz, with room to add any delay */
    RP_EVENT_FIELDS_MAX = 12,
    RP_INPUT_FIELDS_MAX = 12,
    RP_PICKS_MAX = 6,
    RP_UNPICKED = -1,
};

typedef struct {
    const char *name;
    /* A unit such as "tick", "enum", or the section of the pack that the value indexes. */
    const char *type;
    const char *const *values; /* an enum's names, ending in NULL */
} rp_field;

typedef struct {
    const char *name;
    RP_SLICE(rp_field) fields;
} rp_kind;

/* clang-format off */
#define RP_KIND(name, ...) {(name), RP_SLICE_OF(((const rp_field[]){__VA_ARGS__}))}
/* clang-format on */

/* What becomes of an input's field on ticks for which no input came. */
typedef enum {
    RP_INPUT_KEEP,  /* it stays */
    RP_INPUT_HOLD,  /* it stays for a moment, then is 0 */
    RP_INPUT_PRESS, /* bits that count once: never repeated, and never lost for being late */
} rp_input_persistence;

typedef struct {
    const char *name;
    int32_t min, max;
    rp_input_persistence persistence;
} rp_input_field;

typedef struct {
    RP_SLICE(rp_kind) entities;
    RP_SLICE(rp_kind) events;
    rp_kind own;                    /* what a player alone is told about their seat */
    RP_SLICE(rp_input_field) input; /* in a real-time mode */
    RP_SLICE(rp_kind) choices;      /* in a turn mode */
    rp_kind setup;                  /* picked for a room, such as a level */
    rp_kind loadout;                /* picked for a seat, such as a party */
} rp_schema;

/* What a player picked for each field of a set-up, a loadout or a choice. */
typedef struct {
    int32_t fields[RP_PICKS_MAX];
} rp_picks;

extern const rp_picks rp_no_picks; /* all RP_UNPICKED */

typedef struct {
    int32_t kind;
    rp_picks picks;
} rp_choice;

typedef struct {
    int32_t tick;
    int32_t seen_tick; /* what the player was looking at */
    int32_t fields[RP_INPUT_FIELDS_MAX];
} rp_input;

typedef struct {
    int32_t kind, tick;
    int32_t fields[RP_EVENT_FIELDS_MAX];
} rp_event;

typedef RP_LIST(rp_event) rp_events;

typedef struct {
    int32_t fields[RP_FIELDS_MAX];
} rp_own;

typedef struct {
    int32_t id; /* positive */
    uint16_t kind, field_count;
    uint32_t first_value;
} rp_entity;

/* Entities in rising order of id. A zeroed view is empty. */
typedef struct {
    RP_LIST(rp_entity) entities;
    RP_LIST(int32_t) values;
} rp_view;

/* Returns the new entity's fields, zeroed. They stay in place until the next addition. */
int32_t *rp_view_add(rp_view *view, const rp_schema *schema, int32_t id, int kind);
int32_t *rp_view_add_copy(rp_view *view, const rp_view *from, const rp_entity *entity);

static inline const int32_t *rp_view_fields(const rp_view *view, const rp_entity *entity)
{
    return view->values.items + entity->first_value;
}

const rp_entity *rp_view_find(const rp_view *view, int32_t id);
void rp_view_clear(rp_view *view);
void rp_view_free(rp_view *view);

/* The checksum of all that a client was sent is rp_own_checksum(rp_view_checksum(view), ...). */
uint32_t rp_view_checksum(const rp_view *view);
uint32_t rp_own_checksum(uint32_t view_checksum, const rp_schema *schema, const rp_own *own);
