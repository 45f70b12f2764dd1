/* Compiling a pack is most of a short input's time, and most of the pack is the same each time. */
#pragma once

#include "base/files.h"

/* From now on, a file with that content is not parsed, but gets a copy of this one's tree. */
void fuzz_keep_tree(const rp_file *file);
