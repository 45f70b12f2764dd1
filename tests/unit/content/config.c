#include "server/content/config.h"
#include "tests/support/expect.h"

#include <sys/stat.h>
#include <unistd.h>

#define VARIABLES(...) ((char *[]){__VA_ARGS__, NULL})
#define NO_VARIABLES ((char *[]){NULL})

static struct {
    const char *config, *name, *data, *colour;
    rp_option_values hosts, keys;
    int64_t seats;
    bool is_open;
} got;

static bool check_name(const char *value, rp_error *error)
{
    return strcmp(value, "nobody") != 0 || RP_FAIL(error, "that name is taken");
}

static const rp_option options[] = {
    {"config", "FILE", "", .text = &got.config},
    {"name", "TEXT", "", .text = &got.name, .check = check_name},
    {"data", "DIR", "", .text = &got.data},
    {"colour", "red|green|blue", "", .text = &got.colour, .otherwise_text = "red"},
    {"allow-host", "NAME", "", .texts = &got.hosts},
    {"key", "FILE", "", .texts = &got.keys},
    {"max-seats", "N", "", .integer = &got.seats, 0, 100, 8},
    {"open", NULL, "", .flag = &got.is_open},
};

static char folder[] = "/tmp/riposte-config-XXXXXX";
static rp_pool strings;
static const char *printed;

static void enter(void)
{
    cr_assert(mkdtemp(folder) && chdir(folder) == 0 && mkdir("etc", S_IRWXU) == 0);
    setenv("HOME", "/home/ada", true);
}

static void leave(void)
{
    remove("etc/a.yaml");
    remove("etc");
    remove(folder);
    rp_pool_free(&strings);
}

SUITE(config, .init = enter, .fini = leave);

static const char *text_of(rp_buffer *buffer)
{
    const char *text = rp_pool_copy(&strings, buffer->data, buffer->size);
    rp_buffer_free(buffer);
    return text;
}

/* Returns the faults. */
static const char *read_bytes(rp_bytes content, char **variables, char *flag)
{
    FILE *file = fopen("etc/a.yaml", "we");
    cr_assert(file && fwrite(content.data, 1, content.size, file) == content.size);
    fclose(file);

    memset(&got, 0, sizeof got);
    bool given[RP_COUNT(options)] = {0};
    const rp_command command = {.name = "test", .options = RP_SLICE_OF(options), .given = given};
    optind = 0;
    rp_cli_parse(&command, flag ? 2 : 1, (char *[]){"test", flag, NULL});
    rp_config config = {.command = &command, .strings = &strings};
    rp_config_read_environment(&config, variables);
    rp_config_read_file(&config, "etc/a.yaml");

    rp_buffer text = {0};
    rp_config_format(&config, &text);
    printed = text_of(&text);
    rp_faults_format(&config.faults, &text);
    rp_faults_free(&config.faults);
    return text_of(&text);
}

static const char *read_all(const char *content, char **variables, char *flag)
{
    return read_bytes(rp_bytes_of_text(content), variables, flag);
}

static const char *read_file(const char *content)
{
    return read_all(content, NO_VARIABLES, NULL);
}

Test(config, a_flag_outranks_a_variable_which_outranks_the_file_and_then_the_default)
{
    char **variable = VARIABLES("RIPOSTE_SERVE_MAX_SEATS=2");
    EXPECT_TEXT(read_all("max-seats: 1", variable, "--max-seats=3"), "");
    EXPECT_EQ(got.seats, 3);
    read_all("max-seats: 1", variable, NULL);
    EXPECT_EQ(got.seats, 2);
    read_all("max-seats: 0", VARIABLES("RIPOSTE_SERVE_MAX_SEATS="), NULL);
    EXPECT_EQ(got.seats, 0);
    for (char **empty = VARIABLES("", "# nothing\n", "---\n", "max-seats:\n", "{}"); *empty;
         empty++) {
        EXPECT_TEXT(read_file(*empty), "");
        EXPECT_EQ(got.seats, 8);
    }
}

Test(config, a_switch_that_the_file_turns_on_can_be_turned_off)
{
    read_file("open: Yes");
    cr_expect(got.is_open);
    read_all("open: true", VARIABLES("RIPOSTE_SERVE_OPEN=0"), NULL);
    cr_expect(!got.is_open);
    read_all("open: true", NO_VARIABLES, "--open=false");
    cr_expect(!got.is_open);
}

Test(config, a_list_comes_whole_from_one_source_however_it_is_written)
{
    for (char **list = VARIABLES("[a, b]", "\n  - a\n  - b", "a, b", "a b"); *list; list++) {
        EXPECT_TEXT(read_file(format_text("allow-host: %s", *list)), "");
        EXPECT_CONTAINS(printed, "allow-host: [\"a\", \"b\"]");
    }
    read_all("allow-host: [a, b]", VARIABLES("RIPOSTE_SERVE_ALLOW_HOST= c,, d\r"), NULL);
    EXPECT_CONTAINS(printed, "allow-host: [\"c\", \"d\"]");
    read_all("allow-host: [a, b]", NO_VARIABLES, "--allow-host=e");
    EXPECT_CONTAINS(printed, "allow-host: [\"e\"]");
    EXPECT_CONTAINS(read_file(format_text("allow-host: [%s]", repeat_text("a, ", 33))),
                    "'allow-host' takes at most 32 values");
}

Test(config, a_path_in_the_file_starts_from_its_folder)
{
    read_file("data: my data\nkey: [/a, ~/b, e\u0301]\nname: c");
    EXPECT_TEXT(got.data, "etc/my data");
    EXPECT_CONTAINS(printed, "key: [\"/a\", \"/home/ada/b\", \"etc/e\u0301\"]");
    EXPECT_TEXT(got.name, "c");
    read_all("", VARIABLES("RIPOSTE_SERVE_KEY=my key , ~/b"), NULL);
    EXPECT_CONTAINS(printed, "key: [\"my key\", \"/home/ada/b\"]");
}

Test(config, every_fault_is_reported_with_its_place_even_if_outranked)
{
    EXPECT_TEXT(read_all("max_seats: 1\n"
                         "max-seats: 1,000\n"
                         "colour: pink\n"
                         "open: maybe\n"
                         "name: nobody\n"
                         "data: [a]\n"
                         "key: {a: b}\n"
                         "config: b.yaml\n"
                         "--open: true\n",
                         VARIABLES("RIPOSTE_SERVE_MAX_SEAT=1", "RIPOSTE_SERVE_OPEN=2",
                                   "RIPOSTE_SERVICE_HOST=a"),
                         "--colour=blue"),
                "environment: RIPOSTE_SERVE_OPEN is true or false, not '2'\n"
                "environment: there is no variable RIPOSTE_SERVE_MAX_SEAT; did you mean "
                "'RIPOSTE_SERVE_MAX_SEATS'?\n"
                "etc/a.yaml:1:1: there is no setting 'max_seats'; did you mean 'max-seats'?\n"
                "etc/a.yaml:2:12: 'max-seats' takes a whole number from 0 to 100, not '1,000'\n"
                "etc/a.yaml:3:9: 'colour' is red, green or blue, not 'pink'\n"
                "etc/a.yaml:4:7: 'open' is true or false, not 'maybe'\n"
                "etc/a.yaml:5:7: 'name': that name is taken\n"
                "etc/a.yaml:6:7: 'data' takes one value, not a list\n"
                "etc/a.yaml:7:6: 'key' takes text, not a map\n"
                "etc/a.yaml:8:1: there is no setting 'config'\n"
                "etc/a.yaml:9:1: there is no setting '--open'; did you mean 'open'?\n");
}

Test(config, a_file_that_is_not_settings_is_refused)
{
    EXPECT_CONTAINS(read_file("max-seats=3"), "a.yaml:1:1: settings are written as 'key: value'");
    EXPECT_CONTAINS(read_file("open: true\nopen: false"), "a.yaml:2:1: 'open' is given twice");
    EXPECT_CONTAINS(read_file(repeat_text("# padding\n", 30000)), "a.yaml: a configuration may");
}

Test(config, loads_as_windows_editors_save_it)
{
    EXPECT_TEXT(read_file("\xef\xbb\xbfname: a \r\n\t\r\nmax-seats: \"5\"\r\ncolour: BLUE"), "");
    EXPECT_TEXT(got.colour, "blue");
    EXPECT_TEXT(got.name, "a");
    EXPECT_EQ(got.seats, 5);
    static const char utf16[] = "\xff\xfen\0a\0m\0e\0:\0 \0\xe9\0\r\0\n\0";
    EXPECT_TEXT(
        read_bytes((rp_bytes){(const uint8_t *)utf16, sizeof utf16 - 1}, NO_VARIABLES, NULL), "");
    EXPECT_TEXT(got.name, "\u00e9");
}

Test(config, what_is_printed_names_its_sources_and_loads_as_the_same_settings)
{
    read_all("\nname: 'say \"hi\" #1'", VARIABLES("RIPOSTE_SERVE_OPEN=on"), "--max-seats=3");
    EXPECT_CONTAINS(printed, "# from etc/a.yaml:2\ndata:\ncolour: \"red\"\n");
    EXPECT_CONTAINS(printed, "# from the command line\nopen: true ");
    EXPECT_CONTAINS(printed, "# from RIPOSTE_SERVE_OPEN\n");
    EXPECT_TEXT(read_file(printed), "");
    EXPECT_TEXT(got.name, "say \"hi\" #1");
    cr_expect(got.is_open && got.seats == 3 && !got.data);
}

Test(config, a_password_in_a_url_is_not_printed)
{
    read_file("name: nats://ada:s3cr/e@t@10.0.0.1:4222");
    EXPECT_CONTAINS(printed, "name: \"nats://***@10.0.0.1:4222\"");
}
