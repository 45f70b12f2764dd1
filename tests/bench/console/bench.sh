# shellcheck shell=sh disable=SC2154,SC2034 # run.sh shares its variables
# What the console costs 1,000 players: each task goes on for the whole of a run of its own. It
# shares the server's core, as its workers must.

console() {
    taskset -c "$server_core" "$build/riposte-admin" --data "$data" "$@" >/dev/null 2>&1
}

time_status() {
    began=$(date +%s%N)
    console status || die 'status failed'
    echo $((($(date +%s%N) - began) / 1000)) >>"$scratch/status"
    sleep 0.2
}

rest() {
    sleep 0.2
}

run_away() {
    ! console sql 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)
        SELECT max(i) FROM n, live_entities' || die 'an endless query came to an end'
}

back_up() {
    console backup "$scratch/backup" || die 'the backup failed'
    rm -r "$scratch/backup"
}

has_ended() {
    [ -s "$scratch/summary" ]
}

# Takes a task, and notes the p99 update gap while it is done over and over.
gap_during() {
    start_swarm summary --mode arena --rules skirmish --bots 1000 --seconds 12
    wait_until "$server" has_players 1000
    until has_ended; do "$1"; done
    finish_swarms
    summary update_gap_p99_ms >"$scratch/$1"
    rm "$scratch/summary"
}

rise_during() {
    awk -v quiet="$(cat "$scratch/rest")" '{ printf "%.1f", $1 - quiet }' "$scratch/$1"
}

start_server
# The backup comes last, when the runs before it have left it something to copy.
for task in rest time_status run_away back_up; do gap_during $task; done
data_mib=$(du -cm "$data"/*.db | sed -n '$s/\t.*//p')
stop_server

report 'slowest status (ms)' "$(sort -n "$scratch/status" | awk 'END { printf "%.1f", $1 / 1000 }')" '< 50'
report 'p99 update gap, left alone (ms)' "$(cat "$scratch/rest")"
report '  more with runaway queries (ms)' "$(rise_during run_away)" '< 5'
report '  more with backups (ms)' "$(rise_during back_up)" '< 5'
report 'size of each backup (MiB)' "$data_mib"
