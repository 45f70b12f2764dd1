# shellcheck shell=sh disable=SC2154,SC2034 # run.sh shares its variables
# A server with nobody on it, and one with 10,000 who are logged in and do nothing.

connections=10000

resident_kib() {
    awk '/^VmRSS/ { print $2 }' "/proc/$server/status"
}

# Takes the seconds to watch for.
percent_of_core() {
    before=$(sample_cpu)
    sleep "$1"
    echo "$before $(sample_cpu)" | awk '{ printf "%.3f", ($4 - $2) / ($3 - $1) * 100 }'
}

# The welcome comes through a pipe, so that no polling blurs the time.
time_a_start() {
    began=$(date +%s%N)
    "$build/riposte" serve --listen 127.0.0.1:0 --data "$data" >"$scratch/pipe" 2>/dev/null &
    server=$!
    {
        read -r _
        echo $((($(date +%s%N) - began) / 1000000))
        stop_server
    } <"$scratch/pipe"
}

start_server
report 'no players: CPU (% of a core)' "$(percent_of_core 5)" '< 0.1'
empty_kib=$(resident_kib)
taskset -c "$bot_core" "$build/tests/bench/idle/idle" "$address" $connections >"$scratch/idle" &
bots=$!
wait_until "$bots" grep -q idle "$scratch/idle"
# Keepalives begin after 20 s, and then each has one in every 20.
sleep 20
report '10,000 idle: CPU (% of a core)' "$(percent_of_core 20)" '< 2'
report '10,000 idle: memory (KiB each)' \
    "$(awk "BEGIN { printf \"%.2f\", ($(resident_kib) - $empty_kib) / $connections }")" '< 4'
kill "$bots"
wait "$bots" 2>/dev/null || true
bots=
stop_server

mkfifo "$scratch/pipe"
for _ in 1 2 3 4 5; do time_a_start; done >"$scratch/starts"
report 'time to start (ms, median)' "$(sort -n "$scratch/starts" | sed -n 3p)" '< 50'
