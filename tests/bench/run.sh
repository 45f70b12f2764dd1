#!/bin/sh
# Runs the benchmarks that are named, or all of them. A missed target is marked, and is no failure:
# the figures depend on the machine. Each is a folder here, whose bench.sh may use these functions.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
BENCHMARKS=$(cd "$here" && for script in */bench.sh; do printf '%s ' "${script%/*}"; done)

die() {
    printf 'bench: %s\n' "$*" >&2
    exit 1
}

wrong_call() {
    printf 'bench: %s\nUsage: %s BUILD_DIR [NAME...]\nNames: %s\n' "$*" "$0" "$BENCHMARKS" >&2
    exit 2
}

clean_up() {
    for child in $bots $server; do kill "$child" 2>/dev/null || true; done
    wait
    rm -rf "$scratch"
}

# Sets server_core and bot_core to the first two on which this script may run.
choose_cores() {
    # shellcheck disable=SC2046 # one word for each core
    set -- $(awk '/^Cpus_allowed_list/ {
        for (i = 1; i <= split($2, ranges, ","); i++) {
            last = split(ranges[i], ends, "-")
            for (core = ends[1]; core <= ends[last]; core++) print core
        }
    }' /proc/self/status)
    [ $# -ge 2 ] || die 'two cores are needed: one for the server and one for the bots'
    server_core=$1
    bot_core=$2
}

# Takes the process that must live meanwhile, then a command, which is tried until it succeeds.
wait_until() {
    needed=$1
    shift
    tries=1200
    until "$@"; do
        tries=$((tries - 1))
        if [ "$tries" = 0 ] || ! kill -0 "$needed" 2>/dev/null; then
            cat "$scratch/log" >&2
            die "gave up on: $*"
        fi
        sleep 0.05
    done
}

# Takes a server's command. Sets server and address.
launch() {
    : >"$scratch/welcome"
    taskset -c "$server_core" "$@" >"$scratch/welcome" 2>"$scratch/log" &
    server=$!
    wait_until "$server" grep -q 'listening on' "$scratch/welcome"
    address=$(sed -n '1s/.*listening on \([^,]*\),.*/\1/p' "$scratch/welcome")
}

# Takes where to listen, and perhaps more options.
launch_server() {
    launch "$build/riposte" serve --data "$data" --listen "$@"
}

# With a new data folder. Takes any further options.
# shellcheck disable=SC2120 # the benchmarks give them
start_server() {
    choose_cores
    data=$(mktemp -d "$scratch/data.XXXXXX")
    launch_server 127.0.0.1:0 "$@"
}

# Takes a name for its summary, then options. Adds to bots.
start_swarm() {
    output=$scratch/$1
    shift
    taskset -c "$bot_core" "$build/riposte-bot" --server "$address" --json "$@" >"$output" &
    bots="$bots $!"
}

finish_swarms() {
    for child in $bots; do wait "$child" || die 'the bots met errors, desyncs or lost actions'; done
    bots=
}

stop_server() {
    kill "$server"
    wait "$server" || die 'the server did not stop cleanly'
    server=
}

# Prints a number from the one-line JSON object on standard input.
json_number() {
    sed -n "s/.*\"$1\": \([0-9.]*\).*/\1/p"
}

server_figure() {
    "$build/riposte-admin" --data "$data" --json status | json_number "$1"
}

has_players() {
    [ "$(server_figure players)" = "$1" ]
}

# Prints the time, and the processor time of all the server's threads, both in nanoseconds.
sample_cpu() {
    awk -v now="$(date +%s%N)" '{ busy += $1 } END { printf "%s %.0f\n", now, busy }' \
        /proc/"$server"/task/*/schedstat
}

# Takes a label, a figure, and perhaps a target such as '>= 29.5'.
report() {
    verdict=
    if [ $# = 3 ]; then
        verdict="target $3: $(awk "BEGIN { print ($2 $3) ? \"met\" : \"MISSED\" }")"
    fi
    printf '  %-38s%10s%s\n' "$1" "$2" "${verdict:+   $verdict}"
}

summary() {
    json_number "$1" <"$scratch/summary"
}

[ $# -ge 1 ] || wrong_call 'the build folder is needed'
build=$1
shift
[ -x "$build/riposte" ] || wrong_call "there is no built server in $build"
# shellcheck disable=SC2086 # one word for each benchmark
[ $# -gt 0 ] || set -- $BENCHMARKS
for name; do
    # shellcheck disable=SC2086 # one line for each benchmark
    printf '%s\n' $BENCHMARKS | grep -qxF -- "$name" || wrong_call "there is no benchmark '$name'"
done

server=
bots=
scratch=$(mktemp -d)
trap clean_up EXIT
trap 'exit 1' INT TERM
for name; do
    echo "$name"
    # shellcheck source=/dev/null
    . "$here/$name/bench.sh"
done
