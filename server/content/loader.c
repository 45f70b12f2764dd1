#include "server/content/loader.h"

#include "server/content/spelling.h"

#include <ctype.h>
#include <stdio.h>
#include <uthash.h>

struct rp_declared {
    char key[128];
    const rp_node *node;
    const rp_entry *entry;
    UT_hash_handle hh;
};

rp_place rp_fault_place(const rp_node *node)
{
    return node->key && node->kind != RP_NODE_SCALAR ? node->key->place : node->place;
}

const char *rp_node_label(const rp_node *node)
{
    while (node && !node->key) node = node->parent;
    return node ? node->key->text : "the file";
}

rp_node *rp_node_about(rp_node *map, const char *key)
{
    rp_node *value = rp_node_get(map, key);
    return value ? value : map;
}

bool rp_key_is_sound(const rp_node *map, const char *key)
{
    const rp_node *value = rp_node_get(map, key);
    return !value || !value->is_faulty;
}

bool rp_loader_expect(rp_loader *loader, rp_node *node, rp_node_kind kind, const char *wanted)
{
    static const char *const found[] = {
        [RP_NODE_EMPTY] = "empty", [RP_NODE_LIST] = "a list", [RP_NODE_MAP] = "a map"};
    if (node->kind == kind ||
        (node->kind == RP_NODE_EMPTY && kind != RP_NODE_SCALAR && !node->is_faulty))
        return true;
    const char *subject = node->key || !node->parent ? "" : "an item of ";
    if (node->kind == RP_NODE_SCALAR)
        RP_FAULT(loader, node, "%s'%s' must be %s, not '%.60s'", subject, rp_node_label(node),
                 wanted, node->text);
    else
        RP_FAULT(loader, node, "%s'%s' must be %s, but is %s", subject, rp_node_label(node), wanted,
                 found[node->kind]);
    return false;
}

bool rp_loader_report_stray_key(rp_loader *loader, rp_node *value)
{
    const char *key = value->key->text;
    if (value->kind != RP_NODE_EMPTY) return false;
    if (strchr(key, ':'))
        RP_FAULT(loader, value->key, "'%.60s' needs a space after its colon", key);
    else if (isdigit((unsigned char)key[0]))
        RP_FAULT(loader, value->key,
                 "'%.60s' stands alone after a comma; write decimals with a point", key);
    else
        return false;
    return true;
}

static rp_declared *find(const rp_loader *loader, const char *section, const char *id)
{
    rp_declared *found;
    char key[sizeof found->key];
    snprintf(key, sizeof key, "%s/%s", section, id);
    HASH_FIND_STR(loader->by_id, key, found);
    return found;
}

bool rp_loader_declare(rp_loader *loader, const char *section, rp_node *node, const rp_entry *entry)
{
    rp_declared *declared = find(loader, section, entry->id);
    if (declared) {
        rp_place first = declared->node->key->place;
        RP_FAULT(loader, node->key, "'%s' is already in '%s', at %s:%d", entry->id, section,
                 first.file, first.line);
        return false;
    }
    declared = rp_pool_alloc(&loader->scratch, sizeof *declared);
    *declared = (rp_declared){.node = node, .entry = entry};
    snprintf(declared->key, sizeof declared->key, "%s/%s", section, entry->id);
    HASH_ADD_STR(loader->by_id, key, declared);
    return true;
}

static const char *section_that_has(const rp_loader *loader, const char *id)
{
    RP_EACH (const rp_section, section, loader->catalog)
        if (find(loader, section->name, id)) return section->name;
    return NULL;
}

static void report_unknown(rp_loader *loader, const char *section, rp_node *name)
{
    rp_spelling spelling = {.written = name->text};
    if (loader->faults->count < RP_FAULTS_MAX) {
        const rp_section *entries = rp_catalog_section(loader->catalog, section);
        for (size_t i = 0; i < entries->entries.count; i++)
            rp_spelling_consider(&spelling, entries->entries.items[i]->id);
    }
    const char *other = spelling.nearest ? NULL : section_that_has(loader, name->text);
    if (other)
        RP_FAULT(loader, name, "there is no '%.64s' in '%s', only in '%s'", name->text, section,
                 other);
    else
        RP_FAULT(loader, name, "there is no '%.64s' in '%s'%s", name->text, section,
                 rp_spelling_hint(&spelling));
}

const void *rp_loader_resolve(rp_loader *loader, const char *section, rp_node *name)
{
    if (!rp_loader_expect(loader, name, RP_NODE_SCALAR, "an id")) return NULL;
    const rp_declared *declared = find(loader, section, name->text);
    if (declared && !declared->node->is_faulty) return declared->entry;
    if (!declared && !loader->is_incomplete) report_unknown(loader, section, name);
    rp_node_mark_faulty(name);
    return NULL;
}

bool rp_loader_is_sound(const rp_loader *loader, const char *section, const rp_entry *entry)
{
    return !find(loader, section, entry->id)->node->is_faulty;
}

void rp_loader_free(rp_loader *loader)
{
    HASH_CLEAR(hh, loader->by_id);
    rp_pool_free(&loader->scratch);
}
