/* What clients get of a pack, and what its hashes depend on. */
#include "tests/support/arena.h"
#include "tests/support/decode.h"
#include "tests/support/hex.h"
#include "tests/support/packs.h"

#include <iconv.h>
#include <sodium.h>

typedef struct {
    const char *whole, *public_part;
} hashes;

static hashes hashes_of(rp_bytes content)
{
    rp_pack *pack = compile_bytes(content);
    hashes found = {to_hex((rp_bytes){pack->hash, RP_HASH_BYTES}),
                    to_hex((rp_bytes){pack->public_hash, RP_HASH_BYTES})};
    rp_pack_release(pack);
    return found;
}

static hashes hashes_with(const char *changes)
{
    return hashes_of(rp_bytes_of_text(merge_yaml(arena_base_pack, changes)));
}

SUITE(public_part);

Test(public_part, it_is_sound_messagepack_named_by_its_sha256)
{
    rp_pack *pack = compile_text(arena_base_pack);
    uint8_t hash[RP_HASH_BYTES];
    crypto_hash_sha256(hash, pack->public_part.data, pack->public_part.size);
    cr_assert_arr_eq(hash, pack->public_hash, sizeof hash);
    const rp_object *bodies = rp_object_get(decode(rp_buffer_bytes(&pack->public_part)), "bodies");
    cr_assert(rp_object_is_text(rp_object_get(rp_object_at(bodies, 1), "id"), "grunt"));
    rp_pack_release(pack);
}

static void expect_meta(const char *yaml, const char *hex)
{
    rp_pack *pack = compile_text(
        format_text("%spickups: {egg: {health: 1, meta: {k: %s}}}", arena_base_pack, yaml));
    rp_bytes wanted = from_hex(format_text("a46d657461 81 a16b %s", hex));
    cr_assert(memmem(pack->public_part.data, pack->public_part.size, wanted.data, wanted.size),
              "%s did not become %s", yaml, hex);
    rp_pack_release(pack);
}

Test(public_part, meta_keeps_its_types_its_nesting_and_its_order)
{
    expect_meta("[1, -2, 1.5, true, null, {z: a, b: []}]",
                "96 01 fe cb3ff8000000000000 c3 c0 82 a17a a161 a162 90");
    expect_meta("\"\u00e9\U0001f5e1 \\n\"", "a8 c3a9 f09f97a1 20 0a");
}

Test(public_part, text_in_meta_that_only_looks_like_a_number_or_a_truth_stays_text)
{
    expect_meta("no", "a2 6e6f");
    expect_meta("007", "a3 303037");
    expect_meta("0xff", "a4 30786666");
    expect_meta("'12'", "a2 3132");
    expect_meta("1e999", "a5 3165393939");
    expect_meta("9007199254740993", "b0 39303037313939323534373430393933");
}

Test(public_part, every_kind_of_entry_has_a_meta)
{
    rp_pack *pack = compile_text(merge_yaml(
        arena_base_pack,
        "pack: {meta: {k: mark0}}\n"
        "damage_types: {fire: {meta: {k: mark1}}}\n"
        "pickups: {egg: {health: 1, meta: {k: mark2}}}\n"
        "weapons: {sword: {meta: {k: mark3}, projectile: {speed: 1, meta: {k: mark4}}}}\n"
        "bodies: {hero: {meta: {k: mark5}}}\n"
        "maps: {field: {meta: {k: mark6},\n"
        "               boxes: [{min: [1, 1, 1], max: [2, 2, 2], meta: {k: mark7}}]}}\n"
        "rules: {test: {meta: {k: mark8}}}\n"));
    for (int i = 0; i <= 8; i++)
        cr_assert(
            memmem(pack->public_part.data, pack->public_part.size, format_text("mark%d", i), 5),
            "mark%d is missing", i);
    rp_pack_release(pack);
}

Test(public_part, secrets_change_the_pack_and_not_what_clients_get)
{
    static const char *const secrets[] = {
        "bodies: {grunt: {ai: {sight: 3}}}",
        MAP("spawns: [{at: [1, 0, 1]}]"),
        MAP("npc_spawns: [{at: [1, 0, 1]}]"),
        RULES("npcs: [{body: grunt}]"),
        RULES("npc_respawn: 5"),
        RULES("waves: [{npcs: [{body: dummy, count: 9}]}]"),
        RULES("scaling: {count: 50}"),
    };
    const char *coop = merge_yaml(
        arena_base_pack, RULES("sides: coop, goal: waves, waves: [{npcs: [{body: grunt}]}]"));
    hashes plain = hashes_of(rp_bytes_of_text(coop));
    for (size_t i = 0; i < RP_COUNT(secrets); i++) {
        hashes changed = hashes_of(rp_bytes_of_text(merge_yaml(coop, secrets[i])));
        cr_assert_str_neq(changed.whole, plain.whole, "%s", secrets[i]);
        cr_assert_str_eq(changed.public_part, plain.public_part, "%s", secrets[i]);
    }
}

Test(public_part, a_public_number_changes_both_hashes)
{
    hashes plain = hashes_with("");
    hashes changed = hashes_with(SWORD("damage: 21"));
    cr_assert_str_neq(changed.whole, plain.whole);
    cr_assert_str_neq(changed.public_part, plain.public_part);
}

SUITE(pack_spelling);

static const char plain_pack[] = "pack:\n"
                                 "  format: 1\n"
                                 "  id: tiny\n"
                                 "  name: \u00c9p\u00e9e \U0001f5e1\n"
                                 "\n"
                                 "bodies:\n"
                                 "  elf:\n"
                                 "    health: 10\n"
                                 "maps:\n"
                                 "  pit:\n"
                                 "    width: 10\n"
                                 "    spawns:\n"
                                 "      - at: [0, 0, 0]\n"
                                 "rules:\n"
                                 "  duel: {mode: arena, sides: teams, map: pit, body: elf}\n";

static void expect_the_plain_hash(rp_bytes content)
{
    EXPECT_TEXT(hashes_of(content).whole, hashes_of(rp_bytes_of_text(plain_pack)).whole);
}

static const char *with_line_ends(const char *ending)
{
    const char *text = "";
    for (const char *line = plain_pack; *line; line = strchr(line, '\n') + 1)
        text = format_text("%s%.*s%s", text, (int)strcspn(line, "\n"), line, ending);
    return text;
}

Test(pack_spelling, line_ends_trailing_blanks_and_comments_change_nothing)
{
    static const char *const endings[] = {"\r\n",  "\r",           "  \n",   "\t\n",
                                          " \r\n", "\n\t# note\n", " # a\n", "\n\n"};
    for (size_t i = 0; i < RP_COUNT(endings); i++)
        expect_the_plain_hash(rp_bytes_of_text(with_line_ends(endings[i])));
    expect_the_plain_hash((rp_bytes){(const uint8_t *)plain_pack, strlen(plain_pack) - 1});
}

Test(pack_spelling, a_byte_order_mark_or_document_markers_change_nothing)
{
    expect_the_plain_hash(rp_bytes_of_text(format_text("\ufeff%s", plain_pack)));
    expect_the_plain_hash(rp_bytes_of_text(format_text("---\n%s---\n", plain_pack)));
}

Test(pack_spelling, utf16_in_either_order_with_or_without_a_mark_changes_nothing)
{
    for (int variant = 0; variant < 4; variant++) {
        char *from =
            (char *)format_text("%s%s", variant & 1 ? "\ufeff" : "", with_line_ends("\r\n"));
        size_t left = strlen(from);
        char wide[4 * sizeof plain_pack];
        char *to = wide;
        size_t room = sizeof wide;
        iconv_t converter = iconv_open(variant & 2 ? "UTF-16BE" : "UTF-16LE", "UTF-8");
        iconv(converter, &from, &left, &to, &room);
        iconv_close(converter);
        expect_the_plain_hash((rp_bytes){(const uint8_t *)wide, sizeof wide - room});
    }
}

Test(pack_spelling, json_with_tabs_escapes_and_defaults_written_out_changes_nothing)
{
    expect_the_plain_hash(rp_bytes_of_text(
        "{\n"
        "\t\"$schema\": \"pack.schema.json\",\n"
        "\t\"rules\":{\"duel\":{\"body\":\"elf\",\"map\":\"pit\",\"sides\":\"teams\","
        "\"mode\":\"arena\"}},\n"
        "\t\"pack\": {\"format\": 1, \"id\": \"tiny\",\n"
        "\t\t\"name\": \"\\u00c9p\\u00e9e \\ud83d\\udde1\"},\n"
        "\t\"bodies\": {\"elf\": {\"health\": 1e1, \"radius\": 0.50, \"dodge\": null}},\n"
        "\t\"maps\": {\"pit\": {\"width\": 10.0, \"spawns\": [{\"at\": [0, 0, -0]}]}}\n"
        "}\n"));
}
