/* A statement's row as MessagePack. */
#pragma once

#include "proto/write.h"
#include "server/store/database.h"

void rp_column_write(rp_buffer *out, sqlite3_stmt *row, int column);
/* Adds each column under its name. */
void rp_columns_write(rp_map *map, sqlite3_stmt *row);
