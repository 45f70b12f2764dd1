#include "tests/vectors/vectors.h"

#include "base/files.h"

#include <errno.h>

FILE *open_vectors(const char *name)
{
    rp_path path = rp_path_join(getenv("RIPOSTE_VECTORS"), name);
    FILE *file = fopen(path.text, "r");
    cr_assert(file, "cannot read %s: %s", path.text, strerror(errno));
    return file;
}

json_t *load_vectors(const char *name)
{
    FILE *file = open_vectors(name);
    json_error_t error;
    json_t *root = json_loadf(file, JSON_DECODE_INT_AS_REAL, &error);
    fclose(file);
    cr_assert(root, "%s:%d: %s", name, error.line, error.text);
    return root;
}
