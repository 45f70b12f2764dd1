/* A real store in a temporary folder, with accounts 1 to LEDGER_ACCOUNTS, and made-up results. */
#pragma once

#include "proto/read.h"
#include "server/store/matches.h"
#include "tests/support/expect.h"

#define LEDGER_SUITE(name) SUITE(name, .init = ledger_open, .fini = ledger_close)

enum { LEDGER_ACCOUNTS = 300, LEDGER_NOW = 1700000000 };

typedef struct {
    uv_loop_t loop;
    rp_store *store;
    rp_pack *pack;        /* the starter, until a test changes it */
    rp_database database; /* a second connection to the store's file */
} test_ledger;

extern test_ledger ledger;

void ledger_open(void);
void ledger_close(void);
/* The starter pack with these sections added. Returns the faults, or "" once it is in use. */
const char *ledger_amend_pack(const char *yaml);

/* Runs the loop until the store has nothing left to do. */
void ledger_settle(void);

/* What is left out is filled in: a new id, an arena brawl, and an end at LEDGER_NOW. */
typedef struct {
    int64_t id, ended_at;
    const char *mode, *rules, *ending, *map;
    bool is_ranked, is_practice;
    rp_feat feat;
    rp_standing standings[24]; /* up to the first with no account */
} made_up_match;

/* These return the `progress` messages that it led to, a line for each account, as "ACCOUNT: MAP".
 */
const char *ledger_apply(made_up_match match);
#define APPLY(...) ledger_apply((made_up_match){__VA_ARGS__})
/* The same in two steps, so that a test can act while the store is trying. */
void ledger_submit(made_up_match match);
const char *ledger_news(void);
/* Adds to that news. */
void ledger_hear(const rp_gains *gains);

/* clang-format off */
#define WINNER(account, ...) {account, account, RP_OUTCOME_WIN, __VA_ARGS__}
#define LOSER(account, ...) {account, account, RP_OUTCOME_LOSS, __VA_ARGS__}
/* clang-format on */

/* Runs any SQL. Its rows come back as "a b; c d", with NULL as "-". */
const char *ledger_sql(const char *sql);

/* MessagePack as "{key: value, ...}". */
const char *ledger_show(const rp_object *value);
