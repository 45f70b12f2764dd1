#include "server/content/pack.h"

#include "proto/requests.h"
#include "server/content/loader.h"
#include "server/content/sections.h"
#include "server/content/sources.h"
#include "server/content/spelling.h"

#include <sodium.h>
#include <utf8proc.h>

enum { PUBLIC_BYTES_MAX = RP_SERVER_MESSAGE_BYTES_MAX / 2 };

typedef struct {
    rp_node *node;
    const rp_record *record; /* NULL if it could not be told */
    rp_entry *entry;
} pending_entry;

typedef RP_LIST(pending_entry) pending_entries;

typedef struct {
    rp_pack *pack;
    rp_loader loader;
    rp_section_formats formats;
    pending_entries sections[RP_SECTIONS_MAX];
    rp_node *header;
    rp_node *amendments; /* or NULL */
} compiler;

static bool is_id_character(int32_t character)
{
    utf8proc_category_t category = utf8proc_category(character);
    bool is_letter_mark_or_digit =
        category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ND;
    return is_letter_mark_or_digit || character == '_' || character == '-' || character == '.';
}

static void check_id(rp_loader *loader, rp_node *node)
{
    rp_bytes rest = rp_bytes_of_text(node->text);
    bool is_valid = rest.size > 0 && rest.size <= RP_NAME_BYTES_MAX;
    while (is_valid && rest.size > 0) {
        int32_t character;
        utf8proc_ssize_t size =
            utf8proc_iterate(rest.data, (utf8proc_ssize_t)rest.size, &character);
        is_valid = size > 0 && is_id_character(character);
        rp_bytes_take(&rest, (size_t)size);
    }
    if (!is_valid)
        RP_FAULT(loader, node,
                 "an id is up to %d bytes of letters, digits, '_', '-' and '.', not '%.70s'",
                 RP_NAME_BYTES_MAX, node->text);
}

static void finish_header(rp_loader *loader, rp_node *node, void *record)
{
    const rp_pack *pack = record;
    rp_node *id = rp_node_get(node, "id");
    if (id && !id->is_faulty) check_id(loader, id);
    if (pack->format > RP_PACK_FORMAT)
        RP_FAULT(loader, rp_node_about(node, "format"),
                 "format %d needs a newer Riposte; this one reads format %d", pack->format,
                 RP_PACK_FORMAT);
}

static const rp_property header_properties[] = {
    {RP_KEY("format", rp_pack, format, "The version of the pack format."),
     RP_NUMBER(rp_whole, 1, RP_AMOUNT_MAX), .required = true},
    {RP_KEY("id", rp_pack, entry.id, "Stays the same from one version of a game to the next."),
     RP_TEXT(RP_NAME_BYTES_MAX), .required = true},
    {RP_KEY("name", rp_pack, entry.name, "What players see."), RP_TEXT(256)},
    {RP_META(rp_pack, entry.meta)},
};

const rp_record rp_pack_header_record = {"'pack'", sizeof(rp_pack), NULL,
                                         RP_SLICE_OF(header_properties), finish_header};

static bool is_pending(const pending_entries *pending, const rp_node *node)
{
    RP_EACH (const pending_entry, each, pending)
        if (each->node == node) return true;
    return false;
}

static const rp_place *keep_place(rp_pool *pool, rp_place place)
{
    place.file = rp_pool_copy(pool, place.file, strlen(place.file));
    return rp_pool_copy(pool, &place, sizeof place);
}

static void declare_entries(compiler *c, size_t section, rp_node *entries)
{
    rp_loader *loader = &c->loader;
    const rp_section_format *format = &c->formats.items[section];
    pending_entries *pending = &c->sections[section];
    if (!rp_loader_expect(loader, entries, RP_NODE_MAP, "a map from ids to entries")) {
        loader->is_incomplete = true;
        return;
    }
    const rp_node *replacements = rp_node_get(c->amendments, format->name);
    RP_NODE_EACH (written, entries) {
        /* A replacement takes the place, and so the index, of the entry that it replaces. */
        rp_node *node = rp_node_get(replacements, written->key->text);
        if (!node) node = written;
        if (entries == replacements && is_pending(pending, node)) continue;
        if (pending->count == format->count_max) {
            RP_FAULT(loader, node->key, "'%s' may have at most %zu entries", format->name,
                     format->count_max);
            loader->is_incomplete = true;
            return;
        }
        check_id(loader, node->key);
        const rp_record *record = rp_section_record(loader, format, node);
        rp_entry *entry = rp_pool_alloc(loader->tables, (record ? record : format->record)->size);
        entry->id = rp_pool_copy(loader->tables, node->key->text, strlen(node->key->text));
        entry->declared_at = keep_place(loader->tables, node->key->place);
        entry->index = (int32_t)pending->count;
        if (rp_loader_declare(loader, format->name, node, entry))
            *RP_LIST_ADD(pending) = (pending_entry){node, record, entry};
    }
}

static void report_unknown_section(compiler *c, rp_node *key, rp_spelling *spelling)
{
    rp_buffer names = {0};
    RP_EACH (const rp_section_format, format, &c->formats)
        rp_buffer_printf(&names, "%s, %s", names.size ? "" : "; its sections are pack",
                         format->name);
    RP_FAULT(&c->loader, key, "a pack has no section '%.60s'%s", key->text,
             spelling->nearest ? rp_spelling_hint(spelling) : (const char *)names.data);
    rp_buffer_free(&names);
    c->loader.is_incomplete |= spelling->nearest != NULL;
}

static void declare_top_level(compiler *c, rp_node *node)
{
    const char *key = node->key->text;
    /* This is how JSON tells an editor where to find completions. */
    if (strcmp(key, "$schema") == 0) return;
    if (strcmp(key, "pack") == 0) {
        if (c->header)
            RP_FAULT(&c->loader, node->key, "'pack' is already in %s", c->header->place.file);
        else
            c->header = node;
        return;
    }
    rp_spelling spelling = {.written = key};
    rp_spelling_consider(&spelling, "pack");
    for (size_t section = 0; section < c->formats.count; section++) {
        if (strcmp(key, c->formats.items[section].name) == 0) {
            declare_entries(c, section, node);
            return;
        }
        rp_spelling_consider(&spelling, c->formats.items[section].name);
    }
    report_unknown_section(c, node->key, &spelling);
}

static void declare_file(compiler *c, const rp_file *file)
{
    rp_node *root = rp_tree_parse(file, &c->loader.scratch, c->loader.faults);
    if (rp_node_get(root, "seats")) {
        RP_FAULT(
            &c->loader, root,
            "this is a scenario, not part of a pack; it belongs in the pack's folder 'scenarios'");
        return;
    }
    if (root && (root->kind == RP_NODE_MAP || root->kind == RP_NODE_EMPTY)) {
        RP_NODE_EACH (node, root) declare_top_level(c, node);
        return;
    }
    if (root)
        RP_FAULT(&c->loader, root, "a pack's file must be a map of sections, such as 'weapons:'");
    c->loader.is_incomplete = true;
}

static void build_catalog(compiler *c)
{
    rp_section *sections = rp_pool_alloc(&c->pack->tables, c->formats.count * sizeof *sections);
    for (size_t i = 0; i < c->formats.count; i++) {
        const pending_entries *pending = &c->sections[i];
        const rp_entry **entries = rp_pool_alloc(&c->pack->tables, pending->count * sizeof(void *));
        for (size_t j = 0; j < pending->count; j++) entries[j] = pending->items[j].entry;
        sections[i] = (rp_section){c->formats.items[i].name, {entries, pending->count}};
    }
    c->pack->catalog = (rp_catalog){sections, c->formats.count};
}

static void read_entry(rp_loader *loader, const pending_entry *pending)
{
    rp_record_read(loader, pending->record, pending->node, pending->entry);
    if (pending->record->base == &rp_rules_record)
        rp_rules_check(loader, pending->node, (rp_rules *)pending->entry);
}

static void read_entries(compiler *c, rp_place start)
{
    rp_loader *loader = &c->loader;
    if (c->header)
        rp_record_read(loader, &rp_pack_header_record, c->header, c->pack);
    else if (!loader->is_incomplete)
        rp_faults_add(loader->faults, start, "one file needs 'pack: {format: %d, id: NAME}'",
                      RP_PACK_FORMAT);

    for (size_t i = 0; i < c->formats.count; i++)
        RP_EACH (const pending_entry, pending, &c->sections[i])
            if (pending->record) read_entry(loader, pending);
    if (rp_catalog_section(loader->catalog, "rules")->entries.count == 0 && !loader->is_incomplete)
        rp_faults_add(loader->faults, start,
                      "the pack has no 'rules', so there is nothing to play");
}

static void publish(const compiler *c, rp_buffer *out, bool with_secrets,
                    uint8_t hash[RP_HASH_BYTES])
{
    rp_publisher to = {out, &c->pack->catalog, with_secrets};
    rp_map root = rp_map_begin(out);
    rp_record_publish(&to, &rp_pack_header_record, c->pack, &root);
    for (size_t i = 0; i < c->formats.count; i++) {
        rp_write_array(rp_map_key(&root, c->formats.items[i].name), c->sections[i].count);
        RP_EACH (const pending_entry, pending, &c->sections[i]) {
            rp_map map = rp_map_begin(out);
            rp_map_text(&map, "id", pending->entry->id);
            rp_record_publish(&to, pending->record, pending->entry, &map);
            rp_map_end(&map);
        }
    }
    rp_map_end(&root);
    crypto_hash_sha256(hash, out->data, out->size);
}

static void publish_and_hash(const compiler *c, rp_place start)
{
    rp_pack *pack = c->pack;
    rp_buffer whole = {0};
    publish(c, &whole, true, pack->hash);
    rp_buffer_free(&whole);
    publish(c, &pack->public_part, false, pack->public_hash);
    if (pack->public_part.size > PUBLIC_BYTES_MAX)
        rp_faults_add(c->loader.faults, start, "what clients are sent of this pack is over %d MiB",
                      PUBLIC_BYTES_MAX >> 20);
}

rp_pack *rp_pack_compile(const rp_files *files, rp_faults *faults)
{
    return rp_pack_compile_amended(files, NULL, faults);
}

rp_pack *rp_pack_compile_amended(const rp_files *files, rp_node *amendments, rp_faults *faults)
{
    size_t faults_before = faults->count;
    rp_pack *pack = rp_pack_hold(rp_alloc(sizeof *pack));
    compiler c = {
        .pack = pack,
        .loader = {.tables = &pack->tables, .faults = faults, .catalog = &pack->catalog},
        .formats = rp_sections_list(),
        .amendments = amendments,
    };
    rp_place start = {files->count ? files->items[0].name : "pack.yaml", 1, 1};

    RP_EACH (const rp_file, file, files) declare_file(&c, file);
    if (amendments && rp_loader_expect(&c.loader, amendments, RP_NODE_MAP, "a map of sections")) {
        RP_NODE_EACH (node, amendments) declare_top_level(&c, node);
    }
    build_catalog(&c);
    read_entries(&c, start);
    if (faults->count == faults_before) publish_and_hash(&c, start);
    if (faults->count == faults_before) rp_pack_keep_sources(pack, files);

    for (size_t i = 0; i < c.formats.count; i++) free(c.sections[i].items);
    rp_loader_free(&c.loader);
    if (faults->count == faults_before) return pack;
    rp_pack_release(pack);
    return NULL;
}

rp_pack *rp_pack_hold(rp_pack *pack)
{
    pack->holders++;
    return pack;
}

void rp_pack_release(rp_pack *pack)
{
    if (!pack || --pack->holders > 0) return;
    rp_buffer_free(&pack->public_part);
    rp_pool_free(&pack->tables);
    free(pack);
}

const rp_rules *rp_pack_rules(const rp_pack *pack, rp_bytes id)
{
    return rp_catalog_find(&pack->catalog, "rules", id);
}
