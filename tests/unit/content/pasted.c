/* Text as it comes from web pages, chat windows and other keyboards. */
#include "server/game/arena/content.h"
#include "tests/support/expect.h"
#include "tests/support/packs.h"

SUITE(pasted);

#define REST                                                                                       \
    "pack: {format: 1, id: p}\n"                                                                   \
    "maps: {m: {width: 9, spawns: [{at: [0, 0, 0]}]}}\n"

#define PLAYED_AS(body) "rules: {r: {mode: arena, sides: free_for_all, map: m, body: " body "}}\n"

static const rp_body_type *body_of(const rp_pack *pack)
{
    return rp_catalog_at(&pack->catalog, "bodies", 0);
}

Test(pasted, no_break_spaces_lay_out_a_file_and_stay_between_words)
{
    rp_pack *pack = compile_text(REST PLAYED_AS("hero") "bodies:\u00a0\n"
                                                        "\u00a0 hero:\n"
                                                        "\u00a0 \u00a0 health:\u00a042\u00a0\n"
                                                        "    name: Louis\u00a0XIV\u00a0# king\n");
    EXPECT_EQ(body_of(pack)->health, 42);
    EXPECT_TEXT(body_of(pack)->entry.name, "Louis\u00a0XIV");
    rp_pack_release(pack);
}

Test(pasted, an_id_is_the_same_however_its_accents_were_typed_and_meta_is_left_alone)
{
    rp_pack *pack = compile_text(
        REST PLAYED_AS("h\u00e9ros") "bodies: {he\u0301ros: {health: 1, meta: {a: e\u0301}}}");
    const rp_entry *entry = &body_of(pack)->entry;
    EXPECT_TEXT(entry->id, "h\u00e9ros");
    cr_assert_not_null(memmem(entry->meta.data, entry->meta.size, "e\u0301", strlen("e\u0301")));
    rp_pack_release(pack);
    EXPECT_CONTAINS(faults_of("bodies: {\u00e9: {}, e\u0301: {}}"), "is given twice");
}

Test(pasted, full_width_letters_and_a_markdown_fence_are_named)
{
    EXPECT_CONTAINS(
        faults_of(REST PLAYED_AS("\uff48\uff45\uff52\uff4f") "bodies: {hero: {health: 1}}"),
        "did you mean 'hero'?");
    EXPECT_CONTAINS(faults_of("```yaml\n" REST "```\n"), "remove a Markdown fence");
}

#define HERO(keys) REST PLAYED_AS("hero") "bodies:\n  hero:\n" keys

Test(pasted, no_break_spaces_may_stand_between_brackets_and_commas)
{
    EXPECT_TEXT(faults_of(HERO("    {\u00a0health: 1,\u00a0speed: 2\u00a0}\n")), "");
}

Test(pasted, a_point_that_may_separate_thousands_is_not_guessed_at)
{
    EXPECT_CONTAINS(faults_of(HERO("    health: 2.000\n")), "may mean 2 or 2000");
    EXPECT_TEXT(faults_of(HERO("    health: 2.0\n    speed: 2.000\n")), "");
}

Test(pasted, a_value_that_yaml_takes_for_a_comment_is_not_lost_in_silence)
{
    EXPECT_TEXT(faults_of(HERO("    health: 1\n    meta:\n      f\u00e4rg: #ff0000\n")),
                "pack.yaml:8:12: '#' begins a comment; put the value in quotes\n");
    EXPECT_TEXT(faults_of(HERO("    health: 1\n    meta: #looks\n      colour: # none yet\n")), "");
}

Test(pasted, a_colon_with_no_space_after_it_is_named_on_its_own_line)
{
    EXPECT_CONTAINS(faults_of(HERO("    health: 1\n    speed:2\n    jump: 1\n")),
                    "pack.yaml:7:5: this should be 'key: value'");
}
