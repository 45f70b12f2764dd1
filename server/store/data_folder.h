/* The data folder: its lock and the server's key. */
#pragma once

#include "base/error.h"
#include "proto/noise.h"

/* Makes the folder if it is missing. Returns a descriptor that keeps a second server out for as
 * long as it is open, or -1. */
int rp_data_folder_lock(const char *folder, rp_error *error);

/* Reads the secret from which the server's keys come, making it on the first start. */
bool rp_data_folder_secret(const char *folder, rp_key *secret, rp_error *error);
