/* What forms and records may use while a pack is being read. */
#pragma once

#include "server/content/format.h"

typedef struct rp_declared rp_declared;

struct rp_loader {
    rp_pool *tables; /* lives as long as the pack */
    rp_pool scratch;
    rp_faults *faults;
    const rp_catalog *catalog;
    rp_declared *by_id;
    bool is_incomplete; /* some entries could not be read, so an unknown id may be one of them */
};

/* Reports a fault at a node, unless one was reported there already. */
#define RP_FAULT(loader, node, ...)                                                                \
    do {                                                                                           \
        rp_node *faulty_node = (node);                                                             \
        if (!faulty_node->is_faulty || faulty_node->first)                                         \
            rp_faults_add((loader)->faults, rp_fault_place(faulty_node), __VA_ARGS__);             \
        rp_node_mark_faulty(faulty_node);                                                          \
    } while (0)

/* A scalar's own place; for anything else, that of its key. */
rp_place rp_fault_place(const rp_node *node);

/* The key under which a node, or the list that holds it, stands. */
const char *rp_node_label(const rp_node *node);

/* The value of `key`, or `map` itself if it lacks that key: where to report a fault about it. */
rp_node *rp_node_about(rp_node *map, const char *key);

/* Whether the key is absent, or was read without a fault. */
bool rp_key_is_sound(const rp_node *map, const char *key);

/* Reports, and returns false, unless the node is of this kind. An empty one passes for a list or a
 * map. */
bool rp_loader_expect(rp_loader *loader, rp_node *node, rp_node_kind kind, const char *wanted);

/* Between braces, "reach: 1,5" is a reach of 1 and a key "5", and "reach:1" is one key.
 * Reports, and returns true, if this value of a map is such a remnant. */
bool rp_loader_report_stray_key(rp_loader *loader, rp_node *value);

/* Makes an entry known by its id. Fails if the id is taken. */
bool rp_loader_declare(rp_loader *loader, const char *section, rp_node *node,
                       const rp_entry *entry);

/* The entry that a node names. NULL if there is none, or if it has faults of its own. */
const void *rp_loader_resolve(rp_loader *loader, const char *section, rp_node *name);

/* Whether an entry that has been read had no faults. */
bool rp_loader_is_sound(const rp_loader *loader, const char *section, const rp_entry *entry);

void rp_loader_free(rp_loader *loader);
