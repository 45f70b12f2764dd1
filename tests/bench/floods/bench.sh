# shellcheck shell=sh disable=SC2154,SC2034 # run.sh shares its variables
# Arenas while one address misbehaves on all the connections that it may have.

players=64
seconds=6

peak_kib() {
    awk '/^VmHWM/ { print $2 }' "/proc/$server/status"
}

disk_kib() {
    du -sk --apparent-size "$data" | cut -f 1
}

# Takes a kind of flood, or none. Sets gap, memory and disk. The flood yields its core to the bots,
# or their own waits would be measured.
measure() {
    start_server --trust-proxy 127.0.0.1
    start_swarm summary --mode arena --rules skirmish --bots $players --seconds $seconds
    wait_until "$server" has_players $players
    if [ $# = 1 ]; then
        taskset -c "$bot_core" chrt --idle 0 "$build/tests/bench/floods/floods" \
            "${address##*:}" "$1" $seconds >"$scratch/flood"
    fi
    finish_swarms
    gap=$(summary update_gap_p99_ms)
    memory=$(peak_kib)
    stop_server
    disk=$(disk_kib)
}

measure
quiet_gap=$gap
quiet_memory=$memory
quiet_disk=$disk
report 'p99 update gap with no flood (ms)' "$quiet_gap"

for kind in ${FLOODS:-silent dribble unread pings local-pings logins guests rooms chat}; do
    measure "$kind"
    echo "  $kind: $(json_number messages <"$scratch/flood") messages" \
        "on $(json_number connections <"$scratch/flood") connections"
    report '  added to the p99 gap (ms)' "$(awk "BEGIN { printf \"%.1f\", $gap - $quiet_gap }")" '<= 5'
    report '  added to peak memory (KiB)' $((memory - quiet_memory))
    report '  added to the data folder (KiB)' $((disk - quiet_disk))
done
