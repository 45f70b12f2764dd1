#include "clients/c/known_keys.h"

#include "base/files.h"

#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <strings.h>

/* Returns the number of the address's line, or 0. A damaged key is left as zeros, so differs. */
static int find_line(FILE *file, const char *address, rp_key *key, bool *ends_in_newline)
{
    char line[512];
    for (int number = 1; fgets(line, sizeof line, file); number++) {
        char known_address[sizeof line];
        char hex[sizeof line] = "";
        *ends_in_newline = strchr(line, '\n') != NULL;
        if (sscanf(line, "%511s x25519 %511s", known_address, hex) < 1 ||
            strcasecmp(known_address, address) != 0)
            continue;
        if (!rp_key_parse(hex, key)) *key = (rp_key){0};
        return number;
    }
    return 0;
}

static bool append_line(const char *path, const char *address, const rp_key *key,
                        bool ends_in_newline)
{
    rp_path copy = rp_path_join("", path);
    FILE *file = rp_folder_make(dirname(copy.text)) ? fopen(path, "ae") : NULL;
    if (!file) return false;
    fprintf(file, "%s%s x25519 %s\n", ends_in_newline ? "" : "\n", address,
            rp_key_format(key).text);
    return fclose(file) == 0;
}

rp_key_verdict rp_known_keys_check(const char *path, const char *address, const rp_key *key,
                                   rp_error *error)
{
    rp_key known;
    bool ends_in_newline = true;
    FILE *file = fopen(path, "re");
    bool is_usable = file || errno == ENOENT;
    int line = file ? find_line(file, address, &known, &ends_in_newline) : 0;
    if (file) fclose(file);

    if (line > 0 && memcmp(known.bytes, key->bytes, sizeof known.bytes) != 0) {
        rp_error_set(error,
                     "the key of %s has changed, so this may be another server; if you expected "
                     "that, remove line %d of %s",
                     address, line, path);
        return RP_KEY_CHANGED;
    }
    if (line > 0 || (is_usable && append_line(path, address, key, ends_in_newline)))
        return RP_KEY_TRUSTED;
    rp_error_set(error, "cannot remember the server's key in %s: %s", path, strerror(errno));
    return RP_KEY_UNCHECKED;
}
