# shellcheck shell=sh disable=SC2154,SC2034 # run.sh shares its variables
# Duels on bad links: how many of the swings that connect on the attacker's screen land.

seconds=25

# Takes a heading, the cap on rewinding, then the transport, frame rate, round trip, jitter and loss.
fight() {
    echo "  $1"
    start_server --pack "$here/swings" --rewind "$2"
    shift 2
    taskset -c "$bot_core" "$build/tests/bench/swings/swings" "${address##*:}" "$@" $seconds \
        >"$scratch/summary" &
    bots=$!
    sleep $seconds
    "$build/riposte-admin" --data "$data" --json suspects >"$scratch/suspects"
    finish_swarms
    stop_server
    report 'swings that connect on screen' "$(summary connected)"
    report 'view behind the own body (ms, mean)' "$(summary behind_ms)"
    report 'suspects' "$(grep -o '"sign"' "$scratch/suspects" | wc -l)" '== 0'
}

for rate in 60 30; do
    fight "UDP at 150 ms, 30 ms of jitter and 5% loss; $rate frames a second" 350 udp $rate 150 30 5
    report 'of those that connect, landed (%)' "$(summary landed_percent)" '>= 95'
    report 'of those that miss, landed (%)' "$(summary unseen_percent)"
done

fight 'The same at 60, without compensation' 0 udp 60 150 30 5
report 'of those that connect, landed (%)' "$(summary landed_percent)"

fight 'The same with compensation, on the stream' 350 tcp 60 150 30 5
report 'of those that connect, landed (%)' "$(summary landed_percent)"

fight 'UDP at a steady 150 ms' 350 udp 60 150 0 0
report 'of those that connect, landed (%)' "$(summary landed_percent)" '>= 95'
report 'corrections' "$(summary corrections)" '== 0'
