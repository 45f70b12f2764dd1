/* The triggers' part of the pack format. They are read like any list, and then bound: the record
 * that holds them says what its mode can do, and what the names in them stand for. */
#pragma once

#include "server/content/format.h"
#include "server/game/common/triggers.h"

/* triggers.c */

extern const rp_section_format rp_variables_format, rp_signals_format;
extern const rp_record rp_trigger_record;

extern const char *const rp_occasion_names[RP_OCCASIONS + 1];
/* The key that an effect is written with. */
extern const char *const rp_verb_keys[RP_VERBS];

#define RP_TRIGGERS(type, member)                                                                  \
    RP_KEY("triggers", type, member, "When something happens, do something."),                     \
        RP_LIST_OF(RP_RECORD(rp_trigger_record), 0, RP_TRIGGERS_MAX), .secret = true

/* trigger_binding.c */

typedef enum { RP_NAME_OF_ZONE, RP_NAME_OF_DOOR, RP_NAME_OF_SWITCH, RP_NAME_OF_PICKUP } rp_name_of;

typedef struct rp_trigger_scope rp_trigger_scope;
struct rp_trigger_scope {
    rp_loader *loader;
    void *owner;
    const char *noun;                        /* "a battle" */
    const char *kinds;                       /* the section of those who act in it */
    unsigned occasions_lacked, verbs_lacked; /* a bit for each */
    bool has_turns, is_versus, ignores_characters;
    bool shares_variables; /* with triggers elsewhere */
    size_t waves;

    /* Reports a name that stands for nothing. NULL if the mode has no such things. */
    int32_t (*find)(const rp_trigger_scope *scope, rp_name_of what, rp_node *name);
    /* For one that has no faults so far. */
    void (*check_effect)(const rp_trigger_scope *scope, rp_node *node, const rp_trigger *trigger,
                         const rp_effect *effect);
};

/* `holder` has the key "triggers". Returns whether they have no faults. */
bool rp_triggers_bind(const rp_trigger_scope *scope, rp_node *holder, const rp_triggers *triggers);
