#include "server/sites/sites.h"

#include "base/log.h"

#include <sodium.h>
#include <stdio.h>

/* A match's id is its run's times this, plus a serial number. So ids never repeat, making one never
 * waits for the disk, and an id tells whose match it is. */
enum { MATCHES_PER_RUN = 1000000000, VACANCY_TRUSTED_MS = 2000 };

static int64_t now_ms(const rp_sites *sites)
{
    return (int64_t)uv_now(sites->loop);
}

static rp_site *find_or_add(rp_sites *sites, const rp_key *identity)
{
    RP_EACH (rp_site *const, site, &sites->all)
        if (memcmp((*site)->identity.bytes, identity->bytes, sizeof identity->bytes) == 0)
            return *site;
    rp_site *site = rp_alloc(sizeof *site);
    *site = (rp_site){sites, .identity = *identity};
    return *RP_LIST_ADD(&sites->all) = site;
}

/* Runs of ids */

typedef struct {
    rp_job job;
    rp_site *site;
    rp_key identity;
    char name[RP_SITE_TEXT_SIZE];
    int64_t site_id, run_id, last_notice;
} enrolment;

/* A node that is new has had no player, so no earlier notice concerns it. */
static void enrol(rp_job *job, rp_databases *databases)
{
    enrolment *e = (enrolment *)job;
    sqlite3_stmt *row =
        RP_SQL(&databases->main,
               "INSERT INTO nodes (identity, name, last_notice) "
               "VALUES (?, ?, (SELECT coalesce(max(id), 0) FROM notices)) "
               "ON CONFLICT DO UPDATE SET name = excluded.name RETURNING id, last_notice",
               RP_SQL_BLOB(e->identity.bytes, sizeof e->identity.bytes), RP_SQL_TEXT(e->name));
    if (!row) return;
    e->site_id = sqlite3_column_int64(row, 0);
    e->last_notice = sqlite3_column_int64(row, 1);
    RP_SQL(&databases->main,
           "INSERT INTO runs (started_at, version, node_id) VALUES (datetime(), ?, ?)",
           RP_SQL_TEXT(RP_VERSION), RP_SQL_INT(e->site_id));
    e->run_id = sqlite3_last_insert_rowid(databases->main.handle);
}

static void on_enrolled(rp_job *job, bool is_stored)
{
    enrolment *e = (enrolment *)job;
    rp_site *site = e->site;
    site->is_being_stored = false;
    if (is_stored) {
        site->id = e->site_id;
        site->last_notice = RP_MAX(site->last_notice, e->last_notice);
        site->last_match_id = e->run_id * MATCHES_PER_RUN;
        *RP_LIST_ADD(&site->sites->runs) = (rp_id_run){e->run_id, site};
    }
    free(e);
}

static enrolment *new_enrolment(rp_site *site)
{
    enrolment *e = rp_alloc(sizeof *e);
    *e = (enrolment){{.run = enrol, .done = on_enrolled}, site, site->identity};
    memcpy(e->name, site->name, sizeof e->name);
    site->is_being_stored = true;
    return e;
}

static void give_new_run(rp_site *site)
{
    if (site->is_being_stored || site->sites->is_closed) return;
    enrolment *e = new_enrolment(site);
    if (!rp_store_submit(site->sites->store, &e->job)) on_enrolled(&e->job, false);
}

int64_t rp_site_new_match_id(rp_site *site)
{
    if (site->last_match_id % MATCHES_PER_RUN > MATCHES_PER_RUN / 2) give_new_run(site);
    return ++site->last_match_id;
}

static int compare_run(const void *id, const void *run)
{
    return RP_COMPARE(*(const int64_t *)id, ((const rp_id_run *)run)->id);
}

rp_site *rp_sites_find_by_match(const rp_sites *sites, int64_t match)
{
    if (sites->local || sites->runs.count == 0) return sites->local;
    const rp_id_run *run = bsearch(&(int64_t){match / MATCHES_PER_RUN}, sites->runs.items,
                                   sites->runs.count, sizeof *run, compare_run);
    return run ? run->site : NULL;
}

/* Reports */

static rp_vacancy *find_vacancy(const rp_site *site, int32_t rules)
{
    RP_EACH (rp_vacancy, vacancy, &site->vacancies)
        if (vacancy->rules == rules) return vacancy;
    return NULL;
}

static void add_vacancy(rp_site *site, int32_t rules, int64_t noted_at_ms)
{
    rp_vacancy *vacancy = find_vacancy(site, rules);
    if (!vacancy) *(vacancy = RP_LIST_ADD(&site->vacancies)) = (rp_vacancy){rules};
    vacancy->noted_at_ms = RP_MAX(vacancy->noted_at_ms, noted_at_ms);
    vacancy->serial = ++site->sites->last_vacancy;
}

void rp_site_note_vacancy(rp_site *site, int32_t rules)
{
    add_vacancy(site, rules, now_ms(site->sites));
}

void rp_site_drop_vacancy(rp_site *site, int32_t rules, int64_t as_of)
{
    rp_vacancy *vacancy = find_vacancy(site, rules);
    if (vacancy && vacancy->serial <= as_of)
        *vacancy = site->vacancies.items[--site->vacancies.count];
}

/* The report may be older than a room that was ordered just now. */
static void read_vacancies(rp_site *site, const rp_object *listed)
{
    for (size_t i = site->vacancies.count; i-- > 0;)
        if (now_ms(site->sites) - site->vacancies.items[i].noted_at_ms > VACANCY_TRUSTED_MS)
            site->vacancies.items[i] = site->vacancies.items[--site->vacancies.count];
    int32_t rules;
    for (size_t i = 0; rp_object_to_int32(rp_object_at(listed, i), &rules); i++)
        add_vacancy(site, rules, 0);
}

static void read_report(rp_site *site, const rp_object *report)
{
    site->heard_at_ms = now_ms(site->sites);
    rp_object_copy_text(rp_object_get(report, "name"), site->name, sizeof site->name);
    rp_object_copy_text(rp_object_get(report, "address"), site->address, sizeof site->address);
    rp_object_copy_text(rp_object_get(report, "url"), site->url, sizeof site->url);
    rp_object_copy_binary(rp_object_get(report, "key"), site->key.bytes, sizeof site->key.bytes);
    rp_object_copy_binary(rp_object_get(report, "pack"), site->pack, sizeof site->pack);
    rp_object_to_int(rp_object_get(report, "load"), 0, INT32_MAX, &site->load);
    site->takes_rooms = rp_object_is_true(rp_object_get(report, "takes_rooms"));
    read_vacancies(site, rp_object_get(report, "vacancies"));
}

static bool has_pack(const rp_site *site)
{
    return memcmp(site->pack, (*site->sites->pack)->hash, sizeof site->pack) == 0;
}

void rp_sites_note_report(rp_sites *sites, const rp_key *identity, const rp_object *report)
{
    if (sodium_is_zero(identity->bytes, sizeof identity->bytes)) return;
    rp_site *site = find_or_add(sites, identity);
    bool was_there = rp_site_is_there(site);
    bool had_right_pack = !was_there || has_pack(site);
    read_report(site, report);
    if (had_right_pack && !has_pack(site))
        RP_LOG_WARNING("the node %s has another pack than the hub, and gets no rooms", site->name);
    if (!was_there) RP_LOG_INFO("the node %s is there, at %s", site->name, site->address);
    if (!site->last_match_id) give_new_run(site);
    rp_site_catch_up(site);
}

/* Choosing */

bool rp_site_is_there(const rp_site *site)
{
    if (site->sites->is_closed) return false;
    return site == site->sites->local ||
           (site->heard_at_ms && now_ms(site->sites) - site->heard_at_ms <= RP_SITE_SILENCE_MS_MAX);
}

/* A process needs no report to know its own pack, and refuses for itself what it cannot take. */
static bool is_fit(const rp_site *site)
{
    return rp_site_is_there(site) && site->last_match_id &&
           (site == site->sites->local || (site->takes_rooms && has_pack(site)));
}

rp_site *rp_sites_least_loaded(const rp_sites *sites)
{
    rp_site *least = NULL;
    RP_EACH (rp_site *const, site, &sites->all)
        if (is_fit(*site) && (!least || (*site)->load < least->load)) least = *site;
    return least;
}

rp_site *rp_sites_with_vacancy(const rp_sites *sites, int32_t rules)
{
    RP_EACH (rp_site *const, site, &sites->all)
        if (*site != sites->local && is_fit(*site) && find_vacancy(*site, rules)) return *site;
    return NULL;
}

/* Opening */

static void read_stored(rp_sites *sites, rp_database *database)
{
    RP_EACH_ROW (row, database,
                 "SELECT runs.id, nodes.id, identity, name, last_notice FROM runs "
                 "JOIN nodes ON nodes.id = node_id WHERE identity != zeroblob(32) ORDER BY runs.id",
                 {0}) {
        rp_key identity = {0};
        rp_bytes stored = rp_column_bytes(row, 2);
        if (stored.size == sizeof identity.bytes) memcpy(identity.bytes, stored.data, stored.size);
        rp_site *site = find_or_add(sites, &identity);
        site->id = sqlite3_column_int64(row, 1);
        snprintf(site->name, sizeof site->name, "%s", rp_column_text(row, 3));
        site->last_notice = sqlite3_column_int64(row, 4);
        *RP_LIST_ADD(&sites->runs) = (rp_id_run){sqlite3_column_int64(row, 0), site};
    }
}

bool rp_sites_open(rp_sites *sites, const rp_object *local_report, rp_error *error)
{
    rp_databases *databases = rp_store_before_jobs(sites->store);
    if (!local_report) {
        read_stored(sites, &databases->main);
        return rp_database_commit(&databases->main) ||
               RP_FAIL(error, "%s", databases->main.error.text);
    }
    sites->local = find_or_add(sites, &(rp_key){0});
    read_report(sites->local, local_report);
    enrolment *e = new_enrolment(sites->local);
    enrol(&e->job, databases);
    bool is_stored = rp_database_commit(&databases->main);
    on_enrolled(&e->job, is_stored);
    return is_stored || RP_FAIL(error, "%s", databases->main.error.text);
}

void rp_sites_close(rp_sites *sites)
{
    sites->is_closed = true;
}

void rp_sites_free(rp_sites *sites)
{
    RP_EACH (rp_site *, site, &sites->all) {
        free((*site)->vacancies.items);
        free(*site);
    }
    free(sites->all.items);
    free(sites->runs.items);
}
