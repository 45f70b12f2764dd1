# shellcheck shell=sh disable=SC2154,SC2034 # run.sh shares its variables
# What a hub gets through, with NATS, one node and the load all sharing the same two cores.

seconds=5

count_results() {
    "$build/riposte-admin" --data "$data" --json sql 'SELECT count(*) AS n FROM matches' | json_number n
}

has_node() {
    "$build/riposte-admin" --data "$data" --json sql 'SELECT id FROM runs' | grep -q id
}

# Takes a kind of work. Sets count, and cost in the hub's microseconds for each.
load_hub() {
    before=$(sample_cpu)
    count=$("$build/tests/bench/hub/hub" "$1" "$address" $seconds)
    cost=$(echo "$before $(sample_cpu)" | awk -v count="$count" '{ printf "%.0f", ($4 - $2) / 1000 / count }')
}

: >"$scratch/nats"
"$("$here/../../tools/unpack.sh" nats-server)" --addr 127.0.0.1 --port -1 2>"$scratch/nats" &
bots=$!
wait_until "$bots" grep -q 'Server is ready' "$scratch/nats"
nats=$(sed -n 's/.*client connections on //p' "$scratch/nats")
"$build/riposte" serve --role node --nats "$nats" --listen 127.0.0.1:0 --data "$scratch/node" \
    >/dev/null 2>&1 &
bots="$! $bots"
start_server --role hub --nats "$nats"
wait_until "$server" has_node

load_hub logins
report 'token logins a second' $((count / seconds)) '>= 1000'
report "the hub's CPU for each (us)" "$cost"
load_hub matches
report 'placements a second' $((count / seconds)) '>= 1000'
report 'results stored a second' $(($(count_results) / seconds)) '>= 1000'
report "the hub's CPU for one of each (us)" "$cost"

stop_server
for child in $bots; do
    kill "$child"
    wait "$child" || true
done
bots=
