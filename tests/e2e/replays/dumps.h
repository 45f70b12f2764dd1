/* A data folder as text files, which can be read and compared. */
#pragma once

/* `data` has no running server. */
void dump_data_folder(const char *data, const char *dumps);
void load_data_folder(const char *dumps, const char *data);
