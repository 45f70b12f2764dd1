/* The commands that are queries. */
#include "server/admin/queries.h"

#include <inttypes.h>
#include <stdio.h>

#define HOLDS "coalesce(expires_at > datetime(), true)"

#define TABLES                                                                                     \
    "SELECT name, iif(schema = 'temp', 'live', type) AS kind, ncol AS columns "                    \
    "FROM pragma_table_list WHERE name NOT LIKE 'sqlite%'"

/* In a cluster a player has a connection to the hub and another to a node. */
#define SESSIONS                                                                                   \
    "SELECT account_id, max(name) AS name, max(room_id) AS room_id, "                              \
    "max(is_spectator) AS is_spectator, max(address) AS address, max(age_s) AS age_s, "            \
    "max(requests / max(age_s, 1)) AS requests_per_s, sum(refusals) AS refusals, "                 \
    "sum(rate_limited) AS rate_limited, max(last_refusal) AS last_refusal "                        \
    "FROM live_sessions WHERE account_id IS NOT NULL GROUP BY account_id"

void rp_run_sql(rp_call *call)
{
    rp_call_report(call, (rp_report){call->arguments[0], .is_theirs = true});
}

void rp_run_tables(rp_call *call)
{
    rp_call_report(call, (rp_report){TABLES " ORDER BY kind, name"});
}

void rp_run_schema(rp_call *call)
{
    rp_call_report(
        call, (rp_report){"SELECT t.name AS \"table\", c.name AS \"column\", lower(c.type) AS type "
                          "FROM (" TABLES ") AS t, pragma_table_xinfo(t.name) AS c "
                          "WHERE ?1 IS NULL OR t.name = lower(?1) ORDER BY t.name, cid",
                          call->arguments[0], .if_empty = "table"});
}

void rp_run_nodes(rp_call *call)
{
    rp_call_report(call, (rp_report){"SELECT node, state, health, address, version, pack, "
                                     "pack_hash, uptime_s, players, rooms "
                                     "FROM live_nodes ORDER BY node != 'hub', node"});
}

void rp_run_top(rp_call *call)
{
    rp_call_report(call,
                   (rp_report){"SELECT node, state, players, rooms, cpu_percent, tick_mean_ms, "
                               "tick_worst_ms, ticks_dropped, store_backlog, bytes_out_per_s, "
                               "memory_mib FROM live_nodes ORDER BY cpu_percent DESC, node"});
}

void rp_run_slow(rp_call *call)
{
    rp_call_report(call,
                   (rp_report){"SELECT id AS room, node, rules, players, spectators, lagging, "
                               "saves_waiting, events_per_s, bytes_per_s FROM live_rooms "
                               "ORDER BY lagging DESC, saves_waiting > 1 DESC, "
                               "bytes_per_s * (players + spectators) DESC LIMIT 20"});
}

void rp_run_rooms(rp_call *call)
{
    rp_call_report(call, (rp_report){"SELECT id AS room, node, mode, rules, stage, players, "
                                     "max_players, spectators, tick, age_s FROM live_rooms "
                                     "WHERE ?1 IS NULL OR ?1 IN (mode, rules, node) ORDER BY id",
                                     call->arguments[0]});
}

void rp_run_room(rp_call *call)
{
    int64_t room;
    if (!rp_call_site_of_room(call, call->arguments[0], &room)) return;
    rp_call_report(call, (rp_report){"SELECT id AS entity, kind, name AS player, fields "
                                     "FROM live_entities LEFT JOIN live_players USING (account_id) "
                                     "ORDER BY id",
                                     .room = room, .if_empty = "room"});
}

void rp_run_players(rp_call *call)
{
    int64_t room = 0;
    if (call->arguments[0][0] && !rp_call_site_of_room(call, call->arguments[0], &room)) return;
    rp_call_report(
        call,
        (rp_report){"WITH s AS MATERIALIZED (" SESSIONS ") "
                    "SELECT account_id AS account, coalesce(p.name, s.name) AS name, "
                    "CASE WHEN is_away THEN 'away' WHEN seat IS NOT NULL THEN 'playing' "
                    "WHEN is_spectator THEN 'watching' ELSE 'lobby' END AS doing, "
                    "coalesce(p.room_id, s.room_id) AS room, node, address, round_trip_ms, age_s "
                    "FROM (SELECT account_id FROM s UNION SELECT account_id FROM live_players) "
                    "LEFT JOIN s USING (account_id) LEFT JOIN live_players AS p USING (account_id) "
                    "WHERE ?1 IS NULL OR room = ?1 + 0 ORDER BY account_id",
                    call->arguments[0], .room = room});
}

void rp_run_player(rp_call *call)
{
    enum { DIGITS = 24 };
    char *id = rp_pool_alloc(&call->pool, DIGITS);
    snprintf(id, DIGITS, "%" PRId64, call->target.id);
    rp_call_report(
        call,
        (rp_report){
            "SELECT id AS account, a.name, is_guest, role, a.created_at, last_login_at, "
            "(SELECT coalesce(expires_at, 'forever') FROM bans WHERE account_id = id AND " HOLDS
            ") AS banned_until, "
            "(SELECT coalesce(expires_at, 'forever') FROM mutes WHERE account_id = id AND " HOLDS
            ") AS muted_until, "
            "(SELECT count(*) FROM audit WHERE target_id = a.id "
            "AND command IN ('kick', 'mute', 'ban')) AS sanctions, "
            "(SELECT coalesce(sum(matches), 0) FROM stats WHERE account_id = id) AS matches, "
            "(SELECT coalesce(sum(wins), 0) FROM stats WHERE account_id = id) AS wins, "
            "(SELECT count(*) FROM achievements WHERE account_id = id) AS achievements, "
            "(SELECT round(total(hits) / sum(uses), 3) FROM match_usage "
            "WHERE account_id = id AND kind = 'weapon') AS hits_per_attack, "
            "s.account_id IS NOT NULL AS is_on, address, coalesce(p.room_id, s.room_id) AS room, "
            "node, round_trip_ms, rewind_ms, overclaimed_percent, requests_per_s, s.refusals, "
            "rate_limited, last_refusal "
            "FROM accounts AS a LEFT JOIN roles ON roles.account_id = id "
            "LEFT JOIN (" SESSIONS ") AS s ON s.account_id = id "
            "LEFT JOIN live_players AS p ON p.account_id = id "
            "WHERE id = ?1 ORDER BY is_away LIMIT 1",
            id, .is_record = true, .if_empty = "account"});
}

/* A row for each sign, with what is usual beside it. Aim is judged by weapon and rule set, against
 * everyone else's. */
void rp_run_suspects(rp_call *call)
{
    rp_call_report(
        call,
        (rp_report){
            "WITH lately AS MATERIALIZED (SELECT id AS match_id, rules, account_id FROM "
            "(SELECT id, rules FROM matches WHERE ended_at > datetime('now', '-1 day') "
            "ORDER BY ended_at DESC LIMIT 5000) CROSS JOIN match_players ON match_id = id), "
            "own AS (SELECT account_id, rules, thing, sum(uses) AS uses, total(hits) AS hits "
            "FROM lately CROSS JOIN match_usage USING (account_id, match_id) "
            "WHERE kind = 'weapon' GROUP BY 1, 2, 3), "
            "aim AS (SELECT *, sum(uses) OVER everyone - uses AS others_uses, "
            "(sum(hits) OVER everyone - hits) / (sum(uses) OVER everyone - uses) AS usual "
            "FROM own WINDOW everyone AS (PARTITION BY rules, thing)), "
            "signs (account_id, sign, figure, usual, detail) AS ("
            "SELECT account_id, 'hits_per_attack', round(hits / uses, 2), round(usual, 2), "
            "thing || ' in ' || rules FROM aim "
            "WHERE uses >= 50 AND others_uses >= 200 AND hits / uses > 1.5 * usual + 0.1 "
            "UNION ALL SELECT account_id, 'refusals', refusals, 0, 'now; the last: ' || "
            "last_refusal "
            "FROM (" SESSIONS ") WHERE refusals >= 10 "
            "UNION ALL SELECT account_id, 'overclaimed_percent', overclaimed_percent, 0, "
            "'now; claims ' || rewind_ms || ' ms' FROM live_players WHERE overclaimed_percent >= "
            "25 "
            "UNION ALL SELECT account_id, 'refusals', sum(refusals), 0, "
            "'in ' || count(*) || ' matches' FROM lately "
            "CROSS JOIN match_conduct USING (account_id, match_id) WHERE refusals > 0 "
            "GROUP BY account_id HAVING sum(refusals) >= 10 "
            "UNION ALL SELECT account_id, 'overclaimed_percent', max(overclaimed_percent), 0, "
            "'in ' || count(*) || ' matches' FROM lately "
            "CROSS JOIN match_conduct USING (account_id, match_id) WHERE overclaimed_percent >= 25 "
            "GROUP BY account_id) "
            "SELECT id AS account, name, sign, figure, usual, detail "
            "FROM signs JOIN accounts ON id = account_id "
            "ORDER BY count(*) OVER (PARTITION BY id) DESC, id, sign LIMIT 200"});
}

void rp_run_bans(rp_call *call)
{
    rp_call_report(
        call, (rp_report){"SELECT kind, account_id AS account, coalesce(name, address) AS who, "
                          "s.created_at AS since, coalesce(expires_at, 'forever') AS until, reason "
                          "FROM (SELECT 'ban' AS kind, account_id, NULL AS address, reason, "
                          "created_at, expires_at FROM bans "
                          "UNION ALL SELECT 'ban', NULL, address, reason, created_at, expires_at "
                          "FROM address_bans "
                          "UNION ALL SELECT 'mute', account_id, NULL, reason, created_at, "
                          "expires_at FROM mutes) AS s "
                          "LEFT JOIN accounts ON id = account_id WHERE " HOLDS
                          " ORDER BY since, kind, account"});
}

void rp_run_admins(rp_call *call)
{
    rp_call_report(call, (rp_report){"SELECT id AS account, name, role, last_login_at "
                                     "FROM roles JOIN accounts ON id = account_id ORDER BY id"});
}

void rp_run_audit(rp_call *call)
{
    rp_call_report(
        call, (rp_report){"SELECT at, coalesce(actor.name, '#' || actor_id, '(local)') AS actor, "
                          "command, coalesce(target.name, '#' || target_id) AS target, detail, "
                          "failure FROM (SELECT * FROM audit ORDER BY id DESC LIMIT 100) AS latest "
                          "LEFT JOIN accounts AS actor ON actor.id = actor_id "
                          "LEFT JOIN accounts AS target ON target.id = target_id "
                          "ORDER BY latest.id"});
}
