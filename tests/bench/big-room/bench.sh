# shellcheck shell=sh disable=SC2154,SC2034 # run.sh shares its variables
# One room of 256 players and 2,000 NPCs, on 200 m x 200 m with 200 boxes and a view of 30 m.

players=256
seconds=10

# The boxes are 1 to 4 m a side, anywhere but on the middle, where a body must fit.
write_map() {
    awk 'function roll(sides) { state = state * 16807 % 2147483647; return state % sides }
    BEGIN {
        state = 3
        print "maps:\n  field:\n    width: 200\n    spawns: [{at: [0, 0, 0], spread: 99.5}]\n    boxes:"
        while (count < 200) {
            x = roll(196) - 100; z = roll(196) - 100; far_x = x + 1 + roll(4); far_z = z + 1 + roll(4)
            if (x < 1 && far_x > -1 && z < 1 && far_z > -1) continue
            printf "      - {min: [%d, 0, %d], max: [%d, 3, %d]}\n", x, z, far_x, far_z
            count++
        }
    }'
}

mkdir -p "$scratch/big-room"
cp "$here/big-room/pack.yaml" "$scratch/big-room"
write_map >"$scratch/big-room/map.yaml"

for link in stream lane slow-lane; do
    "$build/tests/bench/big-room/big-room" "$scratch/big-room" $link >"$scratch/summary"
    echo "  In one process, without sockets: $link"
    report 'mean tick (ms)' "$(summary mean_ms)"
    report 'the same after a roster change (ms)' "$(summary roster_ms)"
    report 'p99 tick (ms)' "$(summary p99_ms)" '< 8'
    report 'most to a client (bytes a second)' "$(summary bytes_most)" '< 32000'
    report 'mean to a client (bytes a second)' "$(summary bytes_mean)"
    report 'updates by the lane (%)' "$(summary lane_percent)"
    report 'mean entities in view' "$(summary in_view)"
    report 'mean reach (m)' "$(summary reach_m)"
    report 'longest out of date (ms)' "$(summary stalest_ms)" '< 500'
done

start_server --pack "$scratch/big-room"
taskset -c "$bot_core" "$build/riposte-bot" --server "$address" --mode arena --rules crowd \
    --transport udp --bots $players --seconds $seconds --json >"$scratch/summary" &
bots=$!
wait_until "$bots" has_players $players
before=$(sample_cpu)
sleep $((seconds - 1))
tick_ms=$(echo "$before $(sample_cpu)" | awk '{ printf "%.2f", ($4 - $2) / ($3 - $1) * 1000 / 60 }')
wait "$bots" || die 'the bots met errors or desyncs'
bots=
stop_server

echo '  The server, with bots over UDP'
report 'CPU for each tick, all threads (ms)' "$tick_ms"
report 'updates a second' "$(summary updates_per_player_second)" '>= 29.5'
report 'p99 gap between updates (ms)' "$(summary update_gap_p99_ms)"
report 'payload (bytes per player-second)' "$(summary payload_bytes_per_player_second)" '< 32000'
