/* The format of achievements and costumes. */
#pragma once

#include "server/content/format.h"

extern const rp_section_format rp_achievements_format, rp_costumes_format;

/* const rp_mode *, written as its name. */
extern const rp_form rp_form_mode;
#define RP_MODE .form = &rp_form_mode
