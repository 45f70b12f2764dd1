# shellcheck shell=sh disable=SC2154,SC2034 # run.sh shares its variables
# The standard workload: 1,000 bots on one core's server.

players=1000
seconds=10
start_server
taskset -c "$bot_core" "$build/riposte-bot" --server "$address" --mode arena --rules skirmish \
    --bots $players --seconds $seconds --json >"$scratch/summary" &
bots=$!

# Processor time is taken while all are playing, so that joining and leaving do not count.
wait_until "$bots" has_players $players
before=$(sample_cpu)
sleep $((seconds - 1))
cpu=$(echo "$before $(sample_cpu)" |
    awk -v players=$players '{ printf "%.0f", ($4 - $2) / ($3 - $1) * 1e6 / players }')
bots_status=0
wait "$bots" || bots_status=$?
bots=
peak=$(awk '/^VmHWM/ { printf "%.1f", $2 / 1024 }' "/proc/$server/status")
stop_server

report 'bots joined' "$(summary joined)" "== $players"
report 'updates a second' "$(summary updates_per_player_second)" '>= 29.5'
report 'p99 gap between updates (ms)' "$(summary update_gap_p99_ms)"
report 'payload (bytes per player-second)' "$(summary payload_bytes_per_player_second)"
report 'desyncs' "$(summary desyncs)" '== 0'
report 'server CPU (us per player-second)' "$cpu"
report 'server peak RSS (MiB)' "$peak" '< 40'
[ "$bots_status" = 0 ] || die 'the bots met errors or desyncs'
