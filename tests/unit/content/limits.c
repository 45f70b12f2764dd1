#include "server/content/folder.h"
#include "server/content/tree.h"
#include "tests/support/arena.h"
#include "tests/support/packs.h"

#include <ftw.h>
#include <stdio.h>

SUITE(pack_limit);

static const char *report_with(const char *changes)
{
    return faults_of(merge_yaml(arena_base_pack, changes));
}

Test(pack_limit, a_number_may_be_at_either_end_of_its_range_and_no_further)
{
    static const struct {
        const char *changes, *below, *least, *most, *above;
    } ranges[] = {
        {SWORD("attack_time: %s"), "0.029", "0.03", "60", "60.01"},
        {SWORD("penetration: %s"), "-1", "0", "100", "101"},
        {SWORD("knockback: %s"), "-0.001", "0", "1000", "1000.001"},
        {SWORD("combo: %s"), "0", "1", "100", "101"},
        {SWORD("projectile: {speed: %s}"), "0.09", "0.1", "30000", "30001"},
        {HERO("health: %s"), "0", "1", "1000000", "1000001"},
        {HERO("resistances: {fire: %s}"), "-1001", "-1000", "100", "101"},
        {RULES("max_players: %s"), "0", "1", "256", "257"},
        {RULES("sides: teams, teams: %s"), "1", "2", "8", "9"},
    };
    for (size_t i = 0; i < RP_COUNT(ranges); i++) {
        const char *values[] = {ranges[i].below, ranges[i].least, ranges[i].most, ranges[i].above};
        const char *gap = strstr(ranges[i].changes, "%s");
        for (size_t j = 0; j < RP_COUNT(values); j++) {
            const char *report = report_with(format_text("%.*s%s%s", (int)(gap - ranges[i].changes),
                                                         ranges[i].changes, values[j], gap + 2));
            if (j == 1 || j == 2)
                EXPECT_TEXT(report, "");
            else
                EXPECT_CONTAINS(report, format_text("must be from %s to %s", values[1], values[2]));
        }
    }
}

/* "k0: VALUE, k1: VALUE, ..." */
static const char *numbered_keys(int count, const char *value)
{
    rp_buffer keys = {0};
    for (int i = 0; i < count; i++) rp_buffer_printf(&keys, "k%d: %s, ", i, value);
    const char *text = format_text("%s", (const char *)keys.data);
    rp_buffer_free(&keys);
    return text;
}

Test(pack_limit, counts_and_lengths_may_reach_their_limit_and_no_further)
{
    for (int over = 0; over <= 1; over++) {
        size_t more = (size_t)over;
        const char *const changes_and_faults[][2] = {
            {format_text("damage_types: {%s}", numbered_keys(30 + over, "{}")),
             "at most 32 entries"},
            {format_text("damage_types: {%s: {}}", repeat_text("x", 64 + more)), "up to 64 bytes"},
            {format_text(HERO("name: %s"), repeat_text("x", 256 + more)), "at most 256 bytes"},
            {format_text(HERO("meta: {%s}"), numbered_keys(128 + over, "1")), "at most 128 keys"},
            {format_text(HERO("weapons: [%s]"), repeat_text("sword, ", 4 + more)), "0 to 4 items"},
            {format_text(MAP("spawns: [%s]"), repeat_text("{at: [0, 0, 0]}", 1 - more)),
             "1 to 256 items"},
            {format_text(MAP("boxes: [%s]"),
                         repeat_text("{min: [1, 1, 1], max: [2, 2, 2]}, ", 2048 + more)),
             "0 to 2048 items"},
            {format_text(RULES("npcs: [{body: dummy, count: 32511}, {body: grunt, count: %d}]"),
                         1 + over),
             "more than 32512 NPCs"},
        };
        for (size_t i = 0; i < RP_COUNT(changes_and_faults); i++) {
            const char *report = report_with(changes_and_faults[i][0]);
            if (over)
                EXPECT_CONTAINS(report, changes_and_faults[i][1]);
            else
                EXPECT_TEXT(report, "");
        }
    }
}

static const char *report_on_nesting(size_t depth)
{
    enum { DEPTH_OF_META = 4 };
    size_t lists = depth - DEPTH_OF_META;
    return faults_of(format_text("%spickups: {egg: {health: 1, meta: {a: %s%s}}}", arena_base_pack,
                                 repeat_text("[", lists), repeat_text("]", lists)));
}

Test(pack_limit, nesting_may_reach_its_limit_and_no_further)
{
    EXPECT_TEXT(report_on_nesting(RP_TREE_DEPTH_MAX), "");
    EXPECT_CONTAINS(report_on_nesting(RP_TREE_DEPTH_MAX + 1), "nested more than 16 deep");
    EXPECT_CONTAINS(report_on_nesting(5000), "nested more than 16 deep");
}

static char folder[] = "/tmp/riposte-pack-XXXXXX";

static void write_file(const char *name, const char *text)
{
    const char *slash = strrchr(name, '/');
    if (slash) rp_folder_make(format_text("%s/%.*s", folder, (int)(slash - name), name));
    FILE *file = fopen(format_text("%s/%s", folder, name), "w");
    if (!file || fputs(text, file) < 0 || fclose(file) != 0)
        cr_assert_fail("cannot write %s", name);
}

static void make_folder(void)
{
    cr_assert_not_null(mkdtemp(folder));
}

static int remove_item(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

static void remove_folder(void)
{
    nftw(folder, remove_item, 8, FTW_DEPTH | FTW_PHYS);
}

SUITE(pack_folder, .init = make_folder, .fini = remove_folder);

static const char *load(const char *path)
{
    rp_faults faults = {0};
    rp_error error;
    rp_pack *pack = rp_pack_load(path, &faults, &error);
    const char *verdict = pack ? "loaded" : format_text("%s", error.text);
    rp_pack_release(pack);
    rp_faults_free(&faults);
    return verdict;
}

Test(pack_folder, only_its_yaml_and_json_files_count)
{
    write_file("pack.YML", arena_base_pack);
    write_file("README.md", "[");
    write_file(".draft.yaml", "[");
    write_file("scenarios/duel.yaml", "[");
    EXPECT_TEXT(load(folder), "loaded");
    write_file("more/extra.json", "[");
    EXPECT_CONTAINS(load(folder), "has 1 fault");
}

Test(pack_folder, one_that_is_missing_or_empty_is_named)
{
    EXPECT_CONTAINS(load(format_text("%s/none", folder)), "/none: No such file or directory");
    EXPECT_CONTAINS(load(folder), "has no .yaml, .yml or .json file");
}

Test(pack_folder, its_files_may_reach_their_number_and_no_further)
{
    write_file("pack.yaml", arena_base_pack);
    for (int i = 1; i < RP_PACK_FILES_MAX; i++) write_file(format_text("%d.yaml", i), "");
    EXPECT_TEXT(load(folder), "loaded");
    write_file("last.yaml", "");
    EXPECT_CONTAINS(load(folder), "at most 256 files");
}

Test(pack_folder, a_file_and_the_whole_may_reach_their_sizes_and_no_further)
{
    write_file("pack.yaml", arena_base_pack);
    write_file("a.yaml", repeat_text("#", RP_PACK_FILE_BYTES_MAX + 1));
    EXPECT_CONTAINS(load(folder), "a.yaml is over 1 MiB");
    for (int name = 'a'; name <= 'c'; name++)
        write_file(format_text("%c.yaml", name), repeat_text("#", RP_PACK_FILE_BYTES_MAX));
    write_file("d.yaml", repeat_text("#", RP_PACK_FILE_BYTES_MAX - strlen(arena_base_pack)));
    EXPECT_TEXT(load(folder), "loaded");
    write_file("e.yaml", "#");
    EXPECT_CONTAINS(load(folder), "at most 4 MiB");
}

Test(pack_folder, it_may_reach_its_depth_and_no_further)
{
    write_file("1/2/3/4/pack.yaml", arena_base_pack);
    EXPECT_TEXT(load(folder), "loaded");
    write_file("1/2/3/4/5/more.yaml", "");
    EXPECT_CONTAINS(load(folder), "more than 4 folders deep");
}
