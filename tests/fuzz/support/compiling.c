#include "tests/fuzz/support/compiling.h"

#include "server/content/tree.h"
#include "tests/fuzz/support/examples.h"
#include "tests/support/wrap.h"

typedef struct {
    rp_bytes content;
    const rp_node *root;
} kept_tree;

static RP_LIST(kept_tree) kept;

static rp_node *copy_node(const rp_node *node, rp_node *parent, const char *file, rp_pool *pool)
{
    rp_node *copy = rp_pool_copy(pool, node, sizeof *node);
    copy->parent = parent;
    copy->place.file = file;
    if (copy->block_place.file) copy->block_place.file = file;
    if (node->key) copy->key = copy_node(node->key, parent, file, pool);
    rp_node **link = &copy->first;
    RP_NODE_EACH (child, node) {
        *link = copy_node(child, copy, file, pool);
        link = &(*link)->next;
    }
    return copy;
}

WRAP(rp_node *, rp_tree_parse, const rp_file *file, rp_pool *pool, rp_faults *faults)
{
    RP_EACH (const kept_tree, tree, &kept)
        if (rp_bytes_equal(tree->content, file->content))
            return copy_node(tree->root, NULL, file->name, pool);
    return REAL(rp_tree_parse)(file, pool, faults);
}

void fuzz_keep_tree(const rp_file *file)
{
    static rp_pool pool;
    rp_faults faults = {0};
    const rp_node *root = rp_tree_parse(file, &pool, &faults);
    FUZZ_REQUIRE(faults.count == 0);
    *RP_LIST_ADD(&kept) = (kept_tree){file->content, root};
}

/* A scenario that changes nothing in its pack gets the one that has been compiled already. */
WRAP(rp_pack *, rp_pack_load_amended, const char *folder, rp_node *amendments, rp_faults *faults,
     rp_error *error)
{
    const fuzz_example_list *examples = fuzz_examples();
    RP_EACH (const fuzz_example, example, examples)
        if (!amendments && folder == example->folder.text) return rp_pack_hold(example->pack);
    return REAL(rp_pack_load_amended)(folder, amendments, faults, error);
}
