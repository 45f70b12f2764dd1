/* What the operator decides about accounts. */
#pragma once

#include <stdint.h>

typedef struct {
    int64_t token_days;
} rp_accounts_config;
