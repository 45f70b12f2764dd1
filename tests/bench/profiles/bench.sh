# shellcheck shell=sh disable=SC2154,SC2034 # run.sh shares its variables
# Profile and leaderboard requests, one at a time over TCP, among a million accounts.

start_server
taskset -c "$bot_core" "$build/tests/bench/profiles/profiles" "$data" "$address" 1000000 \
    >"$scratch/times"
cpu=$(sample_cpu | awk '{ printf "%.0f", $2 / 1e6 }')
stop_server
while read -r median p99 label; do
    report "$label, median (ms)" "$median"
    report "$label, p99 (ms)" "$p99" '< 5'
done <"$scratch/times"
report 'server CPU for all 8,000 (ms)' "$cpu"
