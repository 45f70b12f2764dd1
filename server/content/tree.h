/* A YAML or JSON file as a tree in which every node knows its place. */
#pragma once

#include "base/files.h"
#include "server/content/faults.h"

enum { RP_TREE_DEPTH_MAX = 16, RP_TREE_NODES_MAX = 200000 };

typedef enum { RP_NODE_EMPTY, RP_NODE_SCALAR, RP_NODE_LIST, RP_NODE_MAP } rp_node_kind;

typedef struct rp_node rp_node;
struct rp_node {
    rp_node_kind kind;
    rp_place place;
    const char *text;       /* a scalar's, with accents composed; "" for the rest */
    const char *as_written; /* a scalar's, byte for byte */
    rp_place block_place;   /* where the text of a literal block begins; otherwise zeroed */
    bool is_quoted;
    bool is_folded; /* YAML has joined its lines */
    bool is_faulty; /* it, or something within it, has been reported */
    rp_node *key;   /* for a value in a map */
    rp_node *parent, *first, *next;
    size_t count;
};

#define RP_NODE_EACH(child, node) for (rp_node *child = (node)->first; child; child = child->next)

/* Returns NULL if the file cannot be parsed. A repeated key is a fault, and is left out. */
rp_node *rp_tree_parse(const rp_file *file, rp_pool *pool, rp_faults *faults);

/* NULL if `map` is NULL or lacks the key. */
rp_node *rp_node_get(const rp_node *map, const char *key);
/* NULL if `list` is NULL or too short. */
rp_node *rp_node_at(const rp_node *list, size_t index);

void rp_node_mark_faulty(rp_node *node);
