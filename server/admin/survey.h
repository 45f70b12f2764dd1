/* Gathering the live tables that a query names, from every site. */
#pragma once

#include "server/admin/call.h"
#include "server/admin/rows.h"

enum { RP_SURVEY_MIB_MAX = 32 };

/* Fill the first part and zero the rest. It is the call's state, or the first member of that. */
typedef struct {
    const char *sql;
    int64_t room;       /* the only one of interest, or 0 */
    rp_buffer *request; /* to which the pages are added */
    rp_action *done;

    bool is_too_large;
    rp_page_request page;
    size_t site; /* past the last, it stands for a hub's own rows */
} rp_survey_of_sites;

/* A site that does not answer is noted as the call's failure, and its rows are left out. */
void rp_survey_sites(rp_call *call);
