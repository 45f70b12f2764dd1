/* The packs that are built into the program, from the folders beside this file. */
#pragma once

#include "base/files.h"

/* In order of name, like a pack on disk. */
extern const rp_files rp_starter_files;
/* Their names begin with "scenarios/". */
extern const rp_files rp_starter_scenarios;

/* The examples, each with its scenarios. */
extern const rp_files rp_blocks_files, rp_dungeon_files;
