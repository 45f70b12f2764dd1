# shellcheck shell=sh disable=SC2154,SC2034 # run.sh shares its variables
# Turn actions that are acknowledged only once stored, and then a crash among 1,000 live matches.

# Takes a key, and adds it up over both swarms.
total() {
    cat "$scratch/battle" "$scratch/puzzle" | json_number "$1" | awk '{ sum += $1 } END { print sum }'
}

has_matches() {
    [ "$(server_figure rooms)" -ge "$1" ]
}

seconds=10
start_server
for mode in battle puzzle; do
    start_swarm $mode --mode $mode --rules $mode --bots 150 --seconds $seconds --hurry
done
finish_swarms
stop_server
# The count includes those made while the bots were joining, so their time counts too.
report 'durable actions a second' "$(($(total actions_acknowledged) / (seconds + 1)))" '>= 5000'

start_server
for mode in battle puzzle; do
    start_swarm $mode --mode $mode --rules $mode --bots 550 --seconds 25
done
wait_until "$server" has_matches 1000
sleep 10
wait_until "$server" has_matches 1000
kill -9 "$server"
wait "$server" 2>/dev/null || true
began=$(date +%s%N)
launch_server "$address"
restore_ms=$((($(date +%s%N) - began) / 1000000))
finish_swarms
stop_server

report 'live matches restored' "$(sed -n 's/.*matches restored: //p' "$scratch/log")" '>= 1000'
report 'time to start again (ms)' "$restore_ms" '< 2000'
report 'seats resumed' "$(total resumed)"
report 'actions lost' "$(total actions_lost)" '== 0'
