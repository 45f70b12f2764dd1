/* The modes that this program has, and the sections of a pack that follow from them. */
#pragma once

#include "server/content/format.h"

enum { RP_SECTIONS_MAX = 32 };

typedef struct {
    rp_section_format items[RP_SECTIONS_MAX];
    size_t count;
} rp_section_formats;

typedef RP_SLICE(const rp_mode_format *) rp_mode_formats;

rp_mode_formats rp_modes_list(void);

/* In the order in which they are read. */
rp_section_formats rp_sections_list(void);

/* The record of one entry: for a rule set, that depends on its mode. NULL after a fault. */
const rp_record *rp_section_record(rp_loader *loader, const rp_section_format *section,
                                   rp_node *entry);

/* For a rule set that has been read whole, since its mode says who plays against whom. */
void rp_rules_check(rp_loader *loader, rp_node *node, const rp_rules *rules);
