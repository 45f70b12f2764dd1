/* What the operator decides about accounts. */
#pragma once

#include "server/accounts/jwt.h"

typedef struct {
    int64_t token_days; /* from a login with a password */
    int64_t guest_days; /* from a guest's latest login */
    int64_t password_threads, password_mib;
    int64_t failures_per_address_hour_max;
    rp_jwt_config jwt;
} rp_accounts_config;

extern const rp_accounts_config rp_accounts_defaults;
