/* The characters' part of the pack format, and the keys that it lends to other records. */
#pragma once

#include "server/content/format.h"
#include "server/game/common/character.h"

extern const rp_section_format rp_goods_format, rp_experience_levels_format, rp_drop_tables_format,
    rp_shop_format;

extern const rp_form rp_form_amounts, rp_form_requirement;

/* rp_amounts, written as a map from the ids of a section to numbers. */
#define RP_AMOUNTS(of, low, high)                                                                  \
    .form = &rp_form_amounts, .section = (of), .min = (low), .max = (high)
#define RP_GOODS RP_AMOUNTS("goods", 1, RP_GOODS_COUNT_MAX)

/* For a record that begins with an rp_entry. */
#define RP_REQUIRES(help)                                                                          \
    RP_KEY("requires", rp_entry, requirement, help), .form = &rp_form_requirement

#define RP_DROPS(type, help)                                                                       \
    RP_KEY("drops", type, drops, help), RP_REFERENCE("drop_tables"), .secret = true
