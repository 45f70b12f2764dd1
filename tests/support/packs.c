#include "tests/support/packs.h"

#include "server/content/tree.h"
#include "tests/support/expect.h"

static rp_file file_of(rp_bytes content)
{
    return (rp_file){"pack.yaml", content};
}

static const char *take_text(rp_buffer *buffer)
{
    *rp_buffer_extend(buffer, 1) = '\0';
    const char *text = format_text("%s", (const char *)buffer->data);
    rp_buffer_free(buffer);
    return text;
}

static const char *take_report(rp_faults *faults)
{
    rp_buffer report = {0};
    rp_faults_format(faults, &report);
    rp_faults_free(faults);
    return take_text(&report);
}

static void write_merged(rp_buffer *out, const rp_node *base, const rp_node *change);

static void write_pair(rp_buffer *out, const rp_node *base, const rp_node *change)
{
    if (change->kind == RP_NODE_EMPTY) return;
    rp_buffer_printf(out, "%s: ", change->key->text);
    write_merged(out, base, change);
    rp_buffer_printf(out, ",\n");
}

static void write_merged(rp_buffer *out, const rp_node *base, const rp_node *change)
{
    if (change->kind == RP_NODE_MAP) {
        rp_buffer_printf(out, "{");
        for (const rp_node *old = base && base->kind == RP_NODE_MAP ? base->first : NULL; old;
             old = old->next) {
            const rp_node *changed = rp_node_get(change, old->key->text);
            write_pair(out, changed ? old : NULL, changed ? changed : old);
        }
        RP_NODE_EACH (added, change)
            if (!rp_node_get(base, added->key->text)) write_pair(out, NULL, added);
        rp_buffer_printf(out, "}");
    } else if (change->kind == RP_NODE_LIST) {
        rp_buffer_printf(out, "[");
        RP_NODE_EACH (item, change) {
            write_merged(out, NULL, item);
            rp_buffer_printf(out, ", ");
        }
        rp_buffer_printf(out, "]");
    } else if (change->is_quoted) {
        rp_buffer_printf(out, "\"");
        for (const char *c = change->text; *c; c++)
            rp_buffer_printf(out, strchr("\"\\\n", *c) ? "\\x%02x" : "%c", *c);
        rp_buffer_printf(out, "\"");
    } else {
        rp_buffer_printf(out, "%s", change->kind == RP_NODE_EMPTY ? "null" : change->text);
    }
}

static const rp_node *parse(const char *yaml, rp_pool *pool)
{
    rp_faults faults = {0};
    rp_file file = file_of(rp_bytes_of_text(yaml));
    const rp_node *root = rp_tree_parse(&file, pool, &faults);
    if (faults.count > 0) cr_assert_fail("%s\n%s", take_report(&faults), yaml);
    return root;
}

const char *merge_yaml(const char *base, const char *changes)
{
    if (!changes[0]) return base;
    rp_pool pool = {0};
    rp_buffer merged = {0};
    write_merged(&merged, parse(base, &pool), parse(changes, &pool));
    rp_pool_free(&pool);
    return take_text(&merged);
}

rp_pack *compile_bytes(rp_bytes content)
{
    rp_faults faults = {0};
    rp_file file = file_of(content);
    rp_pack *pack = rp_pack_compile(&(rp_files){&file, 1}, &faults);
    if (!pack) cr_assert_fail("the pack has faults:\n%s", take_report(&faults));
    return pack;
}

rp_pack *compile_text(const char *yaml)
{
    return compile_bytes(rp_bytes_of_text(yaml));
}

const char *faults_of_files(const rp_files *files)
{
    rp_faults faults = {0};
    rp_pack *pack = rp_pack_compile(files, &faults);
    if ((pack != NULL) != (faults.count == 0))
        cr_assert_fail("a pack must load exactly when it has no fault");
    rp_pack_release(pack);
    return take_report(&faults);
}

const char *faults_of(const char *yaml)
{
    rp_file file = file_of(rp_bytes_of_text(yaml));
    return faults_of_files(&(rp_files){&file, 1});
}

const char *faults_beside(const char *base, const char *yaml)
{
    const rp_file files[] = {{"base.yaml", rp_bytes_of_text(base)},
                             {"a.yaml", rp_bytes_of_text(yaml)}};
    return faults_of_files(&(rp_files)RP_SLICE_OF(files));
}

void expect_fault_beside(expectation at, const char *base, const char *marked, const char *cause)
{
    int line = 1;
    int column = 1;
    const char *mark = marked;
    for (; *mark != '^'; mark++) {
        bool continues_character = (*mark & 0xc0) == 0x80;
        line += *mark == '\n';
        column = *mark == '\n' ? 1 : column + !continues_character;
    }
    const char *report =
        faults_beside(base, format_text("%.*s%s", (int)(mark - marked), marked, mark + 1));
    expect_contains(at, report, format_text("a.yaml:%d:%d: %s", line, column, cause));
    expect_text(at, strchr(report, '\n'), "\n");
}
