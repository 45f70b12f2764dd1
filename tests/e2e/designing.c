/* riposte init, check and schema. */
#include "tests/e2e/support/server.h"

#include <unistd.h>

E2E_SUITE(designing);

#define RIPOSTE(...) RUN(SERVER_PROGRAM, __VA_ARGS__)
#define VALIDATE(folder) RUN(PYTHON_PROGRAM, VALIDATE_SCRIPT, folder)

Test(designing, a_new_folder_is_checked_served_and_passes_its_scenarios)
{
    ASSERT_CONTAINS(ASSERT_SUCCEEDS(RIPOSTE("init", "my games/it's new")),
                    "riposte check 'my games/it'\\''s new'");
    ASSERT_CONTAINS(ASSERT_SUCCEEDS(RIPOSTE("check", "my games/it's new")), "scenarios");
    const char *verdicts = ASSERT_SUCCEEDS(RIPOSTE("sim", "my games/it's new"));
    ASSERT_CONTAINS(verdicts, "ok      my games/it's new/scenarios/arena-sweep.yaml\n");
    ASSERT_CONTAINS(verdicts, " passed, 0 failed\n");
    ASSERT_MATCHES(ADMIN_JSON(SERVER_START("--pack", "my games/it's new"), "status"),
                   "{'pack': 'starter'}");
}

Test(designing, the_starter_is_the_same_game_after_another_yaml_library_has_made_it_json)
{
    static const char convert[] =
        "import glob, json, os, yaml\n"
        "os.mkdir('json')\n"
        "for name in glob.glob('*.yaml', root_dir='game'):\n"
        "    with open('json/' + name[:-4] + 'json', 'w') as out:\n"
        "        json.dump(yaml.safe_load(open('game/' + name, 'rb')), out)\n";
    ASSERT_SUCCEEDS(RIPOSTE("init", "game"));
    ASSERT_SUCCEEDS(RUN(PYTHON_PROGRAM, "-c", convert));
    const char *hash =
        strstr(ASSERT_SUCCEEDS(RIPOSTE("check", "game", "--positions", "0")), "  hash");
    ASSERT_CONTAINS(ASSERT_SUCCEEDS(RIPOSTE("check", "json", "--positions", "0")), hash);
}

Test(designing, init_overwrites_nothing)
{
    write_file("game/rules.yaml", "mine");
    ASSERT_FAILS(RIPOSTE("init", "game"), 1, "game is not empty (it has rules.yaml)");
    ASSERT_FAILS(RIPOSTE("init", "game/rules.yaml"), 1, "Not a directory");
    cr_assert_str_eq(read_file("game/rules.yaml"), "mine");
    cr_assert_neq(access("game/pack.yaml", F_OK), 0);

    write_file("repository/.git/HEAD", "");
    ASSERT_SUCCEEDS(RIPOSTE("init", "repository"));
    ASSERT_FAILS(RIPOSTE("init"), 2, "a folder is needed");
}

Test(designing, init_takes_everything_back_if_it_cannot_finish)
{
    write_file("game/.schemas/scenario.schema.json", "mine");
    ASSERT_FAILS(RIPOSTE("init", "game"), 1, "nothing was written: cannot write game/.schemas/");
    cr_assert_str_eq(ASSERT_SUCCEEDS(RUN("/usr/bin/find", "game")),
                     "game\ngame/.schemas\ngame/.schemas/scenario.schema.json\n");
    cr_assert_str_eq(read_file("game/.schemas/scenario.schema.json"), "mine");

    ASSERT_FAILS(RUN("/bin/sh", "-c", "ulimit -f 8 && exec \"$0\" init new/game", SERVER_PROGRAM),
                 1, "File too large");
    cr_assert_neq(access("new", F_OK), 0);
}

Test(designing, check_finds_a_scenario_that_no_longer_fits_the_pack)
{
    write_file("game/pack.yaml", read_file(SMALL_PACK "/pack.yaml"));
    write_file("game/scenarios/old.yml", "format: 1\nrules: quik\nseats: [{name: a}]\n");
    process *check = RIPOSTE("check", "game");
    cr_assert_eq(check->status, 1);
    cr_assert_str_eq(check->out, "game/scenarios/old.yml:2:8: there is no 'quik' in 'rules'; "
                                 "did you mean 'quick'?\n");
}

Test(designing, the_committed_schemas_are_those_of_the_loader)
{
    for (const char *const *kind = WORDS("pack", "scenario"); *kind; kind++)
        REQUIRE(strcmp(ASSERT_SUCCEEDS(RIPOSTE("schema", *kind)),
                       read_file(formatted(SCHEMA_FOLDER "/%s.schema.json", *kind))) == 0,
                "schema/%s.schema.json is out of date; run ./dev schemas", *kind);
    ASSERT_FAILS(RIPOSTE("schema", "weapon"), 2, "'pack' or 'scenario'");
}

Test(designing, a_validator_accepts_the_starter_and_finds_mistakes)
{
    ASSERT_SUCCEEDS(RIPOSTE("init", "game"));
    ASSERT_CONTAINS(ASSERT_SUCCEEDS(VALIDATE("game")), " files, 0 complaints");

    write_file("game/mine.yaml",
               "# yaml-language-server: $schema=.schemas/pack.schema.json\n"
               "weapons: {club: {attack_time: 1, damage_type: crush, damge: 5, reach: -1}}\n"
               "rules: {mine: {mode: arena, sides: teems, map: field}}\n");
    write_file(
        "game/scenarios/mine.yaml",
        "# yaml-language-server: $schema=../.schemas/scenario.schema.json\n"
        "{format: 1, rules: brawl, seats: [{name: a}], expect: {exactly: [{event: hti}]}}\n");
    const char *complaints = VALIDATE("game")->out;
    ASSERT_CONTAINS(complaints, "('damge' was unexpected)");
    ASSERT_CONTAINS(complaints, "weapons.club.reach: -1 is less than the minimum of 0");
    ASSERT_CONTAINS(complaints, "rules.mine.sides: 'teems' is not one of");
    ASSERT_CONTAINS(complaints, "rules.mine: 'body' is a required property");
    ASSERT_CONTAINS(complaints, "expect.exactly.0.event: 'hti' is not one of");
    ASSERT_CONTAINS(complaints, " files, 5 complaints");
}
