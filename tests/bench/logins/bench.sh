# shellcheck shell=sh disable=SC2154,SC2034 # run.sh shares its variables
# Arenas while 200 password logins arrive at once, with the hashing on the server's only core.

players=200
seconds=8

start_bots() {
    taskset -c "$bot_core" "$build/riposte-bot" --server "$address" --mode arena --rules skirmish \
        --bots $players --seconds $seconds --json >"$scratch/summary" &
    bots=$!
}

finish_bots() {
    wait "$bots" || die 'the bots met errors or desyncs'
    bots=
}

logins() {
    taskset -c "$bot_core" "$build/tests/bench/logins/logins" "$address" "$1"
}

start_server
logins register

start_bots
finish_bots
quiet_gap=$(summary update_gap_p99_ms)
wait_until "$server" has_players 0

start_bots
wait_until "$bots" has_players $players
logins burst >"$scratch/burst"
finish_bots
dropped=$("$build/riposte-admin" --data "$data" --json status | json_number ticks_dropped)
peak=$(awk '/^VmHWM/ { printf "%.1f", $2 / 1024 }' "/proc/$server/status")
stop_server

report 'password logins accepted' "$(json_number logins <"$scratch/burst")" '== 200'
report 'time to accept them all (s)' "$(json_number seconds <"$scratch/burst")"
report 'p99 update gap without them (ms)' "$quiet_gap"
# On time means late by less than half a tick.
report 'p99 update gap during them (ms)' "$(summary update_gap_p99_ms)" '< 41.7'
report 'updates a second during them' "$(summary updates_per_player_second)" '>= 29.5'
report 'ticks dropped' "$dropped" '== 0'
report 'server peak RSS (MiB)' "$peak"
